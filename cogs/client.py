"""The bot: it opens what the features share, and closes it in reverse."""

import asyncio
import logging
from contextlib import AsyncExitStack
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import Buttons
from cogs.common.feature import Interaction
from cogs.common.tree import Tree, sync_if_changed
from cogs.delivery.background import Background
from cogs.delivery.pacing import Pacer
from cogs.delivery.permissions import INVITE_PERMISSIONS
from cogs.help import Help
from cogs.lookup import Lookup
from cogs.privacy import Privacy
from cogs.scrabble.board.group import BoardCommands
from cogs.scrabble.rack import Racks
from cogs.scrabble.score import Scoring
from cogs.shiritori.group import ShiritoriCommands
from cogs.shiritori.live.channels import Desk
from cogs.shiritori.live.listener import Listener
from cogs.words import Words
from core.lexicon.library import Library
from core.scrabble.scorekeeping import Scorekeeper
from core.scrabble.search.worker import SearchWorker
from core.settings import Settings
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.store import schema
from core.store.database import Database

log = logging.getLogger(__name__)

FEATURES = (Listener, ShiritoriCommands, Scoring, Racks, BoardCommands, Lookup, Words, Privacy, Help)
GRACE_SECONDS = 2.5  # for work in flight at shutdown, out of the five that we promise


class WordplayBot(commands.AutoShardedBot):
    """Making one reads the word list and tile sets, so that a bad file fails before anything connects."""

    db: Database
    desk: Desk

    def __init__(self, settings: Settings) -> None:
        share = len(settings.shard_ids) / (settings.shard_count or 1) if settings.shard_ids else 1
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=settings.shard_count or 1,
            http_trace=Pacer(share).trace,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        self._connection.parsers["MESSAGE_CREATE"] = self._on_raw_message
        self.settings = settings
        self.library = Library(settings)
        self.library.preload()
        self.referee = Referee(self.library)
        self.lifecycle = Lifecycle(self.referee)
        self.scorekeeper = Scorekeeper(self.library)
        self.search = SearchWorker(settings)
        self.buttons = Buttons()
        self.background = Background()
        self._is_migrated = False
        self._opened = AsyncExitStack()
        self._shutdown: asyncio.Task[None] | None = None

    @property
    def invite_link(self) -> str:
        """The link that adds the bot to a server, with the least permissions that work."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)

    def serves(self, guild_id: int) -> bool:
        """True if a server is on one of this process's shards."""
        ids, count = self.settings.shard_ids, self.settings.shard_count
        return not (ids and count) or (guild_id >> 22) % count in ids

    def prepare_database(self) -> None:
        """Check the database and bring it up to date, once."""
        if not self._is_migrated:
            self.settings.prepare_data_dir()
            schema.migrate(self.settings.database)
            self._is_migrated = True

    async def setup_hook(self) -> None:
        """Open the database and add the features, after logging in and before connecting."""
        await asyncio.to_thread(self.prepare_database)
        self.db = await Database.open(self.settings.database)
        self._opened.push_async_callback(self.db.close)
        self._opened.callback(self.search.close)
        self.desk = Desk(self)
        await self.desk.open()
        for feature in FEATURES:
            await self.add_cog(feature(self))
        if self.settings.metrics_port:
            from cogs import metrics

            self._opened.push_async_callback((await metrics.serve(self)).cleanup)
        if self.serves(0):  # the process with shard 0 speaks for all
            await sync_if_changed(self)
        if not self.settings.playground:
            log.info("Invite link: %s", self.invite_link)

    async def connect(self, *, reconnect: bool = True) -> None:
        """Connect, letting Discord choose the number of shards unless the owner has."""
        self.shard_count = self.settings.shard_count  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        """Tell the owner."""
        log.info("Ready as %s. Servers: %d. Games: %d.", self.user, len(self.guilds), len(self.desk.watched))

    def _on_raw_message(self, data: Any) -> None:
        """Hand a message to the desk as it came. Most are chat, and not worth a Message and a task each."""
        self.desk.hear(data)
        if self.extra_events.get("on_message") or self._listeners.get("message"):
            self._connection.parse_message_create(data)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, in place of looking for prefix commands."""

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Note a fresh identify, which replays nothing. A listener would run too late, after the next words."""
        if event_name == "shard_connect":  # a resume does not come here
            self.desk.fall_behind(self.desk.places_on(*args), until_guild_create=True)
        super().dispatch(event_name, *args, **kwargs)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a button or menu. The tree routes commands."""
        if interaction.type is discord.InteractionType.component:
            await self.buttons.press(interaction)

    async def close(self) -> None:
        """Finish the work in flight, then disconnect. A second call waits for the first."""
        self._shutdown = self._shutdown or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)

    async def _shut_down(self) -> None:
        if hasattr(self, "desk"):
            self.desk.is_open = False
        await self.background.finish(GRACE_SECONDS)
        await asyncio.gather(super().close(), self._opened.aclose())
