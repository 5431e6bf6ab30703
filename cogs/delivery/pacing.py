"""Keeping under Discord's limit of 50 requests a second for the whole bot.

discord.py only waits after a 429, and then sends all its waiting requests at once. A bot that stays that busy
would collect the 10,000 refusals that ban its address, so the first global 429 turns on pacing for a while.
"""

import asyncio

import aiohttp

RATE = 45  # requests a second, over all processes
PACED_SECONDS = 600


class Pacer:
    """`share` is this process's part of the shards."""

    def __init__(self, share: float) -> None:
        self._gap = 1 / (RATE * share)
        self._paced_until = self._next_slot = float("-inf")
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait_for_a_slot)
        self.trace.on_request_end.append(self._note_refusal)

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
