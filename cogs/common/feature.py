"""The base of every cog, and what it needs to know of an interaction."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias

import discord
from discord.ext import commands

from cogs.delivery.background import within
from cogs.delivery.permissions import REQUEST_ERRORS
from core.errors import WordplayError
from core.rules.languages import Language
from core.shiritori.hints import channel_language
from core.shiritori.lifecycle import require_moderator
from core.store.servers import Actor

if TYPE_CHECKING:
    from cogs.client import WordplayBot

Interaction: TypeAlias = discord.Interaction["WordplayBot"]

HOUR = 3600
NAMES_WAIT = 2  # seconds


class Feature(commands.Cog):
    """A cog, with the bot's shared parts at hand."""

    def __init__(self, bot: "WordplayBot") -> None:
        self.bot = bot
        self.db, self.library, self.referee = bot.db, bot.library, bot.referee
        bot.buttons.adopt(self)

    async def language(self, interaction: Interaction, name: str | None) -> Language:
        """The language that was asked for, or else the channel's."""
        return self.library.language(
            name or await self.db.read(channel_language, interaction.channel_id or 0)
        )


def now() -> float:
    """The time in Unix seconds, by the clock that SimCord can drive."""
    return discord.utils.utcnow().timestamp()


def actor_of(interaction: Interaction) -> Actor:
    """Who is asking, for a command that needs a server."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise WordplayError("That works only in a server.")
    rights = interaction.permissions
    is_moderator = rights.manage_messages or rights.manage_channels or rights.administrator
    return Actor(
        interaction.guild_id, interaction.channel_id, interaction.user.id, is_moderator, now(), interaction.id
    )


def moderator_of(interaction: Interaction) -> Actor:
    """Who is asking, for a command that is only for moderators."""
    require_moderator(actor := actor_of(interaction))
    return actor


async def display_names(guild: discord.Guild | None, user_ids: Iterable[int]) -> dict[int, str]:
    """The names of a few members, as far as Discord gives them quickly. We store none."""
    names: dict[int, str] = {}

    async def fetch(server: discord.Guild, user_id: int) -> None:
        with suppress(*REQUEST_ERRORS):  # they may have left
            member = server.get_member(user_id) or await within(NAMES_WAIT, server.fetch_member(user_id))
            names[user_id] = member.display_name

    if guild:
        await asyncio.gather(*(fetch(guild, user_id) for user_id in user_ids))
    return names
