"""How an agent ranked its moves, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

from ..core.notation import path_text
from ..core.vocabulary import Path, Player

_ROWS_SHOWN = 10


@dataclass(frozen=True)
class ScoredMove:
    """A move, and the named terms that add up to its score. Higher is better for the mover."""

    move: Path
    terms: dict[str, float]
    reply: Path | None = None  # the counter-move that the agent expects, if it looks that far

    @property
    def score(self) -> float:
        """The sum of the terms."""
        return round(sum(self.terms.values()), 6)  # so that equal sums tie exactly

    def __repr__(self) -> str:
        terms = ", ".join(
            f"{name} {round(value, 2):+.9g}"
            for name, value in self.terms.items()
            if round(value, 2)
        )
        reply = "" if self.reply is None else f"  (expects {path_text(self.reply)})"
        return f"{path_text(self.move):<8} {round(self.score, 2):<+8.9g}  {terms}{reply}".rstrip()


@dataclass(frozen=True)
class Explanation(Sequence[ScoredMove]):
    """The moves that an agent weighed for `player`, best first."""

    player: Player
    moves: tuple[ScoredMove, ...]

    def __len__(self) -> int:
        return len(self.moves)

    @overload
    def __getitem__(self, index: int) -> ScoredMove: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ScoredMove]: ...
    def __getitem__(self, index: int | slice) -> ScoredMove | Sequence[ScoredMove]:
        return self.moves[index]

    def __repr__(self) -> str:
        lines = [f"Scores for {self.player}, best first:", *map(repr, self.moves[:_ROWS_SHOWN])]
        if len(self) > _ROWS_SHOWN:
            lines.append(f"... and {len(self) - _ROWS_SHOWN} more")
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))
