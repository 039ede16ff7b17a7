"""Ultimate Tic-Tac-Toe as a Jupyter widget. Start with `Board(o="hard")`."""

from typing import TYPE_CHECKING

from . import agents
from .core.errors import IllegalMoveError, NotationError
from .core.grid import Grid
from .core.position import Position
from .core.rules import Rules
from .display.paper import save_blank_board
from .display.svg import to_svg
from .game.game import Game

__version__ = "0.1.0"

__all__ = [
    "Board",
    "Game",
    "Grid",
    "IllegalMoveError",
    "NotationError",
    "Position",
    "Rules",
    "agents",
    "save_blank_board",
    "to_svg",
]

if TYPE_CHECKING:
    from .widgets.board import Board
else:

    def __getattr__(name: str) -> object:
        # Board brings in IPython, which is slow to import. A script that never draws is spared it.
        if name == "Board":
            from .widgets.board import Board

            return Board
        raise AttributeError(f"uttt_widget has no {name!r}. It has: {', '.join(__all__)}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
