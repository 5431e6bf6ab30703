"""Threads for games that a channel has no room for: opening them, and archiving them when they are over."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Final

import discord
from discord.ext import commands

from cogs.common.interactions import Interaction, bot_of
from cogs.common.text import all_of
from cogs.delivery import permissions
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.lobby.protocol import Host, Use, is_taken, summary_of
from cogs.runtime.services import Services
from core.actor import Actor
from core.errors import StorageError, WordplayError
from core.phrases import Phrase, speaking, spoken
from core.servers.threads import require_room
from core.store import threads
from core.store.database import Connection

NAME_LIMIT = 100
IDLE_MINUTES: Final = 4320  # after which Discord archives it; a match's usual turn
SWEEP_SECONDS = 30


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


class GameThreads(commands.Cog):
    """A game can end in many ways, so the open threads are swept, and no game has to report its end."""

    def __init__(self, services: Services, hosts: Sequence[Host]) -> None:
        self._client, self._db, self._background = services.client, services.db, services.background
        self._serves, self._hosts = services.settings.serves, hosts
        self._idle: set[Place] = set()  # at the last sweep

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

    async def open(self, interaction: Interaction, actor: Actor, label: Phrase) -> int:
        """Open a thread with the member in it, and give its id. Its name is in the language of the channel's chain."""
        parent = _parent_for(interaction)
        await self._db.read(require_room, actor, self._is_in_play)
        summary = await self._db.read(summary_of, self._hosts, Place.of(actor), actor.at)
        with speaking(bot_of(interaction).voices.public(actor.guild_id, summary.language if summary else "")):
            name = f"{spoken(label)} · {interaction.user.display_name}"[:NAME_LIMIT]
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        try:
            thread = await parent.create_thread(name=name, type=kind, auto_archive_duration=IDLE_MINUTES)
        except REQUEST_ERRORS:
            raise WordplayError(
                "Discord would not open a thread, so no game has started. Try again later."
            ) from None
        await self._db.write(threads.add, actor, thread.id)
        self.sweep_soon()
        with suppress(*REQUEST_ERRORS):  # the link will do
            await thread.add_user(interaction.user)
        return thread.id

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
            self._background.later(self, SWEEP_SECONDS, lambda: self._background.run(self._sweep()))

    def _open_and_idle(self, db: Connection) -> tuple[list[Place], set[Place]]:
        ours = [Place(*each) for each in threads.open_ones(db) if self._serves(each[0])]
        return ours, {each for each in ours if not self._is_in_play(db, each.channel_id)}

    async def _sweep(self) -> None:
        """Archive what has been idle twice running, which leaves time to read the result and press Rematch."""
        try:
            ours, idle = await self._db.read(self._open_and_idle)
        except StorageError:
            self.sweep_soon()
            return
        if ours:
            self.sweep_soon()
        done, self._idle = idle & self._idle, idle
        for place in done:
            guild = self._client.get_guild(place.guild_id)
            if guild and not guild.unavailable and place in self._idle:
                await self._archive(place)

    async def _archive(self, place: Place) -> None:
        """A thread's maker needs no permission for this. A refusal is final, and a failure waits for the next sweep."""
        try:
            await self._client.http.edit_channel(place.channel_id, archived=True)
        except REQUEST_ERRORS as error:
            if not 400 <= getattr(error, "status", 0) < 500:
                return
        await self._db.write(threads.set_open, place.channel_id, False)
