"""Each channel's hub, and each server's weekly recap."""

from typing import NamedTuple

from core.store.database import Connection
from core.store.guilds import add_guild


class Hub(NamedTuple):
    """The message that /setup has posted in a channel."""

    channel_id: int
    guild_id: int
    message_id: int
    text: str


class RecapPost(NamedTuple):
    """Where a server's recap goes, with the server's time zone."""

    guild_id: int
    channel_id: int
    zone: str
    last_monday: int


def every_hub(db: Connection) -> list[Hub]:
    """In all servers."""
    return [Hub(*row) for row in db.execute("SELECT * FROM hubs")]


def hubs_in(db: Connection, guild_id: int) -> list[Hub]:
    """A server's."""
    return [Hub(*row) for row in db.execute("SELECT * FROM hubs WHERE guild_id = ?", (guild_id,))]


def hub(db: Connection, channel_id: int) -> Hub | None:
    """A channel's."""
    row = db.execute("SELECT * FROM hubs WHERE channel_id = ?", (channel_id,)).fetchone()
    return Hub(*row) if row else None


def save_hub(db: Connection, posted: Hub) -> None:
    """Keep a hub, in place of the channel's last."""
    add_guild(db, posted.guild_id)
    db.execute("INSERT OR REPLACE INTO hubs VALUES (?, ?, ?, ?)", posted)


def drop_hub(db: Connection, channel_id: int) -> None:
    """Forget a hub that is gone."""
    db.execute("DELETE FROM hubs WHERE channel_id = ?", (channel_id,))


_RECAPS = """SELECT guild_id, channel_id, time_zone, last_monday
    FROM recap_posts JOIN guilds ON id = guild_id WHERE channel_id IS NOT NULL"""


def every_recap(db: Connection) -> list[RecapPost]:
    """Those that are turned on."""
    return [RecapPost(*row) for row in db.execute(_RECAPS)]


def recap(db: Connection, guild_id: int) -> RecapPost | None:
    """A server's, if it is turned on."""
    row = db.execute(_RECAPS + " AND guild_id = ?", (guild_id,)).fetchone()
    return RecapPost(*row) if row else None


def is_set_up(db: Connection, guild_id: int) -> bool:
    """True once a server has said whether it wants the recap, which every /setup does."""
    return db.execute("SELECT 1 FROM recap_posts WHERE guild_id = ?", (guild_id,)).fetchone() is not None


def set_recap(db: Connection, guild_id: int, channel_id: int | None) -> None:
    """Turn a server's recap on, move it, or with None turn it off."""
    add_guild(db, guild_id)
    sql = "INSERT INTO recap_posts (guild_id, channel_id) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET channel_id = ?2"
    db.execute(sql, (guild_id, channel_id))


def note_recapped(db: Connection, guild_id: int, monday: int) -> None:
    """Record that a Monday's recap has been dealt with."""
    db.execute("UPDATE recap_posts SET last_monday = ? WHERE guild_id = ?", (monday, guild_id))


def abandon(db: Connection, channel_id: int) -> None:
    """Forget a deleted channel's hub, and turn off a recap that went there."""
    drop_hub(db, channel_id)
    db.execute("UPDATE recap_posts SET channel_id = NULL WHERE channel_id = ?", (channel_id,))
