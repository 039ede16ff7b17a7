"""Games as text: our own file format, and the move lists that people and other programs write."""
