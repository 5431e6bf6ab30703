"""What a party must be told of the place where a command was given."""

from cogs.common.interactions import Interaction
from core.phrases import tr
from core.rules.shiritori import party
from core.rules.shiritori.state import Game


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
