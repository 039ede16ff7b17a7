"""Reading and writing users' files."""

import errno
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

FileName = str | os.PathLike[str]


def decode(content: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, less any byte-order mark."""
    if not content:  # the library would log that it could not be decoded
        return ""
    from bs4 import UnicodeDammit  # slow to import

    in_order = [json.detect_encoding(content), "cp1252"]
    return UnicodeDammit(content, user_encodings=in_order).unicode_markup or ""


@contextmanager
def sole_use_of(path: FileName, if_taken: str) -> Iterator[None]:
    """Keep other threads and processes from a file. The system lets go if this process dies."""
    target = Path(path).expanduser().resolve()  # so that every name for it has the same lock
    with ExitStack() as stack:
        if sys.platform != "emscripten" and target.parent.is_dir():  # Pyodide runs nothing else
            from filelock import FileLock, Timeout  # slow to import

            try:
                stack.enter_context(FileLock(target.with_name(f".{target.name}.lock"), timeout=0))
            except Timeout:
                raise ValueError(if_taken) from None
            except (OSError, NotImplementedError):
                pass  # some network drives have no locks, and must still be of use
        yield


def write_atomically(path: FileName, content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = Path(path).expanduser().resolve()  # through a link, so that the link survives
    draft = target.with_name(f".uttt-{secrets.token_hex(4)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:  # it would name the draft, which the user never heard of
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def write_into(folder: FileName, files: dict[str, bytes], *, overwrite: bool) -> None:
    """Write files by their names. Unless `overwrite`, write none if one would change."""
    target = Path(folder).expanduser()
    for name, content in files.items():
        if not overwrite and (target / name).exists() and (target / name).read_bytes() != content:
            raise already_there(target / name)
    target.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_atomically(target / name, content)


def already_there(path: Path) -> FileExistsError:
    """Return the error for a file that we will not replace unasked."""
    return FileExistsError(
        f"{path} is there already. Choose another folder, or pass overwrite=True to replace it"
    )


def save_svg(path: FileName, svg: str) -> Path:
    """Save a picture, and return its path."""
    return _save_as(path, svg, "The picture is saved as SVG", (".svg",))


def save_page(path: FileName, html: str) -> Path:
    """Save a web page, and return its path."""
    return _save_as(path, html, "The page is saved as HTML", (".html", ".htm"))


def _save_as(path: FileName, text: str, what: str, suffixes: tuple[str, ...]) -> Path:
    file = Path(path)
    if file.suffix.lower() not in suffixes:
        raise ValueError(f"{what}, so its name must end in {suffixes[0]}: {file.name!r}")
    write_atomically(file, text.encode(errors="replace"))
    return file
