"""/shiritori bar, unbar, log, reset-rankings, roles and export."""

from typing import Literal

import discord
from discord import app_commands

from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import command, cooldown
from cogs.common.feature import Feature, Interaction, actor_of, moderator_of
from cogs.common.paging import Page, show_page
from cogs.common.replies import attachment, defer, reply
from cogs.common.text import lines, member, plain
from cogs.shiritori.live.roles import check_may_give
from core.servers import members
from core.shiritori.export import export
from core.store import servers
from core.store.servers import Award, Deed, LoggedAction

LOG_PAGE = 8
ACTION_SHOWN = 120  # characters


_DEEDS = {
    Deed.STARTED: "{who} started {detail} Shiritori",
    Deed.STOPPED: "{who} stopped the game",
    Deed.RESET: "{who} reset the game",
    Deed.CONFIGURED: "{who} changed the settings: {detail}",
    Deed.CHANGED_RULES: "{who} changed the running game's rules",
    Deed.RESTORED: "{who} restored a chain of {detail}",
    Deed.BARRED: "{who} barred {target}",
    Deed.UNBARRED: "{who} unbarred {target}",
    Deed.RESET_RANKINGS: "{who} reset the rankings",
    Deed.REPLACED_BOARD: "{who} replaced the board of {target}",
    Deed.ALLOWED: "{who} allowed {detail}",
    Deed.BLOCKED: "{who} blocked {detail}",
    Deed.REMOVED: "{who} left {detail} to the dictionary",
    Deed.SET_ROLE: "{who} set the {detail} role",
    Deed.DROPPED_ROLE: "{who} turned off the {detail} role",
    Deed.SET_TILESET: "{who} set the tile set to {detail}",
}


def _log_line(entry: LoggedAction) -> str:
    detail = plain(entry.detail[:ACTION_SHOWN])
    deed = _DEEDS[entry.deed].format(who=member(entry.user_id), target=member(entry.target_id), detail=detail)
    return f"<t:{int(entry.done_at)}:f> {deed} · <#{entry.channel_id}>"


class Moderation(Feature):
    """What only moderators do."""

    async def _set_barred(self, interaction: Interaction, user: discord.User, barred: bool) -> None:
        actor = actor_of(interaction)
        for report in await self.db.write(members.set_barred, self.bot.lifecycle, actor, user.id, barred):
            self.bot.desk.take(report)
        outcome = "is barred: I will ignore their words" if barred else "may play again"
        await reply(interaction, f"{member(user.id)} {outcome}.", private=True)

    @command()
    @app_commands.describe(user="The member to bar")
    @app_commands.rename(user="member")
    async def bar(self, interaction: Interaction, user: discord.User) -> None:
        """Bar a member from games in this server (moderators)."""
        await self._set_barred(interaction, user, True)

    @command()
    @app_commands.describe(user="The member to let back")
    @app_commands.rename(user="member")
    async def unbar(self, interaction: Interaction, user: discord.User) -> None:
        """Let a barred member play again (moderators)."""
        await self._set_barred(interaction, user, False)

    @command()
    async def log(self, interaction: Interaction) -> None:
        """Show what moderators have done, and when (moderators)."""
        await self.show_log(interaction, "0")

    @on_press("log")
    async def show_log(self, interaction: Interaction, number: str) -> None:
        """Show one page of the record."""
        page = Page.of(number, LOG_PAGE)
        entries, total = await self.db.read(servers.actions, moderator_of(interaction).guild_id, page.rows)
        text = lines(*map(_log_line, entries)) or "Nothing yet."
        await show_page(interaction, "Moderators' actions", text, page, total, ("log",), private=True)

    @command(name="reset-rankings")
    async def reset_rankings(self, interaction: Interaction) -> None:
        """Start this server's rankings afresh (moderators)."""
        moderator_of(interaction)
        text = "This clears every member's points, wins and streaks in this server, for good. Chains stay."
        await reply(
            interaction, text, private=True, view=confirmation("Reset the rankings", "reset-rankings")
        )

    @on_press("reset-rankings")
    async def confirm_reset(self, interaction: Interaction) -> None:
        """Reset them."""
        actor = actor_of(interaction)
        await self.db.write(members.reset_rankings, actor)
        self.bot.desk.roles.review_leader(actor.guild_id)
        await interaction.response.edit_message(content="The rankings are reset.", view=None)

    @command()
    @app_commands.describe(
        award="leader: most points this week. breaker: last to break a chain",
        role="The role to give; leave it out to stop giving one",
    )
    async def roles(
        self, interaction: Interaction, award: Literal["leader", "breaker"], role: discord.Role | None = None
    ) -> None:
        """Choose a role for the week's leader or the last chain breaker (moderators)."""
        actor = moderator_of(interaction)
        if role and isinstance(interaction.user, discord.Member):
            check_may_give(interaction.user, role)
            check_may_give(role.guild.me, role)
        await defer(interaction, private=True)
        await self.bot.desk.roles.choose(actor, Award(award), role.id if role else None)
        text = f"The {award} now gets {role.mention}." if role else f"The {award} no longer gets a role."
        await reply(interaction, text, private=True)

    @command(name="export")
    @cooldown(2, 60)
    async def export_games(self, interaction: Interaction) -> None:
        """Download every word played in this server, as CSV (moderators)."""
        actor = moderator_of(interaction)
        await defer(interaction, private=True)
        file = attachment(*await export(self.db, actor.guild_id, interaction.filesize_limit))
        await reply(interaction, "One row for each word played in this server.", private=True, file=file)
