"""One channel under Discord's own buckets, with an 80 ms round trip: how late its notices are, and its top speed."""

import asyncio
import time
from pathlib import Path
from statistics import median
from typing import Any

from harness.loopback.stage import endless_word, staged, until

ROUND_TRIP, SECONDS, MISTAKES_A_SECOND = 0.08, 20, 2


def _sent_at(message: dict[str, Any]) -> float:
    return (int(message["id"]) >> 22) / 1000


async def _lateness(stage: Any, channel: int, mistakes: int, gap: float) -> list[float]:
    """The seconds from each mistake to the notice that names it."""
    sent = []
    for _ in range(mistakes):
        sent.append(await stage.say(channel, "z" + endless_word(len(stage.world.messages[channel]))))
        await asyncio.sleep(gap)
    await until(lambda: sent[-1]["content"] in "".join(stage.notices(channel)))
    posts = stage.posts(channel)
    return [
        next(_sent_at(post) for post in posts if each["content"] in post["content"]) - _sent_at(each)
        for each in sent
    ]


async def _measure(folder: Path) -> None:
    async with staged(folder) as stage:
        stage.use_words([prefix + endless_word(number) for number in range(500) for prefix in ("", "z")])
        quiet, noisy, fast = stage.add_games(3, mode="endless")
        await stage.ready()
        stage.rest.round_trip = ROUND_TRIP
        for channel in (quiet, noisy):
            await stage.say(channel, endless_word(0))
        calm = await _lateness(stage, quiet, 4, 2.5)
        busy = await _lateness(stage, noisy, SECONDS * MISTAKES_A_SECOND, 1 / MISTAKES_A_SECOND)
        print(
            f"  A notice at {MISTAKES_A_SECOND} mistakes a second: median {median(busy):.2f} s late, "
            f"worst {max(busy):.2f} s; in a quiet channel {max(calm):.2f} s"
        )
        started = time.perf_counter()
        words = [await stage.say(fast, endless_word(number)) for number in range(30)]
        await until(lambda: stage.marks(words[-1]))
        print(
            f"  Words marked a second: {len(words) / (time.perf_counter() - started):.1f}; the bucket allows 4"
        )
        print(f"  Answers of 429: {stage.rest.statuses[429]}")


def run(folder: Path) -> None:
    """Print the figures."""
    asyncio.run(_measure(folder))
