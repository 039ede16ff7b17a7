"""Which of a notebook's statements one answer depends on, so that the rest need not run."""

import ast
import builtins
import re

from .statements import DEFINITIONS, IMPORTS, CellStatement

# These may matter to any answer, though they set no name that can be read from them.
_ALWAYS = re.compile(r"from (__future__ import|\S+ import \*)")
_PERHAPS = re.compile(
    r"sys\.(path|setrecursionlimit)|os\.(chdir|environ)|(\w+\.)*seed\(|(exec|globals)\("
    r"|get_ipython\(\)\.(system|run_\w+\('(run|cd|env|bash|sh)')|with open\("
)


class Needs:
    """The statements that `answer` needs, if it is run before `statements[place]`."""

    def __init__(self, statements: list[CellStatement], answer: CellStatement, place: int) -> None:
        self._all = [*statements[:place], answer, *statements[place:]]
        self._end = place
        self._imported = {
            name for it in statements if isinstance(it.node, IMPORTS) for name in it.sets
        }
        self._before: dict[int, set[int]] = {}  # for each one that is taken: what must run first
        self._traced: set[tuple[str, int]] = set()
        self._take(place, place)
        for index, statement in enumerate(self._all):
            if isinstance(statement.node, IMPORTS) and _ALWAYS.match(statement.source):
                self._take(index, place)
                self._before[index] = set()

    def in_order(self) -> list[CellStatement]:
        """Return them from the top, except that none comes before one that it needs."""
        done: dict[int, None] = {}
        begun: set[int] = set()

        def add(index: int) -> None:
            if index not in begun:
                begun.add(index)
                for earlier in sorted(self._before[index]):
                    add(earlier)
                done[index] = None

        for index in sorted(self._before, key=self._rank):
            add(index)
        return [self._all[index] for index in done]

    def widen(self) -> bool:
        """Add whatever may change its data in a way that the code does not show. Is there any?"""
        taken = [self._all[index] for index in self._before]
        used = {name for name, _ in self._traced}
        data = {name for it in taken if _makes_data(it) for name in it.sets}
        others = [it for it in self._all if it not in taken]
        for index, statement in enumerate(self._all[: self._end]):
            if statement.node and not isinstance(statement.node, DEFINITIONS):
                reached = _with_callees(statement, others)
                may_change = any(
                    (it.needs_now | it.needs_later) & data or it.sets_later & used for it in reached
                )
                if may_change or _PERHAPS.match(statement.source):
                    self._take(index, self._end)
        return len(self._before) > len(taken)

    def _rank(self, index: int) -> tuple[int, int]:
        """Imports that may matter to anything run first, and the answer runs last."""
        if not self._before[index] and _ALWAYS.match(self._all[index].source):
            return 0, index
        return 2 if index == self._end else 1, index

    def _take(self, index: int, used_at: int) -> None:
        statement = self._all[index]
        self._before.setdefault(index, set())
        for name in statement.needs_now:
            self._trace(name, index)
        # A function looks its names up when it is called, and not when it is made.
        times = {used_at, self._end}
        if not isinstance(statement.node, DEFINITIONS):
            times.add(index)
        for name in statement.needs_later:
            for time in times if name not in statement.sets else times - {index}:
                self._trace(name, time)

    def _trace(self, name: str, used_at: int) -> None:
        if (name, used_at) not in self._traced:
            self._traced.add((name, used_at))
            for index in self._makers(name, used_at):
                self._before[used_at].add(index)
                self._take(index, used_at)

    def _makers(self, name: str, used_at: int) -> list[int]:
        """Those above that set or change a name. With none, the cells were run out of order."""
        found = []
        for index in reversed(range(used_at)):
            it = self._all[index]
            if name in it.sets | it.stores_in | (it.calls_on - self._imported):
                found.append(index)
                if it.replaces(name):
                    return found
        if hasattr(builtins, name) or any(name in self._all[index].sets for index in found):
            return found
        below = range(used_at + 1, len(self._all))
        return found + [index for index in below if name in self._all[index].sets][:1]


def _makes_data(statement: CellStatement) -> bool:
    is_constant = isinstance(getattr(statement.node, "value", None), ast.Constant)
    return not is_constant and not isinstance(statement.node, (*DEFINITIONS, *IMPORTS))


def _with_callees(statement: CellStatement, others: list[CellStatement]) -> list[CellStatement]:
    reached = [statement]
    for each in reached:  # it grows meanwhile
        names = each.needs_now | each.needs_later
        definitions = (it for it in others if isinstance(it.node, DEFINITIONS))
        reached += [it for it in definitions if it.sets & names and it not in reached]
    return reached
