"""Where the shipped files are, and how text files are read as people really save them."""

import os
import re
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import SetupError, WordplayError

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "core" / "data"
MIGRATIONS = ROOT / "migrations"
WORD_LIST = ROOT / "word_list.txt"

# The library's usual 0.2 is for prose, and turns away word lists that are thick with accents.
_MESS_ALLOWED = 2.0
_CHECKSUM_BYTES = 16


def decode(data: bytes, legacy: str = "cp1252") -> str:
    """Text with plain newlines, from UTF-8, UTF-16, UTF-32 or the `legacy` encoding."""
    # Any few letters would pass for UTF-16 with no mark, so that is on offer only where its zero bytes are.
    others = ["utf_16_le", "utf_16_be"] if b"\0" in data else [legacy]
    reading = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "utf_32", *others], threshold=_MESS_ALLOWED
    ).best()
    if reading is None or "\0" in (text := str(reading)):
        raise WordplayError(
            "It is not a text file that I can read, or it mixes encodings. Save it as UTF-8 text."
        )
    # Joined files carry a mark in the middle, and DOS editors end on Ctrl-Z.
    return re.sub(r"\r\r*\n?", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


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


def write_cache(path: Path, body: bytes, replacing: str) -> None:
    """Keep what can be built again, in place of the files that fit a glob, if the folder can be written."""
    with suppress(OSError):
        for older in path.parent.glob(replacing):
            older.unlink()
        write_whole(path, _checksum(body) + body)


def read_cache(path: Path) -> bytes | None:
    """What `write_cache` kept, unless it is missing or damaged."""
    with suppress(OSError):
        data = path.read_bytes()
        if data[:_CHECKSUM_BYTES] == _checksum(body := data[_CHECKSUM_BYTES:]):
            return body
    return None


def _checksum(body: bytes) -> bytes:
    return blake2b(body, digest_size=_CHECKSUM_BYTES).digest()
