"""A server's goal for the day: planning it, and counting words toward it."""

from contextlib import suppress
from typing import NamedTuple

from core.errors import SetupError
from core.lexicon.library import Library
from core.rules.shiritori import goals as rules
from core.rules.shiritori.goals import Goal, Reach
from core.rules.shiritori.state import GameKind
from core.servers.stars import WEEK, day_of
from core.store import stars
from core.store.database import Connection
from core.store.shiritori import games, goals
from core.store.shiritori.goals import Progress
from core.store.stars import MemberDay

GAMES_WEIGHED = 25  # so that starting a chain costs no more in a server that has hundreds


class GoalStatus(NamedTuple):
    """A goal as it stands, and how many members have helped."""

    progress: Progress
    helpers: int


def _reaches(db: Connection, library: Library, guild_id: int) -> list[Reach]:
    found: list[Reach] = []
    for stored in games.live_in(db, guild_id, GAMES_WEIGHED):
        with suppress(SetupError):  # a chain whose dictionary is missing cannot play
            if stored.kind is GameKind.CHANNEL:
                found.append(rules.reach_of(library.lexicon(stored.language), stored.game.rules.shape(0)))
    return found


def _plan(db: Connection, library: Library, guild_id: int, day: int) -> Goal:
    words, people = goals.chain_play(db, guild_id, range(day - WEEK, day), rules.COUNTED_WORDS)
    return rules.plan(day, words / WEEK, people / WEEK, _reaches(db, library, guild_id))


def today(db: Connection, library: Library, guild_id: int, now: float) -> GoalStatus:
    """Today's goal. Until the day's first word stores it, it is worked out each time."""
    day = day_of(db, guild_id, now)
    progress = goals.find(db, guild_id, day) or Progress(_plan(db, library, guild_id, day))
    return GoalStatus(progress, goals.helpers(db, guild_id, day))


def fit_to_chains(db: Connection, library: Library, guild_id: int, now: float) -> None:
    """Plan today's goal again after the chains have changed, unless it is under way and one of them can meet it."""
    day = day_of(db, guild_id, now)
    if (stored := goals.find(db, guild_id, day)) and stored.marks:
        reaches = _reaches(db, library, guild_id)
        if stored.is_met or not reaches or any(rules.is_within(stored.goal, each) for each in reaches):
            return
    goals.forget_help(db, guild_id, day)
    goals.begin(db, guild_id, day, _plan(db, library, guild_id, day))


def count_word(
    db: Connection, library: Library, whose: MemberDay, key: str, earns_star: bool
) -> GoalStatus | None:
    """Count a word of a channel's chain toward its player's stars and the goal. Returns the goal, if this meets it."""
    guild_id, day, _ = whose
    progress = goals.find(db, guild_id, day) or goals.begin(
        db, guild_id, day, _plan(db, library, guild_id, day)
    )
    goal = progress.goal
    mark = "" if progress.is_met else goal.mark_for(key, progress.marks)
    stars.count_word(db, whose, in_chain=True, earns_star=earns_star, helps=bool(mark))
    if not mark:
        return None
    marks, helpers = (progress.marks + mark)[: goal.size], goals.helpers(db, guild_id, day)
    goals.save(db, guild_id, day, progress := Progress(goal, marks, goal.is_met(marks, helpers)))
    if not progress.is_met:
        return None
    goals.reward_helpers(db, guild_id, day)
    return GoalStatus(progress, helpers)
