"""The compiled search, behind an interface of positions and paths."""

from functools import lru_cache

import numpy as np

from ...core.position import Position
from ...core.rules import Rules
from ...core.vocabulary import Path
from ..findings import LONGEST_LINE, Finding, Manner, moves_to_keep
from ..tuning import Tuning
from ..weights import file_for, read_weights
from . import search
from .board import MOST_MOVES, path_of, state_of
from .network import Tables, bake
from .search import NODE

TABLES_MB = 31
MOST_SPARE = 400_000  # nodes; copying more would hold up a cancel


@lru_cache(maxsize=2)
def tables_for(rules: Rules) -> Tables:
    """Return the tables of the weights that come with the package. All searchers share them."""
    return bake(read_weights(file_for(rules)))


class NativeSearcher:
    """One tree, in an array of fixed size. The system gives it memory only as it is used."""

    def __init__(
        self, memory_mb: float, tuning: Tuning | None = None, tables: Tables | None = None
    ) -> None:
        room = int((memory_mb - TABLES_MB) * 1e6) // NODE.itemsize
        self._spare = np.empty(min(room // 8, MOST_SPARE), NODE)
        self._nodes = np.empty(room - len(self._spare), NODE)
        self._given_tables, self._tuning = tables, tuning or Tuning()
        self._scratch = search.new_scratch()
        self._position: Position | None = None
        self._used = 0

    def aim(self, position: Position, manner: Manner) -> None:
        """Make `position` the root."""
        self._tables = self._given_tables or tables_for(position.rules)
        self._tuning = self._tuning.with_manner(manner)
        moves = moves_to_keep(self._position, position, manner)
        if moves is None:
            self._scratch.corrections.fill(0)
        index = self._find(moves)
        if index is None:
            self._used = search.plant(self._nodes)
        else:
            self._used = search.keep(self._nodes, index, self._spare, self._tuning)
        self._position, self._state = position, state_of(position)

    def grow(self, expansions: int) -> int:
        """Expand this many leaves. Return how many it did: fewer, if there is no more to do."""
        nodes, tuning, left = self._nodes, self._tuning, expansions
        while True:
            self._used, done = search.grow(
                nodes, self._used, self._state, left, self._tables, tuning, self._scratch
            )
            left -= done
            if left == 0 or self._used + MOST_MOVES <= len(nodes):
                return expansions - left
            self._used = search.keep(nodes, 0, self._spare, tuning)

    def findings(self, with_lines: bool) -> list[Finding]:
        """Return the root's moves, best first."""
        merits = self._scratch.merits
        search.rate_children(self._nodes, 0, self._tuning, merits)
        children = self._children(0)
        rated = zip(children, merits[: len(children)].tolist(), strict=True)
        findings = []
        for number, (index, merit) in enumerate(sorted(rated, key=lambda pair: -pair[1])):
            value, _, visits, _, _, _, low, high, *_ = self._nodes[index].item()
            line = self._line(index, LONGEST_LINE if with_lines else 2 if number < 9 else 1)
            findings.append(Finding(line, value, low, high, visits, merit))
        return findings

    def _children(self, index: int) -> range:
        _, _, _, first, count, *_ = self._nodes[index].item()
        return range(first, first + count)

    def _find(self, moves: tuple[Path, ...] | None) -> int | None:
        if moves is None:
            return None
        index = 0
        for move in moves:
            found = [each for each in self._children(index) if self._move(each) == move]
            if not found:
                return None
            index = found[0]
        return index

    def _move(self, index: int) -> Path:
        return path_of(self._nodes[index].item()[5])

    def _line(self, index: int, length: int) -> tuple[Path, ...]:
        line = [self._move(index)]
        while len(line) < length and self._children(index):
            index = search.rate_children(self._nodes, index, self._tuning, self._scratch.merits)
            line.append(self._move(index))
        return tuple(line)
