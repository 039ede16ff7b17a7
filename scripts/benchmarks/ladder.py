"""match, score with its 95% interval, Elo, wins-draws-losses, time used a move (ours / theirs)"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from scripts.matches import play_match
from uttt_widget import Position
from uttt_widget.agents import Easy, Expert, Hard, Medium

PAIRS = 200
FIRST_SEED = 10_000  # the agents' weights and strengths were chosen on other seeds

RUNGS = {
    "Easy": Easy,
    "Medium": Medium,
    "Hard": Hard,
    **{f"Expert {number}": partial(Expert, strength=number) for number in range(1, 6)},
    "Expert at 10 ms": partial(Expert, seconds=0.01),
}


def rows() -> Iterator[tuple[str, ...]]:
    Expert(nodes=1)(Position())  # so that compiling is not on the clock
    makers = {name: lambda seed, kind=kind: kind(seed=seed) for name, kind in RUNGS.items()}
    for lower, upper in pairwise(RUNGS):
        pairs = PAIRS // 4 if "ms" in upper else PAIRS
        match = play_match(makers[upper], makers[lower], pairs, FIRST_SEED)
        yield f"{upper} against {lower}", *match.cells()
