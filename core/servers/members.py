"""Barring a member and forgetting one, in the data that the games share. Each game does its own part besides."""

from typing import NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.servers import threads
from core.store import audit, awards, bars, stars, word_requests
from core.store.audit import Deed
from core.store.database import Connection


class Forgetting(NamedTuple):
    """A member's request, by /forget-me, to have their data erased, made at the Unix time `at`.

    `event_id` is the id of their button press, which can be compared with message ids to tell which came first.
    """

    user_id: int
    at: float
    event_id: int


def require_unbarred(db: Connection, actor: Actor) -> None:
    """Raise if a moderator has barred the actor from games in their server."""
    if bars.is_barred(db, actor.guild_id, actor.user_id):
        raise WordplayError(
            "You can't play here: a moderator has blocked you. Ask a moderator if you think that's a mistake."
        )


def bar(db: Connection, actor: Actor, user_id: int) -> None:
    """Bar a member from the server's games, and withdraw their requests for words. Only a moderator may."""
    require_moderator(actor)
    if bars.is_barred(db, actor.guild_id, user_id):
        raise WordplayError("That member is already blocked. To let them play again, use /manage unbar.")
    bars.set_barred(db, actor.guild_id, user_id, True)
    audit.log_action(db, actor, Deed.BARRED, target_id=user_id)
    word_requests.withdraw(db, user_id, actor.guild_id)


def unbar(db: Connection, actor: Actor, user_id: int) -> None:
    """Let a barred member play again. Only a moderator may."""
    require_moderator(actor)
    if not bars.is_barred(db, actor.guild_id, user_id):
        raise WordplayError("That member isn't blocked, so they can already play.")
    bars.set_barred(db, actor.guild_id, user_id, False)
    # The bar is all that is left of a member who has been forgotten since, so lifting it names no one.
    is_known = audit.was_done_to(db, actor.guild_id, Deed.BARRED, user_id)
    audit.log_action(db, actor, Deed.UNBARRED, target_id=user_id if is_known else None)


def forget(db: Connection, request: Forgetting) -> None:
    """Erase a member from the data that all games share, in every server, as /forget-me asks.

    That is the moderators' log, stars, award roles, game threads and requests for words. If moderators have barred them
    from playing, that stays.
    """
    audit.forget_member(db, request.user_id)
    stars.forget_member(db, request.user_id)
    awards.forget_holder(db, request.user_id)
    threads.forget_member(db, request.user_id, request.at)
    word_requests.withdraw(db, request.user_id)
