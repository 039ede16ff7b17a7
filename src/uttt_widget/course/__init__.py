"""For the course's notebooks: checks of their exercises, and intervals. For a teacher: exams."""

from .estimates import Estimate, estimate
from .exams.exam import Exam, save_exam
from .exams.practice import check_tree
from .exercises.play import puzzle
from .marker import check
from .verdict import Verdict

__all__ = ["Estimate", "Exam", "Verdict", "check", "check_tree", "estimate", "puzzle", "save_exam"]
