"""measure, figure"""

import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from importlib.util import find_spec

LIST_MODULES = "from uttt_widget import *; Board(o='hard'); import sys; print(*sys.modules)"


def rows() -> Iterator[tuple[str, ...]]:
    static = files("uttt_widget") / "widgets" / "static"
    for name in ("board", "lesson"):
        size = sum(len((static / f"{name}.{kind}").read_bytes()) for kind in ("js", "css"))
        yield f"The {name} bundle: JavaScript and CSS, uncompressed", f"{size / 1000:.0f} KB"
    loaded = subprocess.check_output([sys.executable, "-c", LIST_MODULES], text=True).split()
    for name in ("numba", "numpy"):
        verdict = "loaded" if name in loaded else "not loaded"
        yield f"{name}, after making a `Board`", verdict if find_spec(name) else "not installed"
