"""The agent for the class tournament. These limits are wide, so a busy machine fails nobody."""

from functools import partial
from time import monotonic, process_time

from ....arena.settings import late_after
from ....core.position import Position
from ....core.vocabulary import Path
from ...attempts import Function, Wrong, attempt, random_games
from .job import as_move, best_moves, middle_games, move_words

NO_TIME, SHORT, LONG = 1e-6, 0.1, 1  # seconds
WAIT_FOR_A_PROCESSOR = 0.5
WINS_IN_TWO = (  # by one move, and every other loses
    "..X..XXOX/....O..OO/O.XO..OO./OX.O...O./O.X.XOX.X/O..XOXX.O/.X.XOO.OO/.X..XX.XX/X.XXOOOOX X W",
    ".OO.XOOOO/.O.O.OXXX/..O.X.XXX/X.X..XO.O/X.OO.O.OO/.X..X..X./XXOOX...X/XXOXOOX.X/X.OXXOOO. O W",
)


def timed_agent(function: Function) -> str:
    """An agent that uses its `seconds`, keeps to them, and always has a move."""
    position = middle_games()[0]
    _try_that_it_stops(function, position)
    _try_that_it_goes_on(function, position)
    for game in random_games(1, 12)[:2]:
        for each in (*game[:-1:12], game[-2]):
            _move(function, each, NO_TIME)
    for text in WINS_IN_TWO:
        _try_a_win(function, Position.from_text(text))
    return "It uses its time and keeps to it, always has a move, and finds wins as X and as O."


def _move(function: Function, position: Position, seconds: float) -> Path:
    occasion = f"Given this position and seconds={seconds:g}"
    call = partial(function, seconds=seconds) if callable(function) else function
    got = attempt(call, (position,), occasion, None)
    if move := as_move(position, got):
        return move
    advice = "Have a move ready before the first search." if seconds == NO_TIME else ""
    raise Wrong(
        f"{occasion}, it returns {move_words(position, got)}. {advice}".strip(), (position,)
    )


def _try_that_it_stops(function: Function, position: Position) -> None:
    allowed = late_after(SHORT)
    for _ in range(3):  # one late move may be the machine's fault
        took, used = _timed(function, position, SHORT)
        if used <= allowed and took <= allowed + WAIT_FOR_A_PROCESSOR:
            return
    words = (
        f"Given this position and seconds={SHORT}, it takes {took:.2f} s. In a tournament that is "
        "a forfeit. Give the Job the seconds that you get."
    )
    raise Wrong(words, (position,))


def _try_that_it_goes_on(function: Function, position: Position) -> None:
    _, least = _timed(function, position, NO_TIME)
    for seconds in (SHORT, SHORT, LONG):
        took, used = _timed(function, position, seconds)
        if took >= seconds / 10 and used >= 3 * least:
            return
    words = (
        f"Given this position and seconds={LONG}, it thinks for {used:.2f} s, and given almost no "
        f"time, for {least:.2f} s. Make a new Job with the seconds that you get, and search deeper "
        "while there is time."
    )
    raise Wrong(words, (position,))


def _timed(function: Function, position: Position, seconds: float) -> tuple[float, float]:
    """Return how long a move takes, and for how much of that it had a processor."""
    start, used_before = monotonic(), process_time()
    _move(function, position, seconds)
    took = monotonic() - start
    return took, min(took, process_time() - used_before)


def _try_a_win(function: Function, position: Position) -> None:
    for seconds in (SHORT, SHORT, LONG):
        move = _move(function, position, seconds)
        if move in best_moves(position, 3):
            return
    win = move_words(position, best_moves(position, 3)[0])
    words = f"it plays {move_words(position, move)}, but {win} wins in two for {position.turn}."
    advice = "Does the search get three moves deep, and for the right side?"
    raise Wrong(f"Given this position and seconds={seconds}, {words} {advice}", (position,))
