"""Notebook 9. Its two other games have a file each."""

from functools import cache
from math import isclose
from numbers import Real
from statistics import fmean
from typing import Any

from ...core.position import Position
from ...core.vocabulary import PLAYERS, Player
from ..attempts import Arguments, Function, compare
from .connect_four import connect_four, has_four
from .game_trees import endgames
from .nim import Nim, is_lost, nim_move


def expectimax(function: Function) -> str:
    """The value for X, if `me` plays as well as can be and the other player at random."""
    examples = [(position, me) for position in _endgames_and_all_below() for me in PLAYERS]
    return compare(function, examples, _expected, _hint)


@cache
def _endgames_and_all_below() -> list[Position]:
    """Each comes after its children. So the first wrong value is a slip in that very call."""
    positions = [position for (position,) in endgames() if len(position.legal_moves) < 5]
    for position in positions:  # the list grows as it is read
        positions += [position.after(move) for move in position.legal_moves]
    return sorted(dict.fromkeys(positions), key=lambda position: len(position.legal_moves))


@cache
def _expected(position: Position, me: Player) -> float:
    if position.is_over:
        return position.value
    values = _values_below(position, me)
    if position.turn != me:
        return fmean(values)
    return float(max(values) if me == "X" else min(values))


def _values_below(position: Position, me: Player) -> list[float]:
    return [_expected(position.after(move), me) for move in position.legal_moves]


def _hint(arguments: Arguments, got: Any) -> str:
    position, me = arguments
    if not isinstance(got, Real):
        return "Return the value alone, as a number."
    if position.is_over:
        return "A finished game is worth position.value, whichever side you take."
    values = _values_below(position, me)
    listed = ", ".join(f"{value:.3g}" for value in values)
    if position.turn == me:
        advice = f"This is your move, and {me} takes the {'largest' if me == 'X' else 'smallest'}."
    else:
        advice = f"{position.turn} moves at random, so take their mean: the sum / {len(values)}."
    if got and isclose(got, _expected(position, me), rel_tol=0.02):
        return "That is close. Round nothing."
    return f"The moves lead to {listed}. {advice} Does every call get the same me?"


EXERCISES = (expectimax, Nim, nim_move, is_lost, has_four, connect_four)
