"""Recognising a search over the student's own board, to which we have nothing to pass."""

from types import FrameType
from typing import Any

from ..core.position import Position
from ..search import Tree
from ..search.tools.parameters import OWN_BOARD
from ..search.tools.watching import SeenEnough, is_a_call_of, self_in, watched_by
from ..usercode.faults import Fault
from .adapter import Search
from .watched_tree import WatchedTree

_ASKED = ("is_over", "result", "value", "legal_moves", "after")  # by any search of a position
_CELLS = ("grid", "to_numbers")  # by one that copies the position to a board of its own
_ENDGAME = "C N NW SE NE SW"


def own_board_problem(search: Search) -> str:
    """Return why it cannot be checked, if it can neither search a position nor copy one; or ""."""
    position = Position.from_moves(_ENDGAME, level=0)
    is_used, is_copied, reason = False, False, ""

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal is_used, is_copied
        is_copied |= is_a_call_of(_CELLS, frame, event) and self_in(frame) is position
        if is_a_call_of(_ASKED, frame, event) and isinstance(self_in(frame), Position | Tree):
            is_used = True
            raise SeenEnough

    for filled in search.filled.with_each_spelling():
        for state in (WatchedTree([1, 0]), position):  # a table may have the position already
            reason = ""
            try:
                with watched_by(watch):
                    search.run(filled, state)
            except Fault as fault:
                reason = f" {fault.reason}"
            else:  # how far it looks on its own board cannot be seen, so it may have no depth
                search.copies_the_board = is_copied and not (is_used or filled.name_of("depth"))
            if is_used or search.copies_the_board or search.has_timed_out:
                return ""
    lead = "I cannot check it, since it never asks a position for its moves or its value."
    return f"{lead} {OWN_BOARD}.{reason}"
