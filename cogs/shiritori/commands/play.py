"""/shiritori start, stop, reset and settings, and the buttons of lobbies and endings."""

from typing import Any

import discord
from discord import app_commands

from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import command
from cogs.common.feature import Feature, Interaction, actor_of
from cogs.common.options import Earlier
from cogs.common.replies import defer, reply
from cogs.common.text import bold, counted, lines, listed, member
from cogs.delivery import permissions
from cogs.delivery.permissions import Place
from cogs.shiritori.commands.rule_options import chosen, rule_options
from cogs.shiritori.live.announcer import RECAP_FROM
from cogs.shiritori.live.history import CROSS
from cogs.shiritori.text import rulebook, status, verdicts
from core.errors import WordplayError
from core.rules.shiritori.options import Mode
from core.shiritori import restoring
from core.shiritori.lifecycle import rules_for
from core.shiritori.referee import Report
from core.shiritori.restoring import Restored, WouldReplace
from core.store import channels
from core.store.games import StoredGame


def _require_permissions(interaction: Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    if lacking := permissions.missing(interaction.app_permissions, in_thread):
        raise WordplayError(f"To referee here I need {listed(lacking)}. Grant that, and try again.")


class Running(Feature):
    """The life of a game, from outside its chain."""

    async def _open(self, interaction: Interaction, stored: StoredGame, preface: str = "") -> None:
        self.bot.desk.follow(Place.of(stored), stored)
        await reply(
            interaction, lines(preface, rulebook.opening(stored)), view=rulebook.party_buttons(stored)
        )

    @command()
    @rule_options
    async def start(self, interaction: Interaction, **options: Any) -> None:
        """Start a word chain in this channel."""
        _require_permissions(interaction)
        stored = await self.db.write(
            self.bot.lifecycle.start, actor_of(interaction), chosen(options, self.library)
        )
        await self._open(interaction, stored)

    @command()
    async def stop(self, interaction: Interaction) -> None:
        """Stop the game in this channel."""
        stored = await self.db.write(self.bot.lifecycle.stop, actor_of(interaction))
        self.bot.desk.follow(Place.of(stored), None)
        if stored.game.length >= RECAP_FROM:
            await defer(interaction)
        text = f"Shiritori is stopped here. {verdicts.final_figures(stored)}"
        await reply(interaction, text, file=await self.bot.desk.announcer.recap(stored))

    @command()
    async def reset(self, interaction: Interaction) -> None:
        """Begin a new chain, and keep the old one as history."""
        report = await self.db.write(self.bot.lifecycle.reset, actor_of(interaction))
        assert report.successor is not None
        self.bot.desk.follow(Place.of(report.stored), report.successor)
        if report.stored.game.length >= RECAP_FROM:
            await defer(interaction)
        text = lines(f"Reset. {verdicts.final_figures(report.stored)}", rulebook.opening(report.successor))
        recap = await self.bot.desk.announcer.recap(report.stored)
        await reply(interaction, text, view=rulebook.party_buttons(report.successor), file=recap)

    @command()
    @app_commands.describe(
        members_start="Members may start party and versus games here",
        hints="Players may ask for hints here",
        clear="Forget this channel's settings first",
        at_once="Change the running game's rules too, keeping its chain",
    )
    @app_commands.rename(at_once="now")
    @rule_options
    async def settings(
        self,
        interaction: Interaction,
        members_start: bool | None = None,
        hints: bool | None = None,
        clear: bool = False,
        at_once: bool = False,
        **options: Any,
    ) -> None:
        """Show or change how new games are played in this channel."""
        actor, given = actor_of(interaction), chosen(options, self.library)
        switches = chosen({"members_start": members_start, "hints": hints}, self.library)
        if at_once:
            stored = await self.db.write(self.bot.lifecycle.configure_now, actor, given, switches, clear)
            await reply(
                interaction, lines("The rules have changed, and the chain stands.", rulebook.overview(stored))
            )
            return
        if is_change := bool(given or switches or clear):
            settings = await self.db.write(self.bot.lifecycle.configure, actor, given, switches, clear)
        else:
            settings = await self.db.read(channels.settings, actor.channel_id)
        rules = await self.db.read(self.bot.lifecycle.checked, actor, rules_for(settings.defaults, {}))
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
        text, view = rulebook.opening(report.stored), rulebook.party_buttons(report.stored)
        await interaction.response.edit_message(content=text, view=view)

    @on_press("join")
    async def join(self, interaction: Interaction, game_id: str) -> None:
        """Take a seat."""
        report = await self.db.write(self.bot.lifecycle.join, actor_of(interaction), int(game_id))
        await self._update_lobby(interaction, report)

    @on_press("leave")
    async def leave(self, interaction: Interaction, game_id: str) -> None:
        """Give up a seat."""
        report = await self.db.write(self.bot.lifecycle.leave, actor_of(interaction), int(game_id))
        await self._update_lobby(interaction, report)

    @on_press("begin")
    async def begin(self, interaction: Interaction, game_id: str) -> None:
        """Close the lobby."""
        report = await self.db.write(self.bot.lifecycle.begin_party, actor_of(interaction), int(game_id))
        await self._update_lobby(interaction, report)

    @on_press("rematch")
    async def rematch(self, interaction: Interaction, game_id: str) -> None:
        """Play a finished game's rules again."""
        _require_permissions(interaction)
        stored = await self.db.write(self.bot.lifecycle.rematch, actor_of(interaction), int(game_id))
        await self._open(interaction, stored, "Rematch!")

    @command()
    @app_commands.describe(earlier="1 is the chain that ended last, 2 the one before it, and so on")
    async def restore(self, interaction: Interaction, earlier: Earlier = 1) -> None:
        """Bring back the chain that ended last (moderators)."""
        _require_permissions(interaction)
        result = await self.db.write(restoring.restore_earlier, self.referee, actor_of(interaction), earlier)
        await self._show_restoring(interaction, result)

    @on_press("restore")
    async def restore_pressed(
        self, interaction: Interaction, game_id: str, ending: str, replacing: str = "0"
    ) -> None:
        """Undo an ending."""
        _require_permissions(interaction)
        asked = (actor_of(interaction), int(game_id), int(ending), int(replacing))
        await self._show_restoring(interaction, await self.db.write(restoring.restore, self.referee, *asked))

    @on_press("appeal")
    async def appeal(
        self, interaction: Interaction, game_id: str, message_id: str, replacing: str = "0"
    ) -> None:
        """Allow the word that ended a game, and bring its chain back."""
        _require_permissions(interaction)
        actor = actor_of(interaction)
        hearing = await self.db.write(
            restoring.hear, self.referee, actor, int(game_id), int(message_id), int(replacing)
        )
        allowed = f"{member(actor.user_id)} has allowed {bold(hearing.word)} in this server."
        await self._show_restoring(interaction, hearing.chain, allowed, ("appeal", game_id, message_id))

    async def _show_restoring(
        self,
        interaction: Interaction,
        result: Restored | WouldReplace,
        preface: str = "",
        again: tuple[object, ...] = (),
    ) -> None:
        """Announce a restored chain, or ask first. `again` is the button to confirm with, if not Restore."""
        if isinstance(result, WouldReplace):
            ended, live = result
            text = (
                f"The chain in play is longer: {live.game.length:,} words against {ended.game.length:,}. "
                "Replace it? You could restore it afterwards."
            )
            view = confirmation(
                "Replace it", *map(str, again or ("restore", ended.id, ended.ending)), live.id
            )
            await reply(interaction, lines(preface, text), private=True, view=view)
            return
        report, stored = result.report, result.report.stored
        self.bot.desk.take(report)
        if report.message_id:
            self.bot.desk.outbox.unreact(Place.of(stored), report.message_id, CROSS)
        if result.pardoned:
            self.bot.desk.roles.pardon(stored.guild_id, result.pardoned)
        text = "The chain is back."
        if result.set_aside:
            text = f"The chain is back, in place of one of {counted(result.set_aside, 'word')}, which can be restored."
        is_lobby = stored.game.rules.mode is Mode.PARTY and stored.game.turn is None
        if interaction.message:
            await interaction.response.edit_message(view=None)
        await reply(
            interaction,
            lines(
                preface,
                text,
                report.live and status.standing(report.live),
                rulebook.opening(stored) if is_lobby else "",
            ),
            view=rulebook.party_buttons(stored),
        )
