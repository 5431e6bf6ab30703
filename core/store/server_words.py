"""The words that a server allows and blocks."""

from typing import NamedTuple

from core.store.database import Connection
from core.store.guilds import add_guild


class ServerWord(NamedTuple):
    """A word that a server's moderators have allowed, or with `allowed` False have blocked."""

    language: str
    word: str
    allowed: bool


def words(db: Connection, guild_id: int) -> list[ServerWord]:
    """Return all the words that a server has allowed or blocked, sorted by language and then by word."""
    sql = "SELECT language, word, allowed FROM server_words WHERE guild_id = ? ORDER BY language, word"
    return [ServerWord(*row) for row in db.execute(sql, (guild_id,))]


def words_version(db: Connection, guild_id: int | None) -> int:
    """Return a number that changes with a server's own words and its clean words setting, for keying caches.

    It is 0 if neither has ever been changed.
    """
    row = db.execute("SELECT words_version FROM guilds WHERE id = ?", (guild_id,)).fetchone()
    return int(row[0]) if row else 0


def set_word(db: Connection, guild_id: int, language: str, word: str, allowed: bool | None) -> None:
    """Store a word as allowed (True) or blocked (False) in a server, or with None as neither."""
    add_guild(db, guild_id)
    key = (guild_id, language, word)
    db.execute("DELETE FROM server_words WHERE guild_id = ? AND language = ? AND word = ?", key)
    if allowed is not None:
        db.execute("INSERT INTO server_words VALUES (?, ?, ?, ?)", (*key, allowed))
    _note_change(db, guild_id)


def are_clean(db: Connection, guild_id: int) -> bool:
    """True if a server has turned on clean words, which refuses obscene words in its games."""
    return bool(db.execute("SELECT 1 FROM guilds WHERE id = ? AND clean_words", (guild_id,)).fetchone())


def set_clean(db: Connection, guild_id: int, is_on: bool) -> None:
    """Store whether a server refuses obscene words in its games."""
    add_guild(db, guild_id)
    db.execute("UPDATE guilds SET clean_words = ? WHERE id = ?", (is_on, guild_id))
    _note_change(db, guild_id)


def _note_change(db: Connection, guild_id: int) -> None:
    """Give a server's allowed and blocked words a new version number, so that cached copies are no longer used."""
    # Random, not counted up, so that a change that is rolled back can never share a version with another.
    db.execute("UPDATE guilds SET words_version = random() WHERE id = ?", (guild_id,))
