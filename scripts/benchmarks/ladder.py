"""match, score with its 95% interval, wins-draws-losses"""

import random
import statistics
from collections.abc import Iterator

from uttt_widget import Game

PAIRS = 100
OPENING_MOVES = 4
FIRST_SEED = 10_000  # the agents' weights were chosen on seeds below this


def random_opening(seed: int) -> tuple[tuple[int, ...], ...]:
    game, generator = Game(), random.Random(seed)
    for _ in range(OPENING_MOVES):
        game.play(generator.choice(game.position.legal_moves))
    return game.moves


def play_pair(ours: str, theirs: str, seed: int) -> tuple[float, float]:
    """Return our points from one opening, as X and as O."""
    opening = random_opening(seed)
    as_x = Game(x=ours, o=theirs, seed=seed, moves=opening).finish().result
    as_o = Game(x=theirs, o=ours, seed=seed, moves=opening).finish().result
    points_for_x = {"X": 1.0, "draw": 0.5, "O": 0.0}
    return points_for_x[as_x], 1 - points_for_x[as_o]


def rows() -> Iterator[tuple[str, ...]]:
    for ours, theirs in (("medium", "easy"), ("hard", "medium")):
        pairs = [play_pair(ours, theirs, FIRST_SEED + number) for number in range(PAIRS)]
        scores = [statistics.mean(pair) for pair in pairs]
        margin = 1.96 * statistics.stdev(scores) / PAIRS**0.5
        games = [points for pair in pairs for points in pair]
        yield (
            f"{ours.title()} against {theirs.title()}",
            f"{statistics.mean(scores):.1%} ± {margin:.1%}",
            "-".join(str(games.count(points)) for points in (1, 0.5, 0)),
        )
