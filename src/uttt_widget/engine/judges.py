"""What the Python searcher makes of a position without searching it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from ..core.lines import Owners, gaps, winning_line
from ..core.position import Position, board_of
from ..core.threats import can_win_a_grid, game_winning_moves, is_free_move
from ..core.vocabulary import OPPONENT, SIGN, Player
from ..search.lead import FREE_MOVE, GRID_IN_REACH, leads
from .corrections import Kinds, kinds_of
from .network import LEAST_DOUBT, network_for

HALF_WON = 10  # the lead that makes an estimate of 0.5


class Judgement(NamedTuple):
    """The numbers are for the player who has just moved."""

    value: float
    low: int = -1  # what is proved: the true result is from `low` to `high`
    high: int = 1
    doubt: float = 1  # it is the same for all moves, where there is no network to tell
    drawishness: float = 0
    kinds: Kinds = ()  # which corrections apply to it


Judge = Callable[[Position], Judgement]


def by_network(position: Position) -> Judgement:
    """Judge a level-1 position."""
    mover = OPPONENT[position.turn]
    if position.is_over:
        return _certain(SIGN[mover] * SIGN[position.result], LEAST_DOUBT)
    if _can_complete_a_line(position):
        return _certain(-1, LEAST_DOUBT)
    low = -1 if _can_still_win(position, position.turn) else 0
    high = 1 if _can_still_win(position, mover) else 0
    if low == high:
        return _certain(0, LEAST_DOUBT)
    guess = network_for(position).guess(position)
    return Judgement(-guess.value, low, high, guess.doubt, guess.drawishness, kinds_of(position))


def by_lead(position: Position) -> Judgement:
    """Judge any position, by Hard's terms."""
    sign = -SIGN[position.turn]
    if position.is_over:
        return _certain(sign * SIGN[position.result])
    is_grid_in_reach = can_win_a_grid(position)
    if is_grid_in_reach and game_winning_moves(position):
        return _certain(-1)
    lead = sign * sum(leads(board_of(position)))
    lead -= FREE_MOVE * is_free_move(position) + GRID_IN_REACH * is_grid_in_reach
    return Judgement(lead / (HALF_WON * max(1, position.level**2) + abs(lead)))


def _certain(result: int, doubt: float = 1) -> Judgement:
    return Judgement(result, result, result, doubt)


def _can_complete_a_line(position: Position) -> bool:
    """Return whether the player to move can win a board that makes three in a row."""
    whole, player = board_of(position), position.turn
    return any(
        position.target in ((), (board,)) and gaps(whole.parts[board].owners, player)
        for board in gaps(whole.owners, player)
    )


def _can_still_win(position: Position, player: Player) -> bool:
    """Return whether a line of boards, or a majority that counts, is still open to `player`."""
    whole = board_of(position)
    at_best = tuple(grid.owner or _hope(grid.owners, player) for grid in whole.parts)
    if position.rules.tie == "majority" and at_best.count(player) > at_best.count(OPPONENT[player]):
        return True
    return _has_line(at_best, player)


@cache
def _hope(cells: Owners, player: Player) -> Player | None:
    """Return `player`, if filling the empty cells would win the board."""
    return player if winning_line(tuple(cell or player for cell in cells), player) else None


@lru_cache(maxsize=4096)
def _has_line(owners: Owners, player: Player) -> bool:
    return winning_line(owners, player) is not None
