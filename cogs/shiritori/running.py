"""/shiritori start, stop, reset and settings, and the buttons of lobbies and endings."""

from typing import Any

import discord
from discord import app_commands

from cogs.kit import access
from cogs.kit.access import Place
from cogs.kit.buttons import on_press
from cogs.kit.declare import command
from cogs.kit.feature import Feature, Interaction, actor_of
from cogs.kit.replies import defer, reply
from cogs.kit.text import bold, counted, lines, listed, member
from cogs.shiritori import commentary, rulebook, wording
from cogs.shiritori.announcer import CROSS, RECAP_FROM
from cogs.shiritori.rule_options import chosen, rule_options
from core.errors import WordplayError
from core.games import appeals
from core.games.hosting import rules_for
from core.games.referee import Report
from core.store import channels
from core.store.games import Match


def _require_permissions(interaction: Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    if lacking := access.missing(interaction.app_permissions, in_thread):
        raise WordplayError(f"To referee here I need {listed(lacking)}. Grant that, and try again.")


class Running(Feature):
    """The life of a game, from outside its chain."""

    async def _open(self, interaction: Interaction, match: Match, preface: str = "") -> None:
        self.bot.desk.follow(Place.of(match), match)
        await reply(interaction, lines(preface, rulebook.opening(match)), view=rulebook.party_buttons(match))

    @command()
    @rule_options
    async def start(self, interaction: Interaction, **options: Any) -> None:
        """Start a word chain in this channel."""
        _require_permissions(interaction)
        match = await self.db.write(
            self.bot.hosting.start, actor_of(interaction), chosen(options, self.library)
        )
        await self._open(interaction, match)

    @command()
    async def stop(self, interaction: Interaction) -> None:
        """Stop the game in this channel."""
        match = await self.db.write(self.bot.hosting.stop, actor_of(interaction))
        self.bot.desk.follow(Place.of(match), None)
        if match.game.length >= RECAP_FROM:
            await defer(interaction)
        text = f"Shiritori is stopped here. {commentary.final_figures(match)}"
        await reply(interaction, text, file=await self.bot.desk.announcer.recap(match))

    @command()
    async def reset(self, interaction: Interaction) -> None:
        """Begin a new chain, and keep the old one as history."""
        report = await self.db.write(self.bot.hosting.reset, actor_of(interaction))
        assert report.successor is not None
        await self._open(interaction, report.successor, f"Reset. {commentary.final_figures(report.match)}")

    @command()
    @app_commands.describe(
        members_start="Members may start party and versus games here",
        hints="Players may ask for hints here",
        clear="Forget this channel's settings first",
    )
    @rule_options
    async def settings(
        self,
        interaction: Interaction,
        members_start: bool | None = None,
        hints: bool | None = None,
        clear: bool = False,
        **options: Any,
    ) -> None:
        """Show or change how new games are played in this channel."""
        actor, given = actor_of(interaction), chosen(options, self.library)
        switches = chosen({"members_start": members_start, "hints": hints}, self.library)
        if is_change := bool(given or switches or clear):
            settings = await self.db.write(self.bot.hosting.configure, actor, given, switches, clear)
        else:
            settings = await self.db.read(channels.settings, actor.channel_id)
        rules = await self.db.read(self.bot.hosting.checked, actor, rules_for(settings.defaults, {}))
        text = lines(
            f"{'Saved. ' * is_change}New games here are {rulebook.title(rules)}",
            rulebook.rules_in_force(rules),
            f"Hints are {'on' if settings.hints else 'off'}.",
            "Members may start party and versus games."
            if settings.members_start
            else "Moderators start games.",
        )
        await reply(interaction, text, private=True)

    async def _update_lobby(self, interaction: Interaction, report: Report) -> None:
        self.bot.desk.take(report)
        text, view = rulebook.opening(report.match), rulebook.party_buttons(report.match)
        await interaction.response.edit_message(content=text, view=view)

    @on_press("join")
    async def join(self, interaction: Interaction, game_id: str) -> None:
        """Take a seat."""
        report = await self.db.write(self.bot.hosting.join, actor_of(interaction), int(game_id))
        await self._update_lobby(interaction, report)

    @on_press("leave")
    async def leave(self, interaction: Interaction, game_id: str) -> None:
        """Give up a seat."""
        report = await self.db.write(self.bot.hosting.leave, actor_of(interaction), int(game_id))
        await self._update_lobby(interaction, report)

    @on_press("begin")
    async def begin(self, interaction: Interaction, game_id: str) -> None:
        """Close the lobby."""
        report = await self.db.write(self.bot.hosting.begin_party, actor_of(interaction), int(game_id))
        await self._update_lobby(interaction, report)

    @on_press("rematch")
    async def rematch(self, interaction: Interaction, game_id: str) -> None:
        """Play a finished game's rules again."""
        _require_permissions(interaction)
        match = await self.db.write(self.bot.hosting.rematch, actor_of(interaction), int(game_id))
        await self._open(interaction, match, "Rematch!")

    @on_press("appeal")
    async def appeal(self, interaction: Interaction, game_id: str, message_id: str) -> None:
        """Allow the word that ended a game, and bring its chain back."""
        actor = actor_of(interaction)
        hearing = await self.db.write(appeals.hear, self.referee, actor, int(game_id), int(message_id))
        text = f"{member(actor.user_id)} has allowed {bold(hearing.word)} in this server."
        if report := hearing.report:
            self.bot.desk.take(report)
            if report.rulings:
                self.bot.desk.outbox.unreact(Place.of(actor), int(message_id), CROSS)
            self.bot.desk.roles.pardon(actor.guild_id, hearing.player)
            newer = f", in place of the newer one of {counted(hearing.set_aside, 'word')}" * bool(
                hearing.set_aside
            )
            text = lines(f"{text} The chain is back{newer}.", report.live and wording.standing(report.live))
        else:
            text += f" The old chain stays closed, because {hearing.obstacle}."
        await interaction.response.edit_message(view=None)
        await reply(interaction, text)
