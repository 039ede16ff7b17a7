"""The network of engine/network.py, with every board's share worked out ahead, into tables.

They hold whole numbers of 16 bits, since a processor handles 16 or 32 of those at once.
"""

from typing import NamedTuple

import numpy as np

from ..network import doubt_of, drawishness_of, squashed
from ..weights import BITS, SHIFT, TO_SCORE, WIDTH, Weights
from .board import Array
from .compiler import inlined
from .patterns import FACTS, NO_BOARD, PATTERNS

CHUNK = 512  # patterns that are worked out at once, to keep memory low

_squashed, _drawishness_of, _doubt_of = map(inlined, (squashed, drawishness_of, doubt_of))


class Tables(NamedTuple):
    """What each part of a position adds to the hidden layer, and that layer's weights."""

    boards: Array  # [board, pattern]
    target_patterns: Array  # [pattern]
    targets: Array  # [target], with the bias
    outputs: Array  # [output]: the value, the drawishness and the doubt
    biases: tuple[float, ...]


def bake(weights: Weights) -> Tables:
    """Return the tables for a set of weights. Floats hold whole numbers of this size exactly."""
    layers = {name: np.array(numbers, np.float64) for name, numbers in weights.items()}
    rows = _aligned((10, PATTERNS, WIDTH))
    for start in range(0, PATTERNS, CHUNK):
        inner = np.maximum(FACTS[start : start + CHUNK] @ layers["inner"] + layers["inner_bias"], 0)
        codes = np.floor(inner @ layers["code"] / 2**BITS)
        for board, hidden in enumerate(layers["hidden"] / 2**SHIFT):
            rows[board, start : start + CHUNK] = np.floor(codes @ hidden + 0.5)
    rows[9, NO_BOARD] = 0
    targets = (np.array(weights["target"]) >> BITS - 8).astype(np.int16)
    outputs, biases = layers["output"].astype(np.int16), layers["output_bias"] / 2**BITS
    return Tables(rows[:9], rows[9], targets, outputs, tuple(biases.tolist()))


def _aligned(shape: tuple[int, ...]) -> Array:
    """Return an array that starts on a cache line, so that no row spills into an extra one."""
    size = int(np.prod(shape))
    room = np.empty(size + 32, np.int16)
    start = -room.ctypes.data % 64 // 2
    return room[start : start + size].reshape(shape)


@inlined
def add_up(total: Array, boards: Array, patterns: Array) -> None:
    """Write the sum of the nine boards' rows into `total`."""
    for unit in range(WIDTH):
        total[unit] = 0
    for board in range(9):
        row = boards[board, patterns[board]]
        for unit in range(WIDTH):
            total[unit] = np.int16(total[unit] + row[unit])


@inlined
def guess(tables: Tables, lead: float, draws: float, error: float) -> tuple[float, float, float]:
    """Return the value for the player to move, its drawishness and its doubt, from their sums."""
    return (
        _squashed(lead * TO_SCORE + tables.biases[0]),
        _drawishness_of(draws * TO_SCORE + tables.biases[1]),
        _doubt_of(error * TO_SCORE + tables.biases[2]),
    )
