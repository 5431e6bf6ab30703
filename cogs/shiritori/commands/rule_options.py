"""The options that /shiritori start and /shiritori settings share. Each is a field of `Rules`."""

import inspect
from typing import Any, Literal, assert_never

from discord import app_commands
from discord.app_commands import Range

from cogs.common.declare import Callback
from cogs.common.options import LanguageName
from core.lexicon.library import Library
from core.phrases import Phrase
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.party import SHORTEST_TURN
from core.rules.shiritori.twists import Twist

_Letter = Range[str, 1, 10]


def _option(twist: Twist) -> tuple[Any, str]:
    """The type annotation and the description of the command option that sets a twist, which is an optional rule."""
    match twist:
        case Twist.OPPONENT:
            return Literal["easy", "normal", "hard", "none"], Phrase(
                "The bot's level in versus, or its seat in a party or bomb"
            )
        case Twist.LIVES:
            return Range[int, 0, 20], Phrase("Lives that everyone shares; 0 leaves it to the mode")
        case Twist.TAKE_TURNS:
            return bool, Phrase("No two words in a row from one player")
        case Twist.MIN_LENGTH:
            return Range[int, 0, 15], Phrase("The fewest letters in a word")
        case Twist.RISING:
            return bool, Phrase("The minimum length rises as the chain grows")
        case Twist.LINK:
            return Range[int, 1, 2], Phrase("Link on the last letter (1) or the last two (2)")
        case Twist.BANNED_LETTER:
            return _Letter, Phrase("A letter that no word may contain, or none")
        case Twist.REQUIRED_LETTER:
            return _Letter, Phrase("A letter that every word must contain, or none")
        case Twist.FIRST_LETTER:
            return _Letter, Phrase("The letter that opens a game: a letter, random or none")
        case Twist.REUSE_AFTER:
            return Range[int, 0, 100_000], Phrase("Endless: moves until a word may come back; 0 is never")
        case Twist.LENIENT_DAKUTEN:
            return bool, Phrase("Japanese: は, ば and ぱ all link")
        case Twist.PARTY_LIVES:
            return Range[int, 1, 5], Phrase("Party and bomb: each player's lives")
        case Twist.TURN_SECONDS:
            return Range[int, SHORTEST_TURN, 120], Phrase(
                "Party and bomb: seconds for a turn, before the clock tightens"
            )
        case Twist.NAMES:
            return bool, Phrase("Names and abbreviations count: Norway, Monday, NASA")
        case Twist.STRICT:
            return bool, Phrase("Every mistake counts, even a typo, however long the chain. No skips")
        case _:
            assert_never(twist)


OPTIONS: dict[str, tuple[Any, str]] = {
    "mode": (Literal[tuple(mode.value for mode in Mode)], Phrase("The kind of game")),
    "language": (LanguageName, Phrase("The dictionary to play from")),
    **{twist.value: _option(twist) for twist in Twist},
}


def rule_options(callback: Callback) -> Callback:
    """Decorate a command so that discord.py sees its `**options` as one optional parameter for each of OPTIONS."""
    signature = inspect.signature(callback)
    keyword = inspect.Parameter.KEYWORD_ONLY
    own = [each for each in signature.parameters.values() if each.kind is not each.VAR_KEYWORD]
    shared = [
        inspect.Parameter(name, keyword, default=None, annotation=kind) for name, (kind, _) in OPTIONS.items()
    ]
    vars(callback)["__signature__"] = signature.replace(parameters=own + shared)
    return app_commands.describe(**{name: str(text) for name, (_, text) in OPTIONS.items()})(callback)


def given_options(options: dict[str, Any], library: Library) -> dict[str, Any]:
    """The options that are not None, in their stored form: a language as its code, and "none" as no opponent."""
    given = {name: value for name, value in options.items() if value is not None}
    if "language" in given:
        given["language"] = library.language(given["language"]).code
    if given.get("opponent") == "none":
        given["opponent"] = None
    return given
