"""Each server's log, which /manage log shows: what moderators have done, and whatever else a game records."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import NamedTuple

from core.actor import Actor
from core.store.database import Connection
from core.store.guilds import add_guild


class Deed(StrEnum):
    """The kinds of moderator's action that a server's log records, apart from those that belong to one game.

    Each game has an enum of its own. The values are stored in the database.
    """

    BARRED = auto()
    UNBARRED = auto()
    RESET_RANKINGS = auto()
    ALLOWED = auto()
    BLOCKED = auto()
    REMOVED = auto()
    REFUSED_WORD = auto()
    CLEAN_WORDS_ON = auto()
    CLEAN_WORDS_OFF = auto()
    SET_ROLE = auto()
    DROPPED_ROLE = auto()
    SET_TILESET = auto()
    SET_DICTIONARY = auto()
    SET_LOCALE = auto()
    SET_TIME_ZONE = auto()
    MOVED_HERE = auto()


class LoggedAction(NamedTuple):
    """One entry of a server's log. `user_id` did the deed, to `target_id` if to anyone; a forgotten one is None."""

    user_id: int | None
    channel_id: int
    deed: str
    detail: str  # a word, a mode or a number, as the deed needs
    target_id: int | None
    done_at: float


def log_action(
    db: Connection, actor: Actor, deed: str, detail: object = "", target_id: int | None = None
) -> None:
    """Add an entry to the log of the actor's server. Call it in the transaction that does the deed.

    `detail` is a word, a mode or a number, as the deed needs, and `target_id` the member to whom it was done.
    """
    add_guild(db, actor.guild_id)
    db.execute(
        "INSERT INTO moderator_actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (actor.guild_id, actor.user_id, actor.channel_id, target_id, actor.at, deed, str(detail)),
    )


@contextmanager
def as_one_action(db: Connection, actor: Actor, deed: str, detail: object = "") -> Iterator[None]:
    """Log all that a block does as one entry for `deed`, in place of the entries that its steps would make."""
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM moderator_actions").fetchone()
    yield
    db.execute("DELETE FROM moderator_actions WHERE id > ?", (last,))
    log_action(db, actor, deed, detail)


def actions(db: Connection, guild_id: int, rows: range) -> tuple[list[LoggedAction], int]:
    """These `rows` of a server's log, counting from 0 at the newest, and the number of entries in all."""
    found = db.execute(
        """SELECT user_id, channel_id, deed, detail, target_id, done_at FROM moderator_actions
        WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?""",
        (guild_id, len(rows), rows.start),
    ).fetchall()
    (size,) = db.execute("SELECT count(*) FROM moderator_actions WHERE guild_id = ?", (guild_id,)).fetchone()
    return [LoggedAction(*row) for row in found], size


def last_done(db: Connection, guild_id: int, deed: str) -> float:
    """The Unix time of the latest entry for `deed` in a server's log, or 0 if there is none."""
    sql = "SELECT coalesce(max(done_at), 0) FROM moderator_actions WHERE guild_id = ? AND deed = ?"
    return float(db.execute(sql, (guild_id, deed)).fetchone()[0])


def was_done_in(db: Connection, guild_id: int, deed: str, channel_ids: set[int], since: float) -> bool:
    """True if a server's log has `deed` in any of these channels, at or after the Unix time `since`."""
    sql = "SELECT DISTINCT channel_id FROM moderator_actions WHERE guild_id = ? AND deed = ? AND done_at >= ?"
    return any(each in channel_ids for (each,) in db.execute(sql, (guild_id, deed, since)).fetchall())


def was_done_to(db: Connection, guild_id: int, deed: str, target_id: int) -> bool:
    """True if a server's log has an entry in which `deed` was done to the member `target_id`."""
    sql = "SELECT 1 FROM moderator_actions WHERE target_id = ? AND guild_id = ? AND deed = ?"
    return db.execute(sql, (target_id, guild_id, deed)).fetchone() is not None


def done_by(db: Connection, user_id: int, deed: str, since: float) -> list[tuple[int, str, float]]:
    """The server, the detail and the time of each entry in which a member did this deed since a time, in any server."""
    sql = "SELECT guild_id, detail, done_at FROM moderator_actions WHERE user_id = ? AND deed = ? AND done_at >= ?"
    return db.execute(sql, (user_id, deed, since)).fetchall()


def forget_member(db: Connection, user_id: int) -> None:
    """Remove a member's id from every server's log, as doer and as target. The entries stay."""
    db.execute("UPDATE moderator_actions SET user_id = NULL WHERE user_id = ?", (user_id,))
    db.execute("UPDATE moderator_actions SET target_id = NULL WHERE target_id = ?", (user_id,))
