"""Tournaments, and checks of students' work. docs/architecture.md has a map."""
