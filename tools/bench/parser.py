"""What reading MESSAGE_CREATE raw buys, against discord.py's ordinary listener. Linux only."""

import asyncio
from pathlib import Path
from statistics import median

from harness.loopback.stage import staged, until
from tools.bench.process import Players

RUNS, ROUNDS = 5, 60
LISTENING = "tools.bench.listening_bot"


async def _rate(folder: Path, module: str) -> float:
    folder.mkdir()
    async with staged(folder) as stage:
        channels, stage.rest.buckets = stage.add_games(50), None
        process, players = await stage.connected(module=module), Players(stage)
        await until(lambda: "Ready as" in process.log.read_text())
        seconds = [await players.round(channels, chat=3) for _ in range(ROUNDS)]
    return 4 * len(channels) / median(seconds)


async def _measure(folder: Path) -> None:
    raw, ordinary = [], []
    for number in range(RUNS):
        raw.append(await _rate(folder / f"raw {number}", "harness.loopback.launch"))
        ordinary.append(await _rate(folder / f"ordinary {number}", LISTENING))
    ours, theirs = median(raw), median(ordinary)
    print(
        f"  Messages a second, one in four a move: {ours:,.0f} against {theirs:,.0f} ({ours / theirs - 1:+.0%})"
    )


def run(folder: Path) -> None:
    """Print the medians of alternating runs."""
    asyncio.run(_measure(folder))
