"""Many servers through midnight, Monday 09:00 and a restart, beside what Discord's limit allows. Linux only.

The real process runs on the loopback Discord. On Sunday every server runs /setup and three members play, so that each
is owed both Monday posts. The idle hours are skipped by starting the bot again with a later clock.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from core.lexicon.library import Library
from core.settings import Settings
from harness.loopback.stage import staged, until
from harness.loopback.strictness import Buckets
from harness.loopback.world import PLAYER_ID
from tools.bench.process import megabytes

SIZES = (250, 2500)
LIMIT, ROUND_TRIP = 50, 0.08  # requests a second, and seconds
PLAYING, WORDS_A_SECOND = 10, 5  # channels, and their words together
MIDNIGHT = datetime(2027, 1, 4, tzinfo=UTC).timestamp()  # as a Monday begins
NINE = MIDNIGHT + 9 * 3600
LEAD = 30  # seconds between a start and the hour that it is there for
SET_UP_AT_ONCE = 25
PATIENCE = 600


class Morning:
    """One run, with a number of servers."""

    def __init__(self, stage: Any, servers: int) -> None:
        self.stage, self.world, self.rest = stage, stage.world, stage.rest
        self.channels = [self.world.add_channels(1, guild)[0] for guild in range(2, servers + 2)]
        english = Library(Settings()).english
        words = [word.text for word in english.starting("s") if word.text[-1] == "s" and len(word.text) > 6]
        self._words = {channel: iter(words) for channel in self.channels}
        self._bot: Any = None
        self._is_up = False
        # The seconds that each word waited for its ✅, by whether the bot was up when it was typed.
        self.waits: dict[bool, list[float]] = {True: [], False: []}
        self.memory = 0.0

    async def _start(self, at: float | None = None) -> None:
        if at:
            self.world.clock_offset = at - time.time()
        self._bot = await self.stage.connected()
        self._is_up = True

    async def _stop(self) -> None:
        self._is_up = False
        self._bot.terminate()
        await self._bot.wait()

    async def _say(self, channel: int, player: int) -> None:
        was_up, sent_at = self._is_up, time.perf_counter()
        message = await self.stage.say(channel, next(self._words[channel]), PLAYER_ID + player)
        await until(lambda: message["reactions"], PATIENCE)
        assert self.stage.marks(message) == "✅"
        # The loopback's gateway has no delay of its own, so the word's way to the bot is added.
        self.waits[was_up].append(time.perf_counter() - sent_at + ROUND_TRIP / 2)

    async def sunday(self) -> None:
        """Every server runs /setup and plays, with Discord's limits lifted."""

        async def set_up(channel: int) -> None:
            await self.stage.slash(channel, "setup", preset="classic")
            for player in range(3):
                await self._say(channel, player)

        self.rest.buckets, self.rest.checks_bodies = None, False
        await self._start(MIDNIGHT - 4 * 3600)
        await until(lambda: "Ready as" in self._bot.log.read_text())
        for start in range(0, len(self.channels), SET_UP_AT_ONCE):
            await asyncio.gather(*map(set_up, self.channels[start : start + SET_UP_AT_ONCE]))
        await self._stop()
        # A start checks the ✅ of the last minute's words, which here would be every server's. So one more comes later.
        await self._start(MIDNIGHT - 3 * 3600)
        await self._say(self.channels[0], 0)
        await self._stop()
        self.waits[True].clear()
        self.rest.requests.clear()
        self.rest.buckets, self.rest.global_limit, self.rest.round_trip = Buckets(), LIMIT, ROUND_TRIP

    async def _play_during(self, work: asyncio.Task[float]) -> float:
        """Keep ten channels playing until some work is done, and give its result."""
        async with asyncio.TaskGroup() as words:
            for turn, channel in zip(count(), cycle(self.channels[:PLAYING])):
                if work.done():
                    break
                words.create_task(self._say(channel, turn // PLAYING % 3))
                if self._is_up:
                    self.memory = max(self.memory, megabytes(self._bot.pid))
                await asyncio.sleep(1 / WORDS_A_SECOND)
        await self._stop()
        return work.result()

    async def _seconds_after(self, hour: float, is_done: Callable[[], bool]) -> float:
        async with asyncio.timeout(PATIENCE):
            await asyncio.sleep(hour - self.world.now())
            while not is_done():
                await asyncio.sleep(0.25)
        return float(self.world.now() - hour)

    async def midnight(self) -> float:
        """The seconds until every hub shows the new day's goal."""
        stale = [(hub := self.stage.posts(channel)[0], hub["content"]) for channel in self.channels]
        await self._start(MIDNIGHT - LEAD)
        edited = self._seconds_after(MIDNIGHT, lambda: all(hub["content"] != old for hub, old in stale))
        return await self._play_during(asyncio.create_task(edited))

    def monday_posts(self, channel: int) -> Counter[str]:
        """How often a channel has had the daily post and the recap, which each have one button."""
        rows = [
            post["components"][0]["components"] for post in self.stage.posts(channel) if post["components"]
        ]
        names = (row[0]["custom_id"].partition("|")[0] for row in rows if len(row) == 1)
        return Counter(name for name in names if name in ("daily", "play"))

    async def nine_o_clock(self) -> float:
        """The seconds until every server has both posts. The bot is restarted at 09:01, done or not."""
        waiting = list(self.channels)

        def all_have_both() -> bool:
            while waiting and len(self.monday_posts(waiting[-1])) == 2:
                waiting.pop()
            return not waiting

        async def with_a_restart() -> float:
            posted = asyncio.create_task(self._seconds_after(NINE, all_have_both))
            await asyncio.sleep(NINE + 60 - self.world.now())
            await self._stop()
            await self._start()
            await asyncio.sleep(LEAD)  # time enough for it to send anything twice
            return await posted

        await self._start(NINE - LEAD)
        return await self._play_during(asyncio.create_task(with_a_restart()))


async def _measure(folder: Path, servers: int) -> None:
    folder.mkdir()
    async with staged(folder) as stage:
        morning = Morning(stage, servers)
        await morning.sunday()
        hubs, posts = await morning.midnight(), await morning.nine_o_clock()
    arrived = Counter(
        morning.monday_posts(each)[name] for each in morning.channels for name in ("daily", "play")
    )
    live, missed, allowed = morning.waits[True], morning.waits[False], 2 * servers / LIMIT
    print(
        f"  {servers:,} servers\n"
        f"    midnight's hub edits: {hubs:.1f} s, where the limit allows {servers / LIMIT:.0f} s\n"
        f"    Monday's posts: {posts:.1f} s, where it allows {allowed:.0f} s ({posts / allowed:.2f}×)\n"
        f"    posts that arrived once: {arrived[1]:,} of {2 * servers:,}\n"
        f"    a ✅, of {len(live):,}: median {median(live):.2f} s, "
        f"99th percentile {quantiles(live, n=100)[-1]:.2f} s, worst {max(live):.2f} s\n"
        f"    the {len(missed)} words typed during the restart: worst {max(missed, default=0):.1f} s; "
        f"with them, the 99th percentile is {quantiles(live + missed, n=100)[-1]:.2f} s\n"
        f"    history reads: {stage.rest.count('GET /channels/*/messages')}; 429s: {stage.rest.statuses[429]}\n"
        f"    most memory, all processes: {morning.memory:.0f} MB",
        flush=True,
    )


def run(folder: Path) -> None:
    """Print the figures for each number of servers."""
    for servers in SIZES:
        asyncio.run(_measure(folder / str(servers), servers))
