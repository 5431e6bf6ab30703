"""Who sent an interaction, as the `Actor` that `core` takes, and whether they are a moderator."""

from typing import Protocol, TypeAlias, cast

import discord

from cogs.common.names import Names
from cogs.common.voices import Voices
from cogs.delivery.clock import now
from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.lexicon.library import Library

Interaction: TypeAlias = discord.Interaction[discord.Client]


class _NextSteps(Protocol):
    """What a refusal needs of `NextSteps`, the cog that makes buttons for the commands which it names."""

    def under(self, refusal: str, interaction: Interaction) -> discord.ui.View | None:
        """The buttons for the commands that the text of a refusal names, or None if there are none to offer."""


class _Bot(Protocol):
    """The attributes of `WordplayBot` that this package uses, since it may not import that class."""

    library: Library
    names: Names
    next_steps: _NextSteps
    voices: Voices


def bot_of(interaction: Interaction) -> _Bot:
    """The bot that got an interaction, typed so that code outside a cog can use the bot's own attributes."""
    return cast(_Bot, interaction.client)


def may_moderate(rights: discord.Permissions) -> bool:
    """True if these permissions make a member one of our moderators, who may start, stop and configure games."""
    return rights.manage_messages or rights.manage_channels or rights.administrator


def is_moderator(interaction: Interaction) -> bool:
    """True if whoever sent an interaction is a moderator in its channel."""
    return may_moderate(interaction.permissions)


def actor_anywhere(interaction: Interaction) -> Actor:
    """Who sent an interaction, where and when, as an `Actor`. In a DM, its `guild_id` is 0."""
    guild_id, channel_id = interaction.guild_id or 0, interaction.channel_id or 0
    is_moderating = bool(guild_id) and is_moderator(interaction)
    return Actor(
        guild_id,
        channel_id,
        interaction.user.id,
        is_moderating,
        now(),
        interaction.id,
        str(interaction.locale),
    )


def actor_of(interaction: Interaction) -> Actor:
    """Who sent an interaction in a server, as an `Actor`. Raises WordplayError in a DM."""
    if interaction.guild_id is None:
        raise WordplayError(
            "That only works in a server. Try it there, or use /play to see what you can play here."
        )
    return actor_anywhere(interaction)


def moderator_of(interaction: Interaction) -> Actor:
    """Who sent an interaction, as an `Actor`. Raises WordplayError in a DM, or if they are no moderator."""
    require_moderator(actor := actor_of(interaction))
    return actor
