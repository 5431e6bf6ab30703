"""When a server's daily post is due, and what it has to tell."""

from datetime import UTC, date, datetime, time
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from core.actor import Actor, require_moderator
from core.errors import WordplayError, quoted
from core.scrabble.daily.tries import day_of, table
from core.store import audit, bars, puzzles, rankings
from core.store.audit import Deed
from core.store.database import Connection
from core.store.puzzles import Schedule
from core.store.rankings import Measure, Period, Standing

QUIET_DAYS = 7
MONDAY = 0
LEADERS_READ = 25


class Bulletin(NamedTuple):
    """What goes beside the puzzle."""

    channel_id: int
    winners: list[int]  # who found yesterday's answer
    leaders: list[Standing]  # of last week's Shiritori, on Mondays


@cache
def zones() -> list[str]:
    """The names of the time zones."""
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_zone(text: str) -> str:
    """A zone from its name or just its city, in any case."""
    wanted = text.strip().lower().replace(" ", "_")
    for zone in sorted(zones(), key=lambda zone: zone.lower() != wanted):
        if wanted in (zone.lower(), zone.lower().rpartition("/")[2]) and not zone.startswith("Etc/GMT"):
            return zone
    raise WordplayError(
        "I know no time zone {name}. Pick a city from the list, such as Europe/Paris.", name=quoted(text)
    )


def turn_on(db: Connection, actor: Actor, hour: int, zone: str) -> None:
    """Post in the actor's channel from now on."""
    require_moderator(actor)
    puzzles.set_schedule(db, actor.guild_id, actor.channel_id, hour, zone, day_of(actor.at))
    audit.log_action(db, actor, Deed.SCHEDULED_PUZZLE, f"{hour:02}:00 {zone}")


def turn_off(db: Connection, actor: Actor) -> None:
    """Post no more."""
    require_moderator(actor)
    if schedule := puzzles.schedule(db, actor.guild_id):
        puzzles.stop_posting(db, schedule.channel_id)
        audit.log_action(db, actor, Deed.UNSCHEDULED_PUZZLE)


def _local_date(schedule: Schedule, now: float) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(schedule.zone)).date()


def next_due(schedule: Schedule, now: float) -> float:
    """When the next post is due. That is in the past if today's was missed; earlier days are let go.

    An hour that the clocks skip falls an hour later, and one that they repeat counts the first time.
    """
    day = date.fromordinal(max(_local_date(schedule, now).toordinal(), schedule.last_date + 1))
    due = datetime.combine(day, time(schedule.hour), ZoneInfo(schedule.zone)).timestamp()
    if not schedule.last_puzzle:
        return due
    # After a late post or a change of zone, the same puzzle may still be running.
    return max(due, datetime.combine(date.fromordinal(schedule.last_puzzle + 1), time(), UTC).timestamp())


def is_paused(db: Connection, schedule: Schedule, now: float) -> bool:
    """True after a week in which no one has played. The next try wakes it."""
    return day_of(now) - max(schedule.asked_on, puzzles.last_played(db, schedule.guild_id)) > QUIET_DAYS


def _last_weeks_leaders(db: Connection, guild_id: int, monday: date) -> list[Standing]:
    sunday = datetime.combine(date.fromordinal(monday.toordinal() - 1), time(), UTC).timestamp()
    ranked = rankings.leaderboard(
        db, guild_id, Measure.POINTS, Period.WEEK, sunday, 0, range(LEADERS_READ)
    ).page
    ranked = [each for each in ranked if not bars.is_barred(db, guild_id, each.user_id)]
    return [each for each in ranked if each.amount == ranked[0].amount]


def claim(db: Connection, guild_id: int, now: float) -> Bulletin | None:
    """Take today's post, if it is due. It is recorded before it is sent, so a crash can lose one but not double it."""
    schedule = puzzles.schedule(db, guild_id)
    if schedule is None or next_due(schedule, now) > now:
        return None
    today, local_date = day_of(now), _local_date(schedule, now)
    puzzles.note_posted(db, guild_id, local_date.toordinal(), today)
    if is_paused(db, schedule, now):
        return None
    before = puzzles.puzzle(db, today - 1)
    winners = [
        each.user_id for each in table(db, guild_id, today - 1) if before and each.best >= before.score
    ]
    leaders = _last_weeks_leaders(db, guild_id, local_date) if local_date.weekday() == MONDAY else []
    return Bulletin(schedule.channel_id, winners, leaders)
