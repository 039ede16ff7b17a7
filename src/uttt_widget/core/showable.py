"""The hooks through which `print` and IPython show a grid, a position or a game."""

from typing import Any


class Showable:
    """Shows as a picture in a notebook, and as a text board elsewhere."""

    __slots__ = ()

    # The imports wait until they are needed because `display` itself imports `core`.

    def __str__(self) -> str:
        from ..display.text import to_text

        return to_text(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str | None:
        from ..display.svg import svg_if_drawable

        return svg_if_drawable(self)
