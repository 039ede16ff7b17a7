"""Ultimate Tic-Tac-Toe as a Jupyter widget. Start with `Board(o="hard")`."""

from typing import TYPE_CHECKING

from . import agents, search
from .arena.checks.agent import check_agent
from .arena.checks.agent_report import AgentReport
from .arena.checks.search import check_search
from .arena.checks.search_report import SearchReport
from .arena.played import PlayedGame
from .arena.results import Results
from .arena.running import tournament
from .core.errors import IllegalMoveError, NotationError
from .core.grid import Grid
from .core.lines import LINES
from .core.nesting import empty_grid, winner
from .core.position import Position
from .core.rules import Rules, sends_to
from .display.paper import save_blank_board
from .display.svg import to_svg
from .engine.analysis import Analysis, analyze, solve
from .game.game import Game
from .game.reviewing import Review, TurningPoint, review
from .tracing.failures import NoResultError
from .tracing.running import trace
from .tracing.stepping import Trace
from .tracing.steps import Call, Step

__version__ = "0.1.0"

__all__ = [
    "LINES",
    "AgentReport",
    "Analysis",
    "Board",
    "Call",
    "Game",
    "Grid",
    "IllegalMoveError",
    "NoResultError",
    "NotationError",
    "PlayedGame",
    "Position",
    "Results",
    "Review",
    "Rules",
    "SearchReport",
    "Step",
    "Trace",
    "TurningPoint",
    "agents",
    "analyze",
    "check_agent",
    "check_search",
    "empty_grid",
    "review",
    "save_blank_board",
    "search",
    "sends_to",
    "solve",
    "to_svg",
    "tournament",
    "trace",
    "winner",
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
