"""Opening the playground, and keeping it running."""

import asyncio
import logging
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

import discord
import simcord
from simcord.preview import Preview

from cli.console import OK
from cli.logs import start_logging
from cli.playground import one_enter
from cli.playground.typed_commands import Player
from cli.serve import stop_signal
from cogs.client import WordplayBot
from cogs.delivery.clocks import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.shiritori.text import rulebook, status
from cogs.shiritori.text.rules import title
from core.actor import Actor
from core.errors import SetupError, WordplayError
from core.rules.players import COMPUTER
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings
from core.store import games
from core.store.locks import claim_shards
from core.tilesets import DEFAULT

MODERATORS, MEMBER = ("Player One", "Player Two"), "Player Three"
TOPIC = "Change the viewer to play as someone else. Player Three is no moderator."
WELCOME = """\
## Welcome to Wordplay
This is the real bot, in a simulated server. Try:
- typing a word, such as `apple`, and then one that starts with its last letter
- `/score pizza blanks:z`
- `/help`, for everything else
"""
TICK_SECONDS = 0.25
PATIENCE_SECONDS = 60  # for a deferred command, which Discord too would wait for


def _furnish(env: simcord.Env, bot: WordplayBot) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """SimCord's clock still stands at its start, so the ids are those of last time, and games go on."""
    env.backend.edit_bot_profile("Wordplay")
    guild = env.create_guild("Wordplay playground")
    channel = guild.create_text_channel("word-games", topic=TOPIC)
    guild.create_role("Champion")  # something to try /shiritori roles with
    role = guild.create_role(
        "Moderator", permissions=discord.Permissions(manage_messages=True, manage_roles=True)
    )
    env.backend.edit_role(guild.id, role.id, {"position": len(guild.roles)})
    members = [guild.add_member(env.create_user(name), roles=[role]) for name in MODERATORS]
    members.append(guild.add_member(env.create_user(MEMBER)))
    return channel, [Player(env, member, bot, members) for member in members]


async def _greet(
    env: simcord.Env, bot: WordplayBot, channel: simcord.ChannelHandle, host: simcord.MemberActor
) -> None:
    """Say what to try and where the game stands, starting one if there is none."""
    actor = Actor(host.guild.id, channel.id, host.id, True, now(), env.backend.snowflake())
    stored = await bot.db.read(games.live, channel.id) or await bot.db.write(
        bot.shiritori.lifecycle.start, actor, {}
    )
    bot.shiritori.channels.track(Place.of(stored), stored)
    game = f"A game of {title(stored.game.rules)} is waiting. {status.standing(stored)}"
    bot.outbox.post(Place.of(stored), Post(f"{WELCOME}\n{game}", view=rulebook.party_buttons(stored)))
    await env.settle()


def _catch_up_clock(env: simcord.Env) -> None:
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))


async def _keep_time(env: simcord.Env, page: Preview) -> None:
    """SimCord's clock moves only when told, and its page shows a timer's work only when refreshed."""
    unshown = asyncio.Event()

    def note(*_: object) -> None:
        # The page shows an action's results itself, and a needless refresh makes it reject the next click.
        if env._operation_task is None:
            unshown.set()

    env.backend.subscribers.append(note)
    while True:
        await asyncio.sleep(TICK_SECONDS)
        _catch_up_clock(env)
        page.capture_time = env.now()  # what the page counts a countdown from
        if unshown.is_set():
            with suppress(simcord.SetupError, TimeoutError):  # a player is acting: the next tick will do
                await page.refresh()
                unshown.clear()


async def _warm_up(bot: WordplayBot) -> None:
    """Load the search early, so that the first /rack is quick."""
    with suppress(WordplayError):
        await bot.scrabble.prepare_graphs()
        await bot.scrabble.search.ask(COMPUTER, Scope(DEFAULT), Solver.anagrams, "", Filters())


async def _host(bot: WordplayBot, args: Namespace) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with simcord.run(bot, check_errors=False, settle_timeout=PATIENCE_SECONDS) as env:
        channel, players = _furnish(env, bot)
        _catch_up_clock(env)
        await env.settle()
        await _greet(env, bot, channel, players[0])
        async with env.preview(channel, viewers=players, layout="channel", port=args.port) as page:
            print(f"The playground is at {page.url}\nIts data is in {bot.settings.database.parent}.")
            print("Press Ctrl-C to stop.", flush=True)
            chores = [asyncio.create_task(each) for each in (_keep_time(env, page), _warm_up(bot))]
            if not args.no_browser:
                _open_browser(page.url)
            closed = asyncio.create_task(page.wait_closed())
            await asyncio.wait([stopping, closed], return_when=asyncio.FIRST_COMPLETED)
            for chore in chores:
                chore.cancel()
    await bot.close()


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        # A text browser, which is all that a server has, would take over the terminal and block the bot.
        if type(browser := webbrowser.get()) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            threading.Thread(target=browser.open, args=[url], daemon=True).start()


def playground(args: Namespace, settings: Settings) -> int:
    """Open the playground, on loopback. It shares dictionaries and tile sets with the bot, but no games."""
    if args.port is not None and not 1 <= args.port <= 65535:
        raise WordplayError("The port must be from 1 to 65535.")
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
    one_enter.install()
    settings.prepare_data_dir()
    with claim_shards(settings):
        try:
            asyncio.run(_host(WordplayBot(settings), args))
        except (OSError, simcord.SetupError) as error:
            raise SetupError(f"Cannot open the playground: {error}") from None
    return OK
