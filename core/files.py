"""Where the shipped files are, and how text files are read as people really save them."""

import codecs
import os
import re
from pathlib import Path

from core.errors import SetupError, WordplayError

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "core" / "data"
MIGRATIONS = ROOT / "migrations"
WORD_LIST = ROOT / "word_list.txt"

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def _likely_encodings(data: bytes, legacy: str) -> list[str]:
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return [encoding]
    head = data[:4096]
    if b"\0" in head:  # UTF-16 with no mark: the zero is the high byte of an ASCII character
        return ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    return ["utf-8", legacy]


def decode(data: bytes, legacy: str = "cp1252") -> str:
    """Text with plain newlines, from UTF-8, UTF-16 or else the `legacy` encoding."""
    for encoding in _likely_encodings(data, legacy):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Joined files carry a mark in the middle, and DOS editors end on Ctrl-Z.
            return re.sub(r"\r+\n?", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    raise WordplayError("It is not a text file that I can read. Save it as UTF-8 text.")


def read_text(path: Path, what: str, legacy: str = "cp1252") -> str:
    """A text file's content. `what` names the file in an error."""
    try:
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
