"""Running a command that was typed as one line, which SimCord's page would send as chat."""

import difflib
from collections.abc import Sequence
from typing import Any

import discord
import simcord
from discord import app_commands
from simcord import MemberActor

from cogs.client import WordplayBot
from cogs.common.one_line import split_options, value_of
from cogs.common.text import all_of, any_of, plain
from core.errors import WordplayError, quoted


def _find(tree: app_commands.CommandTree[Any], line: str) -> tuple[app_commands.Command[Any, ..., Any], str]:
    """The command that a line begins with, and the rest of the line."""
    known = {
        each.qualified_name: each for each in tree.walk_commands() if isinstance(each, app_commands.Command)
    }
    for length in (2, 1):
        parts = line.split(maxsplit=length)
        if command := known.get(" ".join(parts[:length]).lower()):
            return command, " ".join(parts[length:])
    first = line.partition(" ")[0].lower()
    near = difflib.get_close_matches(" ".join(line.split()[:2]), known) or difflib.get_close_matches(
        first, known
    )
    near = near or [name for name in known if name.startswith(f"{first} ")][:3] or ["help"]
    raise WordplayError(f"There is no such command. Try {any_of(f'/{name}' for name in near)}.")


def read_command(
    tree: app_commands.CommandTree[Any], line: str, players: Sequence[MemberActor]
) -> tuple[str, dict[str, Any]]:
    """A command's name and options. Text that names no option goes to the first one."""
    command, rest = _find(tree, line.removeprefix("/"))
    options = command.parameters
    leading, named = split_options(rest, options)
    usage = " ".join([f"/{command.qualified_name}", *(f"{each.display_name}:…" for each in options[:3])])
    if leading:
        if not options or options[0] in named:
            raise WordplayError(f"I can't place {quoted(leading)}. Write it like {usage}")
        named[options[0]] = leading
    if lacking := [each.display_name for each in options if each.required and each not in named]:
        raise WordplayError(f"That needs {all_of(lacking)}. Write it like {usage}")
    by_name = {name.lower(): each for each in players for name in (each.name, each.mention)}

    def value(option: app_commands.Parameter, text: str) -> object:
        is_member = option.type is discord.AppCommandOptionType.user
        return (is_member and by_name.get(text.lower().removeprefix("@"))) or value_of(option, text)

    return command.qualified_name, {
        option.display_name: value(option, text) for option, text in named.items()
    }


class Player(MemberActor):
    """A member whose messages are run as commands if they begin with a slash."""

    def __init__(
        self, env: simcord.Env, member: MemberActor, bot: WordplayBot, players: Sequence[MemberActor]
    ) -> None:
        super().__init__(env, member.guild, member.user)
        self._backend, self._tree, self._players = env.backend, bot.tree, players

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **parts: Any) -> discord.Message:
        """Post the line, as the page expects, and then run it or give a hint."""
        message = await super().send(channel, content, **parts)
        if content.strip().startswith("/"):
            try:
                name, options = read_command(self._tree, content.strip(), self._players)
                await self.slash(channel, name, **options)
            except (WordplayError, simcord.SetupError) as error:
                self._backend.create_message(channel.id, self._backend.bot_user.id, plain(str(error)))
        return message
