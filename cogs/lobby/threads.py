"""Threads for games that a channel has no room for: opening them, and archiving them when they are over."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

import discord
from cachetools import TTLCache
from discord.ext import commands

from cogs.common.interactions import Interaction, bot_of
from cogs.common.text import all_of
from cogs.delivery import permissions
from cogs.delivery.clock import HOUR, now
from cogs.delivery.failures import log_failure, retry_seconds, was_turned_down
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.lobby.game_module import Games
from cogs.lobby.offers import Use
from cogs.runtime.services import Services
from core.actor import Actor
from core.errors import StorageError, WordplayError
from core.phrases import Phrase, speaking, spoken
from core.servers.threads import require_room
from core.store import meta, threads
from core.store.database import Connection

T = TypeVar("T")
log = logging.getLogger(__name__)

NAME_LIMIT = 100
IDLE_MINUTES: Final = 4320  # after which Discord archives it; a match's usual turn
CREATE_SECONDS = 5
NAME_REFUSED = (20031, 200001)  # a word that Discord allows in no name; AutoMod
SWEEP_SECONDS = 30
SPARES_KEPT = 1000
PIECE = 200  # threads, looked at in one job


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
            "Your game needs a thread, and you lack Send Messages in Threads here. Ask a moderator."
        )


def _usable_parent(interaction: Interaction) -> discord.TextChannel:
    """The channel to open a game's thread in. Raises unless it has one, and both we and the member may use it."""
    if (parent := parent_for_threads(interaction)) is None:
        raise WordplayError(
            "A game is running here, and this place cannot hold a thread. Try a text channel."
        )
    if lacking := permissions.missing_for_threads(interaction.app_permissions):
        raise WordplayError(
            "A game is running here, so yours needs a thread, and for that I need {permissions}. "
            "Ask a moderator to grant it, or play in another channel.",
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


async def _create(parent: discord.TextChannel, name: str, plain_name: str) -> discord.Thread:
    """Create a public thread called `name`, or `plain_name` if Discord or AutoMod objects to that name."""
    kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    create = partial(parent.create_thread, type=kind, auto_archive_duration=IDLE_MINUTES)
    try:
        return await create(name=name)
    except discord.HTTPException as error:
        if error.code not in NAME_REFUSED:
            raise
    return await create(name=plain_name)


class GameThreads(commands.Cog):
    """Opens threads for games, and archives them once they are idle.

    A game can end in many ways, so none reports its end: the open threads are checked every SWEEP_SECONDS.
    """

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._background = services.client, services.db, services.background
        self._serves, self._games = services.settings.serves, games
        self._idle: set[Place] = set()  # at the last sweep
        self._failures = 0  # sweeps in a row
        # Archived threads that never got their game, by channel and name. Each serves for its member's next try.
        self._spares = TTLCache[tuple[int, str], discord.Thread](SPARES_KEPT, HOUR, now)
        # The servers in which Discord has yet to open a thread that we gave up on.
        self._overdue: set[int] = set()

    async def open(
        self, interaction: Interaction, actor: Actor, label: Phrase, begin: Callable[[Connection, int], T]
    ) -> tuple[T, discord.Thread]:
        """Open a thread for a new game, add the member to it, and store the game by calling `begin(db, thread_id)`.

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
        name, plain_name = await self._names(interaction, actor, label)
        thread = self._spares.pop((parent.id, name), None) or await self._create_promptly(
            parent, name, plain_name
        )
        try:
            begun = await self._db.write(store)
        except WordplayError:
            await self._keep_as_a_spare(thread, name)
            raise
        self.sweep_soon()
        self.add_member(thread.id, actor.user_id)
        return begun, thread

    async def _names(self, interaction: Interaction, actor: Actor, label: Phrase) -> tuple[str, str]:
        """Two names for a game's thread, with the member's name and without, in the language of the channel."""
        summary = await self._db.read(self._games.summary, Place.of(actor), actor.at)
        with speaking(bot_of(interaction).voices.public(actor.guild_id, summary.language if summary else "")):
            return f"{spoken(label)} · {interaction.user.display_name}"[:NAME_LIMIT], spoken(label)

    async def _create_promptly(
        self, parent: discord.TextChannel, name: str, plain_name: str
    ) -> discord.Thread:
        """Create a thread, or raise WordplayError if Discord refuses or takes over CREATE_SECONDS.

        Left to itself, discord.py would sit out a limit on new threads, for minutes.
        """
        if parent.guild.id not in self._overdue:
            request = asyncio.create_task(_create(parent, name, plain_name))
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
            await self._archive(thread.id)

    def add_member(self, thread_id: int, user_id: int) -> None:
        """Add a member to a thread in the background, so that it shows in their sidebar. A failure is ignored."""

        async def add() -> None:
            with suppress(*REQUEST_ERRORS):
                await self._client.http.add_user_to_thread(thread_id, user_id)

        self._background.run(add())

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """Mark one of our game threads as open again after a command or press in it, which may have been Rematch."""
        thread, me = interaction.channel, self._client.user
        is_ours = isinstance(thread, discord.Thread) and me and thread.owner_id == me.id
        if thread and is_ours and await self._db.write(threads.set_open, thread.id, True):
            self._idle.discard(Place(interaction.guild_id or 0, thread.id))
            self.sweep_soon()

    async def take_up(self) -> None:
        """At start-up, resume checking for idle game threads, if any are still open."""
        if await self._db.read(threads.open_ones):
            self.sweep_soon()

    def sweep_soon(self) -> None:
        """Schedule a check for idle game threads in SWEEP_SECONDS, unless one is scheduled already."""
        if not self._background.is_set(self):
            self._background.chore_later(self, SWEEP_SECONDS, self._sweep)

    def _idle_among(self, db: Connection, places: Sequence[Place]) -> set[Place]:
        """The threads among `places` that no game is using, not even one that is switched off."""
        return {
            place
            for place in places
            if all(game.use_of(db, place.channel_id) is Use.NOTHING for game in self._games.every)
        }

    async def _sweep(self) -> None:
        """Archive the idle game threads, and schedule the next check if any was open or this one failed."""
        try:
            if await self._archive_the_idle():
                self.sweep_soon()
            self._failures = 0
        except (StorageError, *REQUEST_ERRORS) as error:
            if not self._failures:
                log_failure(log, "Will try again to archive the threads of finished games", error)
            wait = max(SWEEP_SECONDS, retry_seconds(self._failures))
            self._background.chore_later(self, wait, self._sweep)
            self._failures += 1

    async def _archive_the_idle(self) -> bool:
        """Archive the game threads that were idle both now and at the last check. Returns False if none was open.

        Waiting for the second check leaves time to read the result and press Rematch.
        """
        ours = [Place(*each) for each in await self._db.read(threads.open_ones) if self._serves(each[0])]
        idle: set[Place] = set()
        for start in range(0, len(ours), PIECE):
            idle |= await self._db.read(self._idle_among, ours[start : start + PIECE])
        done, self._idle = idle & self._idle, idle
        for place in done:
            guild = self._client.get_guild(place.guild_id)
            if guild and not guild.unavailable and place in self._idle:
                await self._archive(place.channel_id)
                await self._db.write(threads.set_open, place.channel_id, False)
        return bool(ours)

    async def _archive(self, thread_id: int) -> None:
        """Archive a thread. If Discord refuses, that is only logged, since its own timer will archive it later."""
        try:
            await self._client.http.edit_channel(thread_id, archived=True)
        except discord.HTTPException as error:
            if not was_turned_down(error):
                raise
            log.info("Could not archive thread %d: %s", thread_id, error.text)
