"""Threads for games that a channel has no room for: opening them, and archiving them when they are over."""

import logging
from collections.abc import Callable, Sequence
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
from cogs.lobby.protocol import Host, Use, is_taken, summary_of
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
SWEEP_SECONDS = 30
SPARES_KEPT = 1000
PIECE = 200  # threads, looked at in one job


def _parent_for(interaction: Interaction) -> discord.TextChannel:
    """The channel to open a thread in. A thread holds none, so its games go beside it."""
    here = interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) and not here.is_private() else here
    if not isinstance(parent, discord.TextChannel):
        raise WordplayError(
            "A game is running here, and this place cannot hold a thread. Try a text channel."
        )
    if lacking := permissions.missing_for_threads(interaction.app_permissions):
        raise WordplayError(
            "A game is running here, so yours needs a thread, and for that I need {permissions}. "
            "Ask a moderator to grant it, or play in another channel.",
            permissions=partial(all_of, lacking),
        )
    if not interaction.permissions.send_messages_in_threads:
        raise WordplayError(
            "Your game needs a thread, and you lack Send Messages in Threads here. Ask a moderator."
        )
    return parent


async def _create(parent: discord.TextChannel, name: str) -> discord.Thread:
    kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    try:
        return await parent.create_thread(name=name, type=kind, auto_archive_duration=IDLE_MINUTES)
    except REQUEST_ERRORS:
        raise WordplayError(
            "Discord would not open a thread, so no game has started. Try again later."
        ) from None


async def _add_member(thread: discord.Thread, member: discord.abc.Snowflake) -> None:
    # If this fails, the link in our answer will do.
    with suppress(*REQUEST_ERRORS):
        await thread.add_user(member)


class GameThreads(commands.Cog):
    """A game can end in many ways, so the open threads are swept, and no game has to report its end."""

    def __init__(self, services: Services, hosts: Sequence[Host]) -> None:
        self._client, self._db, self._background = services.client, services.db, services.background
        self._serves, self._hosts = services.settings.serves, hosts
        self._idle: set[Place] = set()  # at the last sweep
        self._failures = 0  # sweeps in a row
        # By channel and name.
        self._spares = TTLCache[tuple[int, str], discord.Thread](SPARES_KEPT, HOUR, now)

    def _is_in_play(self, db: Connection, channel_id: int) -> bool:
        return any(host.use_of(db, channel_id) is not Use.NOTHING for host in self._hosts)

    async def is_taken(self, channel_id: int) -> bool:
        """True if a game reads a channel's messages as moves."""
        return await self._db.read(is_taken, self._hosts, channel_id)

    def can_open(self, interaction: Interaction) -> bool:
        """True if this place can hold a thread, and both we and the member may use one."""
        try:
            return bool(_parent_for(interaction))
        except WordplayError:
            return False

    async def open(
        self, interaction: Interaction, actor: Actor, label: Phrase, begin: Callable[[Connection, int], T]
    ) -> tuple[int, T]:
        """Open a thread with the member in it, and store a game there with `begin`. Gives its id, and that result.

        A thread cannot be deleted without Manage Threads, so a trial write comes first, which a full disk fails.
        If the game still cannot be stored, the thread is archived and serves for the member's next try.
        """

        def check(db: Connection) -> None:
            require_room(db, actor, self._is_in_play)
            meta.touch(db, actor.at)

        def store(db: Connection) -> T:
            threads.add(db, actor, thread.id)
            return begin(db, thread.id)

        parent = _parent_for(interaction)
        await self._db.write(check)
        name = await self._name(interaction, actor, label)
        thread = self._spares.pop((parent.id, name), None) or await _create(parent, name)
        try:
            begun = await self._db.write(store)
        except WordplayError:
            self._spares[parent.id, name] = thread
            with suppress(*REQUEST_ERRORS):
                await self._archive(thread.id)
            raise
        self.sweep_soon()
        self._background.run(_add_member(thread, interaction.user))
        return thread.id, begun

    async def _name(self, interaction: Interaction, actor: Actor, label: Phrase) -> str:
        """A thread's name, in the language of the channel's chain."""
        summary = await self._db.read(summary_of, self._hosts, Place.of(actor), actor.at)
        with speaking(bot_of(interaction).voices.public(actor.guild_id, summary.language if summary else "")):
            return f"{spoken(label)} · {interaction.user.display_name}"[:NAME_LIMIT]

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """A rematch may have brought a thread of ours back."""
        thread, me = interaction.channel, self._client.user
        is_ours = isinstance(thread, discord.Thread) and me and thread.owner_id == me.id
        if thread and is_ours and await self._db.write(threads.set_open, thread.id, True):
            self._idle.discard(Place(interaction.guild_id or 0, thread.id))
            self.sweep_soon()

    async def take_up(self) -> None:
        """Watch the threads from before this start."""
        if await self._db.read(threads.open_ones):
            self.sweep_soon()

    def sweep_soon(self) -> None:
        """Set the timer, unless it is running."""
        if not self._background.is_set(self):
            self._background.chore_later(self, SWEEP_SECONDS, self._sweep)

    def _idle_among(self, db: Connection, places: Sequence[Place]) -> set[Place]:
        return {each for each in places if not self._is_in_play(db, each.channel_id)}

    async def _sweep(self) -> None:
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
        """Archive what has been idle twice running, which leaves time to read the result and press Rematch.

        False if no thread was open.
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
        """A thread's maker needs no permission for this, so a refusal is final. Discord's own timer will do it."""
        try:
            await self._client.http.edit_channel(thread_id, archived=True)
        except discord.HTTPException as error:
            if not was_turned_down(error):
                raise
            log.info("Could not archive thread %d: %s", thread_id, error.text)
