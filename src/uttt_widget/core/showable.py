"""The hooks through which `print` and IPython show a grid, a position or a game."""

from typing import Any


class Showable:
    """Shows as a picture in a notebook, and as a text board elsewhere."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython would prefer a subclass's own __repr__ to a hook that it only inherits.
        cls._repr_pretty_ = cls._repr_pretty_  # type: ignore[method-assign]

    # The imports wait until they are needed because `display` itself imports `core`.

    def __str__(self) -> str:
        from ..display.text import to_text

        return to_text(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        is_in_a_container = len(printer.stack) > 1
        printer.text(repr(self) if is_in_a_container else str(self))

    def _repr_svg_(self) -> str | None:
        from ..display.svg import svg_if_drawable

        return svg_if_drawable(self)
