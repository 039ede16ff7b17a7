import re

import pytest

from .course import NOTEBOOKS, exercises, read
from .support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def python_in(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", list(filter(python_in, PAGES)), ids=lambda page: page.name)
@pytest.mark.full
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(python_in(page)), {})


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_guide_lists_each_lessons_exercises():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| \[.*examples/(\S+)\) \|.*\|(.*)\|$", guide)
    listed = {file: re.findall(r"`(\w+)`", names) for file, names in rows}
    assert listed == {
        path.name: [name.replace("-", "_") for name in exercises(read(path))] for path in NOTEBOOKS
    }
