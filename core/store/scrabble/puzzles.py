"""Daily puzzles, members' tries at them, and where they are posted."""

from typing import NamedTuple

from core.rules.scrabble.board import Play
from core.rules.scrabble.puzzle import Puzzle
from core.store.database import Connection, Work
from core.store.guilds import add_guild, delete_some


class Try(NamedTuple):
    """One play that a member has tried in a daily puzzle."""

    word: str
    score: int
    place: str  # such as 8D; empty for an older release's
    is_late: bool  # and so unranked


class BestTry(NamedTuple):
    """A member's result at one day's puzzle: their best score and their number of tries, not counting late ones."""

    user_id: int
    best: int
    tries: int


class Schedule(NamedTuple):
    """Where and at what hour a server's daily puzzle is posted, with the server's time zone.

    `asked_on` is the day on which that was set, and `last_date` the last day whose post was dealt with.
    """

    guild_id: int
    channel_id: int
    hour: int
    zone: str
    asked_on: int
    last_date: int


def puzzle(db: Connection, day: int) -> Puzzle | None:
    """The stored puzzle for a day, given as a date's ordinal, or None if it has not been made."""
    found = db.execute(
        "SELECT board, rack, row, col, down, word, score FROM puzzles WHERE day = ?", (day,)
    ).fetchone()
    if found is None:
        return None
    board, rack, row, column, down, word, score = found
    return Puzzle(tuple(board.split("/")), rack, Play(row, column, bool(down), word), score)


def keep(db: Connection, day: int, made: Puzzle) -> Puzzle:
    """Store a day's puzzle, unless another process has stored one first. Returns whichever is stored."""
    values = (day, "/".join(made.rows), made.rack, *made.answer, made.score)
    db.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
    return puzzle(db, day) or made


def tries(db: Connection, user_id: int, day: int) -> list[Try]:
    """A member's tries at a day's puzzle, in order, late ones included."""
    sql = """SELECT number, word, score, place, 0 FROM puzzle_tries WHERE user_id = ?1 AND day = ?2
        UNION ALL SELECT number, word, score, place, 1 FROM late_tries WHERE user_id = ?1 AND day = ?2 ORDER BY 1"""
    return [
        Try(word, score, place, bool(is_late))
        for _, word, score, place, is_late in db.execute(sql, (user_id, day))
    ]


def add_try(db: Connection, user_id: int, day: int, number: int, made: Try) -> None:
    """Store a member's try at a day's puzzle. `number` counts their tries from 0.

    One that `is_late`, made after the day's end, goes in a separate table, so that it is not ranked.
    """
    table = "late_tries" if made.is_late else "puzzle_tries"
    db.execute(
        f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?)",
        (user_id, day, number, made.word, made.score, made.place),
    )


def days_played(db: Connection, user_id: int) -> list[int]:
    """The days on which a member has tried that day's puzzle, latest first."""
    sql = "SELECT day FROM puzzle_tries WHERE user_id = ? AND number = 0 ORDER BY day DESC"
    return [day for (day,) in db.execute(sql, (user_id,))]


def excused_days(db: Connection, user_id: int) -> set[int]:
    """The days on which a member may miss the puzzle without ending their streak."""
    return {day for (day,) in db.execute("SELECT day FROM excused_days WHERE user_id = ?", (user_id,))}


def excuse(db: Connection, user_id: int, days: range) -> None:
    """Let a member miss the puzzle on these days without ending their streak."""
    db.executemany("INSERT OR IGNORE INTO excused_days VALUES (?, ?)", [(user_id, day) for day in days])


def recent_players(db: Connection, guild_id: int, since: int) -> list[tuple[int, int]]:
    """The id of each member who has played the puzzle in a server on or after `since`, with their last day."""
    sql = "SELECT user_id, max(day) FROM puzzle_players WHERE guild_id = ? AND day >= ? GROUP BY user_id"
    return db.execute(sql, (guild_id, since)).fetchall()


def last_server(db: Connection, user_id: int) -> int:
    """The id of the server in which a member last played the puzzle, or 0 if there is none."""
    sql = "SELECT guild_id FROM puzzle_players WHERE user_id = ? ORDER BY day DESC LIMIT 1"
    return int((db.execute(sql, (user_id,)).fetchone() or [0])[0])


def enter(db: Connection, guild_id: int, day: int, user_id: int) -> None:
    """List a member in a server's table for a day's puzzle, unless they are there already."""
    add_guild(db, guild_id)
    db.execute("INSERT OR IGNORE INTO puzzle_players VALUES (?, ?, ?, 0)", (guild_id, day, user_id))


def players_on(db: Connection, guild_id: int, days: range) -> list[int]:
    """The ids of the members who are in a server's results for the puzzle of any of these `days`."""
    sql = "SELECT DISTINCT user_id FROM puzzle_players WHERE guild_id = ? AND day >= ? AND day < ?"
    return [user_id for (user_id,) in db.execute(sql, (guild_id, days.start, days.stop))]


def note_shared(db: Connection, guild_id: int, day: int, user_id: int) -> bool:
    """Mark that a member has shared a day's result in a server. Returns False if they had done so before."""
    enter(db, guild_id, day, user_id)
    sql = "UPDATE puzzle_players SET has_shared = 1 WHERE guild_id = ? AND day = ? AND user_id = ? AND NOT has_shared"
    return bool(db.execute(sql, (guild_id, day, user_id)).rowcount)


def results(db: Connection, guild_id: int, day: int) -> list[BestTry]:
    """Each member's best ranked try at a day's puzzle in a server, by highest score and then fewest tries."""
    rows = db.execute(
        """SELECT user_id, max(score) AS best, count(*) AS tries FROM puzzle_players
        JOIN puzzle_tries USING (user_id, day) WHERE guild_id = ? AND day = ?
        GROUP BY user_id ORDER BY best DESC, tries, user_id""",
        (guild_id, day),
    )
    return [BestTry(*row) for row in rows]


def last_played(db: Connection, guild_id: int) -> int:
    """The last day on which anyone played the puzzle in a server, or 0 if nobody has."""
    return int(
        db.execute("SELECT max(day) FROM puzzle_players WHERE guild_id = ?", (guild_id,)).fetchone()[0] or 0
    )


def forget_member(db: Connection, user_id: int) -> None:
    """Delete a member's puzzle tries and excused days, and take them out of every server's tables."""
    for table in ("puzzle_tries", "late_tries", "puzzle_players", "excused_days"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


_SCHEDULES = """SELECT guild_id, channel_id, hour, time_zone, asked_on, last_date
    FROM puzzle_posts JOIN guilds ON id = guild_id WHERE channel_id IS NOT NULL"""


def schedules(db: Connection) -> list[Schedule]:
    """The schedule of every server that has its daily puzzle post turned on."""
    return [Schedule(*row) for row in db.execute(_SCHEDULES)]


def schedule(db: Connection, guild_id: int) -> Schedule | None:
    """The schedule of a server's daily puzzle post, or None if that is turned off."""
    row = db.execute(_SCHEDULES + " AND guild_id = ?", (guild_id,)).fetchone()
    return Schedule(*row) if row else None


def set_schedule(db: Connection, guild_id: int, channel_id: int, hour: int, today: int) -> None:
    """Have a server's daily puzzle posted in this channel at this hour, in place of any earlier schedule.

    `today`, a date's ordinal, is stored as the day on which that was asked for.
    """
    add_guild(db, guild_id)
    db.execute(
        """INSERT INTO puzzle_posts (guild_id, channel_id, hour, asked_on) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET channel_id = ?2, hour = ?3, asked_on = ?4""",
        (guild_id, channel_id, hour, today),
    )


def stop_posting(db: Connection, channel_id: int) -> None:
    """Turn off the daily puzzle post that goes to a channel, if one does."""
    db.execute("UPDATE puzzle_posts SET channel_id = NULL WHERE channel_id = ?", (channel_id,))


def note_posted(db: Connection, guild_id: int, day: int) -> None:
    """Store that a server's puzzle post for this day has been dealt with, so that it is not sent again."""
    db.execute("UPDATE puzzle_posts SET last_date = ? WHERE guild_id = ?", (day, guild_id))


def erase_some(db: Connection, guild_id: int) -> Work:
    """Delete some of the rows that say who has played each day's puzzle in a server. They are too many for one go."""
    return delete_some(db, guild_id, {"puzzle_players": "day, user_id"})
