"""How many threads for games one member may open."""

from collections.abc import Container
from datetime import timedelta

from core.actor import Actor
from core.errors import WordplayError
from core.store import holdovers, threads
from core.store.database import Connection
from core.store.holdovers import Limit

MOST_AT_ONCE = 3
MOST_IN_A_DAY = 12
DAY = timedelta(days=1).total_seconds()


def _opened_lately(db: Connection, user_id: int, now: float) -> list[tuple[int, float]]:
    """The threads that count toward the day's limit. One from days ahead was opened under a wrong clock."""
    return threads.opened_between(db, user_id, now - DAY, now + DAY)


def forget_member(db: Connection, user_id: int, now: float) -> None:
    """Take a member's id off their threads, which still count toward the day's limit."""
    for guild_id, opened_at in _opened_lately(db, user_id, now):
        holdovers.add(db, user_id, Limit.THREAD, guild_id, until=opened_at + DAY)
    threads.forget_member(db, user_id)


def require_room(db: Connection, actor: Actor, playing_in: Container[int]) -> None:
    """Refuse another thread to a member who has opened too many in a day, or is still playing in too many of their own.

    `playing_in` has the ids of the channels and threads in which the member is in a game.
    """
    if (
        sum(each in playing_in for each in threads.open_for(db, actor.guild_id, actor.user_id))
        >= MOST_AT_ONCE
    ):
        raise WordplayError(
            "You have opened {count} games that are still going, which is the limit. Finish one, or leave it. "
            "/play lists them.",
            count=MOST_AT_ONCE,
        )
    servers = [guild_id for guild_id, _ in _opened_lately(db, actor.user_id, actor.at)]
    before_forgetting = holdovers.uses(db, actor.user_id, Limit.THREAD, actor.guild_id, actor.at)
    if servers.count(actor.guild_id) + len(before_forgetting) >= MOST_IN_A_DAY:
        raise WordplayError(
            "You have opened {count} threads in a day, which is the limit. Press Rematch in one of them.",
            count=MOST_IN_A_DAY,
        )
