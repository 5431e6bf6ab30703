"""Threads for games that a channel has no room for.

Discord archives each one by its own timer, once nobody has written in it for a while. So a thread stays for as long as
people talk in it, and any message brings it back.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

import discord
from cachetools import TTLCache

from cogs.common.interactions import Interaction, bot_of
from cogs.common.text import all_of
from cogs.delivery import permissions
from cogs.delivery.clock import HOUR, now
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.lobby.game_module import Games
from cogs.lobby.offers import Offer, Seating
from cogs.runtime.services import Services
from core.actor import Actor
from core.errors import WordplayError
from core.phrases import Phrase, speaking, spoken
from core.servers.threads import require_room
from core.store import meta, threads
from core.store.database import Connection

T = TypeVar("T")

NAME_LIMIT = 100
# After so many minutes without a message, Discord archives a thread. A game with buttons may have turns of days.
IdleMinutes = Literal[60, 4320]
CREATE_SECONDS = 5
NAME_REFUSED = (20031, 200001)  # a word that Discord allows in no name; AutoMod
SPARES_KEPT = 1000


def parent_for_threads(interaction: Interaction) -> discord.TextChannel | None:
    """The text channel in which a game's thread would be opened, or None if there can be none here.

    That is the interaction's own channel, or for a public thread its parent.
    """
    here = interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) and not here.is_private() else here
    return parent if isinstance(parent, discord.TextChannel) else None


def require_may_type_in_threads(interaction: Interaction) -> None:
    """Raise WordplayError if whoever sent an interaction lacks Send Messages in Threads in its channel."""
    if not interaction.permissions.send_messages_in_threads:
        raise WordplayError(
            "Your game needs a thread, but you can't write in threads here. Ask a moderator for the Send "
            "Messages in Threads permission."
        )


def _usable_parent(interaction: Interaction) -> discord.TextChannel:
    """The channel to open a game's thread in. Raises unless it has one, and both we and the member may use it."""
    if (parent := parent_for_threads(interaction)) is None:
        raise WordplayError(
            "Another game is going on here, and I can't open a thread for yours. Try a normal text channel."
        )
    if lacking := permissions.missing_for_threads(interaction.app_permissions):
        raise WordplayError(
            "Your game needs its own thread, and I can't open one without these permissions: {permissions}. "
            "Ask a moderator, or play in another channel.",
            permissions=partial(all_of, lacking),
        )
    require_may_type_in_threads(interaction)
    return parent


def obstacle_to_a_thread(interaction: Interaction) -> WordplayError | None:
    """The refusal that opening a game's thread would meet here, or None if one could be opened."""
    try:
        _usable_parent(interaction)
    except WordplayError as error:
        return error
    return None


async def _create(
    parent: discord.TextChannel, name: str, plain_name: str, minutes: IdleMinutes
) -> discord.Thread:
    """Create a public thread called `name`, or `plain_name` if Discord or AutoMod objects to that name.

    Discord archives it after so many `minutes` without a message.
    """
    kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    create = partial(parent.create_thread, type=kind, auto_archive_duration=minutes)
    try:
        return await create(name=name)
    except discord.HTTPException as error:
        if error.code not in NAME_REFUSED:
            raise
    return await create(name=plain_name)


class GameThreads:
    """Opens the threads in which games are played, and adds their players to them."""

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._background = services.client, services.db, services.background
        self._games = games
        # Archived threads that never got their game, by channel and name. Each serves for its member's next try.
        self._spares = TTLCache[tuple[int, str], discord.Thread](SPARES_KEPT, HOUR, now)
        # The servers in which Discord has yet to open a thread that we gave up on.
        self._overdue: set[int] = set()

    async def open(
        self, interaction: Interaction, actor: Actor, offer: Offer, begin: Callable[[Connection, int], T]
    ) -> tuple[T, discord.Thread]:
        """Open a thread for the game of `offer`, add the member, and store the game by calling `begin(db, thread_id)`.

        Returns what `begin` returns, and the thread. Raises WordplayError if the member may not open one. A trial write
        comes first, so that a full disk does not leave an empty thread, which we could not delete without Manage
        Threads.
        """

        def check(db: Connection) -> None:
            require_room(db, actor, {each.place.channel_id for each in self._games.own_games(db, actor)})
            meta.touch(db, actor.at)

        def store(db: Connection) -> T:
            threads.add(db, actor, thread.id)
            return begin(db, thread.id)

        parent = _usable_parent(interaction)
        await self._db.write(check)
        name, plain_name = await self._names(interaction, actor, offer.label)
        minutes: IdleMinutes = 4320 if offer.seating is Seating.ANYWHERE else 60
        thread = self._spares.pop((parent.id, name), None) or await self._create_promptly(
            parent, name, plain_name, minutes
        )
        try:
            begun = await self._db.write(store)
        except WordplayError:
            await self._keep_as_a_spare(thread, name)
            raise
        self.add_member(thread.id, actor.user_id)
        return begun, thread

    async def _names(self, interaction: Interaction, actor: Actor, label: Phrase) -> tuple[str, str]:
        """Two names for a game's thread, with the member's name and without, in the language of the channel."""
        summary = await self._db.read(self._games.summary, Place.of(actor), actor.at)
        with speaking(bot_of(interaction).voices.public(actor.guild_id, summary.language if summary else "")):
            return f"{spoken(label)} · {interaction.user.display_name}"[:NAME_LIMIT], spoken(label)

    async def _create_promptly(
        self, parent: discord.TextChannel, name: str, plain_name: str, minutes: IdleMinutes
    ) -> discord.Thread:
        """Create a thread, or raise WordplayError if Discord refuses or takes over CREATE_SECONDS.

        Left to itself, discord.py would sit out a limit on new threads, for minutes.
        """
        if parent.guild.id not in self._overdue:
            request = asyncio.create_task(_create(parent, name, plain_name, minutes))
            if (await asyncio.wait([request], timeout=CREATE_SECONDS))[0]:
                with suppress(*REQUEST_ERRORS):
                    return request.result()
                raise WordplayError(
                    "Discord would not open a thread, so no game has started. Try again later."
                )
            self._overdue.add(parent.guild.id)
            self._background.run(self._await_overdue(request, parent.guild.id, name))
        raise WordplayError(
            "Discord is limiting new threads, so no game has started. Try again in a few minutes, or in a free channel."
        )

    async def _await_overdue(self, request: Awaitable[discord.Thread], guild_id: int, name: str) -> None:
        """Wait for Discord to create a thread that took too long for its game, and keep it for the member's next try.

        The `request` is awaited because cancelling it would be unsafe.
        """
        try:
            with suppress(*REQUEST_ERRORS):
                await self._keep_as_a_spare(await request, name)
        finally:
            self._overdue.discard(guild_id)

    async def _keep_as_a_spare(self, thread: discord.Thread, name: str) -> None:
        """Archive a thread that got no game, and remember it by `name` for its member's next try."""
        self._spares[thread.parent_id, name] = thread
        with suppress(*REQUEST_ERRORS):
            await self._client.http.edit_channel(thread.id, archived=True)

    def add_member(self, thread_id: int, user_id: int) -> None:
        """Add a member to a thread in the background, so that it shows in their sidebar. A failure is ignored."""

        async def add() -> None:
            with suppress(*REQUEST_ERRORS):
                await self._client.http.add_user_to_thread(thread_id, user_id)

        self._background.run(add())
