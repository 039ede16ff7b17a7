"""The engine object: a tree of moves, and the two players."""
