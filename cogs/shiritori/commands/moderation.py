"""/shiritori bar, unbar, log, reset-rankings, roles and export."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_of, moderator_of
from cogs.common.pages import Content, Page, show_page
from cogs.common.replies import defer, reply, update
from cogs.common.text import lines, member, plain
from cogs.delivery.messages import attachment
from cogs.shiritori.live.roles import Roles, check_may_give
from core.phrases import Phrase, tr
from core.servers.members import Members
from core.shiritori import export
from core.shiritori.lifecycle import reset_rankings
from core.store import audit
from core.store.audit import Deed, LoggedAction
from core.store.database import Database
from core.store.shiritori.awards import Award

LOG_PAGE = 8
ACTION_SHOWN = 120  # characters


_DEEDS = {
    Deed.SET_UP: Phrase("{who} set the channel up as {detail}"),
    Deed.STARTED: Phrase("{who} started {detail} Shiritori"),
    Deed.STOPPED: Phrase("{who} stopped the game"),
    Deed.RESET: Phrase("{who} reset the game"),
    Deed.CONFIGURED: Phrase("{who} changed the settings: {detail}"),
    Deed.CHANGED_RULES: Phrase("{who} changed the running game's rules"),
    Deed.RESTORED: Phrase("{who} restored a chain of {detail}"),
    Deed.BARRED: Phrase("{who} barred {target}"),
    Deed.UNBARRED: Phrase("{who} unbarred {target}"),
    Deed.RESET_RANKINGS: Phrase("{who} reset the rankings"),
    Deed.REPLACED_BOARD: Phrase("{who} replaced the board of {target}"),
    Deed.ALLOWED: Phrase("{who} allowed {detail}"),
    Deed.BLOCKED: Phrase("{who} blocked {detail}"),
    Deed.REMOVED: Phrase("{who} left {detail} to the dictionary"),
    Deed.REFUSED_WORD: Phrase("{who} refused a request for {detail}"),
    Deed.CLEAN_WORDS_ON: Phrase("{who} turned clean words on"),
    Deed.CLEAN_WORDS_OFF: Phrase("{who} turned clean words off"),
    Deed.SET_ROLE: Phrase("{who} set the {detail} role"),
    Deed.DROPPED_ROLE: Phrase("{who} turned off the {detail} role"),
    Deed.SET_TILESET: Phrase("{who} set the tile set to {detail}"),
    Deed.SET_DICTIONARY: Phrase("{who} set the dictionary to {detail}"),
    Deed.SET_LOCALE: Phrase("{who} set my language to {detail}"),
    Deed.SET_TIME_ZONE: Phrase("{who} set the time zone to {detail}"),
    Deed.SCHEDULED_PUZZLE: Phrase("{who} set the daily puzzle for {detail}"),
    Deed.UNSCHEDULED_PUZZLE: Phrase("{who} turned the daily post off"),
    Deed.ENDED_MATCH: Phrase("{who} ended the match of {target}"),
    Deed.ALLOWED_MATCHES: Phrase("{who} allowed matches"),
    Deed.FORBADE_MATCHES: Phrase("{who} turned matches off"),
    Deed.BROKE_CHAIN: Phrase("{who} ended a chain of {detail} with a mistake"),
    Deed.WON_CHAIN: Phrase("{who} ended a chain of {detail} with a winning word"),
}


def _log_line(entry: LoggedAction) -> str:
    detail = plain(entry.detail[:ACTION_SHOWN])
    deed = tr(_DEEDS[entry.deed], who=member(entry.user_id), target=member(entry.target_id), detail=detail)
    return f"<t:{int(entry.done_at)}:f> {deed} · <#{entry.channel_id}>"


class Moderation(commands.Cog):
    """What only moderators do."""

    def __init__(self, db: Database, members: Members, roles: Roles) -> None:
        self._db, self._members, self._roles = db, members, roles

    @command()
    @app_commands.describe(user="The member to bar")
    @app_commands.rename(user="member")
    async def bar(self, interaction: Interaction, user: discord.User) -> None:
        """Bar a member from games in this server (moderators)."""
        await self._members.set_barred(actor_of(interaction), user.id, True)
        await reply(
            interaction,
            Phrase("{member} is barred: I will ignore their words.", member=member(user.id)),
            private=True,
        )

    @command()
    @app_commands.describe(user="The member to let back")
    @app_commands.rename(user="member")
    async def unbar(self, interaction: Interaction, user: discord.User) -> None:
        """Let a barred member play again (moderators)."""
        await self._members.set_barred(actor_of(interaction), user.id, False)
        await reply(interaction, Phrase("{member} may play again.", member=member(user.id)), private=True)

    @command()
    async def log(self, interaction: Interaction) -> None:
        """Show what moderators have done, and who ended each chain (moderators)."""
        await self.show_log(interaction, 0)

    @on_press("log")
    async def show_log(self, interaction: Interaction, number: int) -> None:
        """Show one page of the record."""
        page = Page.of(number, LOG_PAGE)
        entries, total = await self._db.read(audit.actions, moderator_of(interaction).guild_id, page.rows)

        def content() -> Content:
            return Content(
                tr("Moderators' actions, and ended chains"),
                lines(*map(_log_line, entries)) or tr("Nothing yet."),
            )

        await show_page(interaction, content, page, total, ("log",), private=True)

    @command(name="reset-rankings")
    async def reset_rankings(self, interaction: Interaction) -> None:
        """Start this server's rankings afresh (moderators)."""
        moderator_of(interaction)
        question = Phrase(
            "This clears every member's points, stars, wins and streaks in this server, for good. Chains stay."
        )
        await reply(
            interaction, confirmation(question, Phrase("Reset the rankings"), "reset-rankings"), private=True
        )

    @on_press("reset-rankings")
    async def confirm_reset(self, interaction: Interaction) -> None:
        """Reset them."""
        actor = actor_of(interaction)
        await interaction.response.defer()
        await reset_rankings(self._db, actor)
        self._roles.review_leader(actor.guild_id)
        await update(interaction, Phrase("The rankings are reset."))

    @command()
    @app_commands.describe(
        award="leader: most stars this week. breaker: last to break a chain",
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
        await self._roles.choose(actor, Award(award), role.id if role else None)
        text = Phrase("The {award} no longer gets a role.", award=award)
        if role:
            text = Phrase("The {award} now gets {role}.", award=award, role=role.mention)
        await reply(interaction, text, private=True)

    @command(name="export")
    @cooldown(2, 60)
    async def export_games(self, interaction: Interaction) -> None:
        """Download every word played in this server, as CSV (moderators)."""
        actor = moderator_of(interaction)
        await defer(interaction, private=True)
        file = attachment(*await export.server_file(self._db, actor.guild_id, interaction.filesize_limit))
        await reply(
            interaction, Phrase("One row for each word played in this server."), private=True, file=file
        )
