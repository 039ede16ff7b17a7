"""Each way of installing gives a package that plays outside the checkout, with no Node."""

import os
import subprocess
import sys
from importlib.metadata import metadata

import pytest

from .support import ROOT

PLAY = """
import uttt_widget
board = uttt_widget.Board(o="hard")
board.play("C/C")
assert len(board.moves) == 2
assert all("uttt-board" in board.get_state()[name] for name in ("_esm", "_css"))
print(uttt_widget.__file__)
"""


def python(*arguments, **options):
    return subprocess.check_output([sys.executable, *arguments], text=True, **options)


def built_wheel(folder):
    python("-m", "build", "--no-isolation", "--outdir", folder, ROOT)  # by way of the sdist
    (sdist,) = folder.glob("uttt_widget-*.tar.gz")
    assert sdist.stat().st_size < 2_000_000
    return next(folder.glob("uttt_widget-*-py3-none-any.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_install_plays(source, tmp_path, monkeypatch):
    traps = tmp_path / "traps"
    traps.mkdir()
    for name in ("node", "npm", "npx"):
        (traps / name).write_text("#!/bin/sh\nexit 1\n")
        (traps / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(traps), prepend=os.pathsep)
    site = tmp_path / "site"
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    python("-m", "pip", "install", *offline, "--target", site, source(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert python("-c", PLAY, cwd=tmp_path).startswith(str(site))


def test_the_extras():
    assert {"fast", "lab"} <= set(metadata("uttt-widget").get_all("Provides-Extra"))
