"""Every line that has been tried in a game, and a cursor on one move."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..core.notation import Moves
from ..core.position import Position, replay
from ..core.vocabulary import Path
from .players import Reasons


@dataclass(eq=False)
class Step:
    """A position, and the moves that have been tried from it."""

    position: Position
    children: dict[Path, Step] = field(default_factory=dict)
    reasons: Reasons | None = None  # for the move that led here, if one of our agents made it
    next: Step | None = None  # the child that was visited last, which is where redo goes
    comment: str = ""
    serial: int = field(default_factory=itertools.count().__next__)  # how a board refers to it


class MoveTree:
    """The tree of steps. `line` runs from its root, through the cursor, to a leaf."""

    def __init__(self, start: Position, seed: int | None) -> None:
        # Behind every random choice that our agents make in this game. It is not drawn from the
        # `random` module's own generator, which belongs to the user.
        self.seed = random.Random().randrange(10**9) if seed is None else seed
        self.line = [Step(start)]
        self.cursor = 0  # an index into `line`, and so the number of moves made

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self.line[self.cursor].position

    @property
    def start(self) -> Position:
        """The position before any move."""
        return self.line[0].position

    @property
    def length(self) -> int:
        """The number of moves in the line, those after the cursor included."""
        return len(self.line) - 1

    @property
    def reasons(self) -> Reasons | None:
        """Those for the last move; or, if it has none, for the move before."""
        latest = self.line[max(0, self.cursor - 1) : self.cursor + 1]
        return latest[-1].reasons or latest[0].reasons

    def add(self, after: Position) -> None:
        """Move the cursor on to `after`, which is one move from here. No other line is lost."""
        assert after.last_move is not None
        here = self.line[self.cursor]
        step = here.children.setdefault(after.last_move, Step(after))
        self.cursor += 1
        if step is here.next:
            return
        here.next = step
        self.line[self.cursor :] = [step]
        self.retrace()

    def retrace(self) -> None:
        """Extend the line as far as it was last followed."""
        while self.line[-1].next:
            self.line.append(self.line[-1].next)

    def follow(self, moves: Moves) -> None:
        """Move the cursor to the end of `moves`, played from the start; or raise, and stay put."""
        positions = list(replay(self.start, moves))
        self.cursor = 0
        for position in positions:
            self.add(position)

    def steps(self) -> Iterator[Step]:
        """Yield every step, depth first, and older branches first."""
        to_visit = [self.line[0]]  # a stack, since a long game is deeper than Python can recurse
        while to_visit:
            step = to_visit.pop()
            yield step
            to_visit += reversed(step.children.values())

    def variations(self) -> tuple[tuple[Path, ...], ...]:
        """Return the moves of every line, older branches first."""
        ends = (step.position for step in self.steps() if not step.children)
        return tuple(end._moves() for end in ends if end.last_move is not None)

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle lists of moves: the steps of a long game are nested too deeply for pickle.
        lines = (*self.variations(), self.line[-1].position._moves())
        comments = {at: step.comment for at, step in enumerate(self.steps()) if step.comment}
        return _regrow, (self.start, self.seed, lines, self.cursor, comments)


def _regrow(
    start: Position, seed: int, lines: tuple[Moves, ...], cursor: int, comments: dict[int, str]
) -> MoveTree:
    tree = MoveTree(start, seed)
    for line in lines:
        tree.follow(line)
    tree.cursor = cursor
    for at, step in enumerate(tree.steps()):
        step.comment = comments.get(at, "")
    return tree
