"""Words that members have asked for, those that moderators have refused, and answers that are yet to be told."""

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


class WordAnswer(NamedTuple):
    """What moderators have decided about a word that a member asked for."""

    language: str
    word: str
    is_allowed: bool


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
    sql = "INSERT INTO word_requests (guild_id, language, word, user_id) VALUES (?, ?, ?, ?)"
    db.execute(sql, (guild_id, language, word, user_id))


def close(db: Connection, guild_id: int, language: str, word: str, moderator_id: int) -> None:
    """Delete a server's requests for a word that a moderator has ruled on, and any record that it was refused.

    Each member who asked, other than that moderator, is then owed an answer: see `answers_for`.
    """
    db.execute(
        f"""INSERT OR IGNORE INTO word_answers
        SELECT user_id, guild_id, language, word FROM word_requests WHERE {_WORD} AND user_id != ?""",
        (guild_id, language, word, moderator_id),
    )
    db.execute(f"DELETE FROM word_requests WHERE {_WORD}", (guild_id, language, word))


def refuse(db: Connection, guild_id: int, language: str, word: str, moderator_id: int) -> None:
    """Replace a word's requests with a record that it was refused. A server keeps its latest 500 refusals."""
    close(db, guild_id, language, word, moderator_id)
    add(db, guild_id, language, word, None)
    db.execute(
        """DELETE FROM word_requests WHERE id IN (
            SELECT id FROM word_requests WHERE guild_id = ? AND user_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?
        )""",
        (guild_id, REFUSALS_KEPT),
    )


def answers_for(db: Connection, guild_id: int, user_id: int) -> list[WordAnswer]:
    """Return the answers that a member has not been told yet. Each says how its word stands in the server now."""
    sql = """SELECT language, word, allowed FROM word_answers LEFT JOIN server_words USING (guild_id, language, word)
        WHERE user_id = ? AND guild_id = ?"""
    rows = db.execute(sql, (user_id, guild_id))
    return [WordAnswer(language, word, bool(allowed)) for language, word, allowed in rows]


def drop_answer(db: Connection, guild_id: int, user_id: int, answer: WordAnswer) -> None:
    """Delete an answer that its member has been told."""
    sql = f"DELETE FROM word_answers WHERE {_WORD} AND user_id = ?"
    db.execute(sql, (guild_id, answer.language, answer.word, user_id))


def has_unshown(db: Connection, guild_id: int, since: float) -> bool:
    """True if a server has a waiting request that no moderator has been shown, or told of, since the time `since`."""
    sql = "SELECT 1 FROM word_requests WHERE guild_id = ? AND user_id IS NOT NULL AND shown_at < ?"
    return bool(db.execute(sql, (guild_id, since)).fetchone())


def note_shown(db: Connection, guild_id: int, at: float) -> None:
    """Record that a moderator was shown a server's waiting requests, or told of them, at the time `at`."""
    db.execute(
        "UPDATE word_requests SET shown_at = ? WHERE guild_id = ? AND user_id IS NOT NULL", (at, guild_id)
    )


def withdraw(db: Connection, user_id: int, guild_id: int | None = None) -> None:
    """Delete a member's requests for words, and the answers to them, in the server `guild_id` or with None in all."""
    for table in ("word_requests", "word_answers"):
        db.execute(
            f"DELETE FROM {table} WHERE user_id = ? AND guild_id = coalesce(?, guild_id)", (user_id, guild_id)
        )
