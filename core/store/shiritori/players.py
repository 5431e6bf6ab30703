"""Each member's part in each game: their first word, and when they last had a hint or a slip excused."""

from collections.abc import Iterable

from core.store.database import Connection


def add(db: Connection, game_id: int, user_ids: Iterable[int | None]) -> None:
    """Record that a game holds these members' ids, so that forgetting one of them need not read every game."""
    sql = "INSERT OR IGNORE INTO game_members (game_id, user_id) VALUES (?, ?)"
    db.executemany(sql, [(game_id, user_id) for user_id in user_ids if user_id])


def note_word(db: Connection, game_id: int, user_id: int, position: int) -> None:
    """Record that a member has played a game's word at `position`. Only the position of their first is kept."""
    db.execute(
        """INSERT INTO game_members (game_id, user_id, first_word) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET first_word = excluded.first_word WHERE first_word IS NULL""",
        (game_id, user_id, position),
    )


def has_word(db: Connection, game_id: int, user_id: int) -> bool:
    """True if a member has played at least one of a game's words."""
    sql = "SELECT 1 FROM game_members WHERE game_id = ? AND user_id = ? AND first_word"
    return db.execute(sql, (game_id, user_id)).fetchone() is not None


def has_word_by_another(db: Connection, game_id: int, user_id: int) -> bool:
    """True if any member other than `user_id` has played one of a game's words."""
    sql = "SELECT 1 FROM game_members WHERE game_id = ? AND user_id != ? AND first_word"
    return db.execute(sql, (game_id, user_id)).fetchone() is not None


def give_hint(db: Connection, game_id: int, user_id: int, question: int) -> bool:
    """Record that a member has had a hint. Returns False if they have had one for this same word already.

    `question` is `Game.question`, a number that changes whenever the game asks for another word.
    """
    add(db, game_id, [user_id])
    sql = "UPDATE game_members SET hinted_at = ?1 WHERE game_id = ?2 AND user_id = ?3 AND hinted_at IS NOT ?1"
    return bool(db.execute(sql, (question, game_id, user_id)).rowcount)


def has_words(db: Connection, game_id: int, user_id: int, count: int) -> bool:
    """True if a member has played at least `count` of a game's words."""
    sql = """SELECT 1 FROM moves WHERE game_id = ?1 AND user_id = ?2
        AND position >= (SELECT first_word FROM game_members WHERE game_id = ?1 AND user_id = ?2) LIMIT 1 OFFSET ?3"""
    return db.execute(sql, (game_id, user_id, count - 1)).fetchone() is not None


def last_second_try(db: Connection, game_id: int, user_id: int) -> int | None:
    """Return the length that a game had when a member last had a typo excused in it, or None if they never have."""
    sql = "SELECT max(second_try_at) FROM game_members WHERE game_id = ? AND user_id = ?"
    length: int | None = db.execute(sql, (game_id, user_id)).fetchone()[0]
    return length


def give_second_try(db: Connection, game_id: int, user_id: int, length: int) -> None:
    """Record that a member has had a typo excused while a game had `length` words."""
    add(db, game_id, [user_id])
    sql = "UPDATE game_members SET second_try_at = ? WHERE game_id = ? AND user_id = ?"
    db.execute(sql, (length, game_id, user_id))


def has_ever_had_second_try(db: Connection, guild_id: int, user_id: int) -> bool:
    """True if a member has had a typo excused in any of a server's games."""
    sql = """SELECT 1 FROM game_members CROSS JOIN games ON id = game_id
        WHERE user_id = ? AND second_try_at IS NOT NULL AND guild_id = ?"""
    return db.execute(sql, (user_id, guild_id)).fetchone() is not None


def explain_guard(db: Connection, game_id: int, user_id: int, length: int) -> bool:
    """Record that a member is told why their mistake did not end a chain. True the first time at this `length`."""
    sql = "UPDATE game_members SET reprieved_at = ?1 WHERE game_id = ?2 AND user_id = ?3 AND reprieved_at IS NOT ?1"
    return bool(db.execute(sql, (length, game_id, user_id)).rowcount)
