"""Shiritori's side of the launcher: what it offers, each game's opening, and the lobbies of parties and word bombs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import cooldown
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.presence import slowmode_warning
from cogs.common.replies import Message, update
from cogs.common.text import lines
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.launcher import Launcher
from cogs.lobby.offers import Begun, Offer, Opening, OpenLobby, OwnGame, Seating
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.text import rulebook
from cogs.shiritori.text.rules import game_name
from core.actor import Actor
from core.phrases import Phrase, tr
from core.rules.languages import ENGLISH, played_as
from core.rules.players import Level, is_person
from core.rules.shiritori import party
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.state import GameKind
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.reports import Report
from core.store.database import Connection
from core.store.shiritori import games
from core.store.shiritori.games import StoredGame

NAME = "chain"  # of the game's module
DM_LANGUAGES = 12  # so that the menu fits in a message

_BLURBS = {
    Mode.PARTY: Phrase("Take turns with friends: apple → egg → goat. About 5 minutes."),
    Mode.BOMB: Phrase("Be quick: type a word that contains my letters. About 3 minutes."),
    Mode.VERSUS: Phrase("You and I take turns: apple → egg → goat. A few minutes."),
}


def _shortest_turn(stored: StoredGame) -> int:
    """The fewest seconds that a turn of this game can last, or 0 if its turns have no clock."""
    return party.SHORTEST_TURN if stored.game.is_party else 0


class Starting(commands.Cog):
    """Starts Shiritori's games, handles their lobbies' buttons, and keeps each lobby's message up to date."""

    def __init__(
        self, services: Services, lifecycle: Lifecycle, live: GameChannels, announcer: Announcer
    ) -> None:
        self._client, self._db, self._library = services.client, services.db, services.words.library
        self._names, self._courier = services.names, services.courier
        self._lifecycle, self._channels, self._announcer = lifecycle, live, announcer

    # Offers

    def offers(self, *, in_a_server: bool) -> Sequence[Offer]:
        """The games that /play can start: a party (a chain played in turns), a word bomb, and a chain against the bot.

        A DM has no settings to choose a language by, so it gets a word bomb for each language that has an alphabet.
        """
        if in_a_server:
            return [self.single_game(mode, {}) for mode in _BLURBS]
        label, blurb = game_name(Mode.BOMB), _BLURBS[Mode.BOMB]
        languages = [each for each in self._library.languages() if played_as(each.code).has_alphabet]
        return [
            self.in_this_channel(partial(self._lifecycle.start_in_a_dm, language=each.code))._replace(
                name=Mode.BOMB if each is ENGLISH else f"{Mode.BOMB}-{each.code}",
                label=label if each is ENGLISH else Phrase("Word bomb in {language}", language=each.name),
                blurb=blurb,
            )
            for each in languages[:DM_LANGUAGES]
        ]

    def single_game(self, mode: Mode, options: dict[str, Any]) -> Offer:
        """Make the `Offer` with which `Launcher` starts a one-off game in this `mode`, with these rule `options`.

        That is any game but a channel's permanent chain. If any option is given, the member is not offered someone
        else's open lobby in its place.
        """
        options = options | {"mode": mode}

        def begin(db: Connection, actor: Actor, channel_id: int) -> Begun:
            return self._begun(self._lifecycle.start_single(db, actor, options, channel_id))

        check = partial(self._lifecycle.rules_for_single, options=options)
        return Offer(
            NAME, mode, game_name(mode), _BLURBS[mode], begin, check, joins_a_lobby=len(options) == 1
        )

    def in_this_channel(self, start: Callable[[Connection, Actor], StoredGame], preface: str = "") -> Offer:
        """Make an `Offer` that starts a game in the actor's own channel, and never in a thread.

        `start` is the database job that checks and stores the game. `preface` goes above its opening message.
        """

        def begin(db: Connection, actor: Actor, _channel_id: int) -> Begun:
            return self._begun(start(db, actor))._replace(preface=preface)

        unlisted = Phrase("")
        return Offer(
            NAME,
            "",
            unlisted,
            unlisted,
            begin,
            check=lambda db, actor: None,
            seating=Seating.HERE,
            joins_a_lobby=False,
        )

    def _begun(self, stored: StoredGame) -> Begun:
        """Make the result that `Launcher` expects for a newly stored game.

        It has the game's id, and a callback for after the commit that starts listening to its channel.
        """
        return Begun(stored.id, partial(self._channels.track, Place.of(stored), stored))

    @on_press("rematch")
    @cooldown(5, 60, dms_only=True)
    async def rematch(self, interaction: Interaction, game_id: int) -> None:
        """Start a game in this channel by the rules of one that has finished."""
        offer = self.in_this_channel(partial(self._lifecycle.rematch, game_id=game_id), Phrase("Rematch!"))
        await Launcher.of(interaction).launch(interaction, offer)

    # What /play lists

    def own_games(self, db: Connection, actor: Actor) -> Sequence[OwnGame]:
        """The unfinished games that a member is still in, in the server where they ask, for /play to list.

        They are those in which the member has a seat, and their own games against the computer.
        """
        user_id = actor.user_id
        return [
            OwnGame(
                game_name(stored.game.rules.mode),
                Place.of(stored),
                waits_for_them=stored.kind is GameKind.DM
                or user_id in (stored.game.on_turn, stored.game.challenger),
                is_lobby=stored.game.is_lobby,
            )
            for stored in games.live_in(db, actor.guild_id)
            if stored.game.challenger == user_id or party.is_in(stored.game, user_id)
        ]

    def open_lobbies(self, db: Connection, guild_id: int) -> Sequence[OpenLobby]:
        """A server's parties and word bombs that have not begun, and have both someone waiting and a free seat."""
        found = []
        for stored in games.live_in(db, guild_id):
            mode, seats = stored.game.rules.mode, stored.game.seats
            people = [seat.player for seat in seats if is_person(seat.player)]
            if stored.game.is_lobby and people and len(seats) < party.MAX_PLAYERS:
                found.append(OpenLobby(NAME, stored.id, mode, game_name(mode), Place.of(stored), people))
        return found

    # Openings and lobbies

    def opening(self, db: Connection, game_id: int) -> Opening | None:
        """The message that begins a game: its rules, and any lobby. None if the game has ended or is gone."""
        if (stored := games.by_id(db, game_id)) is None or stored.game.outcome:
            return None
        on_posted = partial(self.note_lobby, game_id) if stored.game.is_lobby else None
        message = partial(self.opening_message, stored)
        return Opening(
            message, stored.spoken_language, shortest_turn=_shortest_turn(stored), on_posted=on_posted
        )

    def opening_message(self, stored: StoredGame, channel: object = None) -> Message:
        """The text and buttons of the message that begins a game, as they should be now: its rules and any lobby.

        It has a warning if `channel` is given and its slowmode is longer than a turn can be.
        """
        if stored.game.outcome and stored.game.is_lobby:
            return Message(tr("Everyone has left, so this game is cancelled. /play starts another."))
        warning = slowmode_warning(channel, _shortest_turn(stored))
        return Message(
            lines(rulebook.opening(stored, self._library), warning), rulebook.party_buttons(stored)
        )

    async def note_lobby(self, game_id: int, message_id: int) -> None:
        """Store which message shows a game's lobby, so that it can be edited later."""
        await self._db.write(games.note_lobby_message, game_id, message_id)

    def _follow(self, report: Report) -> None:
        """After a change of players, announce it if the game has begun, or for a lobby only update its clock."""
        if report.stored.game.is_lobby:
            self._channels.track(Place.of(report.stored), report.live)
        else:
            self._announcer.publish(report)

    def seats_changed(self, report: Report) -> None:
        """Show that a player has joined or left a game by some other way than its lobby's buttons, such as /play.

        A game that has begun announces it. A lobby has its timer updated and, unless it is in a DM, its message
        rewritten.
        """
        self._follow(report)
        place, game_id = Place.of(report.stored), report.stored.id

        async def compose() -> Post | None:
            if (stored := await self._db.read(games.by_id, game_id)) is None:
                return None
            text, view = self.opening_message(stored, place.cached(self._client))
            text = await self._names.spelled_out(place.guild_id, text)
            return Post(text, view=view, edits=await self._db.read(games.lobby_message, game_id))

        if report.stored.game.is_lobby and report.stored.kind is not GameKind.DM:
            arrived, language = partial(self.note_lobby, game_id), report.stored.spoken_language
            self._courier.owe(Debt(f"party lobby {game_id}", place, now(), compose, arrived, language))

    async def _update_lobby(
        self, interaction: Interaction, job: Callable[[Connection, Actor, int], Report], game_id: int
    ) -> None:
        """Handle a lobby's button: run `job`, its database write, and rewrite the pressed message to match."""
        report = await self._db.write(job, actor_anywhere(interaction), game_id)
        self._follow(report)
        wording = partial(self.opening_message, report.stored, interaction.channel)
        await update(interaction, wording, language=report.stored.language)

    @on_press("join")
    async def join(self, interaction: Interaction, game_id: int) -> None:
        """Seat whoever pressed Join in the lobby."""
        await self._update_lobby(interaction, self._lifecycle.join, game_id)

    @on_press("leave")
    async def leave(self, interaction: Interaction, game_id: int) -> None:
        """Take whoever pressed Leave out of the lobby, or out of the game if it has begun."""
        await self._update_lobby(interaction, self._lifecycle.leave, game_id)

    @on_press("seat-bot")
    async def seat_computer(self, interaction: Interaction, game_id: int, level: Level) -> None:
        """Give the computer a seat in the lobby, to play at this level."""
        await self._update_lobby(interaction, partial(self._lifecycle.seat_computer, level=level), game_id)

    @on_press("unseat-bot")
    async def unseat_computer(self, interaction: Interaction, game_id: int) -> None:
        """Take the computer's seat in the lobby away."""
        await self._update_lobby(interaction, partial(self._lifecycle.seat_computer, level=None), game_id)

    @on_press("begin")
    async def begin(self, interaction: Interaction, game_id: int) -> None:
        """Handle the lobby's button that begins the game: close the lobby, and start the first turn."""
        await self._update_lobby(interaction, self._lifecycle.begin_party, game_id)
