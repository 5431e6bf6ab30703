"""Chains as files: one as text, or all of a server's as CSV."""

import asyncio
import csv
import io
import zipfile
from collections.abc import AsyncIterator, Iterable

from core.errors import WordplayError
from core.rules.vocabulary import Vocabulary
from core.store.database import Connection, Database
from core.store.shiritori import chains
from core.store.shiritori.games import StoredGame

PIECE = 1500  # rows read at a time, so that other reads get their turn
ZIP_ABOVE = 2_000_000  # bytes


def as_text(cell: object) -> object:
    """Return a CSV cell with an apostrophe before it if a spreadsheet would run it as a formula, as it would `=1+1`."""
    is_formula = isinstance(cell, str) and (
        cell.lstrip()[:1] in set("=+-@＝＋－＠") or cell[:1] in set("\t\r\n")
    )
    return f"'{cell}" if is_formula else cell


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode()


async def _packed(name: str, pieces: AsyncIterator[bytes], size_limit: int) -> tuple[str, bytes]:
    """Gather `pieces` into a file, and return its name and bytes. Above 2 MB or `size_limit`, it is a zip.

    Raises `WordplayError` if even the zip is over `size_limit` bytes.
    """
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped, zipped.open(name, "w") as file:
        async for piece in pieces:
            await asyncio.to_thread(file.write, piece)
            if archive.tell() > size_limit:
                break
    if archive.tell() > size_limit:
        raise WordplayError("That file is too big for Discord. Ask the bot's owner for a backup.")
    with zipfile.ZipFile(archive) as zipped:
        if zipped.getinfo(name).file_size <= min(ZIP_ABOVE, size_limit):
            return name, zipped.read(name)
    return f"{name.partition('.')[0]}.zip", archive.getvalue()


async def chain_file(
    database: Database, stored: StoredGame, size_limit: int, vocabulary: Vocabulary
) -> tuple[str, bytes]:
    """Return the name and bytes of a text file of a game's words, one a line, masking any that the bot may not say.

    A large file is zipped. Raises `WordplayError` if it is still over `size_limit` bytes.
    """

    def as_lines(words: list[chains.ChainWord]) -> bytes:
        return "".join(f"{vocabulary.masked(each.word)}\n" for each in words).encode()

    async def pieces() -> AsyncIterator[bytes]:
        for first in range(1, stored.game.length + 1, PIECE):
            words = await database.read(chains.words_between, stored.id, first, first + PIECE - 1)
            yield await asyncio.to_thread(as_lines, words)

    return await _packed("chain.txt", pieces(), size_limit)


async def server_file(database: Database, guild_id: int, size_limit: int) -> tuple[str, bytes]:
    """Return the name and bytes of a CSV file of every word that a server has played, one a row.

    A large file is zipped. Raises `WordplayError` if it is still over `size_limit` bytes.
    """
    position = chains.EXPORT_COLUMNS.index("position")

    def read_piece(db: Connection, after: tuple[int, int]) -> tuple[bytes, tuple[int, int]] | None:
        rows = list(chains.export_rows(db, guild_id, after, PIECE))
        return (_csv(rows), (rows[-1][0], rows[-1][position])) if rows else None

    async def pieces() -> AsyncIterator[bytes]:
        yield "\ufeff".encode() + _csv([chains.EXPORT_COLUMNS])  # Excel needs the mark to see UTF-8
        after = (0, 0)
        while piece := await database.read(read_piece, after):
            text, after = piece
            yield text

    return await _packed("shiritori.csv", pieces(), size_limit)
