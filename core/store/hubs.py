"""Each channel's hub, which is the message that /setup posts, and where each server's weekly recap goes."""

from typing import NamedTuple

from core.store.database import Connection
from core.store.guilds import add_guild


class Hub(NamedTuple):
    """The message that /setup has posted in a channel. `text` is what it last showed, with its buttons' labels."""

    channel_id: int
    guild_id: int
    message_id: int
    text: str


class RecapPost(NamedTuple):
    """The channel in which a server's weekly recap is posted, and the server's time zone.

    `last_monday` is the date, as an ordinal, of the last recap that was posted or skipped.
    """

    guild_id: int
    channel_id: int
    zone: str
    last_monday: int


def every_hub(db: Connection) -> list[Hub]:
    """The messages that /setup has posted, in all servers."""
    return [Hub(*row) for row in db.execute("SELECT * FROM hubs")]


def hubs_in(db: Connection, guild_id: int) -> list[Hub]:
    """The messages that /setup has posted in a server's channels."""
    return [Hub(*row) for row in db.execute("SELECT * FROM hubs WHERE guild_id = ?", (guild_id,))]


def hub(db: Connection, channel_id: int) -> Hub | None:
    """The message that /setup has posted in a channel, or None if it has none."""
    row = db.execute("SELECT * FROM hubs WHERE channel_id = ?", (channel_id,)).fetchone()
    return Hub(*row) if row else None


def save_hub(db: Connection, posted: Hub) -> None:
    """Store the message that /setup has posted in a channel, replacing any earlier one there."""
    add_guild(db, posted.guild_id)
    db.execute("INSERT OR REPLACE INTO hubs VALUES (?, ?, ?, ?)", posted)


def drop_hub(db: Connection, channel_id: int) -> None:
    """Delete the record of the message that /setup posted in a channel."""
    db.execute("DELETE FROM hubs WHERE channel_id = ?", (channel_id,))


_RECAPS = """SELECT guild_id, channel_id, time_zone, last_monday
    FROM recap_posts JOIN guilds ON id = guild_id WHERE channel_id IS NOT NULL"""


def every_recap(db: Connection) -> list[RecapPost]:
    """Where the weekly recap goes, for every server that has it turned on."""
    return [RecapPost(*row) for row in db.execute(_RECAPS)]


def recap(db: Connection, guild_id: int) -> RecapPost | None:
    """Where a server's weekly recap goes, or None if it is turned off."""
    row = db.execute(_RECAPS + " AND guild_id = ?", (guild_id,)).fetchone()
    return RecapPost(*row) if row else None


def is_set_up(db: Connection, guild_id: int) -> bool:
    """True once a server has said whether it wants the recap, which every /setup does."""
    return db.execute("SELECT 1 FROM recap_posts WHERE guild_id = ?", (guild_id,)).fetchone() is not None


def set_recap(db: Connection, guild_id: int, channel_id: int | None) -> None:
    """Set the channel in which a server's weekly recap is posted, or with None turn it off."""
    add_guild(db, guild_id)
    sql = "INSERT INTO recap_posts (guild_id, channel_id) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET channel_id = ?2"
    db.execute(sql, (guild_id, channel_id))


def note_recapped(db: Connection, guild_id: int, monday: int) -> None:
    """Record that a server's recap for the date `monday` has been posted or skipped, so it is not sent again."""
    db.execute("UPDATE recap_posts SET last_monday = ? WHERE guild_id = ?", (monday, guild_id))


def abandon(db: Connection, channel_id: int) -> None:
    """Delete the record of a deleted channel's /setup message, and turn off a weekly recap that went there."""
    drop_hub(db, channel_id)
    db.execute("UPDATE recap_posts SET channel_id = NULL WHERE channel_id = ?", (channel_id,))
