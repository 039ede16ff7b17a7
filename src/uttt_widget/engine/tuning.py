"""The search's constants and small sums, which the Python searcher and the compiled one share."""

from typing import NamedTuple

from .findings import Manner


class Tuning(NamedTuple):
    """`python -m scripts.training match` tests a change to one of these by a match."""

    exploration: float = 5.0
    sharpness: float = 0.44  # how quickly a move's prior falls as it scores below the best
    averaging: float = 0.4  # 0 backs up the best child, and 1 the mean by visits
    trust: float = 0.036  # what a doubling of its visits adds to a move, in the final choice
    noise: float = 0.0  # these four are as in `Manner`
    salt: int = 0
    is_broad: bool = False
    contempt: float = 0.0

    def with_manner(self, manner: Manner) -> "Tuning":
        """Return these constants, with the settings of one search."""
        noise, contempt = float(manner.noise), float(manner.contempt)
        return self._replace(
            noise=noise, salt=manner.salt, is_broad=manner.is_broad, contempt=contempt
        )


def with_draws(value: float, drawishness: float, draw: float) -> float:
    """Return a value for a player to whom a draw is worth `draw`, and not zero."""
    return value + draw * (1 - abs(value)) * drawishness


def held(value: float, low: int, high: int, draw: float) -> float:
    """Return a value, kept within what is proved. A bound of 0 is a draw."""
    least, most = draw if low == 0 else low, draw if high == 0 else high
    return least if value < least else most if value > most else value


def jitter(number: int) -> float:
    """Return a number from -1 to 1 that looks random, and is the same on every machine."""
    mixed = (number & 0xFFFFFFF) * 0x9E3779B1 & 0x7FFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D >> 12
    return (mixed & 0xFFFF) / 0x8000 - 1
