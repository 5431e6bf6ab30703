"""Forgetting a member, and a server that has removed the bot. Big jobs go in pieces, between moves."""

from core.store.database import Connection

RETENTION_DAYS = 30
PIECE = 2000  # moves

_MEMBER_COLUMNS = (
    "games.host games.last_player games.winner moderator_actions.user_id moderator_actions.target_id "
    "award_roles.holder_id boards.owner_id board_turns.entered_by"
).split()


def moves_of(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """The game and position of a member's every word. It reads all moves: an index would slow each one."""
    return db.execute("SELECT game_id, position FROM moves WHERE user_id = ?", (user_id,)).fetchall()


def unsign_moves(db: Connection, moves: list[tuple[int, int]]) -> None:
    """Keep these words in their chains, with nothing that leads to who played them."""
    db.executemany(
        "UPDATE moves SET user_id = NULL, message_id = NULL WHERE game_id = ? AND position = ?", moves
    )


def forget_member(db: Connection, user_id: int) -> None:
    """Remove a member's id from all but their moves, their seats and any bar, which must not be escaped."""
    for table, column in (name.split(".") for name in _MEMBER_COLUMNS):
        db.execute(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", (user_id,))
    for table in ("tallies", "appeals"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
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
