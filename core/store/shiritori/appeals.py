"""The mistake that ended each game of Shiritori, with what it takes to undo it."""

from typing import NamedTuple

from core.store.database import Connection


class Appeal(NamedTuple):
    """The mistake that ended a game, kept so that a moderator can undo it or allow its word."""

    word: str  # empty unless the list lacked it
    user_id: int
    message_id: int  # 0 for a timeout
    played_at: float


def save(db: Connection, game_id: int, appeal: Appeal) -> None:
    """Store the mistake that ended a game, in place of any earlier one of that game."""
    db.execute("INSERT OR REPLACE INTO appeals VALUES (?, ?, ?, ?, ?)", (game_id, *appeal))


def find(db: Connection, game_id: int) -> Appeal | None:
    """Return the mistake that ended a game. None if no mistake did, or if it was undone or its player forgotten."""
    sql = "SELECT word, user_id, message_id, played_at FROM appeals WHERE game_id = ?"
    row = db.execute(sql, (game_id,)).fetchone()
    return Appeal(*row) if row else None


def unknown_words(db: Connection, guild_id: int) -> list[tuple[int, str]]:
    """Return the id of each of a server's games that an unlisted word ended, and that word as typed, latest first."""
    sql = """SELECT game_id, word FROM games JOIN appeals ON game_id = id
        WHERE guild_id = ? AND word != '' ORDER BY played_at DESC"""
    return db.execute(sql, (guild_id,)).fetchall()


def drop(db: Connection, game_id: int) -> None:
    """Delete the record of the mistake that ended a game, once that has been undone."""
    db.execute("DELETE FROM appeals WHERE game_id = ?", (game_id,))


def last_breaker(db: Connection, guild_id: int) -> int | None:
    """Return the id of the member who last broke a chain in a server, leaving out restored chains, or None."""
    sql = """SELECT user_id, max(played_at) FROM games JOIN appeals ON game_id = id
        WHERE guild_id = ? AND outcome = 'mistake'"""
    user_id: int | None = db.execute(sql, (guild_id,)).fetchone()[0]
    return user_id
