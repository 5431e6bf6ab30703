"""Turning a server's daily puzzle post on and off, working out when it is due, and what news goes in it."""

from datetime import date
from typing import NamedTuple

from core.actor import Actor, require_moderator
from core.scrabble.daily.tables import table
from core.scrabble.daily.tries import today_of
from core.scrabble.deeds import TileDeed
from core.servers import zones
from core.servers.stars import leaders_of, week_of
from core.store import audit, hubs, threads
from core.store.database import Connection
from core.store.leaderboards import Standing
from core.store.scrabble import puzzles
from core.store.scrabble.puzzles import Schedule

USUAL_HOUR = 9
QUIET_DAYS = 7
MONDAY = 0


class Bulletin(NamedTuple):
    """The news in a server's daily post, beside the puzzle: who solved yesterday's, and who led last week."""

    winners: list[int]  # who found yesterday's answer
    leaders: list[Standing]  # by last week's stars, on Mondays
    has_puzzle: bool = True  # False while nobody plays it, when the post has only the other games' news


def spare_streaks(db: Connection, actor: Actor, old: str, new: str) -> None:
    """Keep puzzle streaks alive when the actor's server moves from the time zone `old` to `new`.

    If midnight comes sooner, recent players are excused the days that are cut short or skipped.
    """
    was, today = zones.day_in(old, actor.at), zones.day_in(new, actor.at)
    if zones.moment(new, was + 1) < zones.moment(old, was + 1):
        for user_id, last_played in puzzles.recent_players(db, actor.guild_id, was - 1):
            # Their next day is cut short, and a long way east whole days are skipped as well.
            puzzles.excuse(db, user_id, range(last_played + 1, max(last_played + 2, today)))


def turn_on(db: Connection, actor: Actor, hour: int | None) -> Schedule:
    """Schedule the daily post in the actor's channel, log that, and return the schedule.

    With no `hour` it keeps the one that it had, or else USUAL_HOUR. A game's thread stands for the channel that it was
    opened from. Raises unless the actor is a moderator.
    """
    require_moderator(actor)
    if hour is None:
        hour = before.hour if (before := puzzles.schedule(db, actor.guild_id)) else USUAL_HOUR
    puzzles.set_schedule(db, actor.guild_id, threads.home_of(db, actor.channel_id), hour, today_of(db, actor))
    planned = puzzles.schedule(db, actor.guild_id)
    assert planned is not None
    audit.log_action(db, actor, TileDeed.SCHEDULED_PUZZLE, f"{hour:02}:00 {planned.zone}")
    return planned


def turn_off(db: Connection, actor: Actor) -> None:
    """Stop the daily post in the actor's server, if it has one, and log that. Raises unless they are a moderator."""
    require_moderator(actor)
    if schedule := puzzles.schedule(db, actor.guild_id):
        puzzles.stop_posting(db, schedule.channel_id)
        audit.log_action(db, actor, TileDeed.UNSCHEDULED_PUZZLE)


def is_wanted(db: Connection, actor: Actor) -> bool:
    """True if /setup should open with the daily post ticked.

    It does if the post goes to the actor's channel, or if the server has no post and has never been set up.
    """
    planned = puzzles.schedule(db, actor.guild_id)
    return planned.channel_id == actor.channel_id if planned else not hubs.is_set_up(db, actor.guild_id)


def set_up(db: Connection, actor: Actor, is_ticked: bool) -> Schedule | None:
    """Turn the daily post on or off in the actor's channel, as ticked in /setup, and return the server's schedule.

    Unticked, a post that goes to another channel is left alone. If today's hour has passed, a new one starts tomorrow.
    """
    before = puzzles.schedule(db, actor.guild_id)
    was_here = before is not None and before.channel_id == actor.channel_id
    if was_here and not is_ticked:
        turn_off(db, actor)
    elif is_ticked and not was_here:
        planned = turn_on(db, actor, None)
        if next_due(planned, actor.at) <= actor.at:  # today's would push the new hub off the screen
            puzzles.note_posted(db, actor.guild_id, today_of(db, actor))
    return puzzles.schedule(db, actor.guild_id)


def has_dealt_with(schedule: Schedule, day: int) -> bool:
    """True if the daily post for `day` has been sent or skipped already.

    After the server moves to a time zone further west, its last post may be for a later day, which counts too.
    """
    return day <= schedule.last_date <= day + zones.MOST_DAYS_AHEAD


def next_due(schedule: Schedule, now: float) -> float:
    """The Unix time at which a server's next daily post is due.

    That is in the past if today's was missed. Missed posts of earlier days are never sent.
    """
    today = zones.day_in(schedule.zone, now)
    day = schedule.last_date + 1 if has_dealt_with(schedule, today) else today
    return zones.moment(schedule.zone, day, schedule.hour)


def is_paused(db: Connection, schedule: Schedule, day: int) -> bool:
    """True if the daily post is skipped on `day`, since no one in the server has played for over a week.

    The week counts from when the post was turned on, if that is later. Anyone's next try ends the pause.
    """
    return day - max(schedule.asked_on, puzzles.last_played(db, schedule.guild_id)) > QUIET_DAYS


def bulletin(
    db: Connection, planned: Schedule, day: int, now: float, has_other_news: bool
) -> Bulletin | None:
    """The news for a server's daily puzzle post on `day`, such as yesterday's solvers; or None not to send the post.

    It is None if the post has been sent, its day is over, or it has been turned off or moved since the schedule
    `planned` was read. If nobody has played the puzzle for over a week, the post is sent without it if it
    `has_other_news`, and otherwise the day is stored as skipped.
    """
    guild_id, schedule = planned.guild_id, puzzles.schedule(db, planned.guild_id)
    if not schedule or schedule.channel_id != planned.channel_id or has_dealt_with(schedule, day):
        return None
    if zones.day_in(schedule.zone, now) != day:
        return None
    if is_paused(db, schedule, day):
        if has_other_news:
            return Bulletin([], [], has_puzzle=False)
        puzzles.note_posted(db, guild_id, day)  # or it could go at any hour, once someone has played
        return None
    before = puzzles.puzzle(db, day - 1)
    winners = [each.user_id for each in table(db, guild_id, day - 1) if before and each.best >= before.score]
    is_monday = date.fromordinal(day).weekday() == MONDAY
    has_leaders = is_monday and not hubs.recap(db, guild_id)  # or else the recap has them
    return Bulletin(winners, leaders_of(db, guild_id, week_of(day - 1), 1) if has_leaders else [])
