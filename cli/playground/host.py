"""Opening the playground, and keeping it running."""

import asyncio
import logging
import threading
import webbrowser
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord
import simcord
from simcord.preview import Preview

from cli.console import OK
from cli.logs import start_logging
from cli.playground import channels, page, typed_commands
from cli.playground.memory import Memory
from cli.playground.world import PATIENCE_SECONDS, LiveEnv, World, furnish
from cli.serve import stop_signal
from cogs.client import WordplayBot
from cogs.common.buttons import view_of
from cogs.common.text import lines, sentences
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.buttons import setup_button
from cogs.scrabble.game import Scrabble
from cogs.shiritori.game import Shiritori
from cogs.shiritori.text import rulebook, status
from cogs.shiritori.text.rules import title
from core.actor import Actor
from core.errors import SetupError, WordplayError
from core.phrases import Phrase, spoken, tr
from core.rules.players import COMPUTER
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings
from core.store import hubs
from core.store.locks import claim_shards
from core.store.shiritori import games
from core.store.shiritori.games import StoredGame
from core.tilesets import DEFAULT

TICK_SECONDS = 0.25


def _welcome(stored: StoredGame) -> str:
    things_to_try = tr(
        "## Welcome to Wordplay\n"
        "This is the real bot, in a pretend server. This channel has a **word chain**: each word starts with the "
        "last letter of the one before, like `apple`, `egg`, `goat`. Try:\n"
        "- typing a word, to add it to the chain\n"
        "- `/score pizza blanks:z`, to score a Scrabble word with a blank Z\n"
        "- **Set up**, as a server's owner would\n"
        "- `/help`, for everything else"
    )
    waiting = tr("The game here: {title}.", title=title(stored.game.rules))
    return lines(things_to_try, sentences(waiting, status.standing(stored)))


async def _greet(env: LiveEnv, bot: WordplayBot, world: World) -> None:
    """On a first visit, say what to try, and where the game of Shiritori stands if that is switched on."""
    if world.channel.history():  # saved by an earlier run, welcome and all
        return
    host = world.players[0]
    actor = Actor(host.guild.id, world.channel.id, host.id, True, now(), env.backend.snowflake())
    place, courier = Place.of(actor), bot.services.courier
    had_hub = await bot.db.read(hubs.is_set_up, actor.guild_id)
    if shiritori := bot.games.find(Shiritori):
        stored = await bot.db.read(games.live, place.channel_id) or await bot.db.write(
            shiritori.lifecycle.start, actor, {}
        )
        shiritori.channels.track(place, stored)
        courier.post(
            place,
            lambda: Post(_welcome(stored), view=rulebook.party_buttons(stored) or view_of(setup_button())),
            stored.language,
        )
    else:
        advice = Phrase("Press **Set up**, or run `/setup`, to make this a channel for word games.")
        courier.post(place, lambda: Post(spoken(advice), view=view_of(setup_button())))
    await env.settle()
    if had_hub:  # it may be from a run whose messages were not saved
        await bot.hubs.show(place, may_pin=True)
        await env.settle()


async def _keep_time(env: LiveEnv, preview: Preview, memory: Memory) -> None:
    """Keep the clock right, save the server, and refresh the page, which would not show a timer's work by itself."""
    unshown = asyncio.Event()

    def note(*_: object) -> None:
        # The page shows an action's results itself, and a needless refresh makes it reject the next click.
        if env._operation_task is None:
            unshown.set()

    env.backend.subscribers.append(note)
    while True:
        await asyncio.sleep(TICK_SECONDS)
        env.catch_up_clock()
        memory.save()
        preview.capture_time = env.now()  # what the page counts a countdown from
        if unshown.is_set():
            with suppress(simcord.SetupError, TimeoutError):  # a player is acting: the next tick will do
                await preview.refresh()
                unshown.clear()


async def _warm_up(bot: WordplayBot) -> None:
    """Load the search early, so that the first /rack is quick."""
    if tiles := bot.games.find(Scrabble):
        with suppress(WordplayError):
            await tiles.warm_up()
            await tiles.search.ask(COMPUTER, Scope(DEFAULT), Solver.anagrams, "", Filters())


@asynccontextmanager
async def _running(bot: WordplayBot) -> AsyncIterator[tuple[LiveEnv, World, Memory]]:
    """The bot in its server. A stand-in is there until the clock is right, or the bot's timers would be set wrong."""
    env = LiveEnv(discord.Client(intents=discord.Intents(guilds=True)), settle_timeout=PATIENCE_SECONDS)
    await env.start()
    memory = Memory(env.backend, bot.settings.database.parent)
    try:
        with env.time_context():
            world = furnish(env)
            if bot.settings.database.exists():  # without their games, old messages would only mislead
                memory.restore()
            env.catch_up_clock()
            await env.restart_bot(bot)
            try:
                yield env, world, memory
            finally:
                memory.save()
    finally:
        await env.shutdown()
        await bot.close()


async def _host(bot: WordplayBot, args: Namespace) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with _running(bot) as (env, world, memory):
        typed_commands.install(bot.tree, world.players, world.roles)
        channels.install(world.channel)
        await _greet(env, bot, world)
        async with env.preview(
            world.channel, viewers=world.players, layout="channel", port=args.port
        ) as preview:
            print(f"The playground is at {preview.url}\nIts data is in {bot.settings.database.parent}.")
            print("Press Ctrl-C to stop.", flush=True)
            chores = [asyncio.create_task(each) for each in (_keep_time(env, preview, memory), _warm_up(bot))]
            if not args.no_browser:
                _open_browser(preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            await asyncio.wait([stopping, closed], return_when=asyncio.FIRST_COMPLETED)
            for chore in chores:
                chore.cancel()


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        # A text browser, which is all that a server has, would take over the terminal and block the bot.
        if type(browser := webbrowser.get()) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            threading.Thread(target=browser.open, args=[url], daemon=True).start()


def playground(args: Namespace, settings: Settings) -> int:
    """Open the playground, on loopback. It shares dictionaries and tile sets with the bot, but no games."""
    if args.port is not None and not 1 <= args.port <= 65535:
        raise SetupError("The port must be from 1 to 65535.")
    settings = replace(
        settings,
        playground=True,
        token="",
        dev_guild_id=None,
        shard_count=None,
        shard_ids=None,
        metrics_port=None,
    )
    start_logging(
        replace(settings, log_level=logging.WARNING) if settings.log_level == logging.INFO else settings
    )
    page.install()
    settings.prepare_data_dir()
    with claim_shards(settings):
        try:
            asyncio.run(_host(WordplayBot(settings), args))
        except (OSError, simcord.SetupError) as error:
            raise SetupError(f"Cannot open the playground: {error}") from None
    return OK
