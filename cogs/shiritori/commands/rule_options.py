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
# Each begins with its value, by which the docs and the refusals name it.
_MODE_LABELS = {
    Mode.CLASSIC: Phrase("classic: a word chain that a mistake can end"),
    Mode.ENDLESS: Phrase("endless: a word chain that goes on after mistakes"),
    Mode.PARTY: Phrase("party: a word chain in timed turns, with friends"),
    Mode.VERSUS: Phrase("versus: a word chain against the bot"),
    Mode.BOMB: Phrase("bomb: quickly find a word that contains some letters"),
}


def _option(twist: Twist) -> tuple[Any, str]:
    """The type annotation and the description of the command option that sets a twist, which is an optional rule."""
    match twist:
        case Twist.OPPONENT:
            return Literal["easy", "normal", "hard", "none"], Phrase(
                "How well I play, in a game against me, a party or a word bomb"
            )
        case Twist.LIVES:
            return Range[int, 0, 20], Phrase(
                "Lives that all players share, one lost for each mistake; 0 for none"
            )
        case Twist.TAKE_TURNS:
            return bool, Phrase("Nobody may play two words in a row")
        case Twist.MIN_LENGTH:
            return Range[int, 0, 15], Phrase("The fewest letters that a word may have")
        case Twist.RISING:
            return bool, Phrase("Words must get longer as the game goes on")
        case Twist.LINK:
            return Range[int, 1, 2], Phrase(
                "Words start with the last letter (1) or the last two letters (2)"
            )
        case Twist.BANNED_LETTER:
            return _Letter, Phrase("A letter that no word may contain, or none")
        case Twist.REQUIRED_LETTER:
            return _Letter, Phrase("A letter that every word must contain, or none")
        case Twist.FIRST_LETTER:
            return _Letter, Phrase("What the first word starts with: a letter, random or none")
        case Twist.REUSE_AFTER:
            return Range[int, 0, 100_000], Phrase(
                "Endless chain: allow a repeat after this many words; 0 for never"
            )
        case Twist.LENIENT_DAKUTEN:
            return bool, Phrase("Japanese: は, ば and ぱ count as the same sound")
        case Twist.PARTY_LIVES:
            return Range[int, 1, 5], Phrase("Party and word bomb: how many lives each player has")
        case Twist.TURN_SECONDS:
            return Range[int, SHORTEST_TURN, 120], Phrase("Party and word bomb: seconds for a turn, at first")
        case Twist.NAMES:
            return bool, Phrase("Names and abbreviations count: Norway, Monday, NASA")
        case Twist.STRICT:
            return bool, Phrase("Even a typo is a mistake, however long the chain. No skips")
        case _:
            assert_never(twist)


OPTIONS: dict[str, tuple[Any, str]] = {
    "mode": (str, Phrase("Which game to play")),
    "language": (LanguageName, Phrase("The language of the words")),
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
    modes = [app_commands.Choice(name=str(_MODE_LABELS[mode]), value=mode.value) for mode in Mode]
    app_commands.choices(mode=modes)(callback)
    return app_commands.describe(**{name: str(text) for name, (_, text) in OPTIONS.items()})(callback)


def given_options(options: dict[str, Any], library: Library) -> dict[str, Any]:
    """The options that are not None, in their stored form: a language as its code, and "none" as no opponent."""
    given = {name: value for name, value in options.items() if value is not None}
    if "language" in given:
        given["language"] = library.language(given["language"]).code
    if given.get("opponent") == "none":
        given["opponent"] = None
    return given
