"""The threads that the bot has opened for games."""

from core.actor import Actor
from core.store.database import Connection
from core.store.guilds import add_guild


def add(db: Connection, actor: Actor, thread_id: int) -> None:
    """Keep a thread that a member has opened from the actor's channel."""
    add_guild(db, actor.guild_id)
    db.execute(
        "INSERT INTO game_threads VALUES (?, ?, ?, ?, 1, ?, 0)",
        (thread_id, actor.guild_id, actor.user_id, actor.at, actor.channel_id),
    )


def home_of(db: Connection, channel_id: int) -> int:
    """The channel that a game's thread was opened from. Any other place is its own home."""
    sql = "SELECT coalesce(max(home_id), ?1) FROM game_threads WHERE channel_id = ?1"
    return int(db.execute(sql, (channel_id,)).fetchone()[0])


def set_own_switches(db: Connection, channel_id: int, has_own: bool) -> None:
    """Have a game's thread keep its own members_start and hints, or follow its home's. Other places are unaffected."""
    db.execute("UPDATE game_threads SET has_own_switches = ? WHERE channel_id = ?", (has_own, channel_id))


def open_ones(db: Connection) -> list[tuple[int, int]]:
    """The server and id of each that we have not archived."""
    return db.execute("SELECT guild_id, channel_id FROM game_threads WHERE is_open").fetchall()


def open_for(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Those of them that a member opened in a server."""
    sql = "SELECT channel_id FROM game_threads WHERE user_id = ? AND guild_id = ? AND is_open"
    return [channel_id for (channel_id,) in db.execute(sql, (user_id, guild_id))]


def opened_between(db: Connection, user_id: int, start: float, end: float) -> list[tuple[int, float]]:
    """The server and the time of each that a member opened in that time."""
    sql = (
        "SELECT guild_id, opened_at FROM game_threads WHERE user_id = ? AND opened_at > ? AND opened_at <= ?"
    )
    return db.execute(sql, (user_id, start, end)).fetchall()


def set_open(db: Connection, thread_id: int, is_open: bool) -> bool:
    """Note that a thread is in use again, or archived. False if it is not one of ours."""
    return bool(
        db.execute("UPDATE game_threads SET is_open = ? WHERE channel_id = ?", (is_open, thread_id)).rowcount
    )


def forget_member(db: Connection, user_id: int) -> None:
    """Take a member's id off the threads that they opened."""
    db.execute("UPDATE game_threads SET user_id = NULL WHERE user_id = ?", (user_id,))
