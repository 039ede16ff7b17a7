"""The virtual environment, `.venv`, that scripts/lab and scripts/test share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 10)


def run(*command: object, folder: Path = ROOT) -> None:
    """Run a command, and stop the script if it fails."""
    words = [str(word) for word in command]
    print("$", *words, flush=True)
    status = subprocess.call(words, cwd=folder)
    if status:
        sys.exit(status)


def install(extra: str) -> None:
    """Make the environment if need be, and install the project there with an extra."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"uttt-widget needs Python 3.10 or newer. This is {sys.version.split()[0]}.")
    if not _has_pip() and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv.")
    # Skip pip while nothing has changed, so that a second start is quick and needs no network.
    stamp = VENV / f"installed-{extra}"
    recipe = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != recipe:
        print("Installing into .venv. The first time, this takes a minute or two.")
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]")
        stamp.write_text(recipe, encoding="utf-8")


def _has_pip() -> bool:
    check = [str(PYTHON), "-c", "import pip"]
    return PYTHON.exists() and subprocess.call(check, stderr=subprocess.DEVNULL) == 0
