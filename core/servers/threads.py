"""Threads for games: how many one member may open, and whose settings hold in them."""

from collections.abc import Callable
from datetime import timedelta

from core.actor import Actor
from core.errors import WordplayError
from core.store import threads
from core.store.database import Connection

MOST_AT_ONCE = 3
MOST_IN_A_DAY = 12


def at_home(db: Connection, actor: Actor) -> Actor:
    """A member who asks in a game's thread, as if they asked in the channel that it came from."""
    return actor._replace(channel_id=threads.home_of(db, actor.channel_id))


def require_room(db: Connection, actor: Actor, is_in_play: Callable[[Connection, int], bool]) -> None:
    """Refuse a member who has too many games in threads of their own, or has opened too many."""
    own = threads.open_for(db, actor.guild_id, actor.user_id)
    if sum(is_in_play(db, thread_id) for thread_id in own) >= MOST_AT_ONCE:
        raise WordplayError(
            "You have opened {count} games that are still going, which is the limit. Finish one, or leave it "
            "with /match resign or /shiritori stop in its thread.",
            count=MOST_AT_ONCE,
        )
    if (
        threads.opened_since(db, actor.guild_id, actor.user_id, actor.at - timedelta(days=1).total_seconds())
        >= MOST_IN_A_DAY
    ):
        raise WordplayError(
            "You have opened {count} threads in a day, which is the limit. Press Rematch in one of them.",
            count=MOST_IN_A_DAY,
        )
