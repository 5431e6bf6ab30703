"""Whoever is asking for something."""

from typing import NamedTuple

from core.errors import WordplayError


class Actor(NamedTuple):
    """Who is asking, where and when. `event_id` sorts among message ids."""

    guild_id: int
    channel_id: int
    user_id: int
    is_moderator: bool
    at: float
    event_id: int = 0


def require_moderator(actor: Actor) -> None:
    """Refuse anyone else."""
    if not actor.is_moderator:
        raise WordplayError("That is for moderators: it needs Manage Messages or Manage Channels.")
