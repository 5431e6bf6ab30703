"""The slash commands as a whole: their errors, and telling Discord about them."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from cogs.common.feature import Interaction
from cogs.common.replies import refuse
from core.errors import SetupError
from core.store import meta

if TYPE_CHECKING:
    from cogs.client import WordplayBot

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["WordplayBot"]):
    """A command tree that answers every error privately."""

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Explain, in place of logging."""
        await refuse(interaction, error)


async def sync_if_changed(bot: "WordplayBot") -> None:
    """Send the commands only if they differ from those last sent: Discord caps how often they are made."""
    guild = discord.Object(bot.settings.dev_guild_id) if bot.settings.dev_guild_id else None
    if guild:
        bot.tree.copy_global_to(guild=guild)
    ours = bot.tree.get_commands(guild=guild)
    payload = json.dumps([command.to_dict(bot.tree) for command in ours], sort_keys=True)
    digest = hashlib.sha256(payload.encode()).hexdigest()
    key = f"commands {bot.application_id} {guild.id if guild else 'global'}"
    try:
        if await bot.db.read(meta.get, key) == digest:
            # Something else may have replaced them since, such as an older bot with the same token.
            theirs = await bot.tree.fetch_commands(guild=guild)
            if {command.name for command in theirs} == {command.name for command in ours}:
                return
        await bot.tree.sync(guild=guild)
    except discord.Forbidden:
        raise SetupError(
            f"I am not in the server that DEV_GUILD_ID names. Clear it, or invite me there: {bot.invite_link}"
        ) from None
    except discord.HTTPException as error:
        log.warning("Could not update the slash commands, and will try at the next start: %s", error)
        return
    await bot.db.write(meta.put, key, digest)
    log.info("Updated %d commands.", len(ours))
