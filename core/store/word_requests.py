"""Words that members have asked for, and those that moderators have refused."""

from typing import NamedTuple

from core.store.database import Connection
from core.store.guilds import add_guild

REFUSALS_KEPT = 500  # for one server
_WORD = "guild_id = ? AND language = ? AND word = ?"


class WordRequest(NamedTuple):
    """A word that members want allowed and that awaits a moderator, with who asked first and how many have asked."""

    language: str
    word: str
    user_id: int
    askers: int


def waiting(db: Connection, guild_id: int) -> list[WordRequest]:
    """Return the words that await a server's moderators: the most asked for first, and among equals the oldest."""
    sql = """SELECT language, word, user_id, count(*), min(id) FROM word_requests
        WHERE guild_id = ? AND user_id IS NOT NULL GROUP BY language, word ORDER BY 4 DESC, 5"""
    return [WordRequest(*row[:4]) for row in db.execute(sql, (guild_id,))]


def askers(db: Connection, guild_id: int, language: str, word: str) -> list[int | None]:
    """Return the ids of the members who have asked for a word. A None among them means that it has been refused."""
    rows = db.execute(f"SELECT user_id FROM word_requests WHERE {_WORD}", (guild_id, language, word))
    return [user_id for (user_id,) in rows]


def count_by(db: Connection, guild_id: int, user_id: int) -> int:
    """Return how many of a member's requests for words are waiting in a server."""
    sql = "SELECT count(*) FROM word_requests WHERE guild_id = ? AND user_id = ?"
    return int(db.execute(sql, (guild_id, user_id)).fetchone()[0])


def add(db: Connection, guild_id: int, language: str, word: str, user_id: int | None) -> None:
    """Store a member's request that a word be allowed. A `user_id` of None stores a refusal of the word instead."""
    add_guild(db, guild_id)
    db.execute("INSERT INTO word_requests VALUES (NULL, ?, ?, ?, ?)", (guild_id, language, word, user_id))


def drop(db: Connection, guild_id: int, language: str, word: str) -> None:
    """Delete a server's requests for a word, and any record that it was refused."""
    db.execute(f"DELETE FROM word_requests WHERE {_WORD}", (guild_id, language, word))


def refuse(db: Connection, guild_id: int, language: str, word: str) -> None:
    """Replace a word's requests with a record that it was refused. A server keeps its latest 500 refusals."""
    drop(db, guild_id, language, word)
    add(db, guild_id, language, word, None)
    db.execute(
        """DELETE FROM word_requests WHERE id IN (
            SELECT id FROM word_requests WHERE guild_id = ? AND user_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?
        )""",
        (guild_id, REFUSALS_KEPT),
    )


def withdraw(db: Connection, user_id: int, guild_id: int | None = None) -> None:
    """Delete a member's requests for words in the server `guild_id`, or with None in every server."""
    sql = "DELETE FROM word_requests WHERE user_id = ? AND guild_id = coalesce(?, guild_id)"
    db.execute(sql, (user_id, guild_id))
