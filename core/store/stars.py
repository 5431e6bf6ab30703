"""Each member's stars, a day at a time."""

from typing import NamedTuple

from core.rules.stars import GOAL_STARS, WIN_STARS, WORD_STARS
from core.store.database import Connection
from core.store.leaderboards import Leaderboard, ranked
from core.store.pieces import Work

PIECE = 2000  # rows

_UNBARRED = """NOT EXISTS (
    SELECT 1 FROM barred WHERE barred.guild_id = member_days.guild_id AND barred.user_id = member_days.user_id
)"""
_HELPERS = f"guild_id = ? AND day = ? AND has_helped AND {_UNBARRED}"


class MemberDay(NamedTuple):
    """The key of a row."""

    guild_id: int
    day: int
    user_id: int


class Earned(NamedTuple):
    """A member's stars on one day."""

    words: int = 0
    puzzle: int = 0
    win: int = 0
    goal: int = 0


def count_word(db: Connection, whose: MemberDay, *, in_chain: bool, earns_star: bool, helps: bool) -> None:
    """Add an accepted word."""
    db.execute(
        """INSERT INTO member_days (guild_id, day, user_id, chain_words, word_stars, has_helped)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET chain_words = chain_words + ?4,
            word_stars = min(word_stars + ?5, ?7), has_helped = has_helped OR ?6""",
        (*whose, in_chain, earns_star, helps, WORD_STARS),
    )


def count_puzzle(db: Connection, whose: MemberDay, stars: int) -> None:
    """Keep what a member's best try has earned."""
    db.execute(
        """INSERT INTO member_days (guild_id, day, user_id, puzzle_stars) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET puzzle_stars = ?4""",
        (*whose, stars),
    )


def count_win(db: Connection, whose: MemberDay) -> None:
    """Add a win against people."""
    db.execute(
        """INSERT INTO member_days (guild_id, day, user_id, wins, win_stars) VALUES (?1, ?2, ?3, 1, ?4)
        ON CONFLICT DO UPDATE SET wins = wins + 1, win_stars = ?4""",
        (*whose, WIN_STARS),
    )


def take_back_win(db: Connection, whose: MemberDay) -> None:
    """Remove one, and its stars if it was the day's only win."""
    db.execute(
        """UPDATE member_days SET wins = wins - 1, win_stars = iif(wins > 1, win_stars, 0)
        WHERE guild_id = ? AND day = ? AND user_id = ? AND wins""",
        whose,
    )


def helpers(db: Connection, guild_id: int, day: int) -> int:
    """How many members have helped toward a day's goal."""
    return int(
        db.execute(f"SELECT count(*) FROM member_days WHERE {_HELPERS}", (guild_id, day)).fetchone()[0]
    )


def reward_helpers(db: Connection, guild_id: int, day: int) -> None:
    """Give each of them the goal's stars."""
    db.execute(f"UPDATE member_days SET goal_stars = ? WHERE {_HELPERS}", (GOAL_STARS, guild_id, day))


def forget_help(db: Connection, guild_id: int, day: int) -> None:
    """Count no one as having helped, since the day has another goal."""
    db.execute("UPDATE member_days SET has_helped = 0 WHERE guild_id = ? AND day = ?", (guild_id, day))


def chain_play(db: Connection, guild_id: int, days: range, most: int) -> tuple[int, int]:
    """The words in a server's chains, counting at `most` so many of one member's day, and how many such days."""
    sql = """SELECT total(min(chain_words, ?)), count(*) FROM member_days
        WHERE guild_id = ? AND day >= ? AND day < ? AND chain_words"""
    words, member_days = db.execute(sql, (most, guild_id, days.start, days.stop)).fetchone()
    return int(words), member_days


def has_played_before(db: Connection, whose: MemberDay) -> bool:
    """True if a member has an earlier day in the server."""
    sql = "SELECT 1 FROM member_days INDEXED BY member_days_by_user WHERE guild_id = ? AND day < ? AND user_id = ?"
    return db.execute(sql, whose).fetchone() is not None


def earned(db: Connection, whose: MemberDay) -> Earned:
    """A member's stars on one day."""
    sql = """SELECT word_stars, puzzle_stars, win_stars, goal_stars FROM member_days
        WHERE guild_id = ? AND day = ? AND user_id = ?"""
    return Earned(*db.execute(sql, whose).fetchone() or ())


def table(db: Connection, guild_id: int, days: range, user_id: int, rows: range) -> Leaderboard:
    """These rows of the ranking over some days, without barred members."""
    amounts = f"""SELECT user_id, sum(word_stars + puzzle_stars + win_stars + goal_stars) AS amount FROM member_days
        WHERE guild_id = ? AND day >= ? AND day < ? AND {_UNBARRED} GROUP BY user_id"""
    return ranked(db, amounts, (guild_id, days.start, days.stop), user_id, rows)


def reset(db: Connection, guild_id: int) -> None:
    """Take away all of a server's stars. What was played still sizes its goals."""
    sql = """UPDATE member_days SET wins = 0, word_stars = 0, puzzle_stars = 0, win_stars = 0, goal_stars = 0
        WHERE guild_id = ?"""
    db.execute(sql, (guild_id,))


def forget_member(db: Connection, user_id: int) -> None:
    """Delete a member's days in every server."""
    db.execute("DELETE FROM member_days WHERE user_id = ?", (user_id,))


def erase_some(db: Connection, guild_id: int) -> Work:
    """Delete a piece of a server's days."""
    sql = """DELETE FROM member_days WHERE guild_id = ?1
        AND (day, user_id) IN (SELECT day, user_id FROM member_days WHERE guild_id = ?1 LIMIT ?2)"""
    return Work.DONE if db.execute(sql, (guild_id, PIECE)).rowcount < PIECE else Work.REMAINS
