"""Members' names. A mention that pings no one shows as an unknown user to a client that has not met them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from cogs.common.text import plain
from cogs.delivery.background import within
from cogs.delivery.clocks import now
from cogs.delivery.permissions import REQUEST_ERRORS

WAIT_SECONDS = 1.5  # of the three in which a command must be answered
KEPT_SECONDS = 600
KEPT = 5000
_MENTION = re.compile(r"<@(\d{1,20})>")


class Name(NamedTuple):
    """What a member is called."""

    shown: str
    username: str


class Names:
    """Asks Discord for names, and remembers them for a few minutes. None is stored."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: dict[tuple[int, int], tuple[Name | None, float]] = {}  # by server and user

    async def of(self, guild_id: int | None, user_ids: Iterable[int]) -> dict[int, Name]:
        """The names of up to 100 members, as far as Discord gives them quickly."""
        guild, wanted = self._client.get_guild(guild_id or 0), set(user_ids)
        if guild is None:
            return {}
        if stale := [each for each in wanted if self._known.get((guild.id, each), (None, 0))[1] < now()]:
            with suppress(*REQUEST_ERRORS):
                await within(WAIT_SECONDS, self._ask(guild, stale))
        found = ((each, self._known.get((guild.id, each), (None, 0))[0]) for each in wanted)
        return {user_id: name for user_id, name in found if name}

    async def _ask(self, guild: discord.Guild, user_ids: list[int]) -> None:
        """One gateway request, which needs no privileged intent and none of the REST limit."""
        members = await guild.query_members(user_ids=user_ids, limit=100, cache=False)
        names = {member.id: Name(member.display_name, member.name) for member in members}
        if len(self._known) > KEPT:
            self._known.clear()
        self._known.update({(guild.id, each): (names.get(each), now() + KEPT_SECONDS) for each in user_ids})

    async def spelled_out(self, guild_id: int | None, text: str) -> str:
        """Text with a name for each mention. One who has left stays a mention."""
        names = await self.of(guild_id, map(int, _MENTION.findall(text)))
        return _MENTION.sub(
            lambda found: plain(name.shown) if (name := names.get(int(found[1]))) else found[0], text
        )
