"""Posts that the bot has yet to send and that no other table implies, such as a welcome or a reminder."""

from typing import NamedTuple

from core.store.database import Connection


class OwedPost(NamedTuple):
    """A message that the bot has yet to send, with enough to compose it again after a restart.

    `name` identifies it in its server, and starts with its kind. `since` is the Unix time from which it has been
    waiting. `about` is a number for the sender's own use, such as a game's id or a day.
    """

    guild_id: int
    name: str
    channel_id: int
    since: float
    about: int


def add(db: Connection, post: OwedPost) -> None:
    """Record a message that the bot has yet to send, in place of any that has the same name in the same server."""
    db.execute("INSERT OR REPLACE INTO owed_posts VALUES (?, ?, ?, ?, ?)", post)


def remove(db: Connection, post: OwedPost) -> None:
    """Delete the record of a message that was waiting to be sent. A later one that has taken its name stays."""
    db.execute(
        "DELETE FROM owed_posts WHERE (guild_id, name, channel_id, since, about) = (?, ?, ?, ?, ?)", post
    )


def of_kind(db: Connection, kind: str) -> list[OwedPost]:
    """Return the messages that the bot has yet to send, in every server, whose names start with `kind`."""
    return [
        OwedPost(*row) for row in db.execute("SELECT * FROM owed_posts WHERE instr(name, ?) = 1", (kind,))
    ]


def expire(db: Connection, before: float) -> None:
    """Give up on the unsent messages that have been waiting since before the Unix time `before`."""
    db.execute("DELETE FROM owed_posts WHERE since < ?", (before,))
