"""Notebook 6."""

SLIPS = [
    ("wins_board", "== position.turn", "is not None", "Who owns"),
    ("hands_over", "any(", "all(", "every legal reply"),
    ("agent", "max(", "min(", "is the aim"),
    ("agent", "return max(", "max(", "returned None"),
]

STYLES = {}
