"""Which match an interaction means, and the private word that a player gets back."""

from cogs.common.interactions import Interaction
from cogs.common.replies import reply
from cogs.common.text import bold, sentences
from cogs.delivery.clock import now
from cogs.scrabble.previews import rack_text
from core.phrases import Phrase, tr
from core.scrabble.matches.umpire import Request
from core.store.matches import StoredMatch


def request_of(interaction: Interaction, match_id: int | None = None, step: int | None = None) -> Request:
    """A player's request: from a command, or with a button's id and perhaps its step."""
    return Request(
        interaction.user.id, interaction.channel_id or 0, now(), match_id, step, str(interaction.locale)
    )


def with_rack(interaction: Interaction, stored: StoredMatch, news: str) -> str:
    """A line for one player, with their tiles as they now are."""
    match = stored.match
    rack = "" if match.finish else match.racks[stored.header.players.index(interaction.user.id)]
    return sentences(
        news, rack and tr("Your tiles: {tiles}", tiles=bold(rack_text(rack, match.sheet.tileset)))
    )


async def acknowledge(interaction: Interaction, stored: StoredMatch, news: Phrase) -> None:
    """Answer privately. The channel gets a message of its own, since an edited answer would ping no one."""
    await reply(interaction, lambda: with_rack(interaction, stored, news), private=True)
