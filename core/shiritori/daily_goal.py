"""A server's goal for the day: planning it, and counting words toward it."""

from contextlib import suppress
from typing import NamedTuple

from core.errors import SetupError
from core.lexicon.library import Library
from core.rules.shiritori import goals as rules
from core.rules.shiritori.goals import Goal, Reach
from core.rules.shiritori.stars import GOAL
from core.rules.shiritori.state import GameKind
from core.servers.stars import WEEK, day_of
from core.store import hubs, stars
from core.store.database import Connection
from core.store.shiritori import games, goals
from core.store.shiritori.games import StoredGame
from core.store.shiritori.goals import Progress
from core.store.stars import MemberDay

LIVELY_DAYS = 3
GAMES_WEIGHED = 25  # so that starting a chain costs no more in a server that has hundreds


class GoalStatus(NamedTuple):
    """The progress of a server's goal for the day, and how many members have helped toward it."""

    progress: Progress
    helpers: int


class GoalEffect(NamedTuple):
    """What one word did for the day's goal. `met` is the goal, if this word was the one that met it."""

    is_on_target: bool = False  # it was the kind of word that the goal asks for, such as a long one
    met: GoalStatus | None = None


def _chains(db: Connection, guild_id: int, hub_to_be: int | None) -> list[StoredGame]:
    """The open-to-all chains that a server's daily goal must suit: those in channels that had /setup, or else any.

    `hub_to_be` is the id of a channel that is being set up now, which counts as one of those. At most GAMES_WEIGHED are
    looked at.
    """
    with_a_hub = [*filter(None, [hub_to_be]), *(hub.channel_id for hub in hubs.hubs_in(db, guild_id))]
    at_hubs = filter(None, (games.live(db, channel_id) for channel_id in with_a_hub[:GAMES_WEIGHED]))
    return [each for each in at_hubs if each.kind is GameKind.CHANNEL] or [
        each for each in games.live_in(db, guild_id, GAMES_WEIGHED) if each.kind is GameKind.CHANNEL
    ]


def home(db: Connection, guild_id: int) -> int | None:
    """The id of a channel whose chain counts toward a server's daily goal, or None if the server has no such chain."""
    return next((each.channel_id for each in _chains(db, guild_id, None)), None)


def _reaches(db: Connection, library: Library, guild_id: int, hub_to_be: int | None = None) -> list[Reach]:
    """For each chain that a server's daily goal must suit, the word lengths and letters that a goal can ask of it.

    A chain whose dictionary is missing is left out. `hub_to_be` is the id of a channel that is being set up now.
    """
    found: list[Reach] = []
    for stored in _chains(db, guild_id, hub_to_be):
        with suppress(SetupError):  # a chain whose dictionary is missing cannot play
            found.append(rules.reach_of(library.lexicon(stored.language), stored.game.rules.shape(0)))
    return found


def _plan(db: Connection, guild_id: int, day: int, reaches: list[Reach]) -> Goal:
    """Choose a server's goal for `day`, sized by how much it played in the week before. Nothing is stored.

    `reaches` has the word lengths and letters that each of its chains allows, and the goal suits them all.
    """
    words, people = goals.chain_play(db, guild_id, range(day - WEEK, day), rules.COUNTED_WORDS)
    return rules.plan(day, words / WEEK, people / WEEK, reaches)


def today(db: Connection, library: Library, guild_id: int, now: float) -> GoalStatus:
    """A server's goal for today, as it stands. Until the day's first word stores it, it is worked out each time."""
    day = day_of(db, guild_id, now)
    progress = goals.find(db, guild_id, day) or Progress(
        _plan(db, guild_id, day, _reaches(db, library, guild_id))
    )
    return GoalStatus(progress, goals.count_helpers(db, guild_id, day))


def is_lively(db: Connection, guild_id: int, now: float) -> bool:
    """True if anyone played in a server's chain on any of the last LIVELY_DAYS days before today."""
    day = day_of(db, guild_id, now)
    _, players = goals.chain_play(db, guild_id, range(day - LIVELY_DAYS, day), rules.COUNTED_WORDS)
    return players > 0


def is_under_way(db: Connection, guild_id: int, now: float) -> bool:
    """True once a word has counted toward a server's goal for today."""
    progress = goals.find(db, guild_id, day_of(db, guild_id, now))
    return bool(progress and progress.marks)


def fit_to_chains(
    db: Connection, library: Library, guild_id: int, now: float, hub_to_be: int | None = None
) -> None:
    """Choose and store a server's goal for today afresh, after its chains have changed.

    A goal toward which a word has counted stays, if it is met, if some chain can still meet it, or if no chain is left.
    `hub_to_be` is the id of a channel that /setup is setting up now, whose chain is to count.
    """
    day, reaches = day_of(db, guild_id, now), _reaches(db, library, guild_id, hub_to_be)
    if (stored := goals.find(db, guild_id, day)) and stored.marks:
        can_be_met = any(rules.is_within(stored.goal, each) for each in reaches)
        if stored.is_met or can_be_met or not reaches:
            return
    goals.forget_help(db, guild_id, day)
    goals.begin(db, guild_id, day, _plan(db, guild_id, day, reaches))


def count_word(db: Connection, library: Library, whose: MemberDay, key: str) -> GoalEffect:
    """Count a word from a channel's chain toward the server's daily goal. `whose` is its player, server and day.

    `key` is the word's look-up form. If the word meets the goal, everyone who helped gets stars.
    """
    guild_id, day, _ = whose
    progress = goals.find(db, guild_id, day) or goals.begin(
        db, guild_id, day, _plan(db, guild_id, day, _reaches(db, library, guild_id))
    )
    goal = progress.goal
    mark = "" if progress.is_met else goal.mark_for(key, progress.marks)
    goals.count_word(db, whose, helps=bool(mark))
    if not mark:
        return GoalEffect()
    marks, helpers = (progress.marks + mark)[: goal.size], goals.count_helpers(db, guild_id, day)
    goals.save(db, guild_id, day, progress := Progress(goal, marks, goal.is_met(marks, helpers)))
    if not progress.is_met:
        return GoalEffect(goal.is_choosy)
    for user_id in goals.helpers(db, guild_id, day):
        stars.give(db, MemberDay(guild_id, day, user_id), GOAL, GOAL.most_in_a_day)
    return GoalEffect(goal.is_choosy, GoalStatus(progress, helpers))
