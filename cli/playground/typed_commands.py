"""Running a command that was typed as one line, which SimCord's page would send as chat."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType, app_commands
from simcord import MemberActor
from simcord.backend.serializers import user_payload
from simcord.preview import _action_plans, _actions

from cogs.common.one_line import read_line
from cogs.common.option_values import is_free_text
from cogs.common.replies import explanation
from cogs.common.text import any_of
from core.errors import WordplayError, quoted

_NAMED_THINGS = (AppCommandOptionType.user, AppCommandOptionType.role)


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


def _named(typed: str, things: Sequence[Any]) -> Any:
    """The member or role of this name."""
    for each in things:
        if typed.lower().removeprefix("@") in (each.name.lower(), each.mention):
            return each
    raise WordplayError(f"There is no {quoted(typed)} here. Try {any_of(each.name for each in things)}.")


def read_command(
    tree: app_commands.CommandTree[Any], line: str, players: Sequence[MemberActor], roles: Sequence[Any] = ()
) -> tuple[str, dict[str, Any]]:
    """A command's name and options, as Discord would send them."""
    command, rest = _find(tree, line.removeprefix("/"))
    if any(each.type is AppCommandOptionType.attachment for each in command.parameters):
        raise WordplayError(
            f"That needs a file. Pick /{command.qualified_name} from the list, and attach one."
        )
    try:
        values, options = read_line(command, rest), {}
    except WordplayError:
        first = next(iter(command.parameters), None)
        if not (rest and first and is_free_text(first) and len(rest) <= (first.max_value or 0)):
            raise
        # Pass the line on whole, so that the bot refuses it, with its buttons.
        return command.qualified_name, {first.display_name: rest}
    for option in command.parameters:
        if option.name in values and option.type in _NAMED_THINGS:
            things = players if option.type is AppCommandOptionType.user else roles
            options[option.display_name] = _named(values[option.name], things)
        elif option.name in values:
            options[option.display_name] = values[option.name]
    return command.qualified_name, options


def _tell_privately(env: simcord.Env, channel_id: int, member: MemberActor, text: str) -> None:
    backend = env.backend
    asked_by = {"id": str(backend.snowflake()), "type": 2, "user": user_payload(backend.get_user(member.id))}
    flags = discord.MessageFlags(ephemeral=True).value
    backend.create_message(
        channel_id, backend.bot_user.id, text, flags=flags, interaction_metadata=asked_by, broadcast=False
    )


def install(
    tree: app_commands.CommandTree[Any], players: Sequence[MemberActor], roles: Sequence[Any]
) -> None:
    """Have the page run a message that begins with a slash as a command. As in Discord, the line is never posted."""

    def prepare_send(preview: Any, page: Any, body: Mapping[str, Any]) -> Any:
        send_as_chat = _action_plans._prepare_send_action(preview, page, body)  # which checks the body too
        if not (line := body["content"].strip()).startswith("/"):
            return send_as_chat

        async def run(action: Any, cursor: int) -> Any:
            try:
                name, options = read_command(tree, line, players, roles)
                if name not in page.viewer.available_commands(preview.channel):
                    raise WordplayError(
                        "Discord shows /{name} only to moderators. To use it, set “Viewing as” to Player One.",
                        name=name,
                    )
                running = page.viewer.slash(preview.channel, name, **options)
                return await preview._run_interaction_action(
                    page, action, cursor, running, republish_all=True
                )
            except (WordplayError, simcord.SetupError) as error:
                refusal = error if isinstance(error, WordplayError) else WordplayError(str(error))
                _tell_privately(preview.env, page.channel_id, page.viewer, explanation(refusal))
                result = preview._finish_action(page, action, "settled", cursor)
                preview._publish_message_pages()
                return result

        return run

    vars(_actions)["_prepare_send_action"] = prepare_send
