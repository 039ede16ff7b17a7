"""The checks of the exercises: a module for each notebook, and a function for each exercise."""
