"""Marking one notebook: each answer is run afresh, with only what it needs, in a host."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from ...arena.entrants.cells import UNPARSABLE
from ...arena.entrants.entrant import Entrant
from ...arena.entrants.loader import Stuck
from ...arena.hosts import Host
from ...arena.hosts.performer import Examination
from ...arena.hosts.pool import Contest, HostPool, pool_for
from ...showable import sheet_of
from ...usercode.faults import Fault
from ...views.sheet_html import sheet_html
from ..marker import check
from .answers import ANSWER, Answer, checked_answers, defined_answers
from .hand_ins import Worked
from .lessons import CourseLesson
from .needs import Needs
from .statements import CellStatement, statements_in

# Of several versions of an answer, the one whose standing comes first here counts.
Outcome = Literal["right", "unsettled", "wrong", "unanswered", "not found", "not handed in"]
BEST_FIRST = get_args(Outcome)

_GAP = re.compile(r"(?m)(^\s*|return |= )\.\.\.$")
# A check that fails in these ways might pass on the student's own machine.
_NOT_THE_ANSWERS_FAULT = re.compile(
    r"its time was up|asked for input|ran out of memory"
    r"|It raised (ModuleNotFound|Import|FileNotFound)Error"
)
_OUR_SEARCH = re.compile(r"(?:\bsearch\.|from uttt_widget\.search import )(\w+)")


class ExerciseMark(NamedTuple):
    """How one exercise came out."""

    outcome: Outcome
    message: str
    where: str = ""  # such as "cell 12 of recursion.ipynb"
    html: str = ""  # the verdict, with its counter-example
    remark: str = ""  # for the teacher, on a mark that stands


class Marking(NamedTuple):
    """A task for a worker."""

    key: tuple[int, int]  # which student's, and which of their notebooks
    worked: Worked
    check_seconds: float


def best_of(marks: list[ExerciseMark]) -> ExerciseMark:
    """Return the mark that counts."""
    return min(marks, key=lambda mark: BEST_FIRST.index(mark.outcome))


def mark_notebook(contest: Contest, task: Marking) -> tuple[Marking, dict[str, ExerciseMark]]:
    """Return a mark for each exercise of the notebook's lessons."""
    with pool_for(contest) as pool, ExitStack() as lease:
        marker = NotebookMarker(pool, lease, task)
        exercises = [(lesson, name) for lesson in task.worked.lessons for name in lesson.exercises]
        return task, {name: marker.mark(lesson, name) for lesson, name in exercises}


def verdict_on(exercise: str, known: dict[str, Any]) -> list[str]:
    """In the host: mark an answer with our own `check`, whatever the notebook calls that."""
    if ANSWER not in known:
        return ["unsettled", "", ""]
    verdict = check(**{exercise: known[ANSWER]})
    return [verdict.status, verdict.message, sheet_html(sheet_of(verdict))]


def _reworded(warning: str) -> str:
    """The loader says what it skipped, which a student who handed it in would not follow."""
    return re.sub(r"^Skipped cell \d+: ", "", warning).replace("Skipped", "Could not run", 1)


class NotebookMarker:
    """Keeps one host for a notebook, and starts another if an answer hangs or crashes it."""

    def __init__(self, pool: HostPool, lease: ExitStack, task: Marking) -> None:
        self._pool, self._lease, self._task = pool, lease, task
        self._host: Host | None = None
        self._statements = statements_in(task.worked.program.cells)
        self._checked = checked_answers(self._statements)

    def mark(self, lesson: CourseLesson, exercise: str) -> ExerciseMark:
        """Try each version of the answer, until one is right."""
        try:
            versions = list(self._versions(exercise, lesson.exercises[exercise]))
        except UNPARSABLE as error:  # such as a chain of a thousand statements
            return ExerciseMark(
                "unsettled", f"Its code could not be followed: {type(error).__name__}."
            )
        marks = []
        for answer, needs in versions:
            mark = self._try(answer, needs.in_order())
            if mark.outcome in ("wrong", "unsettled") and needs.widen():
                mark = self._try(answer, needs.in_order())
            if mark.outcome == "right":
                return mark._replace(remark=mark.remark or self._on_guesses(exercise))
            marks.append(mark)
        missing = f"Nothing in {self._task.worked.file} is checked as {exercise}, or has that name."
        return best_of([*marks, ExerciseMark("not found", missing)])

    def _on_guesses(self, exercise: str) -> str:
        """The best version counts, so checking all nine boards would earn the mark unnoticed."""
        given = {each.expression for each in self._checked if each.exercise == exercise}
        count = sum(each != "..." and not each.isidentifier() for each in given)
        return f"The notebook checks {count} different answers." if count > 1 else ""

    def _versions(self, exercise: str, name: str) -> Iterator[tuple[Answer, Needs]]:
        """Yield those that differ: the last that is checked first."""
        checked = [each for each in reversed(self._checked) if each.exercise == exercise]
        has_its_own_name = name.lower() == exercise.lower()  # and not one such as `answer`
        defined = defined_answers(self._statements, exercise, name)
        answers = checked + defined[::-1] if has_its_own_name or not checked else checked
        seen = set()
        for answer in (each for each in answers if not self._is_given(each)):
            needs = Needs(self._statements, answer.as_statement(), answer.place)
            if (code := tuple(each.source for each in needs.in_order())) not in seen:
                seen.add(code)
                yield answer, needs

    def _is_given(self, answer: Answer) -> bool:
        """A lesson may go on to define its own function of the exercise's name."""
        setters = [it for it in self._statements[: answer.place] if answer.expression in it.sets]
        lessons = self._task.worked.lessons
        return any(it.source in each.given for it in setters[-1:] for each in lessons)

    def _try(self, answer: Answer, statements: list[CellStatement]) -> ExerciseMark:
        mark = self._run(answer.exercise, statements)
        sources = [each.source for each in statements if each.node]
        is_readable = len(sources) == len(statements)
        if mark.outcome == "unsettled" and is_readable and any(map(_GAP.search, sources)):
            mark = ExerciseMark("unanswered", "It depends on code that still has a ... in it.")
        if answer.exercise in _OUR_SEARCH.findall("\n".join(sources)) and mark.outcome == "right":
            mark = mark._replace(remark=f"It uses our own search.{answer.exercise}.")
        file, cell = self._task.worked.file, self._home_of(answer, statements)
        return mark._replace(where=f"{cell} of {file}" if cell.startswith("cell ") else file)

    def _home_of(self, answer: Answer, statements: list[CellStatement]) -> str:
        setters = [each.code for each in statements if answer.expression in each.sets]
        return [answer.cell, *setters][-1].name

    def _run(self, exercise: str, statements: list[CellStatement]) -> ExerciseMark:
        cells, seconds = [each.code for each in statements], self._task.check_seconds
        try:
            found, warnings = self._examine(
                Examination(cells, partial(verdict_on, exercise), seconds)
            )
        except Fault as fault:
            self._host = None
            self._lease.close()
            is_in_a_check = isinstance(fault, Stuck) and not fault.statement.number
            opening = "Its check did not end. " if is_in_a_check else ""
            return ExerciseMark("unsettled", opening + fault.reason)
        outcome, message, html = found
        if outcome != "right" and warnings:
            return ExerciseMark("unsettled", _reworded(warnings[0]))
        if outcome == "unsettled":
            return ExerciseMark(
                "unsettled", "It needs something that only Colab or IPython can run."
            )
        if outcome == "wrong" and _NOT_THE_ANSWERS_FAULT.search(message):
            outcome = "unsettled"
        return ExerciseMark(outcome, message, html=html)

    def _examine(self, examination: Examination) -> tuple[Any, list[str]]:
        if self._host is None:
            entrant = Entrant(str(self._task.key), "", self._task.worked.program)
            self._host = self._lease.enter_context(self._pool.host(entrant, is_kept=False))
        return self._host.examine(examination)
