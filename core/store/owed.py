"""Posts that the bot has yet to send and that no other table implies, such as a welcome or a reminder."""

from typing import NamedTuple

from core.store.database import Connection


class OwedPost(NamedTuple):
    """A post that has yet to be sent, with enough to compose it again after a restart.

    `name` starts with the post's kind. `about` is a number for the sender's use: a game's id, a day or a match's step.
    """

    guild_id: int
    name: str
    channel_id: int
    since: float
    about: int


def add(db: Connection, post: OwedPost) -> None:
    """Store an owed post, in place of any that has the same name in the same server."""
    db.execute("INSERT OR REPLACE INTO owed_posts VALUES (?, ?, ?, ?, ?)", post)


def remove(db: Connection, post: OwedPost) -> None:
    """Delete an owed post's record. A later post that has replaced it under the same name stays."""
    db.execute(
        "DELETE FROM owed_posts WHERE (guild_id, name, channel_id, since, about) = (?, ?, ?, ?, ?)", post
    )


def of_kind(db: Connection, kind: str) -> list[OwedPost]:
    """Return the owed posts, in every server, whose names start with `kind`."""
    return [
        OwedPost(*row) for row in db.execute("SELECT * FROM owed_posts WHERE instr(name, ?) = 1", (kind,))
    ]


def expire(db: Connection, before: float) -> None:
    """Delete the posts that have been owed since before the time `before`."""
    db.execute("DELETE FROM owed_posts WHERE since < ?", (before,))
