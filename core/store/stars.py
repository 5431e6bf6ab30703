"""Each member's stars, a day at a time. Triggers on `member_days` keep the rankings' sums in `star_totals`."""

from typing import NamedTuple

from core.rules.stars import WIN_STARS, WORD_STARS
from core.store.database import Connection
from core.store.guilds import ROWS_AT_ONCE
from core.store.leaderboards import Leaderboard, Period, ranked

# An SQL test on a row's user_id, in a query whose first value is the server's id.
UNBARRED = "user_id NOT IN (SELECT user_id FROM barred WHERE guild_id = ?1)"


class MemberDay(NamedTuple):
    """One member on one day in one server: the key of `member_days`. `day` is a date ordinal in the server's zone."""

    guild_id: int
    day: int
    user_id: int


class Earned(NamedTuple):
    """The stars that a member has earned on one day, by what earned them."""

    words: int = 0
    puzzle: int = 0
    win: int = 0
    goal: int = 0


def count_word(db: Connection, whose: MemberDay, *, in_chain: bool, earns_star: bool, helps: bool) -> None:
    """Add an accepted word to a member's day.

    `earns_star` gives a star, up to the day's limit. `in_chain` says that it was in a channel's own chain, whose words
    size later goals, and `helps` that it counted toward today's goal.
    """
    db.execute(
        """INSERT INTO member_days (guild_id, day, user_id, chain_words, word_stars, has_helped)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET chain_words = chain_words + ?4,
            word_stars = min(word_stars + ?5, ?7), has_helped = has_helped OR ?6""",
        (*whose, in_chain, earns_star, helps, WORD_STARS),
    )


def count_puzzle(db: Connection, whose: MemberDay, stars: int) -> None:
    """Bring a member's stars for the day's puzzle up to `stars`, which is what their best try has earned.

    Stars that were given for it before are not given again, even if the rankings have been reset since.
    """
    db.execute(
        """INSERT INTO member_days (guild_id, day, user_id, puzzle_stars, puzzle_stars_given)
        VALUES (?1, ?2, ?3, ?4, ?4)
        ON CONFLICT DO UPDATE SET puzzle_stars = puzzle_stars + ?4 - puzzle_stars_given, puzzle_stars_given = ?4""",
        (*whose, stars),
    )


def count_win(db: Connection, whose: MemberDay) -> None:
    """Add a win against other people to a member's day. Only the day's first earns stars."""
    db.execute(
        """INSERT INTO member_days (guild_id, day, user_id, wins, win_stars) VALUES (?1, ?2, ?3, 1, ?4)
        ON CONFLICT DO UPDATE SET wins = wins + 1, win_stars = ?4""",
        (*whose, WIN_STARS),
    )


def take_back_win(db: Connection, whose: MemberDay) -> None:
    """Remove one win from a member's day, and its stars if it was the day's only win."""
    db.execute(
        """UPDATE member_days SET wins = wins - 1, win_stars = iif(wins > 1, win_stars, 0)
        WHERE guild_id = ? AND day = ? AND user_id = ? AND wins""",
        whose,
    )


def earned(db: Connection, whose: MemberDay) -> Earned:
    """Return the stars that a member has earned on one day, by source. All are 0 if they have not played."""
    sql = """SELECT word_stars, puzzle_stars, win_stars, goal_stars FROM member_days
        WHERE guild_id = ? AND day = ? AND user_id = ?"""
    return Earned(*db.execute(sql, whose).fetchone() or ())


def table(
    db: Connection, guild_id: int, period: Period, first_days: range, user_id: int, rows: range
) -> Leaderboard:
    """Return the `rows` of a server's ranking by stars, with the line of `user_id`, leaving out barred members.

    It sums the weeks or months whose first day is in `first_days`. All time is stored with a first day of 0.
    """
    amounts = f"""SELECT user_id, sum(stars) AS amount FROM star_totals
        WHERE guild_id = ?1 AND period = ?2 AND first_day >= ?3 AND first_day < ?4 AND {UNBARRED} GROUP BY user_id"""
    return ranked(db, amounts, (guild_id, period, first_days.start, first_days.stop), user_id, rows)


def reset_some(db: Connection, guild_id: int, from_day: int) -> int | None:
    """Clear one piece of a server's stars and wins, from the day `from_day` on.

    Returns the day to pass in next, or None when all are cleared. Counts of words stay, since they size the goals.
    """
    days = db.execute(
        f"""UPDATE member_days SET wins = 0, word_stars = 0, puzzle_stars = 0, win_stars = 0, goal_stars = 0
        WHERE guild_id = ?1 AND (day, user_id) IN (
            SELECT day, user_id FROM member_days WHERE guild_id = ?1 AND day >= ?2
            AND wins + word_stars + puzzle_stars + win_stars + goal_stars LIMIT {ROWS_AT_ONCE}
        ) RETURNING day""",
        (guild_id, from_day),
    ).fetchall()
    return max(days)[0] if len(days) == ROWS_AT_ONCE else None


def forget_member(db: Connection, user_id: int) -> None:
    """Delete all of a member's stars, by day and in total, in every server."""
    for name in ("member_days", "star_totals"):
        db.execute(f"DELETE FROM {name} WHERE user_id = ?", (user_id,))
