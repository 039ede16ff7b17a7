"""Notebook 5."""

SLIPS = [
    ("rollout", "random.choice(position.legal_moves)", "position.legal_moves[0]", "average"),
    ("rollout", "position.value", "position.result", "not 1, 0 or -1"),
    (
        "rollout",
        "    return position.value",
        "    return position.value * (position.level == 0)",
        "was worth",
    ),
    ("flat_monte_carlo", "else min", "else max", "O the lowest"),
    ("ucb", "math.log", "math.log2", "math.log is ln"),
    ("ucb", "math.sqrt(2 * ", "1.414 * math.sqrt(", "1.8228, but the answer is 1.823."),
]

STYLES = {}
