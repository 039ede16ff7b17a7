"""Making Expert's weights from self-play. docs/engine.md has the commands."""
