"""`wordplay` with no command: connect to Discord, and stay until told to stop."""

import asyncio
import gc
import os
import signal
import threading
from argparse import Namespace

import discord

from cli.console import FAILED, OK, complain
from cli.logs import start_logging
from cogs.client import WordplayBot
from cogs.delivery.permissions import REQUEST_ERRORS
from core.errors import SetupError
from core.settings import PORTAL, Settings
from core.store.locks import claim_shards

EXIT_SECONDS = 4.5
BAD_TOKEN = (
    f"Discord rejected DISCORD_TOKEN. Make a new one at {PORTAL} under Bot, Reset Token, and put it in .env."
)
NO_INTENT = (
    f"The Message Content intent is off. Turn it on at {PORTAL} under Bot, Privileged Gateway Intents."
)
BAD_SHARDS = "Discord refused SHARD_COUNT or SHARD_IDS. Raise the count, or clear both to let Discord choose."
FATAL_CLOSE_CODES = {4004: BAD_TOKEN, 4010: BAD_SHARDS, 4011: BAD_SHARDS, 4014: NO_INTENT}


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets. From then on, the process has EXIT_SECONDS to live."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        # A Discord that hangs must not keep us. Leaving abruptly is safe: every commit is already on disk.
        deadline = threading.Timer(EXIT_SECONDS, os._exit, [OK])
        deadline.daemon = True
        deadline.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, on_signal)
    return stop


async def _run(bot: WordplayBot) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with bot:
        running = asyncio.create_task(bot.start(bot.settings.token))
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if not stopping.done():
            await bot.close()
            running.result()
        if not bot.is_ready():
            running.cancel()
        await bot.close()


def serve(_: Namespace, settings: Settings) -> int:
    """Run the bot. Everything local is checked first, because Discord limits how often a bot may connect."""
    settings.require_token()
    start_logging(settings)
    settings.prepare_data_dir()
    with claim_shards(settings):
        bot = WordplayBot(settings)
        bot.prepare_database()
        gc.freeze()  # what is loaded by now stays, so no later collection need walk it
        try:
            asyncio.run(_run(bot))
        except discord.LoginFailure:
            raise SetupError(BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            raise SetupError(NO_INTENT) from None
        except (discord.ConnectionClosed, discord.GatewayNotFound, *REQUEST_ERRORS) as error:
            if reason := FATAL_CLOSE_CODES.get(getattr(error, "code", 0)):
                raise SetupError(reason) from None
            complain(
                f"Cannot reach Discord: {str(error) or type(error).__name__}. Check the network, and start again."
            )
            return FAILED
    return OK
