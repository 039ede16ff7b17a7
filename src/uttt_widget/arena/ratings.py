"""Ratings and scores, each with a 95% interval."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import exp, log, sqrt
from typing import NamedTuple

from .played import PlayedGame

AVERAGE = 1500
ELO = 400 / log(10)  # so that 400 points are odds of ten to one
Z = 1.96


class Estimate(NamedTuple):
    """A figure, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


def score_estimate(points: float, games: int) -> Estimate:
    """Return a share of the points, with Wilson's interval. Draws make that a little too wide."""
    if not games:
        return Estimate(0, 0, 1)
    share = points / games
    middle = (points + Z**2 / 2) / (games + Z**2)
    margin = Z * sqrt(games * share * (1 - share) + Z**2 / 4) / (games + Z**2)
    return Estimate(share, max(0, middle - margin), min(1, middle + margin))


def ratings(names: list[str], games: Iterable[PlayedGame]) -> dict[str, Estimate]:
    """Return the ratings that best explain all the games at once: the Bradley-Terry model.

    Unlike Elo's updates, that does not depend on their order. Each player is also given one draw
    with an average player, or a perfect score would have an infinite rating.
    """
    points: dict[str, float] = defaultdict(float)
    met: dict[str, Counter[str]] = {name: Counter() for name in names}
    for game in games:
        if game.result:
            for name, opponent in ((game.x, game.o), (game.o, game.x)):
                points[name] += game.points(name)
                met[name][opponent] += 1
    strength = dict.fromkeys(sorted(names), 0.0)
    information = {}
    for _ in range(500):
        before = dict(strength)
        for name in strength:  # one step of Newton's method for each player in turn
            gaps = [(strength[name] - strength[other], n) for other, n in sorted(met[name].items())]
            chances = [(1 / (1 + exp(-gap)), n) for gap, n in [*gaps, (strength[name], 1)]]
            surprise = points[name] + 0.5 - sum(n * p for p, n in chances)
            information[name] = sum(n * p * (1 - p) for p, n in chances)
            strength[name] += max(-1, min(1, surprise / information[name]))
        mean = sum(strength.values()) / len(names)
        strength = {name: value - mean for name, value in strength.items()}
        if all(abs(strength[name] - before[name]) < 1e-5 for name in names):
            break
    # A player is itself a part of the average that its rating is measured from.
    margins = {name: Z * (1 - 1 / len(names)) / sqrt(information[name]) for name in names}
    return {
        name: Estimate(*(AVERAGE + ELO * (strength[name] + k * margins[name]) for k in (0, -1, 1)))
        for name in names
    }
