"""Where the shipped files are, and how text files are read as people really save them."""

import os
import re
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import SetupError, WordplayError

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "core" / "data"
MIGRATIONS = ROOT / "migrations"
WORD_LIST = ROOT / "word_list.txt"

# Of the readings that make sense, the lowest rank wins. A legacy encoding has rank 1.
_RANKS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "utf_16_le": 2, "utf_16_be": 2}
_MESS_ALLOWED = (
    2.0  # the library's usual 0.2 is for prose, and turns away word lists that are thick with accents
)


def decode(data: bytes, legacy: str = "cp1252") -> str:
    """Text with plain newlines, from UTF-8, UTF-16, UTF-32 or the `legacy` encoding."""
    readings = from_bytes(data, cp_isolation=[*_RANKS, legacy], threshold=_MESS_ALLOWED)
    reading = min(readings, key=lambda each: _RANKS.get(each.encoding, 1), default=None)
    if reading is None or _RANKS.get(reading.encoding) != 0:
        _refuse_damaged_utf8(data)
    if reading is None or "\0" in (text := str(reading)):
        raise WordplayError("It is not a text file that I can read. Save it as UTF-8 text.")
    # Joined files carry a mark in the middle, and DOS editors end on Ctrl-Z.
    return re.sub(r"\r+\n?", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


def _refuse_damaged_utf8(data: bytes) -> None:
    """One stray byte makes UTF-8 pass for another encoding, which would spoil every accent in it."""
    text = data.decode("utf-8", "replace")
    strays, beyond_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    if 0 < strays <= beyond_ascii - strays:
        raise WordplayError(
            "It is UTF-8 text, but line {number} has a letter in another encoding. Type that line again.",
            number=text.count("\n", 0, text.index("\ufffd")) + 1,
        )


def read_text(path: Path, what: str, legacy: str = "cp1252", *, limit: int) -> str:
    """A text file's content. `what` names the file in an error, and `limit` is in bytes."""
    try:
        if path.stat().st_size > limit:
            size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} KB"
            raise WordplayError(f"It is over the limit of {size}.")
        return decode(path.read_bytes(), legacy)
    except OSError as error:
        reason = f"{error.strerror}. Check its path and permissions."
    except WordplayError as error:
        reason = str(error)
    raise SetupError(f"Cannot read {what} {path}: {reason}")


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file that appears only once it is whole."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()
