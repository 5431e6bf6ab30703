"""/shiritori restore, and the buttons that undo an ending."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, confirmation, link_button, on_press, view_of
from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.options import Earlier
from cogs.common.presence import require_refereeable
from cogs.common.replies import Message, reply
from cogs.common.text import bold, lines, member, sentences, words
from cogs.delivery.permissions import Place
from cogs.lobby.launcher import Launcher
from cogs.runtime.services import Services
from cogs.shiritori.live.announcer import BREAKER, Announcer
from cogs.shiritori.starting import NAME
from cogs.shiritori.text import rulebook, status
from core.lexicon.library import Library
from core.phrases import Phrase, listed, spoken, tr
from core.shiritori import restoration, telling
from core.shiritori.referee import Referee
from core.shiritori.restoration import Restored, WouldReplace
from core.store import awards
from core.store.database import Connection
from core.store.shiritori import appeals
from core.store.shiritori.appeals import Appeal
from core.store.shiritori.games import StoredGame

T = TypeVar("T")


async def _ask_first(
    interaction: Interaction, clash: WouldReplace, preface: str, name: str, *args: object
) -> None:
    """Privately ask a moderator whether restoring an ended chain may replace the longer one in play.

    `clash` has both chains, and `preface` goes above the question. The button to confirm calls the handler `name`, with
    `args` and then the longer chain's id.
    """
    question = Phrase(
        "The current chain is longer than the old one: {live} words against {ended}. Replace it? "
        "/shiritori restore can undo that.",
        live=clash.live.game.length,
        ended=clash.ended.game.length,
    )
    asked = listed([preface, question], "\n") if preface else question
    await reply(
        interaction, confirmation(asked, Phrase("Replace it"), name, *args, clash.live.id), private=True
    )


def _news(restored: Restored, live: StoredGame | None, library: Library) -> str:
    """Word the announcement that a chain is restored, with where the game in play, `live`, now stands."""
    stored = restored.report.stored
    back = spoken(status.wording_of(stored.game.rules).restored)
    if restored.set_aside:
        back = tr(
            "The chain is back. It replaces a chain of {words}, which /shiritori restore can bring back.",
            words=words(restored.set_aside),
        )
    return lines(
        back,
        live and status.standing(live),
        rulebook.opening(stored, library) if stored.game.is_lobby else "",
    )


def offer_to_restore(stored: StoredGame, mistake: Appeal, channel_id: int) -> Message:
    """Offer a moderator the chain that a word had ended, now that they have allowed it in the channel `channel_id`.

    A chain is restored from its own channel, so anywhere else the button is a link to its ending.
    """
    ended = tr(
        "{word} ended a chain of {words} in {channel}.",
        word=bold(mistake.word),
        words=words(stored.game.length),
        channel=f"<#{stored.channel_id}>",
    )
    if stored.channel_id == channel_id:
        restore = button(
            tr("Restore the chain"),
            "appeal",
            stored.id,
            mistake.message_id,
            style=discord.ButtonStyle.primary,
        )
        return Message(sentences(ended, tr("Do you want that chain back?")), view_of(restore))
    link = link_button(tr("Go there"), Place.of(stored).link(mistake.message_id))
    how = tr(
        "To get it back, go there and press **{label}**.",
        label=tr("Allow word and restore chain (moderators)"),
    )
    return Message(sentences(ended, how), view_of(link))


class Restoration(commands.Cog):
    """The cog of /shiritori restore, and of the buttons that restore a chain or allow the word that ended it."""

    def __init__(self, services: Services, referee: Referee, announcer: Announcer) -> None:
        self._db, self._roles = services.db, services.roles
        self._referee, self._announcer = referee, announcer

    async def _in_a_free_channel(self, interaction: Interaction, job: Callable[..., T], *args: object) -> T:
        """Run `job(db, referee, actor, *args)` as a write, and return its result.

        Raises WordplayError if the bot could not referee in this channel, or a game other than Shiritori has it.
        """
        await require_refereeable(interaction)
        actor, launcher = actor_of(interaction), Launcher.of(interaction)

        def checked(db: Connection) -> T:
            launcher.require_free(db, actor.channel_id, NAME)
            return job(db, self._referee, actor, *args)

        return await self._db.write(checked)

    async def _pass_the_role_back(self, guild_id: int, pardoned: int) -> None:
        """If the member `pardoned` holds the role for breaking a chain, give it to whoever broke one before."""
        role = await self._db.read(awards.award_role, guild_id, BREAKER)
        if role and role.holder_id == pardoned:
            self._roles.give(guild_id, BREAKER, await self._db.read(appeals.last_breaker, guild_id))

    @command()
    @app_commands.describe(earlier="An older chain: 1 is the last to end, 2 the one before, and so on")
    async def restore(self, interaction: Interaction, earlier: Earlier = 1) -> None:
        """Bring back the chain that ended last (moderators)."""
        result = await self._in_a_free_channel(interaction, restoration.restore_earlier, earlier)
        await self._answer(interaction, result)

    @on_press("restore")
    async def restore_pressed(
        self, interaction: Interaction, game_id: int, ending: int, replacing: int = 0
    ) -> None:
        """Handle Restore: bring the ended chain `game_id` back into play, for a moderator.

        A channel's endings are numbered, and `ending` is the one that the button was made for, so that it cannot undo a
        later one. `replacing` is the id of a longer chain in play that the moderator has agreed to replace, or 0.
        """
        result = await self._in_a_free_channel(interaction, restoration.restore, game_id, ending, replacing)
        await self._answer(interaction, result)

    @on_press("appeal")
    async def appeal(
        self, interaction: Interaction, game_id: int, message_id: int, replacing: int = 0
    ) -> None:
        """Handle the button that allows the word which ended a game, and brings its chain back.

        `message_id` is that word's message. `replacing` is the id of a longer chain that the moderator has agreed to
        replace.
        """
        word, chain = await self._in_a_free_channel(
            interaction, restoration.hear, game_id, message_id, replacing
        )
        allowed = Phrase(
            "{moderator} has allowed {word} in this server.",
            moderator=member(interaction.user.id),
            word=bold(await self._db.read(self._referee.words.masked, interaction.guild_id, word)),
        )
        if isinstance(chain, WouldReplace):
            await _ask_first(interaction, chain, allowed, "appeal", game_id, message_id)
        else:
            await self._answer(interaction, chain, allowed)

    async def _answer(
        self, interaction: Interaction, result: Restored | WouldReplace, preface: str = ""
    ) -> None:
        """Tell the channel that a chain has been restored, under any `preface`.

        The ❌ on the word that ended it is removed, and so is the role that its player got for breaking it. If `result`
        says that a longer chain would be replaced, this only asks the moderator to confirm.
        """
        if isinstance(result, WouldReplace):
            await _ask_first(interaction, result, "", "restore", result.ended.id, result.ended.ending)
            return
        report, stored = result.report, result.report.stored
        self._announcer.publish(report)
        if report.message_id:
            self._announcer.pardoned(Place.of(stored), report.message_id)
        if result.pardoned:
            await self._pass_the_role_back(stored.guild_id, result.pardoned)
        live = report.live and await self._db.read(telling.game_as_told, self._referee.words, report.live)
        if interaction.message:
            await interaction.response.edit_message(view=None)
        await reply(
            interaction,
            lambda: Message(
                lines(preface, _news(result, live, self._referee.library)), rulebook.party_buttons(stored)
            ),
            language=stored.language,
        )
