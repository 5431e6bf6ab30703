"""Shiritori, as the lobby sees it."""

from collections.abc import Sequence
from functools import partial

import discord
from discord.ext import commands

from cogs.common.buttons import button, on_press, view_of
from cogs.common.interactions import Interaction, actor_of
from cogs.common.presence import require_refereeable
from cogs.common.replies import Message, conclude
from cogs.common.text import lines, points, sentences, words
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.protocol import Applied, Highlight, Offer, OwnGame, Summary, Use
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.text import goal, rulebook, status
from cogs.shiritori.text.rules import rules_in_force, title
from core.actor import Actor
from core.phrases import Phrase, tr
from core.rules.languages import ENGLISH, language_for, played_as
from core.rules.shiritori import party
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.state import GameKind
from core.servers.members import FollowUp, require_unbarred
from core.servers.setup import Choices
from core.shiritori import daily_goal, presets, telling, week
from core.shiritori.lifecycle import Lifecycle
from core.store.database import Connection
from core.store.owed import OwedPost
from core.store.shiritori import channels, games
from core.store.shiritori.games import StoredGame

DM_LANGUAGES = 12  # so that the menu fits in a message
_ON_OFFER = {
    Mode.PARTY: (Phrase("Party"), Phrase("a word chain with friends, in turns and against the clock")),
    Mode.BOMB: (Phrase("Word bomb"), Phrase("find a word with my letters in it before the fuse runs out")),
    Mode.VERSUS: (Phrase("Versus the bot"), Phrase("a word chain in which I answer every word")),
}


def _arrangement(stored: StoredGame, wanted: str) -> Message:
    """What a moderator is told, with a button if the chain is not in the language that they chose."""
    text = lines(f"- {title(stored.game.rules)}", tr("- Members may start their own games, with **Play**."))
    if wanted == stored.language:
        return Message(text)
    language = language_for(wanted).name
    kept = tr(
        "- ⚠️ A chain cannot change its language, so this one goes on. The button begins a new one in {language}, "
        "and /shiritori restore can bring the old one back.",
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


class ShiritoriHost(commands.Cog):
    """A `Host`."""

    def __init__(self, services: Services, lifecycle: Lifecycle, live: GameChannels) -> None:
        self._db, self._words, self._names = services.db, services.words, services.names
        self._courier, self._lifecycle, self._channels = services.courier, lifecycle, live

    def offers(self, *, in_a_server: bool) -> Sequence[Offer]:
        """A party, a word bomb and a versus game."""
        if not in_a_server:
            return self._offers_in_a_dm()
        return [
            Offer(
                mode,
                *wording,
                require_refereeable,
                check=partial(self._lifecycle.rules_for_single, mode=mode),
                begin=partial(self._begin, mode),
            )
            for mode, wording in _ON_OFFER.items()
        ]

    def _offers_in_a_dm(self) -> list[Offer]:
        """A word bomb for each dictionary, since a DM has no settings to choose one."""
        label, blurb = _ON_OFFER[Mode.BOMB]
        languages = [each for each in self._words.library.languages() if played_as(each.code).has_alphabet]
        return [
            Offer(
                Mode.BOMB if each is ENGLISH else f"{Mode.BOMB}-{each.code}",
                label if each is ENGLISH else Phrase("Word bomb in {language}", language=each.name),
                blurb,
                require_refereeable,
                check=require_unbarred,
                begin=partial(self._begin_in_a_dm, each.code),
            )
            for each in languages[:DM_LANGUAGES]
        ]

    def _begin_in_a_dm(self, language: str, db: Connection, actor: Actor, _channel_id: int) -> FollowUp:
        return partial(self._open, self._lifecycle.start_in_a_dm(db, actor, language))

    def _begin(self, mode: Mode, db: Connection, actor: Actor, channel_id: int) -> FollowUp:
        return partial(self._open, self._lifecycle.start_single(db, actor, mode, channel_id))

    def _open(self, stored: StoredGame) -> None:
        """Listen to a new game, and owe its channel the opening."""
        self._channels.track(Place.of(stored), stored)
        self._courier.owe(self._opening(stored, now()))

    async def take_up(self) -> None:
        """Owe the openings that had not arrived before this start."""

        async def owe_again(record: OwedPost) -> Debt | None:
            stored = await self._db.read(games.by_id, record.about)
            return stored and self._opening(stored, record.since)

        await self._courier.take_up_stored("opening", owe_again)

    def _opening(self, stored: StoredGame, since: float) -> Debt:
        async def opening() -> Post | None:
            current = await self._db.read(games.live, stored.channel_id)
            if current is None or current.id != stored.id:
                return None
            text = await self._names.spelled_out(
                stored.guild_id, rulebook.opening(current, self._words.library)
            )
            return Post(text, view=rulebook.party_buttons(current))

        return Debt(
            f"opening {stored.channel_id}",
            Place.of(stored),
            since,
            opening,
            language=stored.spoken_language,
            about=stored.id,
            is_stored=True,
        )

    def own_games(self, db: Connection, actor: Actor) -> Sequence[OwnGame]:
        """The parties that a member is still in here, and their versus games."""
        user_id = actor.user_id
        return [
            OwnGame(
                _ON_OFFER[stored.game.rules.mode][0],
                Place.of(stored),
                waits_for_them=stored.kind is GameKind.DM
                or user_id in (stored.game.on_turn, stored.game.challenger),
                is_lobby=stored.game.is_lobby,
            )
            for stored in games.live_in(db, actor.guild_id)
            if stored.game.challenger == user_id or party.is_in(stored.game, user_id)
        ]

    def use_of(self, db: Connection, channel_id: int) -> Use:
        """A game takes its channel. A DM holds no threads, so there it makes room for others."""
        if stored := games.live(db, channel_id):
            return Use.SHARED if stored.kind is GameKind.DM else Use.TAKEN
        return Use.SHARED if channels.is_owed_a_result(db, channel_id) else Use.NOTHING

    def summary(self, db: Connection, place: Place, now: float) -> Summary | None:
        """The channel's chain, and the day's goal."""
        if (stored := games.live(db, place.channel_id)) is None or stored.kind is not GameKind.CHANNEL:
            return None
        rules, today = stored.game.rules, daily_goal.today(db, self._words.library, place.guild_id, now)
        language, told = (
            self._words.library.rules_of(stored.language),
            telling.game_as_told(db, self._words, stored),
        )

        def rulebook_page() -> str:
            return lines(title(rules), rules_in_force(rules, language))

        return Summary(
            brief=lambda: lines(rulebook_page(), goal.line(today)),
            standing=lambda: lines(
                sentences(tr("**Type a word in this channel** to join its chain."), status.standing(told)),
                goal.with_progress(today),
            ),
            rules=rulebook_page,
            language=stored.language,
        )

    def present_choices(self, db: Connection, actor: Actor, choices: Choices) -> Choices:
        """The preset and the language."""
        return presets.present_choices(db, actor, choices)

    def set_up(self, db: Connection, actor: Actor, choices: Choices) -> Applied:
        """Start the chain, or change it and tell its players."""
        stored, has_changed = presets.set_up(db, self._lifecycle, actor, choices)
        told = telling.game_as_told(db, self._words, stored)

        def news() -> Post:
            return Post(
                lines(
                    tr("The rules have changed, and the chain stands."),
                    rulebook.overview(told, self._words.library),
                )
            )

        def follow_up() -> None:
            self._channels.track(Place.of(stored), stored)
            if has_changed:
                self._courier.post(Place.of(stored), news, stored.language)

        return Applied(follow_up, partial(_arrangement, stored, choices.language))

    @on_press("change-language")
    async def change_language(self, interaction: Interaction, game_id: int, code: str) -> None:
        """Begin a chain in the language that /setup could not give the running one."""
        await require_refereeable(interaction)
        self._open(
            await self._db.write(
                presets.change_language, self._lifecycle, actor_of(interaction), game_id, code
            )
        )
        await conclude(interaction, Phrase("The new chain has begun."))

    async def highlights(self, guild_id: int, days: range) -> Sequence[Highlight]:
        """The longest chain, and the best word."""
        longest, best = await self._db.read(week.best_of, self._words, guild_id, days)
        found = [Highlight(Phrase("Longest chain"), partial(words, longest))] if longest else []
        if best:
            found.append(
                Highlight(Phrase("Best word"), lambda: f"{best.word}, {points(best.points)}", best.user_id)
            )
        return found
