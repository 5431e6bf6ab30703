"""Forgetting a member, and a server that has removed the bot. Big jobs go in pieces, between moves."""

from core.store.database import Connection

RETENTION_DAYS = 30
PIECE = 2000  # moves

_MEMBER_COLUMNS = (
    "moderator_actions.user_id moderator_actions.target_id award_roles.holder_id boards.owner_id "
    "board_turns.entered_by"
).split()


def games_of(db: Connection, user_id: int, limit: int) -> list[int]:
    """Some of the games that hold a member's id."""
    sql = "SELECT game_id FROM game_members WHERE user_id = ? ORDER BY game_id DESC LIMIT ?"
    return [game_id for (game_id,) in db.execute(sql, (user_id, limit)).fetchall()]


def unsign_moves(db: Connection, game_id: int, user_id: int, length: int, budget: int) -> int:
    """Read up to `budget` moves, keeping the member's words with nothing that leads to them. Returns how many."""
    key = (game_id, user_id)
    (first,) = db.execute(
        "SELECT first_word FROM game_members WHERE game_id = ? AND user_id = ?", key
    ).fetchone()
    if first is None:
        return 0
    last = min(first + budget - 1, length)
    db.execute(
        """UPDATE moves SET user_id = NULL, message_id = NULL
        WHERE game_id = ? AND user_id = ? AND position BETWEEN ? AND ?""",
        (*key, first, last),
    )
    sql = "UPDATE game_members SET first_word = ? WHERE game_id = ? AND user_id = ?"
    db.execute(sql, (last + 1 if last < length else None, *key))
    return int(last + 1 - first)


def leave_game(db: Connection, game_id: int, user_id: int) -> None:
    """Remove a member's id from a game whose moves and seats are already clear of it."""
    key = (game_id, user_id)
    db.execute(
        """UPDATE games SET host = nullif(host, ?2), winner = nullif(winner, ?2), last_player = nullif(last_player, ?2),
            watched_message = iif(last_player = ?2, NULL, watched_message) WHERE id = ?1""",
        key,
    )
    for table in ("appeals", "game_members"):
        db.execute(f"DELETE FROM {table} WHERE game_id = ? AND user_id = ?", key)


def forget_member(db: Connection, user_id: int) -> None:
    """Remove a member's id from all but games of Shiritori, and any bar, which must not be escaped."""
    for table, column in (name.split(".") for name in _MEMBER_COLUMNS):
        db.execute(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", (user_id,))
    db.execute("DELETE FROM tallies WHERE user_id = ?", (user_id,))
    sql = "SELECT channel_id, min(number) FROM board_turns WHERE player = ? GROUP BY channel_id"
    for channel_id, first_turn in db.execute(sql, (mention := f"<@{user_id}>",)).fetchall():
        db.execute(
            "UPDATE board_turns SET player = ? WHERE channel_id = ? AND player = ?",
            (f"Former member {first_turn}", channel_id, mention),
        )


def guilds(db: Connection) -> dict[int, float | None]:
    """Each server that has data, with when it removed the bot."""
    return dict(db.execute("SELECT id, removed_at FROM guilds").fetchall())


def mark_removed(db: Connection, guild_id: int, at: float | None) -> None:
    """Start the count toward erasing a server's data, or with None call it off."""
    db.execute("UPDATE guilds SET removed_at = ? WHERE id = ?", (at, guild_id))


def erase_some(db: Connection, guild_id: int) -> bool:
    """Erase a piece of a removed server's data, and say whether any is left."""
    if not db.execute("SELECT 1 FROM guilds WHERE id = ? AND removed_at IS NOT NULL", (guild_id,)).fetchone():
        return False
    budget = PIECE
    for (game_id,) in db.execute("SELECT id FROM games WHERE guild_id = ? LIMIT 200", (guild_id,)).fetchall():
        budget -= db.execute(
            "DELETE FROM moves WHERE game_id = ?1 AND position IN "
            "(SELECT position FROM moves WHERE game_id = ?1 LIMIT ?2)",
            (game_id, budget),
        ).rowcount
        if not budget:
            return True
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    if db.execute("SELECT 1 FROM games WHERE guild_id = ?", (guild_id,)).fetchone():
        return True
    db.execute("DELETE FROM guilds WHERE id = ?", (guild_id,))
    return False
