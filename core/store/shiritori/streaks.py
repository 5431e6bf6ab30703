"""Streaks: how many words in a row each member has played without a mistake.

Each mistake is stored with the streak that it ended, so that undoing it can join the streaks on either side.
"""

from core.store.database import Connection

_TALLY = "WHERE guild_id = :guild AND period = 'all' AND user_id = :user"


def lengthen(db: Connection, guild_id: int, user_id: int, words: int, after: int | None = None) -> None:
    """Add `words` to a member's streak of words without a mistake, raising their best streak if it passes that.

    With `after`, the id of a mistake, they go to the streak that followed that mistake, even if it has ended since.
    """
    values = {"guild": guild_id, "user": user_id, "words": words, "after": after}
    ended = (
        after
        and db.execute(
            """UPDATE mistakes SET streak = streak + :words
        WHERE id = (SELECT min(id) FROM mistakes WHERE guild_id = :guild AND user_id = :user AND id > :after)
        RETURNING streak""",
            values,
        ).fetchall()
    )
    if ended:
        sql = f"UPDATE tallies SET best_streak = max(best_streak, :streak) {_TALLY}"
        db.execute(sql, values | {"streak": ended[0][0]})
    else:
        sql = f"UPDATE tallies SET streak = streak + :words, best_streak = max(best_streak, streak + :words) {_TALLY}"
        db.execute(sql, values)


def end(db: Connection, guild_id: int, user_id: int, ended_game: int | None) -> None:
    """Set a member's streak to 0, and store the mistake with the streak that it ended.

    `ended_game` is the game's id if the mistake ended that too, so that `undo_mistake` can find it.
    """
    values = {"guild": guild_id, "user": user_id, "game": ended_game}
    db.execute(
        f"INSERT INTO mistakes SELECT NULL, :guild, :user, streak, :game FROM tallies {_TALLY}", values
    )
    db.execute(f"UPDATE tallies SET streak = 0 {_TALLY}", values)


def undo_mistake(db: Connection, guild_id: int, user_id: int, ended_game: int) -> int | None:
    """Delete a member's mistake that ended the game `ended_game`, and join their streaks before and after it.

    Returns the mistake's id, or None if it is not stored, as after the rankings are reset.
    """
    sql = "DELETE FROM mistakes WHERE guild_id = ? AND user_id = ? AND ended_game = ? RETURNING id, streak"
    if not (found := db.execute(sql, (guild_id, user_id, ended_game)).fetchall()):
        return None
    mistake_id, streak = found[0]
    lengthen(db, guild_id, user_id, streak, after=mistake_id)
    return int(mistake_id)
