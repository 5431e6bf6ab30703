"""/shiritori start, stop, reset and settings."""

from functools import partial
from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.replies import Message, reply
from cogs.common.text import lines, sentences, small
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Drawing
from cogs.lobby.launcher import Launcher
from cogs.runtime.services import Services
from cogs.shiritori.commands.rule_options import given_options, rule_options
from cogs.shiritori.live.announcer import Announcer, has_recap
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.starting import Starting
from cogs.shiritori.text import rulebook, status
from cogs.shiritori.text.rules import rules_in_force, title
from core.phrases import Phrase, tr
from core.rules.languages import Language
from core.rules.shiritori.options import Rules
from core.shiritori import telling
from core.shiritori.lifecycle import Lifecycle, rules_for, single_mode
from core.shiritori.reports import Report
from core.store.shiritori import channels
from core.store.shiritori.channels import ChannelSettings
from core.store.shiritori.games import StoredGame


def _settings(rules: Rules, language: Language, chosen: ChannelSettings, is_change: bool) -> str:
    """Word a channel's settings for /shiritori settings. With `is_change`, it begins with "Saved."."""
    return lines(
        sentences(tr("Saved.") if is_change else "", tr("New games here: {title}", title=title(rules))),
        rules_in_force(rules, language),
        tr("Hints are on.") if chosen.hints else tr("Hints are off."),
        tr("Members can start their own games with /play.")
        if chosen.members_start
        else tr("Only moderators can start word chains and word bombs."),
    )


class GameControl(commands.Cog):
    """The cog of /shiritori start, stop, reset and settings."""

    def __init__(
        self,
        services: Services,
        lifecycle: Lifecycle,
        channels: GameChannels,
        announcer: Announcer,
        starting: Starting,
    ) -> None:
        self._db, self._words, self._library = services.db, services.words, services.words.library
        self._lifecycle, self._channels = lifecycle, channels
        self._announcer, self._starting = announcer, starting

    def _recap(self, ended: StoredGame) -> Drawing | None:
        """The summary picture to attach for an ended game, or None if the game gets none, as when it is short."""
        return partial(self._announcer.recap, ended) if has_recap(ended) else None

    @command()
    @rule_options
    async def start(self, interaction: Interaction, **options: Any) -> None:
        """Start a word chain or a word bomb here."""
        given = given_options(options, self._library)
        if mode := await self._db.read(single_mode, actor_of(interaction), given):
            offer = self._starting.single_game(mode, given)
        else:
            offer = self._starting.in_this_channel(partial(self._lifecycle.start, options=given))
        await Launcher.of(interaction).launch(interaction, offer)

    @command()
    async def stop(self, interaction: Interaction) -> None:
        """Stop the game in this channel."""
        stored = await self._db.write(self._lifecycle.stop, actor_of(interaction))
        self._channels.track(Place.of(stored), None)
        news = status.wording_of(stored.game.rules).stopped
        await reply(
            interaction,
            lambda: lines(
                sentences(news, status.final_figures(stored)), small(tr("/play starts another game."))
            ),
            file=self._recap(stored),
            language=stored.language,
        )

    @command()
    async def reset(self, interaction: Interaction) -> None:
        """End this chain and start a new one (moderators)."""
        old, new = await self._db.write(self._lifecycle.reset, actor_of(interaction))
        self._channels.track(Place.of(new), new)

        def message() -> Message:
            text, view = self._starting.opening_message(new, interaction.channel)
            return Message(
                lines(
                    sentences(tr("I've ended that game and started a new one."), status.final_figures(old)),
                    text,
                ),
                view,
            )

        await reply(interaction, message, file=self._recap(old), language=new.language)
        if new.game.is_lobby:
            await self._starting.note_lobby(new.id, (await interaction.original_response()).id)

    @command()
    @app_commands.describe(
        members_start="Let members start a party, a word bomb or a game against me",
        hints="Players may ask for hints here",
        clear="Go back to the usual settings first",
        at_once="Also change the game that's on now; it keeps its words",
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
        """See or change the rules for new games in this channel."""
        actor, given = actor_of(interaction), given_options(options, self._library)
        switches = given_options({"members_start": members_start, "hints": hints}, self._library)
        if at_once:
            stored = await self._db.write(self._lifecycle.configure_now, actor, given, switches, clear)
            self._channels.track(Place.of(stored), stored)
            news = Phrase("The rules have changed. The words so far still count.")
            told = await self._db.read(telling.game_as_told, self._words, stored)
            await reply(
                interaction,
                lambda: lines(news, rulebook.overview(told, self._library)),
                language=stored.language,
            )
            if stored.game.turn is not None:
                self._announcer.publish(Report(stored))
            return
        if is_change := bool(given or switches or clear):
            chosen = await self._db.write(self._lifecycle.configure, actor, given, switches, clear)
        else:
            chosen = await self._db.read(channels.settings, actor.channel_id)
        rules = await self._db.read(self._lifecycle.checked, actor, rules_for(chosen.defaults, {}))
        language = self._library.rules_of(rules.language)
        await reply(interaction, lambda: _settings(rules, language, chosen, is_change), private=True)
