"""The slash commands as a whole: their groups, their errors, and telling Discord about them."""

import hashlib
import json
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.declare import for_moderators
from cogs.common.interactions import Interaction
from cogs.common.replies import refuse
from cogs.common.voices import Descriptions
from cogs.delivery.permissions import invite_link
from core import catalogues
from core.errors import SetupError
from core.store import meta
from core.store.database import Database

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # a type of command that discord.py does not know


class Tree(app_commands.CommandTree[discord.Client]):
    """A command tree that answers every error privately."""

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Tell the member privately why their command failed. `refuse` logs the error if it is unexpected."""
        await refuse(interaction, error)


class CommandGroup(NamedTuple):
    """A command such as /shiritori, whose subcommands come from several cogs."""

    name: str
    description: str
    cogs: Sequence[commands.Cog]
    in_dms: bool = False
    is_for_moderators: bool = False  # Discord hides it from other members


async def gathered(bot: commands.AutoShardedBot, group: CommandGroup) -> app_commands.Group:
    """Add a group's cogs to the bot, and return a new slash-command group that holds their commands.

    The commands are taken off the top level. The caller must add the group to the command tree.
    """
    contexts = app_commands.AppCommandContext(guild=True, dm_channel=group.in_dms)
    parent = app_commands.Group(name=group.name, description=group.description, allowed_contexts=contexts)
    if group.is_for_moderators:
        for_moderators(parent)
    for cog in group.cogs:
        await bot.add_cog(cog)
        for command in cog.get_app_commands():
            bot.tree.remove_command(command.name)
            parent.add_command(command)
    return parent


async def _clear_former_dev_servers(
    tree: app_commands.CommandTree[Any], db: Database, current_key: str
) -> None:
    """Remove the commands of any server that DEV_GUILD_ID no longer names, or it would show each one twice."""
    prefix = current_key.rpartition(" ")[0] + " "
    for key in await db.read(meta.keys, prefix):
        if key != current_key and (guild_id := key.removeprefix(prefix)).isdigit():
            with suppress(discord.Forbidden, discord.NotFound):  # we have left it
                await tree.sync(guild=discord.Object(int(guild_id)))
            await db.write(meta.delete, key)


async def translated(tree: app_commands.CommandTree[Any], ours: Sequence[Any]) -> list[dict[str, Any]]:
    """The JSON that registers the commands `ours` with Discord, with their descriptions in every language.

    This loads every language's translation file.
    """
    return [await command.get_translated_payload(tree, Descriptions()) for command in ours]


async def sync_if_changed(
    tree: app_commands.CommandTree[Any], db: Database, dev_guild_id: int | None
) -> None:
    """Register the slash commands with Discord, unless they are unchanged, since it limits how often that is done.

    With `dev_guild_id` they go to that server alone, and SetupError is raised if the bot is not in it.
    """
    application_id = tree.client.application_id or 0
    guild = discord.Object(dev_guild_id) if dev_guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    ours = tree.get_commands(guild=guild)
    english = json.dumps([command.to_dict(tree) for command in ours], sort_keys=True)
    digest = hashlib.sha256(english.encode() + catalogues.edition()).hexdigest()
    key = f"commands {application_id} {guild.id if guild else 'global'}"
    http, where = tree.client.http, (application_id, guild.id) if guild else (application_id,)
    fetch: Callable[..., Any] = http.get_guild_commands if guild else http.get_global_commands
    replace: Callable[..., Any] = (
        http.bulk_upsert_guild_commands if guild else http.bulk_upsert_global_commands
    )
    try:
        await _clear_former_dev_servers(tree, db, key)
        theirs = await fetch(*where)
        # Discord refuses an update that leaves out an Activity's Entry Point, which tree.sync would do.
        entry_points = [each for each in theirs if each.get("type") == ENTRY_POINT]
        # Something else may have replaced the commands since, such as an older bot with the same token.
        names = {each["name"] for each in theirs if each not in entry_points}
        if await db.read(meta.get, key) == digest and names == {command.name for command in ours}:
            return
        await replace(*where, [*await translated(tree, ours), *entry_points])
    except discord.Forbidden:
        raise SetupError(
            "I am not in the server that DEV_GUILD_ID names. Clear it, or invite me there: "
            + invite_link(application_id)
        ) from None
    except discord.HTTPException as error:
        log.warning("Could not update the slash commands, and will try at the next start: %s", error)
        return
    await db.write(meta.put, key, digest)
    log.info("Updated %d commands.", len(ours))
