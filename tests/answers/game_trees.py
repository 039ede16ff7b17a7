"""Notebook 3."""

SLIPS = [
    ("count_games", "return 1", "return 0", "counts as one"),
    ("count_games", "return sum", "return 1 + sum", "not one more"),
    ("minimax", "else min(values)", "else max(values)", "smallest"),
    ("canonical", ", mirrored(cells)]", "]", "all eight"),
    ("canonical", "min(twins)", '"".join(sorted(cells))', "not alike"),
    ("canonical", "min(twins)", "max(twins)", "first in the alphabet"),
]

STYLES = {}
