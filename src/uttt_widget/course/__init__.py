"""What the course's notebooks use: checks of their exercises, and intervals."""

from .checking import check
from .estimates import Estimate, estimate
from .exercises.playing import puzzle
from .verdict import Verdict

__all__ = ["Estimate", "Verdict", "check", "estimate", "puzzle"]
