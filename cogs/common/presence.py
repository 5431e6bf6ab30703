"""Checks that the bot could run a game in a command's channel. Commands arrive even where it sees no messages."""

from functools import partial

import discord

from cogs.common.interactions import Interaction
from cogs.common.replies import FormattedError
from cogs.common.text import all_of
from cogs.delivery import permissions
from cogs.delivery.permissions import invite_link
from core.errors import WordplayError
from core.phrases import tr


async def _is_in(thread: discord.Thread, interaction: Interaction) -> bool:
    """True if the bot can see a thread's messages: it is public, or the bot is in it or may manage threads."""
    if not thread.is_private() or interaction.app_permissions.manage_threads:
        return True
    try:
        await thread.fetch_member(
            interaction.application_id if interaction.client.user is None else interaction.client.user.id
        )
    except (discord.Forbidden, discord.NotFound):
        return False
    return True


async def require_presence(interaction: Interaction) -> None:
    """Raise WordplayError if the bot is not a member of the interaction's server, or of its private thread."""
    if interaction.guild_id is None:
        return
    if interaction.client.get_guild(interaction.guild_id) is None:
        raise FormattedError(
            "I haven't joined this server, so I can't run games here. Ask someone with Manage Server to "
            "[invite me]({link}).",
            link=f"<{invite_link(interaction.application_id)}>",
        )
    if isinstance(interaction.channel, discord.Thread) and not await _is_in(interaction.channel, interaction):
        raise WordplayError("I am not in this private thread. Mention me here to bring me in, and try again.")


async def require_refereeable(interaction: Interaction) -> None:
    """Raise WordplayError unless the bot can read, post and react in the channel of an interaction."""
    await require_presence(interaction)
    if interaction.guild_id and (
        lacking := permissions.missing(interaction.app_permissions, interaction.channel)
    ):
        raise WordplayError(
            "I can't run a game here without these permissions: {permissions}. Ask a moderator to give them "
            "to me, then try again.",
            permissions=partial(all_of, lacking),
        )


def slowmode_warning(channel: object, shortest_turn: int) -> str:
    """A warning if a channel's slowmode is longer than a game's `shortest_turn`, in seconds; or else "".

    A `shortest_turn` of 0 means that the game has no clock.
    """
    slowmode = getattr(channel, "slowmode_delay", 0) or 0
    if not 0 < shortest_turn < slowmode:
        return ""
    return tr(
        "⚠️ Slowmode here is {slowmode} seconds, but a turn can be as short as {shortest}. Ask a "
        "moderator to turn slowmode off, or you may run out of time.",
        slowmode=slowmode,
        shortest=shortest_turn,
    )
