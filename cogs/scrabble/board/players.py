"""Telling who is meant on a score sheet, where a member may stand as a mention or under a name."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from string import digits
from typing import Self

from discord import app_commands

from cogs.common.interactions import Interaction
from cogs.common.names import Name, Names
from cogs.common.text import MENTION, mentioned_id, visible
from core.errors import WordplayError, quoted
from core.phrases import listed
from core.rules.scrabble.scoresheet import MAX_TYPED_NAME, MOVES, ScoreSheet
from core.rules.typed import is_one_slip
from core.scrabble.board_rights import OPEN_SEATS

ALIKE = 0.82  # by difflib's ratio, on which Player One and Player Two come to 0.8
PlayerName = app_commands.Range[str, 1, MAX_TYPED_NAME]


def _loosely(name: str) -> str:
    """A name as it compares. A GCG nickname has _ for a space."""
    return re.sub(r"[\s_:]+", " ", visible(name)).strip().casefold()


def _likeness(typed: str, name: str) -> float:
    """From 0 to 1. A part of a name is as good as a slip, and Player 2 is no slip for Player 1."""
    if typed.rstrip(digits) == name.rstrip(digits) and typed != name:
        return 0
    words, own_words = set(typed.split()), set(name.split())
    if is_one_slip(typed, name) or name.startswith(typed) or words <= own_words or own_words <= words:
        return 1
    return SequenceMatcher(None, typed, name).ratio()


class Players:
    """The people on one sheet, and whoever is asking."""

    def __init__(self, sheet: ScoreSheet, members: Mapping[int, Name], caller: int) -> None:
        self._caller, self.sheet = f"<@{caller}>", sheet
        self._called = {f"<@{user_id}>": name.shown for user_id, name in members.items()}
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
        if mention := MENTION.search(name):  # our @Bo is Bo
            name = mention[0]
        if not any(char.isprintable() and char != " " for char in name):
            raise WordplayError("A player's name needs something that can be seen.")
        return self._known.get(_loosely(name), name)

    def called(self, name: str) -> str:
        """A name on the sheet as people know it."""
        return self._called.get(name, name)

    def closest(self, typed: str) -> list[tuple[str, float]]:
        """The sheet's names with how much each is like what was typed, the most alike first."""
        likeness = dict.fromkeys(self.sheet.totals, 0.0)
        for alias, name in self._known.items():
            if name in likeness and not mentioned_id(alias):
                likeness[name] = max(likeness[name], _likeness(_loosely(typed), alias))
        return sorted(likeness.items(), key=lambda each: -each[1])

    def maybe_meant(self, typed: str | None) -> list[str]:
        """The players for whom a typed name that is not on the sheet may be a slip."""
        if not typed or mentioned_id(name := self.named(typed)) or name in self.sheet.totals:
            return []
        closest, moves = (
            self.closest(name),
            [each for each in self.sheet.entries if each.turn.action in MOVES],
        )
        # Everyone takes a seat in the first round, so after it any new name is in doubt.
        is_late = len(closest) > 1 and len(moves) > len(closest)
        return [each for each, likeness in closest if is_late or likeness >= ALIKE]

    def seated(self, typed: str | None) -> str:
        """Like `named`, for a bonus or a last rack. Those seat no one, unless the second player is still to come."""
        name, totals = self.named(typed), self.sheet.totals
        if name in totals or (len(totals) < OPEN_SEATS and not self.maybe_meant(typed)):
            return name
        # No one new can be meant here, so a first name or a surname will do if it is only one player's.
        words = set(_loosely(name).split())
        holders = [each for each in totals if words <= set(_loosely(self.called(each)).split())]
        if typed and len(holders) == 1:
            return holders[0]
        raise WordplayError(
            "{name} is not on this sheet. Which player did you mean: {players}?",
            name=quoted(self.called(name)),
            players=listed([self.called(each) for each, _ in self.closest(self.called(name))]),
        )
