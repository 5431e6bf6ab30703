"""The real process on the loopback Discord: start-up, memory, a million messages, and stalls. Linux only."""

import asyncio
import re
import time
from pathlib import Path
from statistics import median
from typing import Any

from core.lexicon.library import Library
from core.settings import Settings
from harness.loopback.stage import staged, until

GAMES, MESSAGES = 1000, 1_000_000
WORDS_IN = 4  # one message in this many is a word; the rest are chat
WATCHED, PLAIN = "tools.bench.watched_bot", "tools.bench.plain_bot"


def megabytes(pid: int) -> float:
    """The resident memory of a process and its children."""
    status = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return int(status[1] if status else 0) / 1024 + sum(megabytes(int(child)) for child in children)


async def start_up(stage: Any, module: str, **env: object) -> tuple[float, float]:
    """The seconds from launch to identify, and the memory once the server's channels are known."""
    started = time.perf_counter()
    process = await stage.connected(module=module, **env)
    seconds = time.perf_counter() - started
    await asyncio.sleep(1)
    memory = megabytes(process.pid)
    process.kill()
    await process.wait()
    return seconds, memory


class Players:
    """Plays words from s to s, in order, in any channel."""

    def __init__(self, stage: Any) -> None:
        self._stage = stage
        self._words = [
            word.text for word in Library(Settings()).english.starting("s") if word.text[-1] == "s"
        ]
        self._played: dict[int, int] = {}

    async def round(self, channels: list[int], chat: int = 0) -> float:
        """One word in each channel, and the seconds until the last has its reaction."""
        stage, started = self._stage, time.perf_counter()
        due = stage.rest.reacted + len(channels)
        for channel in channels:
            self._played[channel] = number = self._played.get(channel, -1) + 1
            for text in ["nice one, well played"] * chat + [self._words[number]]:
                await stage.gateway.dispatch(
                    "MESSAGE_CREATE", stage.world.message(channel, 1000 + number % 50, text)
                )
        async with asyncio.timeout(60):
            while stage.rest.reacted < due:
                await asyncio.sleep(0.0005)
        return time.perf_counter() - started


def _worst_stall(process: Any, since: int) -> float:
    return max(map(float, re.findall(r"held ([\d.]+)", process.log.read_text()[since:])), default=0)


async def _commands(stage: Any, process: Any, players: Players, channels: list[int]) -> None:
    """Verdict times in one channel, while idle and while another searches and draws."""
    board, game = channels[:2]
    idle = [await players.round([game]) for _ in range(200)]
    mark = len(process.log.read_text())

    async def search_and_draw() -> None:
        await stage.slash(board, "board new")
        await stage.slash(board, "board play", move="8D WINDY")
        for _ in range(5):
            await stage.slash(board, "rack", letters="retains??dol")
            await stage.slash(board, "score", word="quizzically")
            await stage.slash(board, "board show")
            await stage.slash(board, "tiles")

    work, busy = asyncio.create_task(search_and_draw()), []
    while not work.done():
        busy.append(await players.round([game]))
    await work
    print(
        f"  A verdict during searches and pictures: median {median(busy) * 1000:.1f} ms, "
        f"worst {max(busy) * 1000:.0f} ms; "
        f"when idle {median(idle) * 1000:.1f} ms and {max(idle) * 1000:.0f} ms"
    )
    print(f"  Longest that anything held the event loop meanwhile: {_worst_stall(process, mark):.0f} ms")
    print(f"  Memory with the search loaded, all processes: {megabytes(process.pid):.0f} MB")


async def _seconds_to_stop(process: Any) -> float:
    started = time.perf_counter()
    process.terminate()
    assert await process.wait() == 0
    return time.perf_counter() - started


async def _measure(folder: Path) -> None:
    async with staged(folder) as stage:
        stage.rest.buckets = None  # this measures the bot, and the channel benchmark Discord's limits
        channels = [each for guild in range(1, 51) for each in stage.add_games(GAMES // 50, guild)]
        runs = [(await start_up(stage, WATCHED), await start_up(stage, PLAIN)) for _ in range(5)]
        (seconds, memory), (plain_seconds, plain_memory) = (
            map(median, zip(*side, strict=True)) for side in zip(*runs, strict=True)
        )
        print(
            f"  Launch to identify with {GAMES:,} games: {seconds:.2f} s; discord.py alone {plain_seconds:.2f} s"
        )
        print(f"  Memory then: {memory:.0f} MB; discord.py alone {plain_memory:.0f} MB", flush=True)

        process, players = await stage.connected(module=WATCHED), Players(stage)
        await until(lambda: "Ready as" in process.log.read_text())
        mark, sizes, spent = len(process.log.read_text()), [], 0.0
        rounds = MESSAGES // WORDS_IN // 50
        for number in range(1, rounds + 1):
            spent += await players.round(channels[number * 50 % GAMES :][:50], chat=WORDS_IN - 1)
            sizes += [f"{megabytes(process.pid):.0f}"] if number % (rounds // 10) == 0 else []
        print(f"  Memory after each {MESSAGES // 10:,} messages: {', '.join(sizes)} MB")
        print(f"  Over sockets: {MESSAGES / spent:,.0f} messages a second, one in {WORDS_IN} a move")
        print(
            f"  Longest that anything held the event loop meanwhile: {_worst_stall(process, mark):.0f} ms",
            flush=True,
        )
        await _commands(stage, process, players, channels)

        quiet = await _seconds_to_stop(process)
        process, hang = await stage.connected(), stage.rest.fail("PUT /channels/*")
        stage.rest.requests.clear()
        await stage.say(channels[-1], "zebra")
        await until(lambda: stage.rest.count(hang.pattern))
        print(
            f"  SIGTERM to exit: {await _seconds_to_stop(process):.1f} s while Discord hangs; {quiet:.1f} s otherwise"
        )


def run(folder: Path) -> None:
    """Print the figures."""
    asyncio.run(_measure(folder))
