"""The Jupyter widgets: the only code that imports anywidget. docs/architecture.md has a map."""
