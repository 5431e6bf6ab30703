"""What a feature needs to know of an interaction."""

from typing import TypeAlias

import discord

from cogs.delivery.clocks import now
from core.actor import Actor, require_moderator
from core.errors import WordplayError

Interaction: TypeAlias = discord.Interaction[discord.Client]


def is_moderator(interaction: Interaction) -> bool:
    """True for a member who may run games here."""
    rights = interaction.permissions
    return rights.manage_messages or rights.manage_channels or rights.administrator


def actor_of(interaction: Interaction) -> Actor:
    """Who is asking, for a command that needs a server."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise WordplayError("That works only in a server.")
    return Actor(
        interaction.guild_id,
        interaction.channel_id,
        interaction.user.id,
        is_moderator(interaction),
        now(),
        interaction.id,
    )


def moderator_of(interaction: Interaction) -> Actor:
    """Who is asking, for a command that is only for moderators."""
    require_moderator(actor := actor_of(interaction))
    return actor
