"""Alpha-beta by hand: sheets for an exam, and trees to practise on."""
