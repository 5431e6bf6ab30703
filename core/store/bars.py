"""The members whom a server's moderators have barred from its games."""

from core.store.database import Connection
from core.store.guilds import add_guild


def is_barred(db: Connection, guild_id: int, user_id: int) -> bool:
    """True if the member is barred from this server's games."""
    sql = "SELECT 1 FROM barred WHERE guild_id = ? AND user_id = ?"
    return db.execute(sql, (guild_id, user_id)).fetchone() is not None


def barred(db: Connection, guild_id: int) -> set[int]:
    """Return the ids of all the members who are barred from a server's games."""
    return {
        user_id for (user_id,) in db.execute("SELECT user_id FROM barred WHERE guild_id = ?", (guild_id,))
    }


def set_barred(db: Connection, guild_id: int, user_id: int, barred: bool) -> None:
    """Bar a member from a server's games, or with `barred` False lift the bar."""
    add_guild(db, guild_id)
    db.execute("DELETE FROM barred WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))
    if barred:
        db.execute("INSERT INTO barred VALUES (?, ?)", (guild_id, user_id))
