"""The bot introduces itself: on joining a server, and when it is mentioned."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.services import Services
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.delivery.posts import Post
from core.phrases import speak_in, tr

POINTER_EVERY = 60  # seconds, in each channel


class Welcome(commands.Cog):
    """One short message each time, with commands that can be clicked."""

    def __init__(self, tree: app_commands.CommandTree[Any], services: Services) -> None:
        self._tree, self._client, self._voices = tree, tree.client, services.voices
        self._background, self._outbox = services.background, services.outbox
        dev_guild_id = services.settings.dev_guild_id
        self._dev_guild = discord.Object(dev_guild_id) if dev_guild_id else None
        self._command_ids: dict[str, int] = {}

    async def _clickable(self, command: str) -> str:
        if not self._command_ids:
            with suppress(*REQUEST_ERRORS):
                self._command_ids = {
                    each.name: each.id for each in await self._tree.fetch_commands(guild=self._dev_guild)
                }
        command_id = self._command_ids.get(command.split()[0])
        return f"</{command}:{command_id}>" if command_id else f"`/{command}`"

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Say hello in the system channel, or else in the first where we and everyone else may speak."""
        open_to_all = [
            each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages
        ]
        places = (
            Place(guild.id, each.id)
            for each in [guild.system_channel, *open_to_all, *guild.text_channels]
            if each
        )
        if place := next(filter(self._outbox.can_speak, places), None):
            speak_in(self._voices.public(guild.id))
            text = tr(
                "Hello! I'm **Wordplay**. {start} begins a word chain in a channel (moderators), "
                "{score} scores a Scrabble word, and {help} shows the rest.",
                start=await self._clickable("shiritori start"),
                score=await self._clickable("score"),
                help=await self._clickable("help"),
            )
            self._outbox.post(place, Post(text))

    def on_raw_message(self, message: Mapping[str, Any]) -> None:
        """Answer a message that is just a mention of us."""
        content, me = message["content"], self._client.user
        if (
            not content.startswith("<@")
            or not me
            or message["author"].get("bot")
            or "guild_id" not in message
        ):
            return
        place = Place(int(message["guild_id"]), int(message["channel_id"]))
        if re.fullmatch(rf"<@!?{me.id}>\W*", content) and not self._background.is_set((self, place)):
            self._background.later((self, place), POINTER_EVERY, lambda: None)
            self._background.run(self._point_to_help(place, int(message["id"])))

    async def _point_to_help(self, place: Place, message_id: int) -> None:
        speak_in(self._voices.public(place.guild_id))
        text = tr("I play word games. {help} shows how.", help=await self._clickable("help"))
        self._outbox.post(place, Post(text, message_id))
