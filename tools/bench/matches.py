"""Matches in the real process: the first search after a start, the bot's answers, memory, and Shiritori beside them."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Awaitable
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

from core.files import ROOT
from harness.loopback.stage import staged, until
from tools.bench.process import Players, megabytes

POLISH = Path("/usr/share/dict/polish")
MATCHES, MOVES_A_SECOND, SECONDS = 200, 4, 25


async def _seconds(work: Awaitable[object]) -> float:
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def _pass(stage: Any, channel: int) -> None:
    """Pass, and wait for the board to show the bot's answer."""
    before = stage.notices(channel)
    await stage.slash(channel, "match pass")
    await until(lambda: stage.notices(channel) != before)


async def _first_searches(stage: Any, channel: int, tilesets: list[str]) -> Any:
    """The first round builds what is not on disk, and is the baseline. Gives the process of the last."""
    process = None
    for tileset in (each for each in tilesets if each != "wwf"):  # which shares English's graph
        times = []
        for _ in range(2):
            if process:
                process.terminate()
                await process.wait()
            process = await stage.ready()
            times.append(await _seconds(stage.slash(channel, "rack", letters="retain?", tileset=tileset)))
        print(
            f"  First search after a start, {tileset}: {times[1]:.2f} s; building its graph first {times[0]:.1f} s",
            flush=True,
        )
    return process


async def _measure(folder: Path) -> None:
    async with staged(folder) as stage:
        stage.rest.buckets, tilesets = None, ["english", "wwf"]
        if POLISH.exists():
            command = [sys.executable, str(ROOT / "bot.py"), "language", "add", "pl", str(POLISH)]
            subprocess.run(
                command,
                env=os.environ | {"DATA_DIR": str(stage.settings.data_dir)},
                check=True,
                capture_output=True,
            )
            shutil.rmtree(stage.settings.graphs_dir)
            tilesets.append("polish")
        (game,), channels = stage.add_games(1), stage.world.add_channels(MATCHES)
        process, players = await _first_searches(stage, game, tilesets), Players(stage)
        await until(lambda: len(list(stage.settings.graphs_dir.glob("*.graph"))) >= 3 * (len(tilesets) - 1))
        idle = []
        for _ in range(300):
            idle.append(await players.round([game]))
            await asyncio.sleep(0.01)
        for channel, tileset in zip(channels, cycle(tilesets)):
            await stage.slash(channel, "match start", opponent="hard", tileset=tileset)
        await until(lambda: stage.posts(channels[-1]))

        async def play() -> list[float]:
            answers = []
            for channel in channels[: SECONDS * MOVES_A_SECOND]:
                answers.append(asyncio.create_task(_seconds(_pass(stage, channel))))
                await asyncio.sleep(1 / MOVES_A_SECOND)
            return await asyncio.gather(*answers)

        playing, busy = asyncio.create_task(play()), []
        while not playing.done():
            busy.append(await players.round([game]))
            await asyncio.sleep(0.01)
        answers = await playing
        print(
            f"  The hard bot's answer, to its message: median {median(answers):.2f} s, worst {max(answers):.2f} s"
        )
        print(
            f"  A Shiritori verdict among {MATCHES} matches, {MOVES_A_SECOND} moving each second: "
            f"median {median(busy) * 1000:.1f} ms against {median(idle) * 1000:.1f} ms idle"
        )
        print(f"  Memory with {', '.join(tilesets)} in use, all processes: {megabytes(process.pid):.0f} MB")


def run(folder: Path) -> None:
    """Print the figures."""
    asyncio.run(_measure(folder))
