"""Members' names. A mention that pings no one shows as an unknown user to a client that has not met them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from cogs.common.text import plain
from cogs.delivery.background import in_a_chore, within
from cogs.delivery.clock import DAY, now
from cogs.delivery.permissions import REQUEST_ERRORS

WAIT_SECONDS = 1.5  # of the three in which a command must be answered
KEPT, KEPT_SECONDS = 5000, 600
PLAYERS_KEPT, PLAYERS_KEPT_SECONDS = 30_000, 7.5 * DAY  # from a Monday to the next one's recap
# Discord takes 120 gateway requests a minute from a shard, and discord.py queues the rest. Half are kept for players.
CHORES_A_MINUTE = 50
_CODE_OR_MENTION = re.compile(r"`[^`\n]*`|<@(\d{1,20})>")


class Name(NamedTuple):
    """What a member is called."""

    shown: str
    username: str

    @classmethod
    def of_author(cls, message: Mapping[str, Any]) -> "Name":
        """Who wrote a message, as the gateway sends it."""
        author, nickname = message["author"], message.get("member", {}).get("nick")
        return cls(nickname or author.get("global_name") or author["username"], author["username"])


class Names:
    """Asks Discord for names, and remembers them for a few minutes. None is stored.

    A thousand recaps cannot all ask at once, so the names that come with players' moves are kept to fall back on.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By server and user. None is a member who has left.
        self._known = TTLCache[tuple[int, int], Name | None](KEPT, KEPT_SECONDS, now)
        # Each with when it was seen. A TTLCache would read the clock for every word, which costs a tenth of a verdict.
        self._players = LRUCache[tuple[int, int], tuple[Name, float]](PLAYERS_KEPT)
        self._chores_asked = defaultdict[int, list[float]](list)  # when, by shard

    def note_player(self, guild_id: int, user_id: int, name: Name, at: float) -> None:
        """Remember what a member who has just played is called."""
        self._players[guild_id, user_id] = name, at

    def expire(self) -> None:
        """Drop the names of those who have not played lately."""
        since = now() - PLAYERS_KEPT_SECONDS
        for key in [key for key, (_, at) in self._players.items() if at < since]:
            del self._players[key]

    def forget(self, user_id: int) -> None:
        """Drop a member's names in every server."""
        for names in (self._known, self._players):
            for key in [each for each in names if each[1] == user_id]:
                names.pop(key, None)

    async def of(self, guild_id: int | None, user_ids: Iterable[int]) -> dict[int, Name]:
        """The names of up to 100 members, as far as Discord gives them quickly."""
        guild, wanted = self._client.get_guild(guild_id or 0), set(user_ids)
        if guild is None:
            return {}
        unknown = [each for each in wanted if (guild.id, each) not in self._known]
        if unknown and (not in_a_chore.get() or self._let_a_chore_ask(guild.shard_id)):
            with suppress(*REQUEST_ERRORS):
                await within(WAIT_SECONDS, self._ask(guild, unknown))
        return {each: name for each in wanted if (name := self._remembered((guild.id, each)))}

    def _remembered(self, key: tuple[int, int]) -> Name | None:
        as_seen, _ = self._players.get(key, (None, 0))
        return self._known.get(key, as_seen)

    def _let_a_chore_ask(self, shard_id: int) -> bool:
        """Count a request against the chores' share of a shard's minute. False if that is spent."""
        asked = self._chores_asked[shard_id]
        asked[:] = [at for at in asked if 0 <= now() - at < 60]
        if has_room := len(asked) < CHORES_A_MINUTE:
            asked.append(now())
        return has_room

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
