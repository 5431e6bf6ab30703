"""The options that /shiritori start and /shiritori settings share. Each is a field of `Rules`."""

import inspect
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range

from cogs.common.declare import Callback
from cogs.common.options import LanguageName
from core.lexicon.library import Library
from core.rules.shiritori.party import SHORTEST_TURN

_Letter = Range[str, 1, 10]
OPTIONS: dict[str, tuple[Any, str]] = {
    "mode": (Literal["classic", "endless", "party", "versus"], "The kind of game"),
    "language": (LanguageName, "The dictionary to play from"),
    "opponent": (
        Literal["easy", "normal", "hard", "none"],
        "The bot's level in versus, or its seat in a party",
    ),
    "lives": (Range[int, 0, 20], "Lives that everyone shares; 0 leaves it to the mode"),
    "take_turns": (bool, "No two words in a row from one player"),
    "min_length": (Range[int, 0, 15], "The fewest letters in a word"),
    "rising": (bool, "The minimum length rises as the chain grows"),
    "link": (Range[int, 1, 2], "Link on the last letter (1) or the last two (2)"),
    "banned_letter": (_Letter, "A letter that no word may contain, or none"),
    "required_letter": (_Letter, "A letter that every word must contain, or none"),
    "first_letter": (_Letter, "The letter that opens a game: a letter, random or none"),
    "reuse_after": (Range[int, 0, 100_000], "Endless: moves until a word may come back; 0 is never"),
    "lenient_dakuten": (bool, "Japanese: は, ば and ぱ all link"),
    "party_lives": (Range[int, 1, 5], "Party: each player's lives"),
    "turn_seconds": (Range[int, SHORTEST_TURN, 120], "Party: seconds for a turn, before the clock tightens"),
    "names": (bool, "Names and abbreviations count: Norway, Monday, NASA"),
}


def rule_options(callback: Callback) -> Callback:
    """Show a command's `**options` to discord.py as the options above."""
    signature = inspect.signature(callback)
    keyword = inspect.Parameter.KEYWORD_ONLY
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    shared = [
        inspect.Parameter(name, keyword, default=None, annotation=kind) for name, (kind, _) in OPTIONS.items()
    ]
    vars(callback)["__signature__"] = signature.replace(parameters=own + shared)
    return app_commands.describe(**{name: text for name, (_, text) in OPTIONS.items()})(callback)


def chosen(options: dict[str, Any], library: Library) -> dict[str, Any]:
    """The options that were given, as they are stored."""
    given = {name: value for name, value in options.items() if value is not None}
    if "language" in given:
        given["language"] = library.language(given["language"]).code
    if given.get("opponent") == "none":
        given["opponent"] = None
    return given
