"""The buttons under a refusal. One that says "Use /play" gets a button that runs /play, so that nobody need type it."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import OUT_OF_DATE, button, on_press, view_of
from cogs.common.interactions import Interaction, is_moderator
from core.errors import WordplayError
from core.phrases import Phrase, spoken

T = TypeVar("T")
Command = app_commands.Command[Any, ..., Any]


def as_next_step(label: Phrase) -> Callable[[T], T]:
    """Mark a command that needs no options, so that any refusal that names it gets a button with this `label`."""

    def mark(callback: T) -> T:
        vars(callback)["next_step"] = label
        return callback

    return mark


def _is_named_in(text: str, command: Command) -> bool:
    """True if a text has a command with no option after it: `/play`, but not `/play game:bomb` or `/player`."""
    return bool(re.search(rf"/{command.qualified_name}(?![\w-]| \w+:)", text, re.ASCII))


def _may_use(interaction: Interaction, command: Command) -> bool:
    """True if a command is by default for whoever sent an interaction, in the place where they sent it.

    A server's own overrides are not asked for. Like any button, this one is there even if its command is hidden.
    """
    top = command.root_parent or command
    if not interaction.guild_id:
        return bool(top.allowed_contexts and top.allowed_contexts.dm_channel)
    return not top.default_permissions or is_moderator(interaction)


class NextSteps(commands.Cog):
    """Makes and handles the buttons that run a command which a refusal has advised. See `as_next_step`."""

    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree

    def _commands(self, interaction: Interaction) -> dict[str, Command]:
        """The commands marked `as_next_step` that whoever sent an interaction may use there, by their full names."""
        return {
            each.qualified_name: each
            for each in self._tree.walk_commands()
            if isinstance(each, app_commands.Command)
            and hasattr(each.callback, "next_step")
            and _may_use(interaction, each)
        }

    def under(self, refusal: str, interaction: Interaction) -> discord.ui.View | None:
        """The buttons for the commands that the text of a refusal names, or None if there are none to offer."""
        return view_of(
            *(
                button(spoken(vars(command.callback)["next_step"]), "next-step", name)
                for name, command in self._commands(interaction).items()
                if _is_named_in(refusal, command)
            )
        )

    @on_press("next-step")
    async def run(self, interaction: Interaction, name: str) -> None:
        """Run the command of this full `name` with no options, as if whoever pressed had typed it."""
        if (command := self._commands(interaction).get(name)) is None:
            raise WordplayError(OUT_OF_DATE)
        callback: Callable[..., Any] = command.callback
        await callback(command.binding, interaction)
