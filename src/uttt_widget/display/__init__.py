"""Pictures that need no kernel: text boards, SVG, and a blank board to print."""
