"""`check_search`: is this minimax right, and does this alpha-beta really prune?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ...core.errors import lists_its_keywords
from ...core.vocabulary import PLAYERS, Path, Player
from ...search import Tree
from .calling import Search
from .endgames import check_on_positions, needs_positions
from .search_report import SearchReport
from .small_trees import Nested, all_trees, mirrored, random_trees, renumbered, shrink, size
from .trials import NEGAMAX, Habits, reference

Case = tuple[Nested, Player]

EXHAUSTIVE_NODES = 5
RANDOM_TREES = 200
SHRUNK = 8  # failing trees to cut down; the smallest result is shown

BOUNDED = "It is right only while values lie within ±1, as a game's do. ±math.inf would lift that."


@lists_its_keywords
def check_search(function: Callable[..., Any], *, prunes: bool | None = None) -> SearchReport:
    """Check a minimax or an alpha-beta on hundreds of trees, and show the smallest that it fails.

    function  takes a position, and returns its value or (value, move). Parameters with the usual
              names are filled in: depth, alpha, beta, maximizing
    prunes    whether it must prune. By default it must if it has alpha and beta, or is so named
    """
    if prunes not in (None, True, False):
        raise TypeError(f"prunes must be True, False or None, not {prunes!r}")
    habits = Habits(Search(function))
    must_prune = habits.search.claims_to_prune if prunes is None else prunes
    if needs_positions(habits):
        return check_on_positions(habits, must_prune)
    habits = replace(habits, is_negamax=_is_negamax(habits))
    notes = [NEGAMAX] * habits.is_negamax
    if failure := _wrong_value(habits):
        bounded = replace(habits, is_bounded=True)
        if habits.on_tree(*failure).fault or _wrong_value(bounded):
            return _value_report(habits, failure, notes)
        habits, notes = bounded, [*notes, BOUNDED]
    return _pruning_report(habits, must_prune, notes)


def _cases(habits: Habits, trees: Any) -> Iterator[Case]:
    return ((tree, turn) for tree in trees for turn in PLAYERS if turn in habits.search.sides)


def _is_negamax(habits: Habits) -> bool:
    """It is, if it is right for X and gives just the opposite for O."""
    trials = [habits.on_tree(tree, turn) for tree in (0.5, [0.25, 0.5]) for turn in PLAYERS]
    return [trial.got for trial in trials] == [0.5, -0.5, 0.5, -0.25]


def _wrong_value(habits: Habits) -> Case | None:
    def is_wrong(tree: Nested, turn: Player) -> bool:
        return not habits.on_tree(tree, turn).is_right

    small = chain.from_iterable(map(all_trees, range(1, EXHAUSTIVE_NODES + 1)))
    if failure := next((case for case in _cases(habits, small) if is_wrong(*case)), None):
        return failure
    large = random_trees(RANDOM_TREES, with_ties=True) + random_trees(RANDOM_TREES, with_ties=False)
    return _smallest(_cases(habits, large), is_wrong)


def _smallest(cases: Iterator[Case], fails: Callable[[Nested, Player], bool]) -> Case | None:
    def cut_down(tree: Nested, turn: Player) -> Case:
        tree = shrink(tree, lambda smaller: fails(smaller, turn))
        return (renumbered(tree) if fails(renumbered(tree), turn) else tree), turn

    shrunk = [cut_down(*case) for case in islice((c for c in cases if fails(*c)), SHRUNK)]
    return min(shrunk, key=lambda case: (size(case[0]), case[1] != "X"), default=None)


def _value_report(habits: Habits, case: Case, notes: list[str]) -> SearchReport:
    trial, tree = habits.on_tree(*case), Tree(case[0], turn=case[1])
    if tree.is_over:
        where = f"This tree is a single leaf, with {tree.turn} to move. Check the base case."
    else:
        where = "X, at the top, maximises." if tree.turn == "X" else "O, at the top, minimises."
    wrong = f"It gives {trial.got or 0:g} here, but the value is {trial.expected:g}. {where}"
    problem = trial.fault.reason if trial.fault else wrong
    name = habits.search.name
    return SearchReport(name, False, None, problem, tree, trial.expected, trial.got, notes)


def _pruning_report(habits: Habits, must_prune: bool, notes: list[str]) -> SearchReport:
    """No two leaves of these trees are equal, so it cannot matter what a search does on a tie."""
    name = habits.search.name
    goes_leftwards = habits.on_tree([0.25, 0.5], "X").read[:1] == [(1,)]

    def needless(tree: Nested, turn: Player) -> set[Path]:
        needed: list[Path] = []
        reference(Tree(mirrored(tree) if goes_leftwards else tree, turn=turn), needed)
        if goes_leftwards:
            needed = [_mirrored_path(tree, path) for path in needed]
        read = set(habits.on_tree(tree, turn).read)
        # One that orders its moves in some other way reads other leaves, and that is no fault.
        leaves = [path for path in needed if not isinstance(_subtree(tree, path), list)]
        return read - set(leaves) if len(read) > len(leaves) else set()

    cases = _cases(habits, random_trees(RANDOM_TREES, with_ties=False))
    failure = _smallest(cases, lambda tree, turn: bool(needless(tree, turn)))
    if failure is None or not must_prune:
        return SearchReport(name, True, failure is None, notes=notes)
    extra = needless(*failure)
    values = ", ".join(f"{_subtree(failure[0], path):g}" for path in sorted(extra))
    problem = (
        f"Its values are right, but here it reads what alpha-beta would skip: {values}. "
        "Are α and β both updated, passed down, and compared?"
    )
    tree = Tree(failure[0], turn=failure[1])
    return SearchReport(name, True, False, problem, tree, notes=notes, _needless=frozenset(extra))


def _subtree(tree: Nested, path: Path) -> Nested:
    return _subtree(tree[path[0]], path[1:]) if path else tree


def _mirrored_path(tree: Nested, path: Path) -> Path:
    if not path:
        return ()
    index = len(tree) - 1 - path[0]
    return (index, *_mirrored_path(tree[index], path[1:]))
