"""Keeping under Discord's limits: 50 requests a second for the whole bot, and each channel's on messages.

discord.py only waits after a 429, and then sends all its waiting requests at once. A bot that stays that busy
would collect the 10,000 refusals that ban its address, so the first global 429 turns on pacing for a while.
"""

import asyncio
import re

import aiohttp

RATE = 45  # requests a second, over all processes
PACED_SECONDS = 600
SPREAD_BELOW = 3  # messages left in a channel's bucket
_POSTING = re.compile(r"/channels/(\d+)/messages$")


class Pacer:
    """`share` is this process's part of the shards."""

    def __init__(self, share: float) -> None:
        self._gap = 1 / (RATE * share)
        self._paced_until = self._next_slot = float("-inf")
        self._next_post: dict[int, float] = {}  # by channel, while its bucket is low
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait_for_a_slot)
        self.trace.on_request_end.append(self._note_refusal)
        self.trace.on_request_end.append(self._note_bucket)

    async def wait_to_post(self, channel_id: int) -> None:
        """Wait here and not in discord.py, so that a notice can still be brought up to date."""
        if (wait := self._next_post.pop(channel_id, 0) - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(wait)

    async def _note_bucket(self, _: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
        """Spread a channel's last few messages over its window. Spent at once, they would leave seconds of silence."""
        headers, posted = done.response.headers, _POSTING.search(done.url.path)
        left = int(headers.get("X-RateLimit-Remaining", SPREAD_BELOW))
        if done.method == "POST" and posted and left < SPREAD_BELOW:
            now = asyncio.get_running_loop().time()
            self._next_post = {channel_id: at for channel_id, at in self._next_post.items() if at > now}
            self._next_post[int(posted[1])] = now + float(headers.get("X-RateLimit-Reset-After", 0)) / (
                left + 1
            )

    async def _wait_for_a_slot(self, _: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
        now = asyncio.get_running_loop().time()
        is_exempt = "/interactions/" in sent.url.path or "/webhooks/" in sent.url.path
        if now < self._paced_until and not is_exempt:
            slot = max(self._next_slot, now)
            self._next_slot = slot + self._gap
            await asyncio.sleep(slot - now)

    async def _note_refusal(self, _: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
        if done.response.status == 429 and done.response.headers.get("X-RateLimit-Global"):
            self._paced_until = asyncio.get_running_loop().time() + PACED_SECONDS
