"""What there is to grade, read from the course's own notebooks."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...arena.entrants.cells import Cell, read_cells
from ..handouts import notebooks_folder
from .answers import checked_answers
from .statements import statements_in


class CourseLesson(NamedTuple):
    """One notebook of the course."""

    number: int
    title: str
    topic: str  # as its file's name has it, such as "game_trees"
    exercises: dict[str, str]  # for each: the name under which the notebook has its answer
    given: frozenset[str]  # the statements outside its exercises
    solutions: list[str]  # the code of its solutions notebook


@cache
def course_lessons() -> list[CourseLesson]:
    """Return them in order."""
    return list(map(_lesson, sorted(notebooks_folder().glob("[0-9][0-9]_*.ipynb"))))


def code_after_set_up(cells: list[Cell]) -> list[str]:
    """Return what two copies of a notebook share, wherever they install the package from."""
    return [cell.text for cell in cells[1:]]


def _lesson(path: Path) -> CourseLesson:
    cells, written = _cells_of(path), json.loads(path.read_bytes())["cells"]
    tags = [it["metadata"].get("tags", ()) for it in written if it["cell_type"] == "code"]
    to_do = [cell for cell, its in zip(cells, tags, strict=True) if "exercise" in its]
    exercises = {
        each.exercise: each.expression if each.expression.isidentifier() else each.exercise
        for each in checked_answers(statements_in(to_do))
    }
    given = statements_in([cell for cell in cells if cell not in to_do])
    return CourseLesson(
        number=int(path.name[:2]),
        title="".join(written[0]["source"]).split("\n")[0].strip("# "),
        topic=path.stem[3:],
        exercises=exercises,
        given=frozenset(statement.source for statement in given),
        solutions=code_after_set_up(_cells_of(path.parent / "solutions" / path.name)),
    )


def _cells_of(path: Path) -> list[Cell]:
    return read_cells(path.name, path.read_bytes())
