"""Boards as numbers, for plain Python and for numpy."""

from typing import Any

from .part import Part
from .vocabulary import SIGN


def numbers_in(grid: Part) -> list[Any]:
    """Return the cells as nested lists: 1 for X, -1 for O, and 0 for empty."""
    if not grid.parts[0].parts:  # the base case: a grid of cells
        return [SIGN[owner] for owner in grid.owners]
    return [numbers_in(part) for part in grid.parts]


def array_of(grid: Part, objects: object, dtype: Any, copy: bool | None) -> Any:
    """Answer numpy's `__array__`: with numbers if `dtype` is numeric, and otherwise `objects`.

    Numbers cannot be the default. `np.array(grid) == "X"` would silently find no X, and
    `np.random.choice(positions)` would no longer pick a position.
    """
    import numpy  # only numpy calls this, so it is there

    if copy is False:
        raise ValueError("A board is not stored as an array, so numpy must copy it")
    if dtype is not None and numpy.issubdtype(dtype, numpy.number):
        return numpy.array(numbers_in(grid), dtype)
    if isinstance(objects, list):
        return numpy.array(objects, dtype)
    whole = numpy.empty((), object)
    whole.fill(objects)
    return whole if dtype is None else whole.astype(dtype)
