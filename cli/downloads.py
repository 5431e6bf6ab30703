"""Fetching the files of downloads.toml. Only the owner's commands do this, and never the bot."""

import hashlib
import ssl
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from tqdm import tqdm

from cli.console import DownloadError, bad_certificate
from core.certificates import tls_context

STALL_SECONDS = 30
CHUNK_BYTES = 65_536


class File(NamedTuple):
    """One file, as it must arrive."""

    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        """As its server calls it."""
        return self.url.rpartition("/")[2]


class Download(NamedTuple):
    """The files of one dictionary."""

    source: str
    licence: str
    files: list[File]

    @property
    def size(self) -> str:
        """In all, for a person."""
        return f"{sum(file.size for file in self.files) / 10**6:.1f} MB"


@cache
def catalogue() -> dict[str, Download]:
    """By language code, and under `wordnet`."""
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Download(entry["source"], entry["licence"], [File(**file) for file in entry["files"]])
        for name, entry in entries.items()
    }


def _cause(error: Exception) -> str:
    match error:
        case HTTPError(code=status):
            return f"the server answered with error {status}"
        case URLError(reason=ssl.SSLCertVerificationError(verify_message=reason)):
            return bad_certificate(reason)
        case TimeoutError() | URLError(reason=TimeoutError()):
            return f"the server sent nothing for {STALL_SECONDS:g} seconds"
        case URLError():
            return "the server could not be reached"
        case HTTPException() | ConnectionError() | ssl.SSLError():
            return "the connection broke off"
        case OSError():
            return f"it could not be saved ({error.strerror})"
    return str(error)


def _fetch(file: File, folder: str) -> Path:
    """Download and check one file. It goes by the size that we know, so a server that lies cannot fill the disk."""
    path, checksum = Path(folder, file.name), hashlib.sha256()
    with (
        urlopen(file.url, timeout=STALL_SECONDS, context=tls_context()) as response,
        tqdm(desc=file.name, total=file.size, unit="B", unit_scale=True) as progress,
        path.open("wb") as target,
    ):
        while chunk := response.read(CHUNK_BYTES):
            if target.tell() + len(chunk) > file.size:
                raise DownloadError(f"it is larger than the {file.size:,} bytes that it should be")
            checksum.update(chunk)
            progress.update(target.write(chunk))
        # This is how much of what the server announced has not come.
        if response.length:
            raise ConnectionError
    if checksum.hexdigest() != file.sha256:
        raise DownloadError("its checksum is wrong, so it is not the file that was expected")
    return path


@contextmanager
def fetched(what: str, download: Download, by_hand: str) -> Iterator[Path]:
    """The first file, with the rest beside it, all whole and checked. They are deleted afterwards."""
    print(f"Downloading {what} from {download.source}: {download.size}, licence {download.licence}.")
    addresses = "\n".join(f"  {file.url}" for file in download.files)
    print(addresses, flush=True)
    with TemporaryDirectory(prefix="wordplay-") as folder:
        try:
            first, *_ = [_fetch(file, folder) for file in download.files]
        except (OSError, HTTPException, DownloadError) as error:
            raise DownloadError(
                f"Cannot download {what}: {_cause(error)}. Nothing was changed.\n"
                f"Try again, or fetch what is listed above by hand, and {by_hand}"
            ) from None
        yield first
