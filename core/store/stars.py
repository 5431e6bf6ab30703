"""Each member's stars, by day and by source. Triggers on the table keep the rankings' sums in `star_totals`."""

from typing import NamedTuple

from core.rules.stars import StarSource
from core.store.database import Connection
from core.store.guilds import ROWS_AT_ONCE
from core.store.leaderboards import Leaderboard, Period, ranked


class MemberDay(NamedTuple):
    """One member of one server on one day, which is counted as by `date.toordinal` in the server's time zone."""

    guild_id: int
    day: int
    user_id: int


def give(db: Connection, whose: MemberDay, source: StarSource, amount: int = 1) -> None:
    """Give a member `amount` stars for one way of earning them, `source`. `whose` is the member, server and day.

    Stars over the source's daily limit do not count, but are noted in case others are taken back.
    """
    db.execute(
        """INSERT INTO stars (guild_id, day, user_id, source, earned, stars) VALUES (?1, ?2, ?3, ?4, ?5, min(?5, ?6))
        ON CONFLICT DO UPDATE SET earned = earned + ?5, stars = min(earned + ?5, ?6)""",
        (*whose, source.name, amount, source.most_in_a_day),
    )


def take_back(db: Connection, whose: MemberDay, source: StarSource, amount: int) -> None:
    """Take back `amount` of the stars that `source` gave. `whose` is the member, server and day.

    Any that they earned over the source's daily limit then count in their place. Nothing happens if they earned fewer
    than `amount`.
    """
    db.execute(
        """UPDATE stars SET earned = earned - ?5, stars = min(earned - ?5, ?6)
        WHERE (guild_id, day, user_id, source) = (?1, ?2, ?3, ?4) AND earned >= ?5""",
        (*whose, source.name, amount, source.most_in_a_day),
    )


def raise_to(db: Connection, whose: MemberDay, source: StarSource, total: int) -> None:
    """Raise the stars that `source` gives a member for a day to `total`, within its limit. They are never lowered.

    `whose` is the member, server and day. Stars that a reset of the rankings has cleared are not given again.
    """
    db.execute(
        """INSERT INTO stars (guild_id, day, user_id, source, earned, stars) VALUES (?1, ?2, ?3, ?4, ?5, ?5)
        ON CONFLICT DO UPDATE SET earned = ?5 - cleared, stars = ?5 - cleared WHERE ?5 - cleared > stars""",
        (*whose, source.name, min(total, source.most_in_a_day)),
    )


def earned(db: Connection, whose: MemberDay) -> dict[str, int]:
    """A member's stars on one day, by the name of each source that has given any."""
    sql = "SELECT source, stars FROM stars WHERE guild_id = ? AND day = ? AND user_id = ?"
    return dict(db.execute(sql, whose).fetchall())


def table(
    db: Connection, guild_id: int, period: Period, first_days: range, user_id: int, rows: range
) -> Leaderboard:
    """These `rows` of a server's ranking by stars, and the place of `user_id` in it. Barred members are left out.

    It adds up the weeks or the months that begin on any of `first_days`. For all time, the first day is 0.
    """
    amounts = """SELECT user_id, sum(stars) AS amount FROM star_totals
        WHERE guild_id = ?1 AND period = ?2 AND first_day >= ?3 AND first_day < ?4
        AND user_id NOT IN (SELECT user_id FROM barred WHERE guild_id = ?1) GROUP BY user_id"""
    return ranked(db, amounts, (guild_id, period, first_days.start, first_days.stop), user_id, rows)


def reset_some(db: Connection, guild_id: int, from_day: int) -> int | None:
    """Clear a batch of a server's stars from the date `from_day` on. Returns the date to resume at, or None if done."""
    days = db.execute(
        f"""UPDATE stars SET cleared = cleared + stars, earned = 0, stars = 0
        WHERE guild_id = ?1 AND (day, user_id, source) IN (
            SELECT day, user_id, source FROM stars WHERE guild_id = ?1 AND day >= ?2 AND earned LIMIT {ROWS_AT_ONCE}
        ) RETURNING day""",
        (guild_id, from_day),
    ).fetchall()
    return max(days)[0] if len(days) == ROWS_AT_ONCE else None


def forget_member(db: Connection, user_id: int) -> None:
    """Delete a member's stars and their totals, in every server."""
    for name in ("stars", "star_totals"):
        db.execute(f"DELETE FROM {name} WHERE user_id = ?", (user_id,))
