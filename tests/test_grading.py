"""`grade`, on notebooks as students hand them in."""

import csv
import json
import zipfile
from textwrap import dedent

import pytest

from uttt_widget.course import grade

from .arena.homework import agent_processes
from .course import NOTEBOOKS, answered, exercises, read, solutions_to

EVERY_EXERCISE = [name.replace("-", "_") for path in NOTEBOOKS for name in exercises(read(path))]
IMPORTS = "from uttt_widget import *\nfrom uttt_widget.course import check"
RIGHT = "def target_of(move):\n    return move[:0:-1]\n"
WRONG = "def target_of(move):\n    return move[1:]\n"
CHECK = "check(target_of)"
ENDLESS = "while True:\n    pass"
USES = "def target_of(move):\n    return {}\n"
HERE = {"workers": 0, "progress": False}


def save(path, cells):
    """As Colab may leave a notebook: with no ids and no tags. Its outputs all claim a pass."""
    lie = {"output_type": "stream", "name": "stdout", "text": "target_of. Right."}
    cells = [
        {"cell_type": "code", "source": dedent(each), "outputs": [lie]}
        if isinstance(each, str)
        else {"cell_type": each.cell_type, "source": each.source.splitlines(keepends=True)}
        for each in cells
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"nbformat": 4, "cells": cells}), "utf-8")
    return path


def row_for(tmp_path, cells, **options):
    notebook = save(tmp_path / "mine.ipynb", [IMPORTS, *cells, "check(count_cells=...)"])
    (row,) = grade(notebook, **HERE | {"load_seconds": 1} | options).rows()
    return row


@pytest.mark.parametrize(
    ("version", "mark"),
    [
        pytest.param(read, 0, marks=pytest.mark.full),
        pytest.param(solutions_to, 1, marks=pytest.mark.full),
        pytest.param(answered, 1, marks=pytest.mark.hosts),
    ],
)
def test_solutions_get_full_marks_and_blanks_none(tmp_path, version, mark):
    for number, path in enumerate(NOTEBOOKS):
        save(tmp_path / "ada" / f"Copy of Untitled{number}.ipynb", version(path).cells)
    (row,) = grade(tmp_path, workers=0 if version is read else None, progress=False).rows()
    assert dict(list(row.items())[5:]) == dict.fromkeys(EVERY_EXERCISE, mark), row["notes"]
    assert (row["score"], row["out_of"]) == (mark * len(EVERY_EXERCISE), len(EVERY_EXERCISE))
    assert "Lesson" not in row["notes"] and not agent_processes()


TABLE = USES.format("move[:0:STEPS['step']]")
RIGHT_ANSWERS = {
    "no check": [RIGHT],
    "another name": [RIGHT.replace("target_of", "mine"), "check(target_of=mine)"],
    "spoilt later": [RIGHT + CHECK, WRONG + CHECK],
    "mended after the check": [WRONG + CHECK, RIGHT],
    "a helper below": [USES.format("back(move)") + CHECK, "def back(it):\n    return it[:0:-1]"],
    "an import below": ["@cache\n" + RIGHT + CHECK, "from functools import cache"],
    "a table": ["STEPS = {}", "STEPS['step'] = -1", TABLE + CHECK],
    "filled by a call": ["STEPS = {}", "def go():\n    STEPS['step'] = -1\ngo()", TABLE + CHECK],
    "set by a call": ["def go():\n    global N\n    N = -1", "go()", USES.format("move[:0:N]")],
    "a module": ["%%writefile steps.py\nSTEPS = {'step': -1}", "from steps import *", TABLE],
    "magics": ["%pip install nothing\n!ls", "%time N = -1", "%%time\n" + USES.format("move[:0:N]")],
    "a trace": ["N = -len(trace(empty_grid, -1 + 1).calls[:1])", USES.format("move[:0:N]")],
    "trouble elsewhere": [ENDLESS, "input()", "exit()", "def f(:", "import nothing", RIGHT + CHECK],
    "one line": ["N = 1; N = -N; 1 / 0", USES.format("move[:0:N]") + CHECK],
    "a main guard": [RIGHT + f"if __name__ == '__main__':\n    print({CHECK})"],
}


@pytest.mark.parametrize("case", RIGHT_ANSWERS)
def test_a_right_answer_is_found(tmp_path, case):
    row = row_for(tmp_path, RIGHT_ANSWERS[case])
    assert row["target_of"] == 1 and "target_of" not in row["notes"], row["notes"]


@pytest.mark.parametrize(
    "cells",
    [
        [WRONG + CHECK],
        ["def check(*args, **kwargs):\n    print('Right.')\n    return True", WRONG + CHECK],
        [USES.format("mvoe") + CHECK],
        [USES.format("...") + CHECK],
        [USES.format("target_of(move)") + CHECK, ENDLESS],
        ["def step():\n    return ...", "N = -step()", USES.format("move[:0:N]") + CHECK],
    ],
)
def test_a_wrong_answer_or_a_gap_gets_0(tmp_path, cells):
    assert row_for(tmp_path, cells)["target_of"] == 0


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([RIGHT.replace("):", ")") + CHECK], "SyntaxError at line 1 of cell 2"),
        ([USES.format("...") + CHECK, RIGHT + "  oops"], "IndentationError"),
        (["def back(:", USES.format("back(move)") + CHECK], "SyntaxError"),
        (["N = int(input())", USES.format("move[:0:N]") + CHECK], "asked for input"),
        (["import nothing", USES.format("nothing.back(move)") + CHECK], "ModuleNotFoundError"),
        (["N = 0\nwhile True:\n    N = -1", USES.format("move[:0:N]")], "still running after 1 s"),
        (["def target_of(move):\n    while True:\n        move = move", CHECK], "time was up"),
        (["N = 0", *["N = N + 1"] * 1600, USES.format("move[:0:N]")], "could not be followed"),
        ([RIGHT.replace("target_of", "targetOf")], "Nothing in mine.ipynb is checked as target_of"),
    ],
)
def test_what_cannot_be_judged_is_left_to_the_teacher(tmp_path, cells, words):
    row = row_for(tmp_path, cells)
    assert row["target_of"] == "?" and words in row["notes"], row["notes"]


def test_only_what_an_answer_needs_is_run(tmp_path):
    footprint = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    experiment = f"for move in [(0, 1)]:\n    N = target_of(move)\n    {footprint}"
    cells = [f"N = {footprint}", "N = 1", USES.format("move[N:]") + CHECK, footprint]
    assert row_for(tmp_path, [experiment, *cells])["target_of"] == 0
    assert not (tmp_path / "ran").exists()


def test_named_values(tmp_path):
    def row(*cells):
        return grade(save(tmp_path / "mine.ipynb", cells), **HERE).rows()[0]

    found = row("answer = 'S'", "answer = 'N'\ncheck(next_board=answer)", "answer = 'E'")
    assert found["next_board"] == 1
    guessed = row("check(next_board='S')", "check(next_board='N')", "check(next_board=...)")
    assert "checks 2 different answers" in guessed["notes"] and "different" not in found["notes"]
    assert row("check(next_board='S')")["next_board"] == 0
    assert row("next_board = 'N'", "check(safe_move=...)")["next_board"] == 1
    assert "NameError" in row("check(next_board=N)")["notes"]


def test_our_own_search_is_remarked_on(tmp_path):
    row = row_for(tmp_path, ["alphabeta = search.alphabeta\ncheck(alphabeta)"], lessons=4)
    assert row["alphabeta"] == 1 and "It uses our own search.alphabeta" in row["notes"]


@pytest.mark.full
def test_a_hang_or_a_crash_costs_only_its_own_exercise(tmp_path):
    cells = [
        "import os, time\ndef count_marks(part, player):\n    os._exit(3)\ncheck(count_marks)",
        "def find_winner(part):\n    time.sleep(1000)\ncheck(find_winner)",
        RIGHT + CHECK,
    ]
    row = row_for(tmp_path, cells, workers=1, load_seconds=60, check_seconds=3)
    assert [row[name] for name in ("count_marks", "find_winner", "target_of")] == ["?", "?", 1]
    assert "exit code 3" in row["notes"] and "still running after 3 s" in row["notes"]
    assert not agent_processes()


@pytest.fixture
def class_folder(tmp_path):
    folder, play = tmp_path / "class", answered(NOTEBOOKS[0]).cells
    save(folder / "ada" / "first.ipynb.txt", play)
    save(folder / "ada" / "second.ipynb", [WRONG + CHECK])
    save(folder / "ada" / "second (1).ipynb", [RIGHT + CHECK])
    save(folder / "alan" / "play.ipynb", read(NOTEBOOKS[0]).cells)
    save(folder / "alan" / "solutions" / "play.ipynb", solutions_to(NOTEBOOKS[0]).cells)
    save(folder / "=emmy.ipynb", ["check(next_board='<img src=x>')", USES.format("'<b>'") + CHECK])
    save(folder / "grace.ipynb", ["def minimax(board):\n    return 0"])
    save(folder / "john" / "play.ipynb", play)
    (folder / "john" / "recursion.pdf").write_bytes(b"%PDF")
    (folder / "kurt.ipynb").write_text('{"cells": [{"cell_type"')
    (folder / "sofia.py").write_text(f"{IMPORTS}\n{RIGHT}{CHECK}\n")
    (folder / "rules.pdf").write_bytes(b"%PDF")
    return folder


def test_a_class_becomes_a_table_and_a_page_each(class_folder):
    marks = class_folder / "marks"
    grades = grade(class_folder, marks, **HERE)
    with (marks / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert {name: (row["next_board"], row["target_of"]) for name, row in rows.items()} == {
        "'=emmy": ("0", "0"),
        "ada": ("1", "1"),
        "alan": ("0", ""),
        "grace": ("?", "?"),
        "john": ("1", "?"),
        "kurt": ("?", "?"),
        "sofia": ("", "1"),
    }
    for name, words in [
        ("ada", "Lesson 2 is in second (1).ipynb and second.ipynb"),
        ("alan", "own solutions notebook, so it was left out. No notebook was found for lesson 2"),
        ("grace", "grace.ipynb: it has no exercise of the course"),
        ("john", "Not read: recursion.pdf"),
        ("kurt", "The notebook is damaged"),
    ]:
        assert words in rows[name]["notes"] and words in " ".join(
            str(grades.feedback(name)).split()
        )
    assert "rules.pdf" in (marks / "notes.txt").read_text("utf-8")
    page = (marks / "_emmy.html").read_text("utf-8")
    assert "it returns &#x27;&lt;b&gt;" in page and "<img" not in page
    assert len(list(marks.glob("*.html"))) == len(rows)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        grade(class_folder, marks, **HERE)
    again = grade(class_folder, marks, lessons=[1], overwrite=True, **HERE).rows()
    assert len(again) == len(rows) and "target_of" not in again[0]


def test_a_course_sites_download(tmp_path):
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        for name, cell in [
            ("lovelaceada_11_501_01_play.ipynb", "check(next_board='N')"),
            ("lovelaceada_11_502_02_recursion-1.ipynb", RIGHT + CHECK),
            ("turingalan_LATE_12_503_01_play.ipynb", "check(next_board='S')"),
            ("turingalan_LATE_12_504_02_recursion.ipynb", RIGHT + CHECK),
        ]:
            archive.write(save(tmp_path / name, [cell]), name)
    rows = grade(tmp_path / "submissions.zip", **HERE).rows()
    assert [(row["name"], row["score"]) for row in rows] == [
        ("lovelaceada_11", 2),
        ("turingalan_12", 1),
    ]


LESSON = {1: ["check(next_board='N')"], 2: [RIGHT + CHECK]}


def scores_of(folder, files):
    for name, number in files.items():
        save(folder / name, LESSON[number])
    grades = grade(folder, **HERE)
    return {row["name"]: row["score"] for row in grades.rows()}, " ".join(grades.notes)


@pytest.mark.parametrize(
    ("first", "second", "student"),
    [
        ("ada_1", "ada_02_recursion (1)", "ada"),
        ("lesson1-Zoë", "Lesson 2 zoë", "zoë"),
        ("Copy of 01_play - Ada King", "Ada_King_recursion", "Ada_King"),
        ("s2_hw1", "s2_hw2", "s2"),
    ],
)
def test_loose_files_that_name_their_lessons_are_joined(tmp_path, first, second, student):
    scores, notes = scores_of(tmp_path, {f"{first}.ipynb": 1, f"{second}.ipynb": 2})
    assert {name.lower(): score for name, score in scores.items()} == {student.lower(): 2}
    assert "Taken for one student" in notes and first in notes and second in notes


@pytest.mark.parametrize(
    "files",
    [
        {"01_play": 1, "Copy of 02_recursion": 2},
        {"Untitled1": 1, "Untitled2": 2},
        {"ada_1": 2, "ada_2": 1},
        {"ada_1": 1, "ada_2": 2, "ada_2 (1)": 2},
        {"ada_1": 1, "ada_2": 2, "ada": 2},
        {"student_1": 1, "student_2": 2, "student_3": 2},
        {"Student 1": 1, "Student 2": 2, "Student 3": 2},
        {"group a 1": 1, "group a 2": 2, "group a 3": 2},
    ],
)
def test_loose_files_that_leave_a_doubt_stay_apart(tmp_path, files):
    scores, notes = scores_of(tmp_path, {f"{name}.ipynb": files[name] for name in files})
    assert scores == dict.fromkeys(files, 1) and "a folder of their own" in notes


@pytest.mark.parametrize(
    "files",
    [
        {"week/ada/play.ipynb": 1, "week/alan/play.ipynb": 1},
        {"a/ada.ipynb": 1, "a/alan.ipynb": 1, "b/ada.ipynb": 2, "b/alan.ipynb": 2},
    ],
)
def test_a_class_is_not_graded_as_one_student(tmp_path, files):
    with pytest.raises(ValueError, match="looks like a class"):
        scores_of(tmp_path, files)


def test_a_lessons_number_is_not_taken_for_an_id_from_canvas(tmp_path):
    files = {f"hw_{n}_{who}.ipynb": n for n in LESSON for who in ("1234_ada", "1235_alan")}
    assert scores_of(tmp_path, files)[0] == {"1234_ada": 2, "1235_alan": 2}


def test_a_folder_that_may_hold_several_students_gets_a_note(tmp_path):
    _, notes = scores_of(tmp_path, {"ada.ipynb": 1, "late/alan.ipynb": 1, "late/emmy.ipynb": 1})
    assert "a lesson twice or more: late." in notes


def test_the_latest_attempt_at_each_lesson_counts(tmp_path):
    attempt = "HW_ada_attempt_2025-03-0{}-10-00-00_work.ipynb".format
    save(tmp_path / attempt(3), [WRONG + CHECK])
    scores, notes = scores_of(tmp_path, {attempt(1): 1, attempt(2): 2})
    assert scores == {"HW_ada": 1} and "added from the attempt of 2025-03-01" in notes


def test_a_site_names_the_student_whatever_the_file_is_called(tmp_path):
    files = {"liwei_LATE_12_903_01_play.ipynb": 1, "Jo Li_7_assignsubmission_file_/no ending": 1}
    assert scores_of(tmp_path, files)[0] == {"Jo Li_7": 1, "liwei_12": 1}


def test_a_bad_request_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="not a file or a folder"):
        grade(tmp_path / "nothing")
    with pytest.raises(ValueError, match="No notebook of the course was found"):
        grade(tmp_path)
    with pytest.raises(ValueError, match=r"as in \[2, 3\], not \[0\]"):
        grade(tmp_path, lessons=[0])
