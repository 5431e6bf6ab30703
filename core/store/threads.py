"""The threads that the bot has opened for games."""

from core.actor import Actor
from core.store.database import Connection
from core.store.guilds import add_guild


def add(db: Connection, actor: Actor, thread_id: int) -> None:
    """Record a game thread that the actor has opened from their channel."""
    add_guild(db, actor.guild_id)
    db.execute(
        "INSERT INTO game_threads (channel_id, guild_id, user_id, opened_at, home_id) VALUES (?, ?, ?, ?, ?)",
        (thread_id, actor.guild_id, actor.user_id, actor.at, actor.channel_id),
    )


def home_of(db: Connection, channel_id: int) -> int:
    """The id of the channel that a game thread was opened from. For any other channel, its own id."""
    sql = "SELECT coalesce(max(home_id), ?1) FROM game_threads WHERE channel_id = ?1"
    return int(db.execute(sql, (channel_id,)).fetchone()[0])


def set_own_switches(db: Connection, channel_id: int, has_own: bool) -> None:
    """Set whether a game thread has its own `members_start` and `hints` settings, or follows its channel's.

    This does nothing for a channel that is no game thread.
    """
    db.execute("UPDATE game_threads SET has_own_switches = ? WHERE channel_id = ?", (has_own, channel_id))


def opened_by(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """The ids of the game threads that a member has opened in a server."""
    sql = "SELECT channel_id FROM game_threads WHERE user_id = ? AND guild_id = ?"
    return [channel_id for (channel_id,) in db.execute(sql, (user_id, guild_id))]


def opened_between(db: Connection, user_id: int, start: float, end: float) -> list[tuple[int, float]]:
    """The server id and the time of each game thread that a member opened after `start` and up to `end`."""
    sql = (
        "SELECT guild_id, opened_at FROM game_threads WHERE user_id = ? AND opened_at > ? AND opened_at <= ?"
    )
    return db.execute(sql, (user_id, start, end)).fetchall()


def forget_member(db: Connection, user_id: int) -> None:
    """Take a member's id off the threads that they opened."""
    db.execute("UPDATE game_threads SET user_id = NULL WHERE user_id = ?", (user_id,))
