"""What a search's numbers mean. Nothing is assumed: a reading must fit every call in the trace."""

import re
from functools import lru_cache
from math import inf

from ..core.vocabulary import SIGN, Player
from .subject import PACKAGE
from .turns import Turn, Window

Signs = dict[Player, int]  # 1 for a player who wants the function's numbers high

X_MAXIMISES: Signs = {"X": 1, "O": -1}
NEGAMAX: Signs = {"X": 1, "O": 1}
O_MAXIMISES: Signs = {"X": -1, "O": 1}  # as when the values are for whoever moves first

_ROLE = r"(max|min)(i|imi[sz]\w+|val|value|player)?"


def read_values(turns: list[Turn]) -> Signs | None:
    """Fill in each turn's sign and bounds, and return the reading; or None, if none fits."""
    signs = _reading(turns)
    if signs:
        for turn in turns:
            turn.sign = signs[turn.position.turn]
        for turn in reversed(turns):  # children first
            _prove_bounds(turn)
        floors = {turn: _given_window(turn)[0] for turn in turns if not turn.parent}
        for turn in turns:
            _pass_window_down(turn, floors)
    return signs


def gain(child: Turn) -> float | None:
    """Return what a child's number is worth to the player who moved there."""
    return None if child.number is None else -child.sign * child.number


def declared_sign(turn: Turn) -> int:
    """Return 1 or -1 if a function's name or flag says max or min; else 0."""
    for run in reversed(turn.runs):
        for name, value in run.arguments.items():
            if type(value) is bool and _sign_in(name):
                return _sign_in(name) if value else -_sign_in(name)
        if _sign_in(run.source.name):
            return _sign_in(run.source.name)
    return 0


@lru_cache(maxsize=256)
def _sign_in(name: str) -> int:
    """Return 1 for "max_value" or "isMaximizing", -1 for "mini", and 0 for "minimax" or "mine"."""
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    found = {match[1] for word in words if (match := re.fullmatch(_ROLE, word.lower()))}
    return ("max" in found) - ("min" in found)


def _reading(turns: list[Turn]) -> Signs | None:
    if any(turn.main.is_recursive and turn.main.source.file.startswith(PACKAGE) for turn in turns):
        return X_MAXIMISES
    evidence = [turn for turn in turns if _is_evidence(turn)]
    readings = [X_MAXIMISES, NEGAMAX, O_MAXIMISES]
    fitting = [signs for signs in readings if all(_fits(turn, signs) for turn in evidence)]
    if len(fitting) > 1:  # as when every value is 0
        support = [sum(_support(turn, signs) for turn in turns) for signs in fitting]
        return fitting[support.index(max(support))] if any(support) or evidence else None
    return fitting[0] if fitting else None


def _is_evidence(turn: Turn) -> bool:
    numbers = [turn.number, *(child.number for child in turn.children)]
    return turn.is_understood and len(numbers) > 1 and None not in numbers


def _fits(turn: Turn, signs: Signs) -> bool:
    """Return whether the call returned the best of its children, or that held within α and β."""
    gains = [-signs[child.position.turn] * (child.number or 0) for child in turn.children]
    best = signs[turn.position.turn] * max(gains)
    if turn.window and turn.number == min(max(best, turn.window[0]), turn.window[1]):
        return True
    return turn.number == best


def _support(turn: Turn, signs: Signs) -> int:
    """Count the hints for a reading: the function's name, its leaves, and how it passes α and β."""
    hints = int(signs is not NEGAMAX and declared_sign(turn) == signs[turn.position.turn])
    if turn.position.is_over and turn.number:
        mover = turn.position.turn
        hints += (signs[mover] * turn.number > 0) == (SIGN[mover] * turn.position.value > 0)
    if turn.parent and turn.parent.window and turn.window:
        alpha, beta = turn.parent.window
        hints += (turn.window[0] == -beta) if signs is NEGAMAX else (turn.window[1] == beta)
        hints += (turn.window[1] == -alpha) if signs is NEGAMAX else (turn.window[0] == alpha)
    return hints


def _prove_bounds(turn: Turn) -> None:
    if not turn.children:
        if turn.number is not None and turn.is_understood:
            turn.low = turn.high = turn.sign * turn.number
        return
    turn.low = max(-child.high for child in turn.children)
    if turn.main.has_returned and turn.is_understood and not turn.unvisited:
        turn.high = max(-child.low for child in turn.children)


def own_window(turn: Turn) -> Window | None:
    """Return α and β as the player to move sees them: their floor, and their ceiling."""
    if turn.window is None or turn.sign > 0:
        return turn.window
    return -turn.window[1], -turn.window[0]


def _given_window(turn: Turn) -> Window:
    return own_window(turn) or (-inf, inf)


def _pass_window_down(turn: Turn, floors: dict[Turn, float]) -> None:
    """Work out α and β afresh, so that a cut is called safe only if it really is."""
    if not turn.parent:
        turn.ceiling = _given_window(turn)[1]
    floor = floors.pop(turn)
    for child in turn.children:
        floors[child], child.ceiling = -turn.ceiling, -floor
        floor = max(floor, -child.high)
