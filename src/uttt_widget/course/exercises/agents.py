"""Notebook 6."""

from itertools import pairwise
from typing import Any

from ...arena.checks.agent import check_agent
from ...core.position import Position
from ...core.threats import can_win_a_grid
from ...core.vocabulary import Path
from ...display.figures import position_figure
from ..trying import Arguments, Function, Wrong, compare, random_games
from ..verdict import Verdict

GAMES = 20
TO_BEAT_EASY = 0.75


def moves_to_try() -> list[tuple[Position, Path]]:
    """Return moves from all through some games, as arguments."""
    positions = [each for game in random_games(1, 4) for each in game[15::3]]
    return [(position, move) for position in positions for move in position.legal_moves[:9]]


def wins_board(function: Function) -> str:
    """Whether a move wins its small board."""

    def expected(position: Position, move: Path) -> bool:
        return position.after(move).owner(move[:1]) == position.turn

    def hint(arguments: Arguments, got: Any) -> str:
        return "Who owns the move's board after it? Compare that with who was to move before it."

    drawing = [
        (position, after.last_move)
        for game in random_games(1, 12)
        for position, after in pairwise(game)
        if after.last_move and after.owner(after.last_move[:1]) == "draw"
    ]
    return compare(function, moves_to_try() + drawing, expected, hint)


def hands_over(function: Function) -> str:
    """Whether the opponent can win a small board straight after a move."""

    def expected(position: Position, move: Path) -> bool:
        return can_win_a_grid(position.after(move))

    def hint(arguments: Arguments, got: Any) -> str:
        return "Try every legal reply, in the position after the move."

    return compare(function, moves_to_try(), expected, hint)


def agent(function: Function) -> str | Verdict:
    """An agent that never forfeits, and beats Easy."""
    try:
        report = check_agent(function, games=GAMES, progress=False)
    except (TypeError, OSError) as error:
        raise Wrong(f"{error}.") from None
    sheet = report._sheet()
    if not report:
        problem = report.problems[0]
        raise Wrong(f"In {problem.situation}: {problem.reason}", (problem.position,))
    score = f"It scores {report.scores['easy']:.0%} against Easy"
    if report.scores["easy"] >= TO_BEAT_EASY:
        return Verdict("right", f"{score}.", _tables=sheet.tables)
    lost = next(game for game in report.games if game.points(report.name) < 1)  # Easy's come first
    side = "X" if lost.x == report.name else "O"
    figures = position_figure(f"A game that it did not win, as {side}", lost.position)
    message = f"{score}, and {TO_BEAT_EASY:.0%} is the aim."
    return Verdict("wrong", message, lost, _figures=figures, _tables=sheet.tables)


EXERCISES = (wins_board, hands_over, agent)
