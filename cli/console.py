"""What the terminal commands share: exit codes, errors, batches and JSON."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator
from typing import cast

from core.errors import WordplayError
from core.files import decode

OK, FAILED, BAD_INPUT = 0, 1, 2
FROM_STDIN = "-"


def bad_certificate(reason: str) -> str:
    """Why a server's certificate was refused, and what the owner can do. It goes on from a colon."""
    return (
        f"its certificate was refused ({reason.rstrip('.')}). Check this machine's date and time. "
        "If a proxy or an antivirus inspects HTTPS here, add its root certificate to the system's, "
        "or name that file in the environment variable SSL_CERT_FILE"
    )


class UnreachableError(WordplayError):
    """Discord did not answer, which may pass."""

    def __init__(self, cause: Exception) -> None:
        # aiohttp keeps a certificate's fault under this name. Importing it would slow every other command.
        if refusal := getattr(cause, "certificate_error", None):
            problem = bad_certificate(refusal.verify_message)
        else:
            problem = f"{str(cause) or type(cause).__name__}. Check the network, and try again"
        super().__init__(f"Cannot reach Discord: {problem}.")


class DownloadError(WordplayError):
    """A file did not arrive whole, which may pass."""


def complain(problem: object) -> None:
    """Print an error."""
    print(f"wordplay: {problem}", file=sys.stderr)


def print_json(**fields: object) -> None:
    """Print one object on one line, at once, for a program that is waiting on it."""
    print(json.dumps(fields, ensure_ascii=False), flush=True)


def _input_lines() -> Iterator[bytes]:
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from decode(stream.read()).encode().splitlines()  # UTF-16 cannot be split on a newline byte
    else:
        for chunk in stream:
            yield from chunk.splitlines()


def for_each_line(handle: Callable[[str], None]) -> int:
    """Handle each line of standard input. A bad line is named, and the rest still run."""
    code = OK
    for number, raw in enumerate(_input_lines(), 1):
        try:
            if line := decode(raw).strip():
                handle(line)
        except WordplayError as error:
            complain(f"line {number}: {error}")
            code = BAD_INPUT
    return code
