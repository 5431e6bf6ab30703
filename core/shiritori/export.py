"""A server's games as CSV."""

import csv
import io
import zipfile
from collections.abc import Iterable
from typing import Any

from core.errors import WordplayError
from core.store import chains
from core.store.database import Connection, Database

PIECE = 5000  # rows read at a time, so that other reads get their turn
ZIP_ABOVE = 2_000_000  # bytes


def as_text(cell: object) -> object:
    """A cell that no spreadsheet will run as a formula."""
    is_formula = isinstance(cell, str) and (
        cell.lstrip()[:1] in set("=+-@＝＋－＠") or cell[:1] in set("\t\r\n")
    )
    return f"'{cell}" if is_formula else cell


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode()


async def export(database: Database, guild_id: int, size_limit: int) -> tuple[str, bytes]:
    """A file's name and content: one row a word, zipped if that is large."""
    archive = io.BytesIO()
    position = chains.EXPORT_COLUMNS.index("position")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        with zipped.open("shiritori.csv", "w") as file:

            def write_piece(db: Connection, after: tuple[int, int]) -> tuple[Any, ...] | None:
                rows = list(chains.export_rows(db, guild_id, after, PIECE))
                file.write(_csv(rows))
                return rows[-1] if rows else None

            file.write("\ufeff".encode() + _csv([chains.EXPORT_COLUMNS]))  # Excel needs the mark to see UTF-8
            after = (0, 0)
            while last := await database.read(write_piece, after):
                after = (last[0], last[position])
                if archive.tell() > size_limit:
                    raise WordplayError(
                        "The export is too big for Discord. Ask the bot's owner for a backup."
                    )
        if zipped.getinfo("shiritori.csv").file_size <= ZIP_ABOVE:
            return "shiritori.csv", zipped.read("shiritori.csv")
    return "shiritori.zip", archive.getvalue()
