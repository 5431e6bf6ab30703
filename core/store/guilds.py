"""Each server's own row: its choices, and whether it still has the bot."""

from core.actor import NO_SERVER
from core.store.database import Connection, Work

ROWS_AT_ONCE = 1000
# The tables that grow with every day's play, and their keys. They are too large to go with the server's row.
_GROWING = {
    "member_days": "day, user_id",
    "star_totals": "period, first_day, user_id",
    "puzzle_players": "day, user_id",
    "moderator_actions": "id",
}


def add_guild(db: Connection, guild_id: int) -> None:
    """Make sure of the row that all of a server's data hangs from."""
    db.execute("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (guild_id,))


def tileset(db: Connection, guild_id: int | None) -> str | None:
    """The name of the tile set that a server has chosen."""
    row = db.execute("SELECT tileset FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return row[0] if row else None


def set_tileset(db: Connection, guild_id: int, name: str) -> None:
    """Choose a server's tile set."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET tileset = ? WHERE id = ?", (name, guild_id))


def dictionary(db: Connection, guild_id: int | None) -> str | None:
    """The code of the variant that a server has chosen for tile games."""
    row = db.execute("SELECT dictionary FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return row[0] if row else None


def set_dictionary(db: Connection, guild_id: int, code: str | None) -> None:
    """Choose a server's variant, or none."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET dictionary = ? WHERE id = ?", (code, guild_id))


def locales(db: Connection) -> dict[int, str]:
    """The language of public messages, for each server that has chosen one."""
    return dict(db.execute("SELECT id, locale FROM guilds WHERE locale IS NOT NULL").fetchall())


def set_locale(db: Connection, guild_id: int, code: str | None) -> None:
    """Choose that language, or with None leave it to the bot."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET locale = ? WHERE id = ?", (code, guild_id))


def time_zone(db: Connection, guild_id: int) -> str:
    """The name of a server's time zone."""
    row = db.execute("SELECT time_zone FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return str(row[0]) if row else "UTC"


def time_zones(db: Connection) -> list[str]:
    """Every zone that a server has."""
    sql = "SELECT DISTINCT time_zone FROM guilds WHERE removed_at IS NULL AND id != ?"
    return [zone for (zone,) in db.execute(sql, (NO_SERVER,))]


def set_time_zone(db: Connection, guild_id: int, zone: str) -> None:
    """Choose it."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET time_zone = ? WHERE id = ?", (zone, guild_id))


def mark_removed(db: Connection, guild_id: int, at: float) -> None:
    """Start the count toward erasing a server's data."""
    db.execute("UPDATE guilds SET removed_at = ? WHERE id = ?", (at, guild_id))


def mark_present(db: Connection, guild_id: int) -> bool:
    """Note that the bot is in a server, which calls that count off. True if this is news."""
    sql = "INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL"
    return bool(db.execute(sql, (guild_id,)).rowcount)


def removals(db: Connection) -> dict[int, float | None]:
    """Each server that has data, with when it removed the bot. The row that holds the games in DMs is no server."""
    return dict(db.execute("SELECT id, removed_at FROM guilds WHERE id != ?", (NO_SERVER,)).fetchall())


def is_removed(db: Connection, guild_id: int) -> bool:
    """True if the count toward erasing a server is running."""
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
    """Delete a piece of a server's rankings and records."""
    return delete_some(db, guild_id, _GROWING)


def delete(db: Connection, guild_id: int) -> None:
    """Delete a server's row, and with it all that hangs from it."""
    db.execute("DELETE FROM guilds WHERE id = ?", (guild_id,))
