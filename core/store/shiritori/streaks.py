"""Streaks: a member's mistakes cut their words into runs, and the last run is the streak that they are on."""

from core.store.database import Connection

_TALLY = "WHERE guild_id = :guild AND period = 'all' AND user_id = :user"


def lengthen(db: Connection, guild_id: int, user_id: int, words: int, after: int | None = None) -> None:
    """Add words to a member's present streak, or to the one that followed the mistake whose id is `after`."""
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
    """Keep a mistake, and the streak that it ended."""
    values = {"guild": guild_id, "user": user_id, "game": ended_game}
    db.execute(
        f"INSERT INTO mistakes SELECT NULL, :guild, :user, streak, :game FROM tallies {_TALLY}", values
    )
    db.execute(f"UPDATE tallies SET streak = 0 {_TALLY}", values)


def undo_mistake(db: Connection, guild_id: int, user_id: int, ended_game: int) -> int | None:
    """Join the streaks on both sides of the mistake that ended a game. Returns its id, unless it was cleared."""
    sql = "DELETE FROM mistakes WHERE guild_id = ? AND user_id = ? AND ended_game = ? RETURNING id, streak"
    if not (found := db.execute(sql, (guild_id, user_id, ended_game)).fetchall()):
        return None
    mistake_id, streak = found[0]
    lengthen(db, guild_id, user_id, streak, after=mistake_id)
    return int(mistake_id)
