"""/manage bar, unbar, log, reset-rankings and roles."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import command, set_choices
from cogs.common.interactions import Interaction, actor_of, moderator_of
from cogs.common.pages import Content, Page, show_page
from cogs.common.replies import defer, reply, update
from cogs.common.text import lines, member, plain
from cogs.lobby.game_module import Games, Piece
from cogs.runtime.roles import LEADER, check_may_give
from cogs.runtime.services import Services
from core.phrases import Phrase, tr
from core.servers import members
from core.store import audit, stars
from core.store.audit import Deed, LoggedAction
from core.store.database import Connection

LOG_PAGE = 8
ACTION_SHOWN = 120  # characters


_DEEDS: dict[str, Phrase] = {
    Deed.BARRED: Phrase("{who} blocked {target} from playing"),
    Deed.UNBARRED: Phrase("{who} let {target} play again"),
    Deed.RESET_RANKINGS: Phrase("{who} reset the leaderboard"),
    Deed.ALLOWED: Phrase("{who} allowed {detail}"),
    Deed.BLOCKED: Phrase("{who} blocked {detail}"),
    Deed.REMOVED: Phrase("{who} stopped allowing or blocking {detail}"),
    Deed.REFUSED_WORD: Phrase("{who} refused a request for {detail}"),
    Deed.CLEAN_WORDS_ON: Phrase("{who} turned clean words on"),
    Deed.CLEAN_WORDS_OFF: Phrase("{who} turned clean words off"),
    Deed.SET_ROLE: Phrase("{who} set the {detail} role"),
    Deed.DROPPED_ROLE: Phrase("{who} turned off the {detail} role"),
    Deed.SET_TILESET: Phrase("{who} set the tile set to {detail}"),
    Deed.SET_DICTIONARY: Phrase("{who} set the dictionary to {detail}"),
    Deed.SET_LOCALE: Phrase("{who} set my language to {detail}"),
    Deed.SET_TIME_ZONE: Phrase("{who} set the time zone to {detail}"),
    Deed.MOVED_HERE: Phrase("{who} moved the game to this channel"),
}


class Moderation(commands.Cog):
    """The commands of /manage that reach into every game."""

    def __init__(self, services: Services, games: Games) -> None:
        self._db, self._roles, self._games = services.db, services.roles, games
        # A game that is switched off keeps its entries in the log, so its wording is needed too.
        self._deeds = _DEEDS | {deed: text for game in games.every for deed, text in game.deeds.items()}
        awards = {LEADER: Phrase("leader: most stars this week")}
        awards |= {name: text for game in games.on for name, text in game.awards.items()}
        set_choices(self.roles, "award", {name: str(text) for name, text in awards.items()})

    def _log_line(self, entry: LoggedAction) -> str:
        """Word one entry of /manage log: when it was, who did what, and in which channel."""
        who, target = member(entry.user_id), member(entry.target_id)
        detail = plain(entry.detail[:ACTION_SHOWN])
        deed = tr(self._deeds[entry.deed], who=who, target=target, detail=detail)
        return f"<t:{int(entry.done_at)}:f> {deed} · <#{entry.channel_id}>"

    @command()
    @app_commands.describe(user="The member to block")
    @app_commands.rename(user="member")
    async def bar(self, interaction: Interaction, user: discord.User) -> None:
        """Block a member from playing in this server (moderators)."""
        actor = actor_of(interaction)

        def bar_and_unseat(db: Connection) -> Piece:
            members.bar(db, actor, user.id)
            return self._games.ask_each(
                lambda game: Piece(follow_ups=game.unseat(db, actor.guild_id, user.id, actor.at))
            )

        await self._games.work_through(bar_and_unseat)
        await reply(
            interaction,
            Phrase("{member} can't play here now. To undo that, use /manage unbar.", member=member(user.id)),
            private=True,
        )

    @command()
    @app_commands.describe(user="The member who may play again")
    @app_commands.rename(user="member")
    async def unbar(self, interaction: Interaction, user: discord.User) -> None:
        """Let a blocked member play again (moderators)."""
        await self._db.write(members.unbar, actor_of(interaction), user.id)
        await reply(interaction, Phrase("{member} may play again.", member=member(user.id)), private=True)

    @command()
    async def log(self, interaction: Interaction) -> None:
        """Show what moderators have done, and how games have ended (moderators)."""
        await self.show_log(interaction, 0)

    @on_press("log")
    async def show_log(self, interaction: Interaction, number: int) -> None:
        """Show a moderator the page `number` of the server's log, counting from 0, privately."""
        page = Page.of(number, LOG_PAGE)
        entries, total = await self._db.read(audit.actions, moderator_of(interaction).guild_id, page.rows)

        def content() -> Content:
            return Content(
                tr("Moderators' actions, and ended games"),
                lines(*map(self._log_line, entries)) or tr("Nothing yet."),
            )

        await show_page(interaction, content, page, total, ("log",), private=True)

    @command(name="reset-rankings")
    async def reset_rankings(self, interaction: Interaction) -> None:
        """Set everyone's stars and points back to zero (moderators)."""
        moderator_of(interaction)
        question = Phrase(
            "This clears every member's points, stars, wins and streaks in this server. You can't undo it. "
            "Games aren't deleted."
        )
        await reply(
            interaction,
            confirmation(question, Phrase("Reset the leaderboard"), "reset-rankings"),
            private=True,
        )

    @on_press("reset-rankings")
    async def confirm_reset(self, interaction: Interaction) -> None:
        """Clear a server's stars and each game's own rankings, now that a moderator has confirmed it.

        It is logged, and done in batches of one transaction each.
        """
        actor = moderator_of(interaction)
        await interaction.response.defer()
        await self._db.write(audit.log_action, actor, Deed.RESET_RANKINGS)
        day: int | None = 0
        while day is not None:
            day = await self._db.write(stars.reset_some, actor.guild_id, day)
        await self._games.work_through(
            lambda db: self._games.ask_each(lambda game: game.reset_some_rankings(db, actor.guild_id))
        )
        self._roles.review_leader(actor.guild_id)
        await update(interaction, Phrase("The leaderboard is reset. Everyone starts from zero."))

    @command()
    @app_commands.describe(
        award="What the role is for",
        role="The role to give; leave it out to stop giving one",
    )
    async def roles(self, interaction: Interaction, award: str, role: discord.Role | None = None) -> None:
        """Give a role as a prize, such as to the week's leader (moderators)."""
        actor = moderator_of(interaction)
        if role and isinstance(interaction.user, discord.Member):
            check_may_give(interaction.user, role)
            check_may_give(role.guild.me, role)
        await defer(interaction, private=True)
        await self._roles.choose(actor, award, role.id if role else None)
        text = Phrase("The {award} no longer gets a role.", award=award)
        if role:
            text = Phrase("The {award} now gets {role}.", award=award, role=role.mention)
        await reply(interaction, text, private=True)
