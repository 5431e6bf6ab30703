"""The decorators that declare a command."""

from collections.abc import Callable, Coroutine, Mapping
from functools import wraps
from math import ceil, inf
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands

from cogs.common.interactions import Interaction
from cogs.common.one_line import OptionKind, unpacked
from cogs.common.replies import refuse
from cogs.delivery.clock import now
from core.errors import WordplayError

T = TypeVar("T")
Callback = Callable[..., Coroutine[Any, Any, None]]


def refusing(callback: Callback) -> Callback:
    """Wrap a command's callback so that a WordplayError is explained privately, and never reaches `on_error`.

    The wrapper also moves any options that were typed into the first field to their own arguments.
    """

    @wraps(callback)
    async def answer(self: commands.Cog, interaction: Interaction, /, *args: Any, **options: Any) -> None:
        try:
            if isinstance(interaction.command, app_commands.Command):
                options = unpacked(interaction.command, options)
            await callback(self, interaction, *args, **options)
        except WordplayError as error:
            await refuse(interaction, error)

    return answer


def command(
    reads: Mapping[str, OptionKind] | None = None, **details: Any
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """Declare a slash command. Its callback may raise WordplayError, whose text the member sees privately.

    Members may type all the options into the first field, as in `pizza blanks:z`, and `reads` says, by option name, how
    to parse each one's text. `details` go to `app_commands.command`.
    """
    return lambda callback: app_commands.command(extras=dict(reads or {}), **details)(refusing(callback))


def anywhere(target: T) -> T:
    """Offer a command in servers and DMs, and to people who install the app for themselves."""
    app_commands.allowed_installs(guilds=True, users=True)(target)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(target)


def for_moderators(target: T) -> T:
    """Show a command only to members with Manage Messages. A server can change that, so check in code too."""
    return app_commands.default_permissions(manage_messages=True)(target)


def set_choices(target: app_commands.Command[Any, ..., None], option: str, labels: Mapping[str, str]) -> None:
    """Set the choices of a command's option at run time, from `labels` by value. If empty, remove the option."""
    if labels:
        choices = [app_commands.Choice(name=label, value=value) for value, label in labels.items()]
        app_commands.choices(**{option: choices})(target)
    else:
        del target._params[option]  # discord.py has no public way


def cooldown(uses: int, seconds: float, *, dms_only: bool = False) -> Callable[[Callback], Callback]:
    """Let each user run a command or press a button only `uses` times in `seconds`, then raise WordplayError.

    With `dms_only`, there is no limit in servers.
    """
    buckets_of: WeakKeyDictionary[commands.Cog, TTLCache[int, app_commands.Cooldown]] = WeakKeyDictionary()

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        async def limited(
            self: commands.Cog, interaction: Interaction, /, *args: Any, **options: Any
        ) -> None:
            buckets = buckets_of.setdefault(self, TTLCache(inf, seconds, now))
            bucket = buckets.setdefault(interaction.user.id, app_commands.Cooldown(uses, seconds))
            is_exempt = dms_only and interaction.guild_id
            if not is_exempt and (wait := bucket.update_rate_limit(now())):
                raise WordplayError(
                    "That was too many requests at once. Try again in {seconds} seconds.", seconds=ceil(wait)
                )
            await callback(self, interaction, *args, **options)

        return limited

    return decorate
