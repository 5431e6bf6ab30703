"""Each server's own row: its choices, and whether it still has the bot."""

from core.actor import NO_SERVER
from core.store.database import Connection, Work

ROWS_AT_ONCE = 1000
# The tables that grow with every day's play, and their keys. They are too large to go with the server's row.
_GROWING = {
    "stars": "day, user_id, source",
    "star_totals": "period, first_day, user_id",
    "moderator_actions": "id",
}


def add_guild(db: Connection, guild_id: int) -> None:
    """Add a server's row if it has none. The rest of its data refers to that row, and is deleted with it."""
    db.execute("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (guild_id,))


def tileset(db: Connection, guild_id: int | None) -> str | None:
    """Return the name of the tile set that a server has chosen, or None if it has chosen none."""
    row = db.execute("SELECT tileset FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return row[0] if row else None


def set_tileset(db: Connection, guild_id: int, name: str) -> None:
    """Store the name of the tile set that a server has chosen."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET tileset = ? WHERE id = ?", (name, guild_id))


def dictionary(db: Connection, guild_id: int | None) -> str | None:
    """Return the code of the dictionary that a server has chosen for tile games, such as `en-club`, or None."""
    row = db.execute("SELECT dictionary FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return row[0] if row else None


def set_dictionary(db: Connection, guild_id: int, code: str | None) -> None:
    """Store the code of the dictionary for a server's tile games, or with None go back to the usual one."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET dictionary = ? WHERE id = ?", (code, guild_id))


def locales(db: Connection) -> dict[int, str]:
    """Map the id of each server that has chosen a language for the bot's public messages to that language's code."""
    return dict(db.execute("SELECT id, locale FROM guilds WHERE locale IS NOT NULL").fetchall())


def set_locale(db: Connection, guild_id: int, code: str | None) -> None:
    """Store the language of the bot's public messages in a server, or with None leave the choice to the bot."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET locale = ? WHERE id = ?", (code, guild_id))


def time_zone(db: Connection, guild_id: int) -> str:
    """Return the name of a server's time zone, such as `Europe/Paris`. It is UTC until one is set."""
    row = db.execute("SELECT time_zone FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return str(row[0]) if row else "UTC"


def time_zones(db: Connection) -> list[str]:
    """Return the name of each time zone that is in use by a server that still has the bot."""
    sql = "SELECT DISTINCT time_zone FROM guilds WHERE removed_at IS NULL AND id != ?"
    return [zone for (zone,) in db.execute(sql, (NO_SERVER,))]


def set_time_zone(db: Connection, guild_id: int, zone: str) -> None:
    """Store the name of a server's time zone, such as `Europe/Paris`."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET time_zone = ? WHERE id = ?", (zone, guild_id))


def mark_removed(db: Connection, guild_id: int, at: float) -> None:
    """Record that a server removed the bot at the time `at`, which starts the wait before its data is erased."""
    db.execute("UPDATE guilds SET removed_at = ? WHERE id = ?", (at, guild_id))


def mark_present(db: Connection, guild_id: int) -> bool:
    """Record that the bot is in a server, which cancels any erasing. True if the server is new or had removed it."""
    sql = "INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL"
    return bool(db.execute(sql, (guild_id,)).rowcount)


def removals(db: Connection) -> dict[int, float | None]:
    """Map the id of each stored server to the time at which it removed the bot, or to None if it still has it."""
    return dict(db.execute("SELECT id, removed_at FROM guilds WHERE id != ?", (NO_SERVER,)).fetchall())


def is_removed(db: Connection, guild_id: int) -> bool:
    """True if a server is recorded as having removed the bot, so that its data is waiting to be erased."""
    return bool(
        db.execute("SELECT 1 FROM guilds WHERE id = ? AND removed_at IS NOT NULL", (guild_id,)).fetchone()
    )


def delete_some(db: Connection, guild_id: int, keys: dict[str, str]) -> Work:
    """Delete up to `ROWS_AT_ONCE` of a server's rows from each of some tables, and say whether any may remain.

    `keys` maps each table to the columns that tell one server's rows apart, such as `{"tallies": "period, user_id"}`.
    """
    for table, key in keys.items():
        some = f"SELECT {key} FROM {table} WHERE guild_id = ?1 LIMIT {ROWS_AT_ONCE}"
        deleted = db.execute(f"DELETE FROM {table} WHERE guild_id = ?1 AND ({key}) IN ({some})", (guild_id,))
        if deleted.rowcount == ROWS_AT_ONCE:
            return Work.REMAINS
    return Work.DONE


def erase_some(db: Connection, guild_id: int) -> Work:
    """Delete one piece of a server's stars and of its log, and say whether more remains."""
    return delete_some(db, guild_id, _GROWING)


def delete(db: Connection, guild_id: int) -> None:
    """Delete a server's row, and by cascade every row that refers to it."""
    db.execute("DELETE FROM guilds WHERE id = ?", (guild_id,))
