"""`Lesson`: what the stepper, the Monte Carlo view and the explorer have in common."""

from __future__ import annotations

import pathlib
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..core.showable import ShownLive

_STATIC = pathlib.Path(__file__).parent / "static"


class Lesson(anywidget.AnyWidget):
    """A live view of one object, whose sheet stands in for it where no widget can run."""

    _esm = _STATIC / "lesson.js"
    _css = _STATIC / "lesson.css"

    _kind = traitlets.Unicode().tag(sync=True)  # which view js/src/lesson.tsx draws

    def __init__(self, subject: ShownLive, **traits: Any) -> None:
        self._subject = subject
        super().__init__(**traits)

    def _publish(self) -> None:
        """Send the browser what has changed in the subject."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self._subject)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        assert bundle is not None
        data, metadata = bundle
        return data | {"text/plain": repr(self), "text/html": self._subject._repr_html_()}, metadata

    def _ipython_display_(self, **kwargs: Any) -> None:
        # ipywidgets 7 has a version of this method that would ignore the bundle above.
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
