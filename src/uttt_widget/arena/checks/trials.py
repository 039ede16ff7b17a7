"""One search on one tree: what it should give, what it gives, and what it looks at."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf, isclose
from typing import NamedTuple

from ...core.position import Position
from ...core.vocabulary import SIGN, Path, Player
from ...search import Tree
from ...search.vocabulary import State
from ..faults import Fault
from .calling import Search
from .small_trees import Nested, with_leaves

NEGAMAX = "Its values are for whoever is to move, as in negamax. Ours are always for X."
SHRINK = 1024  # brings every leaf inside ±1, and being a power of two, rounds nothing


class WatchedTree(Tree):
    """A tree that notes which of its leaves are read."""

    __slots__ = ("read",)
    read: list[Path]

    def after(self, move: Path | int) -> WatchedTree:
        """Return the subtree, which reports to the same list."""
        child = super().after(move)
        assert isinstance(child, WatchedTree)
        child.read = self.read
        return child

    @property
    def value(self) -> float:
        """A leaf's number."""
        value = super().value
        self.read.append(self._path)
        return value


class Trial(NamedTuple):
    """`got` and `expected` are in the search's own convention, and on the tree's own scale."""

    expected: float
    got: float | None
    fault: Fault | None
    read: list[Path]

    @property
    def is_right(self) -> bool:
        """Whether it gave the value."""
        return self.got is not None and isclose(self.got, self.expected, abs_tol=1e-9)


@dataclass(frozen=True)
class Habits:
    """A search, and the conventions that it may follow and still be right."""

    search: Search
    is_negamax: bool = False  # its values are for whoever is to move
    is_bounded: bool = False  # it takes values to lie within ±1, as they do in a real game

    def on_tree(self, nested: Nested, turn: Player) -> Trial:
        """Run it on a textbook tree."""
        scale = SHRINK if self.is_bounded else 1
        tree = WatchedTree(with_leaves(nested, lambda leaf: leaf / scale), turn=turn)
        tree.read = []
        expected = self._expected(Tree(nested, turn=turn))
        try:
            return Trial(expected, self.search(tree) * scale, None, tree.read)
        except Fault as fault:
            return Trial(expected, None, fault, tree.read)

    def on_position(self, position: Position) -> Trial:
        """Run it on a position. Only the sign counts: a win may be worth 1, or 100."""
        try:
            got = self.search(position)
        except Fault as fault:
            return Trial(self._expected(position), None, fault, [])
        return Trial(self._expected(position), (got > 0) - (got < 0), None, [])

    def _expected(self, state: State) -> float:
        value = reference(state, [])
        return (value * SIGN[state.turn] if self.is_negamax else value) + 0  # never -0


def reference(
    state: State, seen: list[Path], path: Path = (), alpha: float = -inf, beta: float = inf
) -> float:
    """Return the value by the alpha-beta that cuts least: never on a tie. Note what it visits."""
    seen.append(path)
    if state.is_over:
        return state.value
    values = []
    for move in state.legal_moves:
        values.append(reference(state.after(move), seen, path + move, alpha, beta))
        if state.turn == "X":
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha > beta:
            break
    return max(values) if state.turn == "X" else min(values)
