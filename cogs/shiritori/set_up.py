"""Shiritori's side of /setup: its two questions, and what follows from the answers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from cogs.common.buttons import button, on_press, view_of
from cogs.common.interactions import Interaction
from cogs.common.options import language_choices
from cogs.common.replies import Message
from cogs.common.text import lines
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.game_module import Applied
from cogs.lobby.launcher import Launcher
from cogs.lobby.setup_form import Pick
from cogs.runtime.listener import FollowUp
from cogs.runtime.services import Services
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.starting import Starting
from cogs.shiritori.text import rulebook
from cogs.shiritori.text.rules import title
from core.actor import Actor
from core.phrases import Phrase, spoken, tr
from core.rules.languages import language_for
from core.shiritori import presets, telling
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.presets import Preset
from core.shiritori.referee import Referee
from core.store.database import Connection
from core.store.shiritori.games import StoredGame

PRESETS = {
    Preset.RELAXED: (Phrase("Relaxed"), Phrase("A mistake never ends the chain")),
    Preset.CLASSIC: (Phrase("Classic"), Phrase("After five words, only repeating a word ends the chain")),
    Preset.STRICT: (Phrase("Strict"), Phrase("One mistake ends the chain, even a typo")),
}


def _arrangement(stored: StoredGame, preset: Preset, wanted: str) -> Message:
    """Word Shiritori's lines in the answer to /setup: the preset and the kind of chain.

    If the chain is not in the `wanted` language, there is also a button to begin one that is.
    """
    label, meaning = PRESETS[preset]
    text = f"- {title(stored.game.rules)} · {spoken(label)}: {spoken(meaning)}"
    if wanted == stored.language:
        return Message(text)
    language = language_for(wanted).name
    kept = tr(
        "- ⚠️ A chain can't change its language, so I kept this one. Press the button to start a new one "
        "in {language}. /shiritori restore can bring the old one back.",
        language=language,
    )
    change = button(
        tr("New chain in {language}", language=language),
        "change-language",
        stored.id,
        wanted,
        style=discord.ButtonStyle.danger,
    )
    return Message(lines(text, kept), view_of(change))


class ChainSetup(commands.Cog):
    """Starts, changes or moves a channel's chain for /setup, and tells its players of any change."""

    def __init__(self, services: Services, referee: Referee, live: GameChannels, starting: Starting) -> None:
        self._words, self._courier = services.words, services.courier
        self._referee, self._channels, self._starting = referee, live, starting

    def questions(self, db: Connection, actor: Actor) -> Sequence[Pick]:
        """The two questions for /setup, the chain's preset and language, with the channel's present answers."""
        rules, library = presets.present_rules(db, actor.channel_id), self._words.library
        labels: dict[str, str] = {preset: label for preset, (label, _) in PRESETS.items()}
        meanings: dict[str, Phrase] = {preset: meaning for preset, (_, meaning) in PRESETS.items()}
        return [
            Pick("preset", Phrase("Mistakes in the word chain"), presets.preset_of(rules), labels, meanings),
            Pick(
                "language",
                Phrase("Language of the word chain"),
                rules.language,
                language_choices(library),
                check=library.language,
            ),
        ]

    def _news(self, db: Connection, stored: StoredGame, headline: Phrase) -> FollowUp:
        """Make a callback for after the commit, which posts `headline` and the chain's state in its channel."""
        told, library = telling.game_as_told(db, self._words, stored), self._words.library
        return partial(
            self._courier.post,
            Place.of(stored),
            lambda: Post(lines(headline, rulebook.overview(told, library))),
            stored.language,
        )

    def apply(self, db: Connection, actor: Actor, answers: Mapping[str, Any]) -> Applied:
        """Start the channel's chain by a moderator's answers to /setup, or change the rules of the running one.

        Returns the lines for the reply to the moderator, and the callbacks to run after the commit, which tell the
        players of any change.
        """
        preset, language = Preset(answers["preset"]), answers["language"]
        stored, has_changed = presets.set_up(db, self._referee, actor, preset, language)
        follow_ups: list[FollowUp] = [partial(self._channels.track, Place.of(stored), stored)]
        if has_changed:
            follow_ups.append(
                self._news(db, stored, Phrase("The rules have changed. The words so far still count."))
            )
        return Applied(follow_ups, partial(_arrangement, stored, preset, language))

    def move(self, db: Connection, actor: Actor, from_channel_id: int) -> Sequence[FollowUp]:
        """Move the chain of the channel `from_channel_id` to the actor's channel.

        Returns the callbacks to run after the commit, which tell the players there where it stands. There are none if
        there was no chain to move.
        """
        if (moved := presets.move(db, self._referee, actor, from_channel_id)) is None:
            return ()
        return [
            partial(self._channels.track, Place(actor.guild_id, from_channel_id), None),
            partial(self._channels.track, Place.of(moved), moved),
            self._news(db, moved, Phrase("The word chain has moved to this channel.")),
        ]

    @on_press("change-language")
    async def change_language(self, interaction: Interaction, game_id: int, code: str) -> None:
        """Handle New chain in…: stop the chain `game_id`, and begin one in the language `code`."""
        start = partial(
            presets.change_language, lifecycle=Lifecycle(self._referee), game_id=game_id, code=code
        )
        await Launcher.of(interaction).launch(
            interaction, self._starting.in_this_channel(start), from_the_menu=True
        )
