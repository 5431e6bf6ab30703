"""Turning the commands named in a text, such as `/help`, into mentions that can be clicked."""

import re
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from cogs.common.names import WAIT_SECONDS
from cogs.delivery.background import within
from cogs.delivery.permissions import REQUEST_ERRORS

_BARE_COMMAND = re.compile(r"`/([a-z -]+)`")


class CommandLinks:
    """Makes the commands in a text clickable. That takes each command's id, which `load` fetches from Discord."""

    def __init__(self, tree: app_commands.CommandTree[Any], dev_guild_id: int | None) -> None:
        self._tree, self._dev_guild = tree, discord.Object(dev_guild_id) if dev_guild_id else None
        self._ids: dict[str, int] = {}  # by a command's whole name

    async def load(self) -> None:
        """Fetch the slash commands' ids from Discord, unless they are known already.

        If Discord is slow or fails, this returns without them, and commands in text stay unclickable for now.
        """
        if not self._ids:
            with suppress(*REQUEST_ERRORS):
                await within(WAIT_SECONDS, self._ask())

    async def _ask(self) -> None:
        """Fetch the registered commands, and keep their ids by full name. A subcommand has the id of its group."""
        ids = {each.name: each.id for each in await self._tree.fetch_commands(guild=self._dev_guild)}
        ours = (
            each.qualified_name
            for each in self._tree.walk_commands()
            if isinstance(each, app_commands.Command)
        )
        self._ids = {name: ids[name.split()[0]] for name in ours if name.split()[0] in ids}

    def linked(self, text: str) -> str:
        """Make each command that stands alone in backticks clickable. An example with options stays as it is."""
        return _BARE_COMMAND.sub(
            lambda found: f"</{found[1]}:{self._ids[found[1]]}>" if found[1] in self._ids else found[0], text
        )
