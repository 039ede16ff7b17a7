"""Notebook 4."""

SLIPS = [
    ("skipped_leaves", "8, 10, 2", "10, 2", "8 is skipped"),
    ("skipped_leaves", "8, 10, 2", "4, 8, 10, 2", "4 is read"),
    ("alphabeta", "beta = min(beta, best)", "pass", "would skip"),
    ("alphabeta", "best = inf", "best = 0", "No leaf has that value"),
    ("alphabeta", "best = inf", "best = 1", "start from -inf or inf"),
    (
        "alphabeta",
        "min(best, alphabeta(position.after(move), alpha, beta",
        "min(best, alphabeta(position.after(move), beta, alpha",
        "right way round",
    ),
    ("best_order", "[3, 6, 7]", "[7, 6, 3]", "reads 7 leaves"),
    ("best_order", "[3, 6, 7]", "[3]", "same three branches"),
    ("board_lead", " + [position.grid[4].owner]", "", "counts twice"),
]

STYLES = {}
