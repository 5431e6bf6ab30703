"""Whether a game can be refereed where a command was given."""

import discord

from cogs.common.interactions import Interaction
from cogs.common.text import all_of
from cogs.delivery import permissions
from core.errors import WordplayError


def require_refereeable(interaction: Interaction) -> None:
    """Refuse a place in which the game would start, and then meet silence."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    if lacking := permissions.missing(interaction.app_permissions, in_thread):
        raise WordplayError(
            "To referee here I need {permissions}. Grant that, and try again.", permissions=all_of(lacking)
        )
