"""Daily puzzles, members' tries at them, and where they are posted."""

from typing import NamedTuple

from core.rules.scrabble.board import Play
from core.rules.scrabble.puzzle import Puzzle
from core.store.database import Connection
from core.store.guilds import add_guild


class Try(NamedTuple):
    """One play that a member has made."""

    word: str
    score: int
    place: str  # such as 8D; empty for an older release's
    is_late: bool  # and so unranked


class BestTry(NamedTuple):
    """A member's day."""

    user_id: int
    best: int
    tries: int


class Schedule(NamedTuple):
    """A server's daily post, with the server's time zone."""

    guild_id: int
    channel_id: int
    hour: int
    zone: str
    asked_on: int
    last_date: int


def puzzle(db: Connection, day: int) -> Puzzle | None:
    """A day's puzzle, if it has been made."""
    found = db.execute(
        "SELECT board, rack, row, col, down, word, score FROM puzzles WHERE day = ?", (day,)
    ).fetchone()
    if found is None:
        return None
    board, rack, row, column, down, word, score = found
    return Puzzle(tuple(board.split("/")), rack, Play(row, column, bool(down), word), score)


def keep(db: Connection, day: int, made: Puzzle) -> Puzzle:
    """Store a day's puzzle, unless another process was quicker, and give the one that stands."""
    values = (day, "/".join(made.rows), made.rack, *made.answer, made.score)
    db.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
    return puzzle(db, day) or made


def tries(db: Connection, user_id: int, day: int) -> list[Try]:
    """A member's tries, in order."""
    sql = """SELECT number, word, score, place, 0 FROM puzzle_tries WHERE user_id = ?1 AND day = ?2
        UNION ALL SELECT number, word, score, place, 1 FROM late_tries WHERE user_id = ?1 AND day = ?2 ORDER BY 1"""
    return [
        Try(word, score, place, bool(is_late))
        for _, word, score, place, is_late in db.execute(sql, (user_id, day))
    ]


def add_try(db: Connection, user_id: int, day: int, number: int, made: Try) -> None:
    """Record a try."""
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
    """The days that a member may miss without ending their streak."""
    return {day for (day,) in db.execute("SELECT day FROM excused_days WHERE user_id = ?", (user_id,))}


def excuse(db: Connection, user_id: int, days: range) -> None:
    """Add to those days."""
    db.executemany("INSERT OR IGNORE INTO excused_days VALUES (?, ?)", [(user_id, day) for day in days])


def recent_players(db: Connection, guild_id: int, since: int) -> list[tuple[int, int]]:
    """Who has played in a server since a day, and their last day."""
    sql = "SELECT user_id, max(day) FROM puzzle_players WHERE guild_id = ? AND day >= ? GROUP BY user_id"
    return db.execute(sql, (guild_id, since)).fetchall()


def last_server(db: Connection, user_id: int) -> int:
    """The server in which a member last played, or 0."""
    sql = "SELECT guild_id FROM puzzle_players WHERE user_id = ? ORDER BY day DESC LIMIT 1"
    return int((db.execute(sql, (user_id,)).fetchone() or [0])[0])


def enter(db: Connection, guild_id: int, day: int, user_id: int) -> None:
    """Put a member in a server's table."""
    add_guild(db, guild_id)
    db.execute("INSERT OR IGNORE INTO puzzle_players VALUES (?, ?, ?, 0)", (guild_id, day, user_id))


def note_shared(db: Connection, guild_id: int, day: int, user_id: int) -> bool:
    """False if the member has shared this day's result in this server before."""
    enter(db, guild_id, day, user_id)
    sql = "UPDATE puzzle_players SET has_shared = 1 WHERE guild_id = ? AND day = ? AND user_id = ? AND NOT has_shared"
    return bool(db.execute(sql, (guild_id, day, user_id)).rowcount)


def results(db: Connection, guild_id: int, day: int) -> list[BestTry]:
    """A server's table, best first."""
    rows = db.execute(
        """SELECT user_id, max(score) AS best, count(*) AS tries FROM puzzle_players
        JOIN puzzle_tries USING (user_id, day) WHERE guild_id = ? AND day = ?
        GROUP BY user_id ORDER BY best DESC, tries, user_id""",
        (guild_id, day),
    )
    return [BestTry(*row) for row in rows]


def last_played(db: Connection, guild_id: int) -> int:
    """The last day on which anyone played in a server, or 0."""
    return int(
        db.execute("SELECT max(day) FROM puzzle_players WHERE guild_id = ?", (guild_id,)).fetchone()[0] or 0
    )


def forget_member(db: Connection, user_id: int) -> None:
    """Delete a member's tries, and take them out of every table."""
    for table in ("puzzle_tries", "late_tries", "puzzle_players", "excused_days"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


_SCHEDULES = """SELECT guild_id, channel_id, hour, time_zone, asked_on, last_date
    FROM puzzle_posts JOIN guilds ON id = guild_id WHERE channel_id IS NOT NULL"""


def schedules(db: Connection) -> list[Schedule]:
    """Every daily post that is turned on."""
    return [Schedule(*row) for row in db.execute(_SCHEDULES)]


def schedule(db: Connection, guild_id: int) -> Schedule | None:
    """A server's daily post, if it is turned on."""
    row = db.execute(_SCHEDULES + " AND guild_id = ?", (guild_id,)).fetchone()
    return Schedule(*row) if row else None


def set_schedule(db: Connection, guild_id: int, channel_id: int, hour: int, today: int) -> None:
    """Turn a server's post on, or move it."""
    add_guild(db, guild_id)
    db.execute(
        """INSERT INTO puzzle_posts (guild_id, channel_id, hour, asked_on) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET channel_id = ?2, hour = ?3, asked_on = ?4""",
        (guild_id, channel_id, hour, today),
    )


def stop_posting(db: Connection, channel_id: int) -> None:
    """Turn off the post that goes to a channel."""
    db.execute("UPDATE puzzle_posts SET channel_id = NULL WHERE channel_id = ?", (channel_id,))


def note_posted(db: Connection, guild_id: int, day: int) -> None:
    """Record that a day's post has been dealt with."""
    db.execute("UPDATE puzzle_posts SET last_date = ? WHERE guild_id = ?", (day, guild_id))
