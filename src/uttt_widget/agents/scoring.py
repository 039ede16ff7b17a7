"""What Easy, Medium and Hard have in common: score the moves, and play the best."""

import copy
import random
from abc import ABC, abstractmethod

from ..core.errors import lists_its_keywords
from ..core.position import Position
from ..core.vocabulary import Path
from .explanation import Explanation, ScoredMove

GAME = 1_000_000  # the worth of a won game: more than all other terms together, at any level


class ScoringAgent(ABC):
    """An agent that plays the move with the highest score, and breaks ties at random."""

    @lists_its_keywords
    def __init__(self, *, seed: int | None = None) -> None:
        check_seed(seed)
        self._seed = seed
        self._random = random.Random(seed)

    def __call__(self, position: Position) -> Path:
        """Return the move to play."""
        return self.explain(position)[0].move

    def explain(self, position: Position) -> Explanation:
        """Return the moves, best first, with the terms behind each score."""
        if not isinstance(position, Position):
            raise TypeError(f"An agent takes a Position, not a {type(position).__name__}")
        if position.is_over:
            raise ValueError("The game is over, so there is no move to choose")
        scored = self._score_moves(position)
        self._random.shuffle(scored)  # sorting keeps equal scores in this order
        scored.sort(key=lambda candidate: candidate.score, reverse=True)
        return Explanation(position.turn, tuple(scored))

    @abstractmethod
    def _score_moves(self, position: Position) -> list[ScoredMove]:
        """Return the moves worth weighing, in any order."""

    def _seeded(self, seed: str) -> "ScoringAgent":
        """Return a copy that draws on `seed`; or this agent, if it was given a seed of its own."""
        if self._seed is not None:
            return self
        twin = copy.copy(self)
        twin._random = random.Random(seed)
        return twin

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'' if self._seed is None else f'seed={self._seed}'})"


def check_seed(seed: object) -> None:
    """Raise an error unless `seed` is a whole number or None."""
    if seed is not None and not isinstance(seed, int):
        raise TypeError(f"seed must be a whole number or None, not {seed!r}")
