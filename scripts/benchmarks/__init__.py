"""The figures in docs/figures.md. Each module prints the rows of one table."""
