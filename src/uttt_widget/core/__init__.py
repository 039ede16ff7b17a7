"""The rules of the game, at every level. This package needs only the standard library."""
