"""/play, and the buttons that start a game."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_anywhere
from cogs.common.replies import defer, reply, update
from cogs.delivery.permissions import Place
from cogs.lobby.menu import Menu, menu_message
from cogs.lobby.protocol import Host, Offer, OwnGame, PrivateOffer, is_taken, summary_of
from cogs.lobby.threads import GameThreads
from core.actor import Actor
from core.errors import WordplayError
from core.phrases import Phrase
from core.servers.threads import at_home
from core.store import threads, word_requests
from core.store.database import Connection, Database


class Play(commands.Cog):
    """One way into every game."""

    def __init__(self, db: Database, hosts: Sequence[Host], game_threads: GameThreads) -> None:
        self._db, self._hosts, self._threads = db, hosts, game_threads
        self._starting: set[int] = set()  # members; a double tap must not open two threads

    def _offers(self, actor: Actor) -> list[Offer | PrivateOffer]:
        return [offer for host in self._hosts for offer in host.offers(in_a_server=bool(actor.guild_id))]

    def _own_games(self, db: Connection, actor: Actor) -> list[OwnGame]:
        return [game for host in self._hosts for game in host.own_games(db, actor)]

    def _own_lobby(self, db: Connection, actor: Actor, offer: Offer) -> int | None:
        """Where the member is already waiting in a lobby for this game, in this channel or a thread from it."""
        for game in self._own_games(db, actor):
            is_waiting = game.label == offer.label and game.is_lobby and not game.waits_for_them
            if is_waiting and threads.home_of(db, game.place.channel_id) == actor.channel_id:
                return game.place.channel_id
        return None

    def _menu(self, db: Connection, actor: Actor) -> Menu:
        allowed, refused, asker = [], [], at_home(db, actor)
        for offer in self._offers(actor):
            try:
                offer.check(db, asker)
                allowed.append(offer)
            except WordplayError as error:
                refused.append((offer.label, error))
        return Menu(
            guild_id=actor.guild_id,
            summary=summary_of(db, self._hosts, Place.of(actor), actor.at),
            offers=allowed,
            refused=refused,
            own_games=self._own_games(db, actor),
            may_set_up=actor.is_moderator and not is_taken(db, self._hosts, actor.channel_id),
            word_requests=len(word_requests.waiting(db, actor.guild_id)) if actor.is_moderator else 0,
        )

    @command()
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(game="Start this one at once")
    async def play(
        self,
        interaction: Interaction,
        game: Literal["party", "bomb", "versus", "match", "daily"] | None = None,
    ) -> None:
        """Start a game, or find the ones that you are in."""
        await (self.start(interaction, game) if game else self.show_menu(interaction))

    @on_press("play")
    async def show_menu(self, interaction: Interaction, _posted_on: int = 0) -> None:
        """Show the games on offer, and the member's own.

        A recap's button holds its date, so that the courier can tell one week's post from another's.
        """
        menu = await self._db.read(self._menu, actor_anywhere(interaction))
        await reply(interaction, lambda: menu_message(menu), private=True)

    @on_press("play-game")
    async def start(self, interaction: Interaction, name: str) -> None:
        """Start the game of this name."""
        actor = actor_anywhere(interaction)
        if (offer := next((each for each in self._offers(actor) if each.name == name), None)) is None:
            raise WordplayError("That game is not on offer here. /play shows those that are.")
        if isinstance(offer, PrivateOffer):
            await offer.show(interaction)
            return
        if actor.user_id in self._starting:
            raise WordplayError("Your game is on its way.")
        self._starting.add(actor.user_id)
        try:
            await self._start_in_a_place(interaction, actor, offer)
        finally:
            self._starting.discard(actor.user_id)

    @cooldown(5, 60, dms_only=True)
    async def _start_in_a_place(self, interaction: Interaction, actor: Actor, offer: Offer) -> None:
        await offer.require_place(interaction)
        await self._db.read(offer.check, asker := await self._db.read(at_home, actor))
        if interaction.message:  # the link will take the menu's place
            await interaction.response.defer()
        await defer(interaction, private=True)
        if lobby := await self._db.read(self._own_lobby, asker, offer):
            await update(
                interaction,
                Phrase("Your lobby is still waiting for players, in {thread}.", thread=f"<#{lobby}>"),
            )
            return
        if await self._threads.is_taken(actor.channel_id):
            thread_id, follow_up = await self._threads.open(
                interaction, asker, offer.label, lambda db, thread_id: offer.begin(db, asker, thread_id)
            )
            answer = Phrase("Your game is in {thread}.", thread=f"<#{thread_id}>")
        else:
            follow_up = await self._db.write(offer.begin, asker, actor.channel_id)
            answer = Phrase("Your game is open in this channel.")
        follow_up()
        await update(interaction, answer)
