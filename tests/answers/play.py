"""Notebook 1."""

SLIPS = [
    ("next_board", '"N"', '"SE"', "same place"),
    ("next_board", '"N"', '"up there"', "Name one board"),
    ("winning_move", "SE/NW", "C/NW", "wins nothing"),
    ("winning_move", "SE/NW", "NW/NW", "NW/NW"),
    ("winning_move", "SE/NW", "NW", "a board and a cell"),
    ("safe_move", "SE/W", "SE/N", "O plays N/"),
]

STYLES = {}
