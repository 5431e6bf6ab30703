"""How many threads for games one member may open."""

from collections.abc import Container
from datetime import timedelta

from core.actor import Actor
from core.errors import WordplayError
from core.store import holdovers, threads
from core.store.database import Connection

MOST_AT_ONCE = 3
MOST_IN_A_DAY = 12
DAY = timedelta(days=1).total_seconds()
_LIMIT = "thread"  # the daily limit, as `holdovers` names it


def _opened_lately(db: Connection, user_id: int, now: float) -> list[tuple[int, float]]:
    """The server and the time of each thread that a member has opened within a day of `now`.

    One that is dated further ahead than that was opened under a wrong clock, and does not count.
    """
    return threads.opened_between(db, user_id, now - DAY, now + DAY)


def forget_member(db: Connection, user_id: int, now: float) -> None:
    """Take a member's id off the game threads that they opened, for /forget-me.

    Those of the last 24 hours are first noted under a hash of the id, so that they still count toward the daily limit
    on opening threads.
    """
    for guild_id, opened_at in _opened_lately(db, user_id, now):
        holdovers.add(db, user_id, _LIMIT, guild_id, until=opened_at + DAY)
    threads.forget_member(db, user_id)


def require_room(db: Connection, actor: Actor, playing_in: Container[int]) -> None:
    """Raise WordplayError if the actor has opened too many threads in a day, or still plays in too many of them.

    `playing_in` has the ids of the channels and threads in which the member is in a game.
    """
    still_going = sum(each in playing_in for each in threads.opened_by(db, actor.guild_id, actor.user_id))
    if still_going >= MOST_AT_ONCE:
        raise WordplayError(
            "You already have {count} games going, which is the limit. Finish or leave one first. /play lists "
            "them.",
            count=MOST_AT_ONCE,
        )
    servers = [guild_id for guild_id, _ in _opened_lately(db, actor.user_id, actor.at)]
    before_forgetting = holdovers.uses(db, actor.user_id, _LIMIT, actor.guild_id, actor.at)
    if servers.count(actor.guild_id) + len(before_forgetting) >= MOST_IN_A_DAY:
        raise WordplayError(
            "You've started {count} games in new threads in one day, which is the limit. Press Rematch in one "
            "of them, or try tomorrow.",
            count=MOST_IN_A_DAY,
        )
