"""Clearing deleted data out of the database's files.

`secure_delete` overwrites a row as it is deleted, which leaves two places. The WAL has earlier versions of its page.
And when SQLite splits a page, it can leave a copy of a moved row in the page's unused middle, which only VACUUM clears.
VACUUM holds up every write, so the file is searched first: most members have no such copy.
"""

import struct
from functools import partial
from typing import BinaryIO

from core.store.database import LOCK_WAIT, Connection, Database

WAIT_MS = 30  # for readers to leave the WAL, while nothing can be written
# From https://www.sqlite.org/fileformat.html#b_tree_pages: a page's first byte gives its type and its header's size.
_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}


def _checkpoint(db: Connection) -> bool:
    """Move the write-ahead log into the database's file and truncate it. False if a reader was still in the way."""
    db.execute(f"PRAGMA busy_timeout = {WAIT_MS}")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")


async def empty_wal(database: Database) -> bool:
    """Move the write-ahead log into the database's file and truncate it. False if a reader kept that from finishing."""
    return await database.maintain(_checkpoint)


def _unused_middle(page: bytes) -> bytes:
    """Return the free bytes between a b-tree page's list of rows and the rows themselves; none for other pages."""
    if page[0] not in _HEADER_BYTES:
        return b""
    rows, rows_begin_at = struct.unpack_from(">HH", page, 3)
    return page[_HEADER_BYTES[page[0]] + 2 * rows : rows_begin_at]


def has_stale_copy(file: BinaryIO, user_id: int) -> bool:
    """True if a member's id lingers in the free space of any page of the database's file, as a number or as text.

    The write-ahead log must have been emptied first.
    """
    forms = (user_id.to_bytes(8, "big"), str(user_id).encode())
    file.seek(16)
    (page_size,) = struct.unpack(">H", file.read(2))
    file.seek(page_size)  # the first page holds only the schema
    middles = map(_unused_middle, iter(partial(file.read, page_size), b""))
    return any(form in middle for middle in middles for form in forms)


async def vacuum(database: Database) -> None:
    """Rewrite the database's whole file, which clears its free space. Every write waits until that is done."""

    def job(db: Connection) -> None:
        db.execute("PRAGMA temp_store = FILE")  # or the whole database would be copied into memory
        try:
            db.execute("VACUUM")
        finally:
            db.execute("PRAGMA temp_store = MEMORY")

    await database.maintain(job)


async def clear(database: Database, user_id: int) -> bool:
    """Wipe what is left of a member's deleted rows from the database's file and its write-ahead log.

    Returns False if a reader, such as a backup, was in the way, and it must be tried again.
    """
    if not await empty_wal(database):
        return False
    if not await database.read_file(partial(has_stale_copy, user_id=user_id)):
        return True
    await vacuum(database)
    return await empty_wal(database)
