"""Where a game starts."""

from ..core.position import Position
from ..core.rules import STANDARD, Rules


def start_of(level: int | Position, rules: Rules, start: Position | str | None) -> Position:
    """Return the first position of a game with these options. It has no history."""
    if start is None:
        if not isinstance(level, Position):
            return Position(level, rules=rules)
        start, level = level, 1  # Game(position)
    if isinstance(start, str):
        start = Position.from_text(start)
    if not isinstance(start, Position):
        raise TypeError(f"start must be a Position or its text, not this {type(start).__name__}")
    if level not in (1, start.level) or rules not in (STANDARD, start.rules):
        raise ValueError("A start position brings its own level and rules, and these differ")
    return start._without_history()
