"""Owed posts that nothing else records, such as a welcome or a reminder."""

from typing import NamedTuple

from core.store.database import Connection


class OwedPost(NamedTuple):
    """Enough to owe a post again after a restart."""

    guild_id: int
    name: str
    channel_id: int
    since: float
    about: int


def add(db: Connection, post: OwedPost) -> None:
    """Keep a post, in place of any of its name in that server."""
    db.execute("INSERT OR REPLACE INTO owed_posts VALUES (?, ?, ?, ?, ?)", post)


def remove(db: Connection, post: OwedPost) -> None:
    """Forget a post, unless a later one has taken its place."""
    db.execute(
        "DELETE FROM owed_posts WHERE (guild_id, name, channel_id, since, about) = (?, ?, ?, ?, ?)", post
    )


def of_kind(db: Connection, kind: str) -> list[OwedPost]:
    """The posts whose names begin with this word."""
    return [
        OwedPost(*row) for row in db.execute("SELECT * FROM owed_posts WHERE instr(name, ?) = 1", (kind,))
    ]


def expire(db: Connection, before: float) -> None:
    """Delete those that have been owed since before this time."""
    db.execute("DELETE FROM owed_posts WHERE since < ?", (before,))
