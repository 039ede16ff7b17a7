"""Recording a run of any function, and telling it as a story. docs/architecture.md has a map."""
