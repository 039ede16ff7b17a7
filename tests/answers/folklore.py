"""Notebook 7."""

SLIPS = [
    ("times_as_many", "4", "2", "71% as wide"),
    ("opens_the_centre", "reply[0] == 4", "move[1] == 4", "answer is"),
]

STYLES = {}
