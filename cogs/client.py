"""The bot: it opens the services that the features share, lists the features, and closes in reverse."""

import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from cogs.check import Checks
from cogs.common.buttons import Buttons
from cogs.common.interactions import Interaction
from cogs.common.links import CommandLinks
from cogs.common.names import Name, Names
from cogs.common.tree import CommandGroup, Tree, add_group, sync_if_changed
from cogs.common.voices import Voices
from cogs.define import Definitions
from cogs.delivery.background import Background
from cogs.delivery.clock import now
from cogs.delivery.failures import log_failure
from cogs.delivery.outbox import Outbox
from cogs.delivery.pacer import Pacer
from cogs.delivery.permissions import invite_link
from cogs.help import Help
from cogs.lobby.protocol import Host
from cogs.lobby.wiring import Lobby
from cogs.locale import Locale
from cogs.privacy import Privacy
from cogs.runtime.cleanup import Cleanup
from cogs.runtime.courier import Courier
from cogs.runtime.places import Places
from cogs.runtime.scheduler import Scheduler
from cogs.runtime.services import Services
from cogs.scrabble.wiring import Scrabble
from cogs.shiritori.wiring import Shiritori
from cogs.welcome import Welcome
from cogs.word_list import WordListing
from cogs.words import Words
from core.certificates import tls_context
from core.lexicon.library import Library
from core.phrases import Phrase
from core.servers.members import Members
from core.servers.words import ServerWords
from core.settings import Settings, program, shard_of
from core.store import guilds, schema
from core.store.database import Database

log = logging.getLogger(__name__)

GRACE_SECONDS = 2.5  # for work in flight at shutdown, out of the five that we promise


class WordplayBot(commands.AutoShardedBot):
    """Making one reads the word list and tile sets, so that a bad file fails before anything connects."""

    db: Database
    voices: Voices
    shiritori: Shiritori
    scrabble: Scrabble
    lobby: Lobby

    def __init__(self, settings: Settings) -> None:
        share = len(settings.shard_ids) / (settings.shard_count or 1) if settings.shard_ids else 1
        pacer = Pacer(share)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=settings.shard_count or 1,
            http_trace=pacer.trace,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        self._connection.parsers["MESSAGE_CREATE"] = self._on_raw_message
        self._connection.parsers["READY"] = self._on_raw_ready
        self.settings = settings
        self.library = Library(settings)
        self.library.preload()
        if left_out := self.library.left_out_of_english.left_out:
            log.warning(
                "Left %d entries out of %s. %s doctor lists them.", left_out, settings.word_list, program()
            )
        self.names = Names(self)
        self.background = Background()
        self.outbox = Outbox(self, self.background, pacer, settings.serves)
        self._is_migrated = False
        self._opened = AsyncExitStack()
        self._shutdown: asyncio.Task[None] | None = None

    def prepare_database(self) -> None:
        """Check the database and bring it up to date, once."""
        if not self._is_migrated:
            self.settings.prepare_data_dir()
            schema.prepare(self.settings.database)
            self._is_migrated = True

    async def login(self, token: str) -> None:
        """Log in. The API and the gateway share the connector, which can only be made once the loop runs."""
        self.http.connector = aiohttp.TCPConnector(limit=0, ssl=tls_context())
        await super().login(token)

    async def setup_hook(self) -> None:
        """Open the database and add the features, after logging in and before connecting."""
        gc.freeze()  # what is loaded by now stays, so no later collection need walk it
        self._opened.callback(gc.unfreeze)
        await asyncio.to_thread(self.prepare_database)
        self.db = await Database.open(self.settings.database)
        self._opened.push_async_callback(self.db.close)
        await self._add_features()
        if self.settings.metrics_port:
            from cogs.metrics import Monitor  # most bots never need its imports

            monitor = Monitor(
                self, self.db, self.outbox, self.shiritori.announcer.verdicts, self.shiritori.channels
            )
            await self.add_cog(monitor)
            self._opened.push_async_callback((await monitor.serve(self.settings)).cleanup)
        if self.settings.serves(0):  # the process with shard 0 speaks for all
            await sync_if_changed(self.tree, self.db, self.settings.dev_guild_id)
        if not self.settings.playground:
            log.info("Invite link: %s", invite_link(self.application_id))

    async def _add_features(self) -> None:
        db, words, names = self.db, ServerWords(self.library), self.names
        self.voices = Voices(self, await db.read(guilds.locales))
        self.places = Places(self, self.outbox, self.library)
        scheduler = self.scheduler = Scheduler(self.background, self.places, self.settings.serves)
        self.courier = Courier(self, db, self.background, self.outbox, scheduler, self.voices)
        shared = Services(
            self,
            self.settings,
            db,
            words,
            names,
            self.background,
            self.outbox,
            self.places,
            scheduler,
            self.courier,
        )
        shiritori = self.shiritori = await Shiritori.open(shared)
        scrabble = self.scrabble = Scrabble(shared)
        self._opened.callback(scrabble.close)
        await scrabble.take_up()
        members = Members(db, [shiritori.part, scrabble.part])
        cleanup = Cleanup(shared, members)

        hosts: list[Host] = [shiritori.host, scrabble.host]
        self.lobby = Lobby(shared, hosts)
        await self.lobby.take_up()

        links = CommandLinks(self.tree, self.settings.dev_guild_id)
        self._welcome = Welcome(shared, links)
        await self._welcome.take_up()
        definitions = Definitions(db, words)
        groups = [
            shiritori.commands(members),
            *scrabble.groups(self.lobby.threads),
            CommandGroup(
                "words",
                Phrase("Keep this server's own words."),
                [Words(db, shiritori.referee, shiritori.announcer), WordListing(db, words)],
            ),
        ]
        others = [
            shiritori.listener,
            shiritori.roles,
            shiritori.host,
            *self.lobby.features,
            self.places,
            cleanup,
            *scrabble.features(),
            Checks(db, words, shiritori.referee),
            definitions,
            Privacy(cleanup),
            Locale(db, self.voices),
            Help(db, hosts, links),
            self._welcome,
        ]
        for group in groups:  # first, since a subcommand may share its name with a command
            await add_group(self, group)
        for cog in others:
            await self.add_cog(cog)
        self.tree.add_command(definitions.message_menu())
        self._buttons = Buttons(db)
        for cog in self.cogs.values():
            self._buttons.adopt(cog)

    async def connect(self, *, reconnect: bool = True) -> None:
        """Connect, letting Discord choose the number of shards unless the owner has."""
        self.shard_count = self.settings.shard_count  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        """Tell the owner."""
        log.info(
            "Ready as %s. Servers: %d. Games: %d.", self.user, len(self.guilds), len(self.shiritori.channels)
        )

    async def on_error(self, event: str, /, *args: object, **options: object) -> None:
        """Log what a listener has raised. A locked database or an outage gets one line, and no traceback."""
        if error := sys.exception():
            log_failure(log, f"Could not deal with {event}", error)

    def _on_raw_message(self, data: Any) -> None:
        """Read a message as it came. Most are chat, and not worth a Message and a task each.

        docs/performance.md has what this buys. A cog's `on_message` listener still works; `wait_for` does not.
        """
        self.shiritori.listener.on_raw_message(data)
        self.scrabble.typed_words.on_raw_message(data)
        self._welcome.on_raw_message(data)
        if self.extra_events.get("on_message"):
            self._connection.parse_message_create(data)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, in place of looking for prefix commands."""

    def _on_raw_ready(self, data: Any) -> None:
        """Note a fresh identify, which replays nothing. A listener would run too late, after the next words."""
        shard_id, listed = data["shard"][0], {int(guild["id"]) for guild in data["guilds"]}
        self.shiritori.listener.on_identify(shard_id)
        self._welcome.awaited |= listed
        for guild in self.guilds:  # discord.py would keep those that removed us while we were away
            if shard_of(guild.id, self.shard_count) == shard_id and guild.id not in listed:
                self._connection.parse_guild_delete({"id": guild.id})
        self._connection.parse_ready(data)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a button, menu or form. The tree routes commands."""
        if interaction.guild_id:
            user = interaction.user
            self.names.note_player(interaction.guild_id, user.id, Name(user.display_name, user.name), now())
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._buttons.press(interaction)
            self.dispatch("answered", interaction)

    async def on_app_command_completion(self, interaction: Interaction, _: object) -> None:
        """Raise `on_answered`, our own event for a command or a press that has been dealt with."""
        self.dispatch("answered", interaction)

    async def close(self) -> None:
        """Finish the work in flight, then disconnect. A second call waits for the first."""
        self._shutdown = self._shutdown or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)

    async def _shut_down(self) -> None:
        log.info("Stopping.")
        await self.background.finish(GRACE_SECONDS)
        await asyncio.gather(super().close(), self._opened.aclose())
