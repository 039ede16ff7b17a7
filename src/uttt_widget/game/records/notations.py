"""The ways of writing a move. Each example here is the top-left cell of the centre board."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...core.notation import COMPASS, PLACES, path_text, read_path
from ...core.vocabulary import Path

PLACE = "(?:" + "|".join(sorted([*COMPASS, *PLACES, "center"], key=len, reverse=True)) + ")"


class Notation(NamedTuple):
    """How one move is recognised, read and written."""

    example: str
    pattern: Callable[[int], str]  # from the level to a regular expression for a move
    read: Callable[[str], Path]  # takes what the pattern matched, in lower case
    write: Callable[[Path], str]
    is_for_any_level: bool = True


def _symbols(symbols: str, separator: str) -> Notation:
    """Return the notation with one symbol for each depth. `symbols` is in reading order."""
    return Notation(
        symbols[4] + symbols[0],
        lambda level: separator.join([f"[{symbols}]"] * (level + 1)),
        lambda text: tuple(symbols.index(each) for each in text if each in symbols),
        lambda move: "".join(symbols[index] for index in move),
    )


def _cell_at(row: int, column: int) -> Path:
    return 3 * (row // 3) + column // 3, 3 * (row % 3) + column % 3


def _row(move: Path) -> int:
    return 3 * (move[0] // 3) + move[1] // 3


def _column(move: Path) -> int:
    return 3 * (move[0] % 3) + move[1] % 3


_GAP = r"(?:[ \t]{0,3}[-,;/][ \t]{0,3}|[ \t]{1,3})"  # between the digits of one move

NOTATIONS = {
    "compass": Notation(
        "C/NW", lambda level: " ?/ ?".join([PLACE] * (level + 1)), read_path, path_text
    ),
    "digits0": _symbols("012345678", _GAP + "?"),
    "digits1": _symbols("123456789", _GAP + "?"),
    "numpad": _symbols("789456123", _GAP + "?"),
    "letters": _symbols("abcdefghi", "-?"),
    "rowcol": Notation(
        "3 3",
        lambda level: f"[0-8]{_GAP}[0-8]",
        lambda text: _cell_at(int(text[0]), int(text[-1])),
        lambda move: f"{_row(move)} {_column(move)}",
        is_for_any_level=False,
    ),
    "algebraic": Notation(
        "D6",
        lambda level: "[a-i][1-9]",
        lambda text: _cell_at(9 - int(text[1]), "abcdefghi".index(text[0])),
        lambda move: f"{'ABCDEFGHI'[_column(move)]}{9 - _row(move)}",
        is_for_any_level=False,
    ),
    "index": Notation(
        "36",
        lambda level: "80|[0-7]?[0-9]",
        lambda text: divmod(int(text), 9),
        lambda move: str(9 * move[0] + move[1]),
        is_for_any_level=False,
    ),
}


def move_pattern(notation: str, level: int) -> re.Pattern[str]:
    """Return what matches one whole move. A player's letter may follow at once: x40o36."""
    pattern = NOTATIONS[notation].pattern(level)
    return re.compile(rf"(?:{pattern})(?=[xo][0-9]|[^\w/-]|$)", re.IGNORECASE | re.ASCII)


def check_notation_fits(notation: str, level: int) -> None:
    """Raise an error if `notation` cannot write the moves of this level."""
    if level != 1 and not NOTATIONS[notation].is_for_any_level:
        raise ValueError(f"{notation} is for level 1 only, not level {level}. Use compass")
