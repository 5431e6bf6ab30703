"""The buttons under a refusal. One that says "Use /play" gets a button that runs /play, so that nobody need type it.

So does one that suggests a whole line, such as `/score word:quiz word_bonus:2`.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import LABEL_LIMIT, OUT_OF_DATE, SEPARATOR, button, on_press, view_of
from cogs.common.interactions import Interaction, is_moderator
from cogs.common.one_line import read_line
from cogs.common.option_values import GAP
from core.errors import WordplayError
from core.phrases import Phrase, spoken

T = TypeVar("T")
Command = app_commands.Command[Any, ..., Any]


# A member's own backticks come escaped, and do not match.
_SUGGESTED = re.compile(r"`(/[a-z -]+ \w+:[^`\\]+)`")


def as_next_step(label: Phrase) -> Callable[[T], T]:
    """Mark a command that needs no options, so that any refusal that names it gets a button with this `label`."""

    def mark(callback: T) -> T:
        vars(callback)["next_step"] = label
        return callback

    return mark


def _is_named_in(text: str, command: Command) -> bool:
    """True if a text has a command with no option after it: `/play`, but not `/play game:bomb` or `/player`."""
    return bool(re.search(rf"/{command.qualified_name}(?![\w-]| \w+:)", text, re.ASCII))


def _whole_lines(refusal: str) -> list[str]:
    """The lines in backticks that a refusal suggests, less any that has a gap to fill in or would not fit a button."""
    lines = dict.fromkeys(_SUGGESTED.findall(refusal))
    return [line for line in lines if len(line) <= LABEL_LIMIT and GAP not in line and SEPARATOR not in line]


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
        """The slash commands that whoever sent an interaction may use there, by their full names."""
        found = (each for each in self._tree.walk_commands() if isinstance(each, app_commands.Command))
        return {each.qualified_name: each for each in found if _may_use(interaction, each)}

    def under(self, refusal: str, interaction: Interaction) -> discord.ui.View | None:
        """The buttons for the commands and lines that the text of a refusal advises, or None if there are none."""
        for_commands = (
            button(spoken(label), "next-step", name)
            for name, command in self._commands(interaction).items()
            if (label := getattr(command.callback, "next_step", None)) and _is_named_in(refusal, command)
        )
        for_lines = (button(line, "next-step", line) for line in _whole_lines(refusal))
        return view_of(*for_commands, *for_lines)

    @on_press("next-step")
    async def run(self, interaction: Interaction, line: str) -> None:
        """Run a command as if whoever pressed had typed this `line`, which is its name and any options."""
        line = line.removeprefix("/")
        for name, command in self._commands(interaction).items():
            if line == name or line.startswith(f"{name} "):
                callback: Callable[..., Any] = command.callback
                await callback(command.binding, interaction, **read_line(command, line.removeprefix(name)))
                return
        raise WordplayError(OUT_OF_DATE)
