"""The corrections of engine/corrections.py, for states and an array of nodes."""

from typing import Any

import numpy as np

from ..corrections import PROOF_WEIGHT, RATES, is_time_to_learn, kinds_from
from .board import ANYWHERE, DECIDED, MARKS, TARGET, TURN, WON, Array
from .compiler import inlined

_kinds_from, _is_time_to_learn = inlined(kinds_from), inlined(is_time_to_learn)


@inlined
def kinds_of(state: Array, last: int) -> tuple[int, int, int]:
    """Return the kinds of a position whose last move was in the board `last`."""
    decided, target = state[DECIDED], state[TARGET]
    return _kinds_from(
        _side_by_side(decided ^ state[WON + 1], decided ^ state[WON]),
        2 * target + state[TURN],
        0 if target == ANYWHERE else _cells(state, target),
        _cells(state, last) << 4 | last,
    )


@inlined
def _cells(state: Array, board: int) -> Any:
    return _side_by_side(state[MARKS + board], state[MARKS + 9 + board])


@inlined
def _side_by_side(x: int, o: int) -> Any:
    return np.int64(x) << 9 | np.int64(o)


@inlined
def corrected(node: Any, corrections: Array) -> Any:
    """Return a node's guess, with what this search has learned of such positions."""
    first, second, third = node.kinds[0], node.kinds[1], node.kinds[2]
    return node.guess + corrections[first] + corrections[second] + corrections[third]


@inlined
def learn(node: Any, corrections: Array) -> None:
    """Move the corrections towards what the search found below a node."""
    is_solved = node.low == node.high
    if _is_time_to_learn(node.visits, is_solved):
        surprise = node.value - corrected(node, corrections)
        weight = PROOF_WEIGHT if is_solved else 1.0
        for number in range(len(RATES)):
            corrections[node.kinds[number]] += RATES[number] * weight * surprise
