"""Grading a folder of lesson notebooks by their exercises."""
