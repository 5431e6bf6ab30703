"""Keeping under Discord's limits: 50 requests a second for the whole bot, and each channel's on messages.

discord.py only waits after a 429, and then sends all its waiting requests at once. That would hold every player up,
and a bot that stays so busy collects the 10,000 refusals that ban its address. So requests are spaced out while
chores are making any, and for a while after a global 429. Players' requests then go first.
"""

import asyncio
import re
from collections import deque

import aiohttp

from cogs.delivery.background import in_a_chore

RATE = 47  # requests a second, over all processes
WINDOW_SECONDS = 1  # over which Discord counts them
PACED_SECONDS = 600  # after a global 429
CHORES_TURN = 10  # chores get one slot in this many even when players could fill them all
SPREAD_BELOW = 3  # messages left in a channel's bucket
_POSTING = re.compile(r"/channels/(\d+)/messages$")


class Pacer:
    """Delays the bot's HTTP requests to keep them under Discord's global limit, through aiohttp's trace hooks.

    `share` is the fraction of the shards that this process runs, and so its fraction of the limit.
    """

    def __init__(self, share: float) -> None:
        self._gap = 1 / (RATE * share)
        self._paced_until = self._next_slot = float("-inf")
        self._players, self._chores = deque[asyncio.Future[None]](), deque[asyncio.Future[None]]()
        self._slots_given = 0
        self._next_post: dict[int, float] = {}  # by channel, while its bucket is low
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._pace)
        self.trace.on_request_end.append(self._note_refusal)
        self.trace.on_request_end.append(self._note_bucket)

    async def wait_to_post(self, channel_id: int) -> None:
        """Sleep until a channel's rate limit has room for another message.

        Waiting here, and not inside discord.py, lets the post be brought up to date before it is sent.
        """
        if (wait := self._next_post.pop(channel_id, 0) - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(wait)

    async def _note_bucket(self, _: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
        """After a message is sent, read the channel's rate limit and, if few are left, set when the next may go.

        The last few are spread over the limit's window. Spent at once, they would leave seconds of silence.
        """
        headers, posted = done.response.headers, _POSTING.search(done.url.path)
        left = int(headers.get("X-RateLimit-Remaining", SPREAD_BELOW))
        if done.method == "POST" and posted and left < SPREAD_BELOW:
            now = asyncio.get_running_loop().time()
            self._next_post = {channel_id: at for channel_id, at in self._next_post.items() if at > now}
            until_reset = float(headers.get("X-RateLimit-Reset-After", 0))
            self._next_post[int(posted[1])] = now + until_reset / (left + 1)

    async def _pace(self, _: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
        """Hold a request until its turn, unless it answers an interaction, which Discord's global limit leaves out."""
        if "/interactions/" not in sent.url.path and "/webhooks/" not in sent.url.path:
            await self.wait_for_a_slot()

    async def wait_for_a_slot(self) -> None:
        """Return when the caller may make one request under the global limit.

        That is at once, unless low-priority work is making requests or there has lately been a global 429.
        """
        loop = asyncio.get_running_loop()
        now, is_chore = loop.time(), in_a_chore.get()
        if is_chore:
            self._paced_until = max(self._paced_until, now + WINDOW_SECONDS)
        if not self._players and not self._chores:
            if now >= self._paced_until or now >= self._next_slot:
                # It goes at once, but it counts, since pacing may begin before Discord's window ends.
                self._next_slot = min(max(self._next_slot, now) + self._gap, now + WINDOW_SECONDS)
                return
            loop.call_at(self._next_slot, self._give_a_slot)
        slot = loop.create_future()
        (self._chores if is_chore else self._players).append(slot)
        await slot

    def _give_a_slot(self) -> None:
        """Release one waiting request, and set the timer for the next.

        Players' requests go first, but low-priority ones get one turn in every CHORES_TURN.
        """
        loop = asyncio.get_running_loop()
        self._slots_given += 1
        is_chores_turn = self._chores and (not self._players or self._slots_given % CHORES_TURN == 0)
        if not (slot := (self._chores if is_chores_turn else self._players).popleft()).cancelled():
            slot.set_result(None)
        # A timer that is a little late costs no slot, and one that is very late lets no burst through.
        self._next_slot = max(self._next_slot + self._gap, loop.time())
        if self._players or self._chores:
            loop.call_at(self._next_slot, self._give_a_slot)

    async def _note_refusal(self, _: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
        """After a global 429 from Discord, space out all requests for PACED_SECONDS."""
        if done.response.status == 429 and done.response.headers.get("X-RateLimit-Global"):
            self._paced_until = asyncio.get_running_loop().time() + PACED_SECONDS
