"""`wordplay` with no command: connect to Discord, and stay until told to stop."""

import asyncio
import os
import signal
import threading
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import discord

from cli.console import OK, UnreachableError, complain
from cli.logs import start_logging
from cogs.client import WordplayBot
from cogs.delivery.permissions import REQUEST_ERRORS
from core.errors import SetupError, WordplayError
from core.settings import PORTAL, Settings, program
from core.store.locks import claim_shards

EXIT_SECONDS = 4.5
WARM_UP_AFTER = 20  # seconds, by when catching up is usually over
BAD_TOKEN = (
    f"Discord rejected DISCORD_TOKEN. Make a new one at {PORTAL} under Bot, Reset Token, and put it in .env."
)
NO_INTENT = (
    f"The Message Content intent is off. Turn it on at {PORTAL} under Bot, Privileged Gateway Intents, "
    f"or run {program()} setup."
)
BAD_SHARDS = "Discord refused SHARD_COUNT or SHARD_IDS. Raise the count, or clear both to let Discord choose."
FATAL_CLOSE_CODES = {4004: BAD_TOKEN, 4010: BAD_SHARDS, 4011: BAD_SHARDS, 4014: NO_INTENT}


class _Refusals:
    """Slows a supervisor that restarts us whatever the cause: Discord resets a token after 1,000 identifies a day."""

    FREE, WAIT_SECONDS, KEPT_SECONDS = 3, 120, 600

    def __init__(self, path: Path) -> None:
        self._path = path
        is_recent = path.exists() and time.time() - path.stat().st_mtime < self.KEPT_SECONDS
        self._count = path.stat().st_size if is_recent else 0  # one byte for each refusal in a row

    def wait_if_looping(self) -> None:
        if self._count >= self.FREE:
            complain(f"Discord refused the last few starts, so this one waits {self.WAIT_SECONDS} s.")
            time.sleep(self.WAIT_SECONDS)

    def note(self, reason: str) -> SetupError:
        self._path.write_bytes(b"." * min(self._count + 1, self.FREE))
        return SetupError(reason)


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


async def _warm_up(bot: WordplayBot) -> None:
    await bot.wait_until_ready()
    for game in bot.games.on:
        with suppress(WordplayError):  # whatever needs that work will give the reason
            await game.warm_up()


async def _run(bot: WordplayBot) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with bot:
        bot.background.later("warm up", WARM_UP_AFTER, lambda: bot.background.run(_warm_up(bot)))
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
        refusals = _Refusals(settings.data_dir / "refusals")
        refusals.wait_if_looping()
        try:
            asyncio.run(_run(bot))
        except discord.LoginFailure:
            raise SetupError(BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            raise refusals.note(NO_INTENT) from None
        except (discord.ConnectionClosed, discord.GatewayNotFound, *REQUEST_ERRORS) as error:
            if reason := FATAL_CLOSE_CODES.get(getattr(error, "code", 0)):
                raise refusals.note(reason) from None
            raise UnreachableError(error) from None
    return OK
