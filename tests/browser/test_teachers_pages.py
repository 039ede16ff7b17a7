"""An exam as Chromium prints it, and a graded student's page on a phone."""

import re

import nbformat
import pytest

from uttt_widget.course import grade, save_exam

from .test_pages import MARKUP, fits_across, opened


@pytest.mark.parametrize("shape", [(3, 2, 3), (2, 2, 2, 2, 2)])
def test_each_student_gets_one_page_of_paper(lab, tmp_path, shape):
    names = [MARKUP, "Augusta Ada King, Countess of Lovelace " * 3, "Alan Turing"]
    exam = save_exam(tmp_path, names, seed=1, shape=shape, title="Adversarial search " * 6)
    with opened(lab, exam.sheets) as page:
        for paper in ("A4", "Letter"):
            pdf = page.pdf(format=paper, prefer_css_page_size=True)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == len(names)
        assert page.locator("img").count() == 0


def test_a_students_marks_fit_a_phone(lab, tmp_path):
    cells = ["check(next_board='S')", f"check(safe_move={MARKUP!r}"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, tmp_path / f"{'lovelace_' * 12}.ipynb")
    grade(tmp_path, tmp_path / "marks", workers=0, progress=False)
    with opened(lab, next(tmp_path.glob("marks/*.html")), 360) as page:
        assert fits_across(page) and page.locator("img").count() == 0
        assert page.locator("svg").count() == 1 and "SyntaxError" in page.inner_text("body")
