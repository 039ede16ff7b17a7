"""Easy: mostly luck."""

from ..core.position import Position
from ..core.threats import threats
from .explanation import ScoredMove
from .scoring import ScoringAgent

CHANCE_OF_LOOKING = 0.3


class Easy(ScoringAgent):
    """Plays at random, but now and then takes a win that is in front of it."""

    def _score_moves(self, position: Position) -> list[ScoredMove]:
        is_looking = self._random.random() < CHANCE_OF_LOOKING
        wins = set(threats(position, position.turn, position.target) if is_looking else ())
        return [
            ScoredMove(move, {"luck": self._random.random(), "spots a win": float(move in wins)})
            for move in position.legal_moves
        ]
