"""Stars, which every game gives. Their days, weeks and months go by the server's own calendar."""

from datetime import date

from core.rules.stars import WIN
from core.servers import zones
from core.store import guilds, stars
from core.store.database import Connection
from core.store.leaderboards import Leaderboard, Period, Standing
from core.store.stars import MemberDay

WEEK = 7  # days


def day_of(db: Connection, guild_id: int, at: float) -> int:
    """The date in a server's time zone at the Unix time `at`, as by `date.toordinal`."""
    return zones.day_in(guilds.time_zone(db, guild_id), at)


def member_day(db: Connection, guild_id: int, user_id: int, at: float) -> MemberDay:
    """The key under which a member's stars are stored, for the server's date at the Unix time `at`."""
    return MemberDay(guild_id, day_of(db, guild_id, at), user_id)


def week_of(day: int) -> range:
    """The seven dates, Monday to Sunday, of the week that contains `day`. Dates are as by `date.toordinal`."""
    monday = day - date.fromordinal(day).weekday()
    return range(monday, monday + WEEK)


def span_of(db: Connection, guild_id: int, days: range) -> tuple[float, float]:
    """The Unix times at which `days` begin and end in a server's time zone. Dates are as by `date.toordinal`."""
    zone = guilds.time_zone(db, guild_id)
    return zones.moment(zone, days.start), zones.moment(zone, days.stop)


def table(
    db: Connection, guild_id: int, period: Period, now: float, user_id: int, rows: range
) -> Leaderboard:
    """One page of a server's ranking by stars, the reward that every game gives, with the place of `user_id`.

    `period` is this week, this month or all time, by the server's calendar. `rows` picks the page, counting from 0.
    """
    today = day_of(db, guild_id, now)
    if period is Period.ALL:
        return stars.table(db, guild_id, period, range(1), user_id, rows)
    first = (
        week_of(today).start if period is Period.WEEK else date.fromordinal(today).replace(day=1).toordinal()
    )
    # A change of time zone can leave stars on a day that is yet to come.
    return stars.table(db, guild_id, period, range(first, today + zones.MOST_DAYS_AHEAD + 1), user_id, rows)


def leaders_of(db: Connection, guild_id: int, week: range, places: int) -> list[Standing]:
    """The members in the first `places` of a server's ranking by stars for a `week`, which is from `week_of`.

    All who share the last of those places are included, so there may be more members than places.
    """
    wanted = places + 1
    while True:
        page = stars.table(db, guild_id, Period.WEEK, week, 0, range(wanted)).page
        if len(page) < wanted or page[-1].place > places:
            return [each for each in page if each.place <= places]
        wanted *= 10


def count_win(db: Connection, guild_id: int, user_id: int, at: float) -> None:
    """Note a member's win against people, in any game. The day's first one earns stars."""
    stars.give(db, member_day(db, guild_id, user_id, at), WIN, WIN.most_in_a_day)


def take_back_win(db: Connection, guild_id: int, user_id: int, won_at: float) -> None:
    """Undo a win against people. Its stars go too, unless the member had another win that day."""
    stars.take_back(db, member_day(db, guild_id, user_id, won_at), WIN, WIN.most_in_a_day)
