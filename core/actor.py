"""`Actor`, the member behind a command or a press, and the check that they are a moderator."""

from typing import NamedTuple

from core.errors import WordplayError
from core.phrases import Phrase

NO_SERVER = 0  # the server id of a DM


class Actor(NamedTuple):
    """The member who ran a command or pressed a button, with the server, the channel and the Unix time `at`.

    `guild_id` is 0 in a DM. `event_id` is the interaction's id, which can be compared with message ids to tell which
    came first. `locale` is the member's Discord language.
    """

    guild_id: int
    channel_id: int
    user_id: int
    is_moderator: bool
    at: float
    event_id: int = 0
    locale: str = ""


SEE_HELP = Phrase("Ask one, or see /help for what you can do yourself.")


def require_moderator(actor: Actor, instead: Phrase = SEE_HELP) -> None:
    """Raise WordplayError unless the actor is a moderator. The message ends with what they can do `instead`."""
    if not actor.is_moderator:
        raise WordplayError(
            "That is for moderators: it needs Manage Messages or Manage Channels. {instead}", instead=instead
        )
