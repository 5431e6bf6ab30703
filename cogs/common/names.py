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
    """A member's display name in a server, and their username."""

    shown: str
    username: str

    @classmethod
    def of_author(cls, message: Mapping[str, Any]) -> "Name":
        """The name of a message's author, from the message's JSON: their nickname, global name or username."""
        author, nickname = message["author"], message.get("member", {}).get("nick")
        return cls(nickname or author.get("global_name") or author["username"], author["username"])


class Names:
    """Fetches members' names from Discord, and caches them for a few minutes. No name goes in the database.

    It also keeps the name that came with each player's latest move, to fall back on when too many servers need names at
    once, as for the weekly recaps.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By server and user. None is a member who has left.
        self._known = TTLCache[tuple[int, int], Name | None](KEPT, KEPT_SECONDS, now)
        # Each with when it was seen. A TTLCache would read the clock for every word, which costs a tenth of a verdict.
        self._players = LRUCache[tuple[int, int], tuple[Name, float]](PLAYERS_KEPT)
        self._chores_asked = defaultdict[int, list[float]](list)  # when, by shard

    def note_player(self, guild_id: int, user_id: int, name: Name, at: float) -> None:
        """Remember the name that came with a member's move or command at the time `at`, to fall back on later."""
        self._players[guild_id, user_id] = name, at

    def expire(self) -> None:
        """Drop the names of the players who have not been seen for PLAYERS_KEPT_SECONDS."""
        since = now() - PLAYERS_KEPT_SECONDS
        for key in [key for key, (_, at) in self._players.items() if at < since]:
            del self._players[key]

    def forget(self, user_id: int) -> None:
        """Drop a member's cached names, for every server."""
        for names in (self._known, self._players):
            for key in [each for each in names if each[1] == user_id]:
                names.pop(key, None)

    async def of(self, guild_id: int | None, user_ids: Iterable[int]) -> dict[int, Name]:
        """The names of up to 100 members of a server, by user id.

        Discord is asked about those that are not cached, for WAIT_SECONDS at most. Anyone who has left, or whose name
        is still unknown, is left out.
        """
        guild, wanted = self._client.get_guild(guild_id or 0), set(user_ids)
        if guild is None:
            return {}
        unknown = [each for each in wanted if (guild.id, each) not in self._known]
        if unknown and (not in_a_chore.get() or self._let_a_chore_ask(guild.shard_id)):
            with suppress(*REQUEST_ERRORS):
                await within(WAIT_SECONDS, self._ask(guild, unknown))
        return {each: name for each in wanted if (name := self._remembered((guild.id, each)))}

    def _remembered(self, key: tuple[int, int]) -> Name | None:
        """The name for a server and user id, as lately fetched or else as last seen. None if unknown or gone."""
        as_seen, _ = self._players.get(key, (None, 0))
        return self._known.get(key, as_seen)

    def _let_a_chore_ask(self, shard_id: int) -> bool:
        """True if low-priority work may ask Discord for members' names on this shard now.

        Each shard allows CHORES_A_MINUTE such requests a minute, and a True answer uses one up.
        """
        asked = self._chores_asked[shard_id]
        asked[:] = [at for at in asked if 0 <= now() - at < 60]
        if has_room := len(asked) < CHORES_A_MINUTE:
            asked.append(now())
        return has_room

    async def _ask(self, guild: discord.Guild, user_ids: list[int]) -> None:
        """Fetch and cache some members' names, by one gateway request, which needs no privileged intent."""
        members = await guild.query_members(user_ids=user_ids, limit=100, cache=False)
        names = {member.id: Name(member.display_name, member.name) for member in members}
        self._known.update({(guild.id, each): names.get(each) for each in user_ids})

    async def spelled_out(self, guild_id: int | None, text: str, pinged: Collection[int] = ()) -> str:
        """Replace each mention in a text with the member's name, but for those in `pinged` or of unknown name."""
        mentioned = {int(each) for each in _CODE_OR_MENTION.findall(text) if each}
        names = await self.of(guild_id, (each for each in mentioned if each not in pinged))
        return _CODE_OR_MENTION.sub(
            lambda found: plain(name.shown) if (name := names.get(int(found[1] or 0))) else found[0], text
        )
