"""The names in a class list: one to a line, or a table from a spreadsheet or a course site."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from ...plumbing.files import FileName, decode

MOST_MB = 2
DELIMITERS = ("\t", ";", ",")

# Headings, with only their letters left.
_WHOLE = re.compile(
    r"(student|pupil|learner|candidate)s?|(students?|pupil|full|display|sortable)?names?"
)
_FIRST = re.compile(r"(student)?((first|given)(middle)?(names?)?|forenames?)|vorname|prénom|nombre")
_LAST = re.compile(r"(student)?((last|family)(name)?|surname)|nachname|nom(defamille)?|apellidos?")
# Rows that Canvas and Blackboard add, and those that a teacher puts under a column of marks.
_NOT_A_STUDENT = re.compile(
    r"points possible|student, test|test student|.*_previewuser"
    r"|((class|grand|overall) )?(totals?|averages?|mean|median|maximum|minimum):?"
    r"|moyenne|promedio|summe|durchschnitt|mittelwert"
)
_NO_NAME = re.compile(r"[\d@]")

Rows = list[list[str]]


def read_class_list(file: FileName) -> list[str]:
    """Return the names, in the file's order."""
    names = _names_in(Path(file).expanduser())
    return [name for name in names if not _NOT_A_STUDENT.fullmatch(name.casefold())]


def _names_in(path: Path) -> list[str]:
    text = _text_of(path)
    if text.count('"') % 2:
        raise ValueError(f"{path.name} could not be read. Is a quote left open?")
    tables = [_rows(text, delimiter) for delimiter in DELIMITERS]
    tables.sort(key=lambda rows: -sum(len(row) > 1 for row in rows))  # the true one splits most
    for rows in tables:
        if headings := list(filter(_name_columns, rows)):
            heading = max(headings, key=lambda row: sum(map(bool, row)))  # and not a title
            return _under_heading(rows[rows.index(heading) + 1 :], heading, path.name)
    return _without_heading(tables[0], path.name)


def tidy(name: str) -> str:
    """Return a name as it is printed. It picks the tree, so how it was saved must not matter."""
    visible = re.sub("[\u200b\ufeff]", "", name)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise FileNotFoundError(
            f'{str(path)!r} is not a file. Pass a class list, a number, or names as in ["Ada"]'
        )
    if path.stat().st_size > MOST_MB * 10**6:
        raise ValueError(f"{path.name} is over {MOST_MB} MB, which is too large for a class list")
    text = decode(path.read_bytes())
    if "\0" in text or text.lstrip().startswith(("%PDF", "{", "[", "<")):
        raise ValueError(f"{path.name} is not plain text. Save it as CSV, or with a name to a line")
    return re.sub(r"\Asep=.\s", "", text)  # a hint to Excel


def _rows(text: str, delimiter: str) -> Rows:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [list(map(tidy, cells)) for cells in lines]
    except csv.Error:  # a cell of over 100 kB
        return []
    return [row for row in rows if any(row)]


def _name_columns(row: list[str]) -> list[int]:
    """Return which cells head a name, if this row is the table's heading."""
    words = [re.sub(r"[\W_]", "", cell.casefold()) for cell in row]
    whole, first, last = (
        [at for at, word in enumerate(words) if pattern.fullmatch(word)]
        for pattern in (_WHOLE, _FIRST, _LAST)
    )
    whole.sort(key=lambda at: "name" not in words[at])  # beside a Name, Student is a number
    if first and last:
        return [first[0], last[0]]
    if whole and len(first + last) == 1 and words[whole[0]] == "name":  # as in Name, Surname
        return [first[0], whole[0]] if first else [whole[0], last[0]]
    return whole[:1] or first[:1] or last[:1]


def _under_heading(rows: Rows, heading: list[str], file: str) -> list[str]:
    if len(heading) == 1:  # then "Lovelace, Ada" is one name, with or without quotes
        rows = [[name] for name in _without_heading(rows, file)]
    columns = _name_columns(heading)
    names: list[str] = []
    for row in rows:
        if any(row[len(heading) :]):
            raise ValueError(
                f"In {file}, the row {', '.join(row)!r} has more cells than the heading. "
                "Put quotes around a name that holds a comma"
            )
        name = " ".join(row[at] for at in columns if at < len(row)).strip()
        is_a_total = _NOT_A_STUDENT.fullmatch(next(filter(None, row)).casefold())
        if not name and names and not is_a_total:  # above the first, Canvas has a row of settings
            raise ValueError(f"In {file}, the row {', '.join(filter(None, row))!r} has no name")
        if name and row != heading:
            names.append(name)
    return names


def _without_heading(rows: Rows, file: str) -> list[str]:
    """Other columns may hold marks or addresses, which must not be printed on a guess."""
    lines = [list(filter(None, row)) for row in rows]
    for cells in lines:
        if len(cells) > 2 or (len(cells) == 2 and _NO_NAME.search("".join(cells))):
            raise ValueError(
                f"In {file}, which part of {', '.join(cells)!r} is the name? "
                'Head its column "Name", or head two columns "First name" and "Last name"'
            )
    return [", ".join(cells) for cells in lines]
