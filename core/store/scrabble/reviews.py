"""Stored reviews of games."""

from core.actor import Actor
from core.store.database import Connection

KEPT_EACH = 10


def begin(db: Connection, actor: Actor, named: set[int]) -> int:
    """Add an empty review for the actor and return its id, deleting their oldest if they have more than ten.

    `named` has the ids of the members in the game. The row is stored before the review is made, so that forgetting
    any of them meanwhile deletes it.
    """
    sql = "INSERT INTO reviews (user_id, made_at, guild_id, channel_id) VALUES (?, ?, ?, ?) RETURNING id"
    review_id = int(
        db.execute(sql, (actor.user_id, actor.at, actor.guild_id, actor.channel_id)).fetchall()[0][0]
    )
    db.executemany("INSERT INTO review_players VALUES (?, ?)", [(each, review_id) for each in named])
    older = "SELECT id FROM reviews WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM reviews WHERE id IN ({older})", (actor.user_id, KEPT_EACH))
    return review_id


def fill(db: Connection, review_id: int, content: str) -> None:
    """Store a finished review's JSON in the row that `begin` made. Nothing happens if that has been deleted."""
    db.execute("UPDATE reviews SET content = ? WHERE id = ?", (content, review_id))


def content(db: Connection, review_id: int) -> str | None:
    """A stored review's JSON, or None if it has been deleted or is not finished."""
    row = db.execute("SELECT content FROM reviews WHERE id = ?", (review_id,)).fetchone()
    return row[0] if row else None


def forget_member(db: Connection, user_id: int) -> None:
    """Delete the reviews that a member asked for, and those that name them."""
    naming = "SELECT review_id FROM review_players WHERE user_id = ?1"
    db.execute(f"DELETE FROM reviews WHERE user_id = ?1 OR id IN ({naming})", (user_id,))


def expire(db: Connection, before: float) -> None:
    """Delete the reviews that were made before this Unix time. It runs every hour, so they are few."""
    db.execute("DELETE FROM reviews WHERE made_at < ?", (before,))


def place_of(db: Connection, review_id: int) -> tuple[int, int] | None:
    """The server and the channel that a review was made in, or None if that is not stored. A DM's server is 0."""
    row = db.execute(
        "SELECT guild_id, channel_id FROM reviews WHERE id = ? AND channel_id IS NOT NULL", (review_id,)
    ).fetchone()
    return (row[0], row[1]) if row else None
