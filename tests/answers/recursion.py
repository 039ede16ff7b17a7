"""Notebook 2."""

SLIPS = [
    ("count_cells", "return 1", "return 9", "base case"),
    ("count_cells", "return 1", "return part", "base case"),
    (
        "count_cells",
        "return sum(count_cells(inner) for inner in part)",
        "print(9)",
        "printed is not",
    ),
    (
        "count_cells",
        "return 1",
        "globals()['n'] = n = globals().get('n', 0) + 1; return n",
        "second call",
    ),
    ("count_cells", "return sum", "sum", "returns None"),
    ("count_cells", "count_cells(inner)", "count_cells(part)", "get closer"),
    ("count_cells", "count_cells(inner)", "1", "answer is 81"),
    ("count_marks", "part == player", "part", "base case"),
    ("count_marks", "inner, player", "inner", "TypeError"),
    ("find_winner", "winners[a] is not None and ", "", "empty cells are equal"),
    ("find_winner", "[find_winner(inner) for inner in part]", "list(part)", "each part's winner"),
    ("find_winner", " == winners[c]", "", "all three"),
    ("target_of", "(move[-1], *target_of(move[:-1]))", "move[1:]", "answer is (0, 4)"),
    ("target_of", "(move[-1], *target_of(move[:-1]))", "move[-1]", "a tuple"),
]

STYLES = {}
