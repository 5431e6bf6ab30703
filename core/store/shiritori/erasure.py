"""Removing a member or a server from the games of Shiritori, a piece at a time."""

from core.store import guilds
from core.store.database import Connection, Work

PIECE = 2000  # moves
# The tables that grow with every day's play, and their keys. They are too large to go with the server's row.
_GROWING = {"chain_days": "day, user_id", "tallies": "period, user_id", "mistakes": "id"}


def games_of(db: Connection, user_id: int, limit: int) -> list[int]:
    """Return the ids of up to `limit` games that hold a member's id, newest first."""
    sql = "SELECT game_id FROM game_members WHERE user_id = ? ORDER BY game_id DESC LIMIT ?"
    return [game_id for (game_id,) in db.execute(sql, (user_id, limit)).fetchall()]


def unsign_moves(db: Connection, game_id: int, user_id: int, length: int, budget: int) -> int:
    """Remove a member's id and message ids from their words in one game, for /forget-me. The words stay.

    It covers up to `budget` of the game's `length` moves, and returns how many it covered. The next call goes on from
    there.
    """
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
    """Remove a member's id from a game's own row and its list of members, and delete their mistake if that ended it.

    Their moves and their seat must have been cleared already, since `games_of` will not find the game again.
    """
    key = (game_id, user_id)
    db.execute(
        """UPDATE games SET host = nullif(host, ?2), winner = nullif(winner, ?2), last_player = nullif(last_player, ?2),
            watched_message = iif(last_player = ?2, NULL, watched_message) WHERE id = ?1""",
        key,
    )
    for table in ("appeals", "game_members"):
        db.execute(f"DELETE FROM {table} WHERE game_id = ? AND user_id = ?", key)


def forget_standing(db: Connection, user_id: int) -> None:
    """Delete a member's totals, mistakes, personal bests and days of play, in every server."""
    for table in ("tallies", "mistakes", "personal_bests", "chain_days"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


def delete_from_a_dm(db: Connection, game_id: int, channel_id: int) -> None:
    """Delete a game that was played in a DM. The DM's row goes with its last game, since its id leads to the member."""
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    db.execute("UPDATE channels SET game_id = NULL WHERE id = ? AND game_id = ?", (channel_id, game_id))
    db.execute(
        """DELETE FROM channels WHERE id = ?
        AND NOT EXISTS (SELECT 1 FROM games WHERE guild_id = channels.guild_id AND channel_id = channels.id)""",
        (channel_id,),
    )


def erase_some(db: Connection, guild_id: int) -> Work:
    """Delete one piece of a server's totals, games and moves, and say whether more remains."""
    if guilds.delete_some(db, guild_id, _GROWING) is Work.REMAINS:
        return Work.REMAINS
    budget = PIECE
    for (game_id,) in db.execute("SELECT id FROM games WHERE guild_id = ? LIMIT 200", (guild_id,)).fetchall():
        budget -= db.execute(
            "DELETE FROM moves WHERE game_id = ?1 AND position IN "
            "(SELECT position FROM moves WHERE game_id = ?1 LIMIT ?2)",
            (game_id, budget),
        ).rowcount
        if not budget:
            return Work.REMAINS
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    any_left = db.execute("SELECT 1 FROM games WHERE guild_id = ?", (guild_id,)).fetchone()
    return Work.REMAINS if any_left else Work.DONE
