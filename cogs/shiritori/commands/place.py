"""Whether a game can be refereed where a command was given."""

from functools import partial

from cogs.common.interactions import Interaction
from cogs.common.presence import require_presence
from cogs.common.text import all_of
from cogs.delivery import permissions
from core.errors import WordplayError
from core.phrases import tr
from core.rules.shiritori import party
from core.rules.shiritori.state import Game


async def require_refereeable(interaction: Interaction) -> None:
    """Refuse a place in which we could not hear or mark words."""
    await require_presence(interaction)
    if lacking := permissions.missing(interaction.app_permissions, interaction.channel):
        raise WordplayError(
            "To referee here I need {permissions}. Grant that, and try again.",
            permissions=partial(all_of, lacking),
        )


def slowmode_warning(interaction: Interaction, game: Game) -> str:
    """A line for a party whose turns can be shorter than the channel's slowmode."""
    slowmode = getattr(interaction.channel, "slowmode_delay", 0) or 0
    if not game.is_party or slowmode <= party.SHORTEST_TURN:
        return ""
    return tr(
        "⚠️ Slowmode here is {slowmode} s, and turns get as short as {shortest} s. "
        "Turn it off, or players may be unable to answer in time.",
        slowmode=slowmode,
        shortest=party.SHORTEST_TURN,
    )
