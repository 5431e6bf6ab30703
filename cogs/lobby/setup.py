"""/setup."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, on_press, view_of
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of, moderator_of
from cogs.common.options import Text, language_choices, zone_choices
from cogs.common.presence import require_refereeable
from cogs.common.replies import Message, defer, explanation, reply, show_form
from cogs.common.text import all_of, lines, small
from cogs.delivery import permissions
from cogs.delivery.permissions import Place
from cogs.lobby.hub import Hubs
from cogs.lobby.protocol import Applied, Host
from cogs.lobby.recap import WeeklyRecap
from cogs.lobby.setup_form import CLEAN_WORDS, PRESETS, setup_form
from cogs.runtime.services import Services
from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.phrases import Phrase, spoken, tr
from core.servers import setup, zones
from core.servers.setup import Choices, Preset
from core.store.database import Connection


def _warnings(interaction: Interaction) -> str:
    """What would work better with a permission that the bot lacks."""
    granted, lacking = (
        interaction.app_permissions,
        permissions.missing_for_threads(interaction.app_permissions),
    )
    return lines(
        tr(
            "⚠️ To open other games in threads beside the chain, I need {permissions}.",
            permissions=all_of(lacking),
        )
        if lacking
        else "",
        "" if granted.pin_messages else tr("⚠️ To pin the hub, I need Pin Messages. You can pin it yourself."),
    )


def _clean_words(is_on: bool) -> str:
    if is_on:
        return tr("Clean words is on: every game in this server refuses obscene words, at no cost.")
    return tr("Clean words is off: members may play obscene words, and I never repeat them.")


def _outcome(
    interaction: Interaction, choices: Choices, applied: Sequence[Applied], hub_link: str
) -> Message:
    reports, (preset, meaning) = [each.report() for each in applied], PRESETS[choices.preset]
    text = lines(
        tr("This channel is set up. Members need only [the hub]({link}).", link=f"<{hub_link}>"),
        f"- **{spoken(preset)}**: {spoken(meaning)}",
        *(each.text for each in reports),
        tr("- The weekly recap comes here on Mondays.") if choices.recap else "",
        f"- {_clean_words(True)}" if choices.clean_words else "",
        _warnings(interaction),
        small(tr("Run /setup again to change any of it.")),
    )
    return Message(text, next((each.view for each in reports if each.view), None))


class Setup(commands.Cog):
    """One form, whose answers each game takes its own part of."""

    def __init__(self, services: Services, hosts: Sequence[Host], hubs: Hubs, recap: WeeklyRecap) -> None:
        self._db, self._library = services.db, services.words.library
        self._hosts, self._hubs, self._recap = hosts, hubs, recap

    def _present_choices(self, db: Connection, actor: Actor) -> Choices:
        choices = setup.present_choices(db, actor)
        for host in self._hosts:
            choices = host.present_choices(db, actor, choices)
        return choices

    async def _begin(self, interaction: Interaction) -> Choices:
        """The present choices, for a moderator in a place where a chain could be played."""
        require_moderator(
            actor := actor_of(interaction), Phrase("Ask one, or see /play for what you can play now.")
        )
        await require_refereeable(interaction)
        return await self._db.read(self._present_choices, actor)

    async def _show_form(self, interaction: Interaction, choices: Choices) -> None:
        await show_form(interaction, lambda: setup_form(choices, language_choices(self._library)))

    @command(name="setup")
    @app_commands.describe(
        preset="Applies at once. relaxed: mistakes are free. strict: no second tries",
        time_zone="The city or time zone that this server's days go by; UTC until it is set",
        clean_words=str(CLEAN_WORDS),
    )
    @app_commands.autocomplete(time_zone=zone_choices)
    async def set_up(
        self,
        interaction: Interaction,
        preset: Literal["relaxed", "classic", "strict"] | None = None,
        time_zone: Text | None = None,
        clean_words: bool | None = None,
    ) -> None:
        """Make this a channel for word games (moderators)."""
        if clean_words is not None and not (preset or time_zone):
            # The setting is the whole server's, so by itself it leaves this channel as it is.
            await self._db.write(setup.choose_clean_words, moderator_of(interaction), clean_words)
            await reply(interaction, partial(_clean_words, clean_words), private=True)
            return
        choices = await self._begin(interaction)
        if clean_words is not None:
            choices = choices._replace(clean_words=clean_words)
        if time_zone:
            choices = choices._replace(zone=zones.read_zone(time_zone))
        if preset:
            await self._apply(interaction, choices._replace(preset=Preset(preset)))
        else:
            await self._show_form(interaction, choices)

    @on_press("setup")
    async def open_form(self, interaction: Interaction) -> None:
        """Show the form."""
        await self._show_form(interaction, await self._begin(interaction))

    @on_press("setup-again")
    async def open_again(
        self,
        interaction: Interaction,
        preset: Preset,
        language: str,
        daily: bool,
        recap: bool,
        clean_words: bool | None = None,
    ) -> None:
        """Show the form as it was filled in, but for its time zone, which may have been unreadable."""
        present = await self._begin(interaction)
        is_clean = present.clean_words if clean_words is None else clean_words
        await self._show_form(interaction, Choices(preset, language, present.zone, daily, recap, is_clean))

    @on_press("setup-form")
    async def submit(
        self,
        interaction: Interaction,
        preset: Preset,
        language: str,
        typed_zone: str,
        ticked: list[str],
    ) -> None:
        """Apply the form."""
        zone = (await self._begin(interaction)).zone
        switches = ("daily" in ticked, "recap" in ticked, "clean_words" in ticked)
        try:
            self._library.language(language)
            zone = zones.read_zone(typed_zone) if (typed_zone or "").strip() not in ("", zone) else zone
        except WordplayError as error:
            cause = partial(explanation, error)
            again = ("setup-again", preset, language, *switches)
            await reply(
                interaction, lambda: Message(cause(), view_of(button(tr("Try again"), *again))), private=True
            )
            return
        await self._apply(interaction, Choices(preset, language, zone, *switches))

    def _store(self, db: Connection, actor: Actor, choices: Choices) -> list[Applied]:
        setup.choose_clean_words(db, actor, choices.clean_words)
        applied = [host.set_up(db, actor, choices) for host in self._hosts]
        setup.choose_recap(db, actor, choices)
        return applied

    async def _apply(self, interaction: Interaction, choices: Choices) -> None:
        await defer(interaction, private=True)
        applied = await self._db.write(self._store, actor := actor_of(interaction), choices)
        for each in applied:
            each.follow_up()
        await self._recap.set_clock(actor.guild_id)
        try:
            hub = await self._hubs.show(Place.of(actor), may_pin=interaction.app_permissions.pin_messages)
        except permissions.REQUEST_ERRORS:
            raise WordplayError(
                "Your choices are saved, but Discord would not take the hub. Run /setup again."
            ) from None
        link = Place.of(actor).link(hub.id)
        await reply(interaction, lambda: _outcome(interaction, choices, applied, link), private=True)
