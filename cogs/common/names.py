"""Members' names. A mention that pings no one shows as an unknown user to a client that has not met them."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import TTLCache

from cogs.common.text import plain
from cogs.delivery.background import within
from cogs.delivery.clock import now
from cogs.delivery.permissions import REQUEST_ERRORS

WAIT_SECONDS = 1.5  # of the three in which a command must be answered
KEPT, KEPT_SECONDS = 5000, 600
_CODE_OR_MENTION = re.compile(r"`[^`\n]*`|<@(\d{1,20})>")


class Name(NamedTuple):
    """What a member is called."""

    shown: str
    username: str


class Names:
    """Asks Discord for names, and remembers them for a few minutes. None is stored."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By server and user. None is a member who has left.
        self._known = TTLCache[tuple[int, int], Name | None](KEPT, KEPT_SECONDS, now)

    async def of(self, guild_id: int | None, user_ids: Iterable[int]) -> dict[int, Name]:
        """The names of up to 100 members, as far as Discord gives them quickly."""
        guild, wanted = self._client.get_guild(guild_id or 0), set(user_ids)
        if guild is None:
            return {}
        if unknown := [each for each in wanted if (guild.id, each) not in self._known]:
            with suppress(*REQUEST_ERRORS):
                await within(WAIT_SECONDS, self._ask(guild, unknown))
        return {each: name for each in wanted if (name := self._known.get((guild.id, each)))}

    async def _ask(self, guild: discord.Guild, user_ids: list[int]) -> None:
        """One gateway request, which needs no privileged intent and none of the REST limit."""
        members = await guild.query_members(user_ids=user_ids, limit=100, cache=False)
        names = {member.id: Name(member.display_name, member.name) for member in members}
        self._known.update({(guild.id, each): names.get(each) for each in user_ids})

    async def spelled_out(self, guild_id: int | None, text: str, pinged: Collection[int] = ()) -> str:
        """Text with a name for each mention, except of those who are pinged or have left."""
        mentioned = {int(each) for each in _CODE_OR_MENTION.findall(text) if each}
        names = await self.of(guild_id, (each for each in mentioned if each not in pinged))
        return _CODE_OR_MENTION.sub(
            lambda found: plain(name.shown) if (name := names.get(int(found[1] or 0))) else found[0], text
        )
