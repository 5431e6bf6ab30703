"""Working out which player on a score sheet a typed name means. A sheet names a player by a mention, or by any text."""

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
    """A name in the form in which names are compared: without case, and with each run of `_`, `:` or space as a space.

    A nickname in a GCG file has `_` for a space.
    """
    return re.sub(r"[\s_:]+", " ", visible(name)).strip().casefold()


def _likeness(typed: str, name: str) -> float:
    """How much a typed name is like a player's, from 0 to 1.

    One typo, or a part of the name, gives 1. Names that differ only in a final number, as Player 1 and Player 2 do,
    give 0.
    """
    differs_only_in_number = typed != name and typed.rstrip(digits) == name.rstrip(digits)
    if differs_only_in_number:
        return 0
    words, own_words = set(typed.split()), set(name.split())
    one_is_part_of_the_other = name.startswith(typed) or words <= own_words or own_words <= words
    if is_one_slip(typed, name) or one_is_part_of_the_other:
        return 1
    return SequenceMatcher(None, typed, name).ratio()


class Players:
    """Matches typed names to the players on one score sheet, for the member who ran a command.

    A member is recognised by their mention, display name or user name.
    """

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
        """Make the `Players` of a sheet for the interaction's member, looking up the names of the members on it."""
        user = interaction.user
        members = await names.of(interaction.guild_id, filter(None, map(mentioned_id, sheet.totals)))
        return cls(sheet, members | {user.id: Name(user.display_name, user.name)}, user.id)

    def named(self, typed: str | None) -> str:
        """The name that the sheet uses for a typed player, or for the member who ran the command if none is typed.

        Someone who is not on the sheet keeps the name as typed. Raises WordplayError if it has no visible character.
        """
        name = visible(typed.replace("<@!", "<@")) if typed else self._caller
        if mention := MENTION.search(name):  # a mention stands for its member, whatever is typed round it
            name = mention[0]
        if not any(char.isprintable() and char != " " for char in name):
            raise WordplayError("That name is empty. Type a name for the player.")
        return self._known.get(_loosely(name), name)

    def called(self, name: str) -> str:
        """The display name of a member whom the sheet has as a mention. Any other name is returned as it is."""
        return self._called.get(name, name)

    def closest(self, typed: str) -> list[tuple[str, float]]:
        """Each name on the sheet, with its likeness from 0 to 1 to what was typed, the most alike first."""
        likeness = dict.fromkeys(self.sheet.totals, 0.0)
        for alias, name in self._known.items():
            if name in likeness and not mentioned_id(alias):
                likeness[name] = max(likeness[name], _likeness(_loosely(typed), alias))
        return sorted(likeness.items(), key=lambda each: -each[1])

    def maybe_meant(self, typed: str | None) -> list[str]:
        """The players on the score sheet whom a typed name may be a mistake for, the most alike first.

        In the first round they are those with a similar name. After it, when no new player is expected, they are all
        the players. Empty if nothing was typed, or it is a mention or a name on the sheet.
        """
        if not typed or mentioned_id(name := self.named(typed)) or name in self.sheet.totals:
            return []
        closest = self.closest(name)
        moves = [each for each in self.sheet.entries if each.turn.action in MOVES]
        # Everyone takes a seat in the first round, so after it any new name is in doubt.
        is_late = len(closest) > 1 and len(moves) > len(closest)
        return [each for each, likeness in closest if is_late or likeness >= ALIKE]

    def seated(self, typed: str | None) -> str:
        """Match a typed name, or with None the member who ran the command, to a player who is on the score sheet.

        Returns the sheet's name for them. This is for entries such as a bonus, which add no new player unless the sheet
        has fewer than two. A part of a name will do if only one player has it. Raises WordplayError, listing the
        players, if it matches no one.
        """
        name, totals = self.named(typed), self.sheet.totals
        takes_an_open_seat = len(totals) < OPEN_SEATS and not self.maybe_meant(typed)
        if name in totals or takes_an_open_seat:
            return name
        # No one new can be meant here, so a first name or a surname will do if it is only one player's.
        words = set(_loosely(name).split())
        holders = [each for each in totals if words <= set(_loosely(self.called(each)).split())]
        if typed and len(holders) == 1:
            return holders[0]
        raise WordplayError(
            "{name} isn't in this game. Run the command again with one of these players: {players}.",
            name=quoted(self.called(name)),
            players=listed([self.called(each) for each, _ in self.closest(self.called(name))]),
        )
