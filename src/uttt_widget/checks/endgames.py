"""Checking a search that cannot take a `Tree`, on the ends of real games instead."""

from ..core.position import Position
from ..core.vocabulary import Player
from ..search.state import State
from .footprints import Footprints
from .sample_positions import endgames, openings
from .search_report import SearchReport, passing
from .trials import OUTCOMES, Flaw, Habits, Trial, true_value

ENOUGH = 9  # moves; a search that deepens step by step takes longer for each one more
GAME_NAMES = ("Tic-Tac-Toe", "the ends of Ultimate games")
LONG_GAMES = ({"X": "C NW", "O": "SE"}, {"X": "C/C C/NW", "O": "NW/SE"})
UNSEEN = (
    "I cannot tell whether it prunes: each position that it left unsearched may have come from a "
    "table. Empty the table, or take it out, and check again."
)
ELSEWHERE = (
    "Its {} are right, but I cannot tell whether it prunes, since it makes no move on the position "
    "that it is given. Search by position.legal_moves and position.after, and empty any table."
)


class Endgames:
    """The `Ground` of a search that reads `result`, say, or orders its moves by `evaluate`."""

    _habits: Habits
    _largest: Position

    def __init__(self, level: int) -> None:
        self._level = level
        self._footprints = Footprints()

    def probes(self, sides: str) -> tuple[list[State], State]:
        """Return small games from which to learn its habits, and one with a single move."""
        games = [(e, n) for e, n in endgames(self._level).items() if n and e.turn in sides]
        # One of each kind: who moves, who wins, how long it lasts, and whether there is a choice.
        kinds = {(e.turn, true_value(e), n, _choices(e)): e for e, n in games if n <= 3}
        forced = [each for each, _ in games if len(each.legal_moves) == 1]
        far = max(forced, key=lambda each: each.legal_moves, default=games[0][0])
        return list(kinds.values()), far

    def long_game(self, turn: Player) -> State:
        """Return a game in which to see how far it looks."""
        return Position.from_moves(LONG_GAMES[self._level][turn], level=self._level)

    def try_values(self, habits: Habits) -> tuple[Habits, Flaw | None]:
        """Return its habits, and its smallest mistake. Only the sign of a value counts."""
        self._habits = habits = habits.with_depth(min(habits.filled.depth, ENOUGH))
        positions = [each for each, moves in endgames(self._level).items() if moves <= habits.sight]
        mistake = self._first_mistake(positions)
        if not mistake and self._footprints.has_cut and self._level == 0 and habits.sight >= 7:
            mistake = self._first_mistake(openings())  # where a table of bounds goes wrong
        return habits, mistake

    def notes(self) -> list[str]:
        """Return what was allowed for."""
        note = (
            f"It raises an error on textbook trees, so it was tried on {GAME_NAMES[self._level]}, "
            "and only who wins was checked."
        )
        return [note, *self._habits.notes()]

    def pruning_report(self, must_prune: bool, notes: list[str]) -> SearchReport:
        """Return the report on a search whose values are right. Any cut at all will do."""
        name, answers = self._habits.search.name, self._habits.answers
        if self._footprints.has_cut or not must_prune:
            return passing(name, answers, "it makes cuts" * self._footprints.has_cut, notes)
        if self._habits.search.copies_the_board:
            return SearchReport(name, True, None, ELSEWHERE.format(answers), notes=notes)
        if self._footprints.may_have_cut:
            return SearchReport(name, True, None, UNSEEN, notes=notes)
        problem = f"Its {answers} are right, but it makes no cut, here or in any other position."
        return SearchReport(name, True, False, problem, self._largest, notes=notes)

    def _first_mistake(self, positions: list[Position]) -> Flaw | None:
        for position in (each for each in positions if each.turn in self._habits.search.sides):
            self._largest = position
            trial = self._try(position)
            # A function that only picks among the moves is never called for a finished game.
            if not trial.is_right and not (position.is_over and trial.has_no_answer):
                truth = OUTCOMES[int(true_value(position))]
                wrong = f"It gives {trial.got or 0:g} here, but with perfect play this is {truth}."
                return Flaw(position, trial, trial.problem(wrong))
        return None

    def _try(self, position: Position) -> Trial:
        if self._footprints.has_cut or self._habits.search.copies_the_board:
            return self._habits.on(position)
        trial = self._habits.on(position, watcher=self._footprints.watch)
        self._footprints.end_call(position)
        return trial


def _choices(position: Position) -> int:
    return len({true_value(position.after(move)) for move in position.legal_moves})


def count_endings(position: Position) -> int:
    """Return the number of ways in which a game can go on to its end."""
    return sum(count_endings(position.after(move)) for move in position.legal_moves) or 1
