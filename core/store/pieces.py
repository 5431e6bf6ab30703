"""A long job goes in pieces, so that moves can be judged between them."""

from enum import Enum, auto

from core.store.database import Connection

ROWS = 1000


class Work(Enum):
    """Where a long job stands after a piece."""

    DONE = auto()
    REMAINS = auto()


def delete_some(db: Connection, guild_id: int, keys: dict[str, str]) -> Work:
    """Delete a piece of a server's rows. `keys` names each table, with the columns that tell its rows apart there."""
    for table, key in keys.items():
        some = f"SELECT {key} FROM {table} WHERE guild_id = ?1 LIMIT {ROWS}"
        deleted = db.execute(f"DELETE FROM {table} WHERE guild_id = ?1 AND ({key}) IN ({some})", (guild_id,))
        if deleted.rowcount == ROWS:
            return Work.REMAINS
    return Work.DONE
