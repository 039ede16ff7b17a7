"""Where a game starts."""

from ..core.position import Position
from ..core.rules import STANDARD, Rules


def start_of(level: int | Position, rules: Rules, start: Position | str | None) -> Position:
    """Return the first position of a game with these options. It has no history."""
    if isinstance(level, Position) and start is None:  # Game(position)
        level, start = 1, level
    if start is None:
        return Position(level, rules=rules)  # type: ignore[arg-type]
    if isinstance(start, str):
        start = Position.from_text(start)
    if not isinstance(start, Position):
        raise TypeError(f"start must be a Position or its text, not this {type(start).__name__}")
    if level not in (1, start.level) or rules not in (STANDARD, start.rules):
        raise ValueError("A start position brings its own level and rules, and these differ")
    return start._without_history()
