"""level, Hard's moves timed, median, slowest"""

import statistics
import time
from collections.abc import Iterator

from uttt_widget import Position, Rules, agents

GAMES = {1: 60, 2: 8, 3: 2}
# Open boards give the widest free moves.
RULES = (Rules(), Rules(won_boards="open", tie="majority"))


def move_times(level: int, seed: int) -> Iterator[float]:
    """Yield the time of each of Hard's moves in one game, which it starts."""
    hard = agents.Hard(seed=seed)
    opponent = (agents.Medium, agents.Easy)[seed // 2 % 2](seed=seed)
    position = Position(level, rules=RULES[seed % 2])
    while not position.is_over:
        start = time.perf_counter()
        move = (hard if position.turn == "X" else opponent)(position)
        if position.turn == "X":
            yield time.perf_counter() - start
        position = position.after(move)


def rows() -> Iterator[tuple[str, ...]]:
    for level, games in GAMES.items():
        times = [seconds for seed in range(games) for seconds in move_times(level, seed)]
        median = f"{1000 * statistics.median(times):.1f} ms"
        yield str(level), f"{len(times):,}", median, f"{max(times):.3f} s"
