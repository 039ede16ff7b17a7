"""How far to look: to a limit, a move further each time, and past the horizon."""

import reprlib
from collections import defaultdict
from functools import cache
from math import inf, isclose
from numbers import Real
from typing import Any

from ....core.notation import path_text
from ....core.position import Position, moves_of
from ....core.threats import threats
from ....core.vocabulary import SIGN, Path
from ....plumbing.wording import counted
from ....search import evaluate
from ...attempts import Arguments, Function, Wrong, attempt, compare, random_games
from .job import (
    CountedJob,
    as_move,
    best_moves,
    lines_of,
    middle_games,
    move_words,
    small_positions,
    value_at,
)


def depth_limited(function: Function) -> str:
    """Alpha-beta that stops at a depth, and guesses there."""
    finished = [game[-1] for game in random_games(0, 25) if game[-1].value][:2]
    cases = [(each, depth) for depth in range(4) for each in (*small_positions(), *finished)]
    cases += [(each, 3) for each in middle_games()[:2]]
    for position, depth in cases:
        _try_a_limit(function, position, depth)
    return f"It stops at the right depth, and gives the right value, in all {len(cases)} examples."


def _try_a_limit(function: Function, position: Position, depth: int) -> None:
    job, occasion = CountedJob(), f"Given this position and depth {depth}"

    def blind_to_endings(leaf: Position) -> float:
        return job.evaluate(leaf) * (not leaf.is_over)

    got = attempt(function, (position, depth, blind_to_endings), occasion, None)
    wanted = value_at(position, depth)
    if not isinstance(got, Real) or not isclose(got, wanted, abs_tol=1e-9):
        theirs = f"{got:.4g}" if isinstance(got, float) else reprlib.repr(got)
        words = f"{occasion}, it returns {theirs}, but the answer is {wanted:.4g}."
        raise Wrong(f"{words} {_limit_hint(position, depth, got, job)}", (position,))
    if depth == 0 and not position.is_over and not job.evaluated:
        words = "it never calls the evaluate that it is given. Use that one, so it can be swapped."
        raise Wrong(f"{occasion}, {words}", (position,))
    reached = {line for line in job.lines_from(position) if len(line) == depth}
    if position.level and len(reached) == lines_of(position, depth):
        words = f"it evaluates all {len(reached)} positions. Are alpha and beta passed on?"
        raise Wrong(f"{occasion}, {words}", (position,))


def _limit_hint(position: Position, depth: int, got: Any, job: CountedJob) -> str:
    if got is None:
        return "Is a return missing?"
    if not isinstance(got, Real):
        return "Return the value alone."
    furthest = max(map(len, job.lines_from(position)), default=None)
    if furthest is not None and furthest != depth:
        where = f"{counted(furthest, 'move')} ahead" if furthest else "without making a move"
        return f"It evaluates {where}. Stop when depth is 0, and pass on one less."
    if any(each.is_over for each in job.evaluated):
        return "It calls evaluate on a finished game. Test is_over first: a result is no guess."
    if position.is_over:
        return "A finished game is worth position.value."
    if not job.evaluated:
        return "It never calls evaluate. Stop when depth is 0, and pass on one less."
    if isclose(got, -value_at(position, depth)):
        return "Values are for X, whoever is to move."
    if depth == 0:
        return "At depth 0, return what evaluate gives. Is a return missing?"
    return "X takes the largest value and O the smallest. Do alpha and beta keep their places?"


class _Passes:
    """A searcher that notes how far each move was searched. Each takes one tick of the job."""

    def __init__(self, root: Position, job: CountedJob) -> None:
        self.root, self.job = root, job
        self.searched: dict[int, list[Path]] = defaultdict(list)  # by moves ahead of the root
        self.has_another_job = False

    def __call__(
        self,
        position: Position,
        depth: int,
        job: CountedJob,
        alpha: float = -inf,
        beta: float = inf,
    ) -> tuple[float, Path | None]:
        if job is not self.job:
            self.has_another_job = True
            raise TimeoutError
        line = moves_of(position)[len(moves_of(self.root)) :]
        if line or not depth:  # a `deepen` may loop over the first moves itself
            job.tick()
            self.searched[depth + len(line)] += line[:1]
        else:
            for _ in position.legal_moves:
                job.tick()
            self.searched[depth] += position.legal_moves
        return value_at(position, depth), best_moves(position, depth)[0] if depth else None

    def finished(self) -> list[int]:
        """Return the depths at which every move was searched."""
        every = set(self.root.legal_moves)
        return [depth for depth, moves in self.searched.items() if set(moves) == every]

    def sound_moves(self, depth: int) -> list[Path]:
        """Half a pass may overrule the last, but only if it has tried that one's choice."""
        chosen, tried = best_moves(self.root, depth), self.searched.get(depth + 1, [])
        if not set(chosen) & set(tried):
            return chosen
        worth = {m: SIGN[self.root.turn] * value_at(self.root.after(m), depth) for m in tried}
        return chosen + [move for move in tried if worth[move] == max(worth.values())]


def deepen(function: Function) -> str:
    """Search to depth 1, 2 and so on until time is up, and play by the last finished search."""
    for position in _changes_of_mind():
        moves = len(position.legal_moves)
        for ticks in (2 * moves + 1, moves + 1, 3 * moves - 1, 3 * moves + 1, 1, 0):
            if problem := _deepening_problem(function, position, CountedJob(ticks)):
                raise Wrong(problem, (position,))
    return "It plays by the last search that it finished, and has a move even with no time."


@cache
def _changes_of_mind() -> list[Position]:
    """Return a position for each side whose best moves differ at depths 1, 2 and 3."""

    def changes(position: Position) -> bool:
        choices = [move for depth in (1, 2, 3) for move in best_moves(position, depth)]
        return len(choices) == len({*choices, position.legal_moves[0]}) - 1

    positions = [each for game in random_games(1, 12) for each in game[16:26] if each.target]
    return [next(p for p in positions if p.turn == turn and changes(p)) for turn in "XO"]


def _deepening_problem(function: Function, position: Position, job: CountedJob) -> str:
    passes = _Passes(position, job)

    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except TimeoutError as error:
            return error

    got = attempt(call, (position, passes, job), "Given this position", None)
    finished, move = passes.finished(), as_move(position, got)
    if passes.has_another_job:
        return "It gives searcher another job. Pass on the one that it gets, which keeps the time."
    if isinstance(got, TimeoutError):
        return "The TimeoutError gets out, so no move is played. Catch it, around every search."
    if finished != list(range(1, len(finished) + 1)):
        return f"It searches to depths {reprlib.repr(finished)}. Go 1, 2, 3, and so on."
    if not finished and job.positions > len(position.legal_moves):
        return "It has the time, but finishes no search. Call searcher(position, depth, job)."
    if not job.has_run_out and finished:
        return f"It stops after depth {finished[-1]}, with time left and no end in sight. Go on."
    if finished == [1] and len(passes.searched[1]) > 2 * len(position.legal_moves):
        return "It searches to depth 1 again and again. Go one move deeper each time."
    if not finished:
        words = f"With no time to finish depth 1, it returns {move_words(position, got)}."
        return "" if move else f"{words} Have a legal move ready before the first search."
    return "" if move in passes.sound_moves(finished[-1]) else _wrong_choice(passes, got)


def _wrong_choice(passes: _Passes, got: Any) -> str:
    position, depth = passes.root, passes.finished()[-1]
    move = as_move(position, got)
    if move is None:
        advice = "searcher gives a value and a move. Keep the move from one search to the next."
    elif move in passes.searched.get(depth + 1, ()):
        advice = "Half a search may not have come to the best move, so do not play by it."
    else:
        advice = "Each finished search replaces the last one's move, whatever their values."
    chosen = f"depth {depth}, which chose {path_text(best_moves(position, depth)[0])}"
    return f"Time runs out after {chosen}, but it returns {move_words(position, got)}. {advice}"


def quiet_value(function: Function) -> str:
    """An evaluation that first plays out up to `extra` moves that win a small board."""

    def hint(arguments: Arguments, got: Any) -> str:
        position, extra = arguments
        if position.is_over or not extra or not _board_wins(position):
            return "With no board to win or no extra move left, it is search.evaluate(position)."
        values = [_quiet(position.after(move), extra - 1) for move in _board_wins(position)]
        if got == _best(position, values):
            return f"{position.turn} need not win a board. The estimate as it stands is a choice."
        if any(got == _quiet(position, other) for other in range(1, extra + 3)):
            return "Look at exactly `extra` such moves in a row: recurse, with one less."
        wants = "largest" if position.turn == "X" else "smallest"
        return (
            f"{position.turn} takes the {wants} of the estimate as it stands, and the quiet values "
            "after the moves that win a board, with one less for extra."
        )

    positions = [each for game in random_games(1, 12)[:4] for each in game[24:]]
    positions.sort(key=lambda each: len(each.legal_moves))
    examples = [(each, extra) for extra in range(3) for each in positions]
    agreed = compare(function, examples, lambda *each: float(_quiet(*each)), hint, ["extra"])
    attempt(function, (positions[-1],), "Given this position alone, as a search gives it", None)
    return agreed


@cache
def _quiet(position: Position, extra: int) -> float:
    moves = _board_wins(position) if extra else []
    values = [_quiet(position.after(move), extra - 1) for move in moves]
    return _best(position, [evaluate(position), *values])


def _board_wins(position: Position) -> list[Path]:
    return threats(position, position.turn, position.target)


def _best(position: Position, values: list[float]) -> float:
    return max(values) if position.turn == "X" else min(values)
