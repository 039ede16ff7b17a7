"""The search behind Expert and analysis: compiled where that can be, and plain Python elsewhere."""
