"""Telling who is meant on a score sheet, where a member may stand as a mention or under a name."""

import re
from collections.abc import Mapping
from typing import Self

from discord import app_commands

from cogs.common.interactions import Interaction
from cogs.common.names import Name, Names
from cogs.common.text import mentioned_id, visible
from core.errors import WordplayError
from core.rules.scrabble.scoresheet import ScoreSheet

MAX_NAME = 32
PlayerName = app_commands.Range[str, 1, MAX_NAME]


def _loosely(name: str) -> str:
    """A name as it compares. A GCG nickname has _ for a space."""
    return re.sub(r"[\s_:]+", " ", visible(name)).strip().casefold()


class Players:
    """The people on one sheet, and whoever is asking."""

    def __init__(self, sheet: ScoreSheet, members: Mapping[int, Name], caller: int) -> None:
        self._caller = f"<@{caller}>"
        self._known = {_loosely(name): name for name in sheet.totals}
        for user_id, names in members.items():
            aliases = [_loosely(each) for each in (f"<@{user_id}>", *names)]
            name = next((self._known[each] for each in aliases if each in self._known), f"<@{user_id}>")
            self._known = dict.fromkeys(aliases, name) | self._known

    @classmethod
    async def of(cls, interaction: Interaction, names: Names, sheet: ScoreSheet) -> Self:
        """Ask Discord what the sheet's members are called."""
        user = interaction.user
        members = await names.of(interaction.guild_id, filter(None, map(mentioned_id, sheet.totals)))
        return cls(sheet, members | {user.id: Name(user.display_name, user.name)}, user.id)

    def named(self, typed: str | None) -> str:
        """The sheet's name for a player: the one typed, in whatever case, or else the caller."""
        name = visible(typed.replace("<@!", "<@")) if typed else self._caller
        if not any(char.isprintable() and char != " " for char in name):
            raise WordplayError("A player's name needs something that can be seen.")
        return self._known.get(_loosely(name), name)
