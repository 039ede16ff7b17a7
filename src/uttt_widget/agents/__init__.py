"""The computer opponents. An agent is any function from a position to a move."""

from .easy import Easy
from .expert import Expert
from .explanation import Explanation, ScoredMove
from .hard import Hard
from .medium import Medium
from .searchers import MCTS, AlphaBeta

__all__ = ["MCTS", "AlphaBeta", "Easy", "Expert", "Explanation", "Hard", "Medium", "ScoredMove"]
