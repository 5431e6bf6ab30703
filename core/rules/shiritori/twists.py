"""The twists, which are a game's optional rules, and which of them conflict. `validity` holds words to them.

To add one:

1. In this package: a field of `Rules`, a `Twist` with its `objection`, a `Fault` in `state.py`, and its check in
   `validity.py`. Its default must leave stored games as they were.
2. In `cogs/shiritori`: its option in `commands/rule_options.py`, and its wording in `text/rules.py` and
   `text/reasons.py`. Discord allows a command 25 options, and /shiritori settings has the most.
3. In `tests/core`: a line of `TWISTS_AT_WORK` in `test_shiritori.py`, which fails until the twist is enforced, and a
   value in `test_fair_moves.py`.
4. Its row in docs/commands.md.
"""

from enum import StrEnum, auto
from typing import assert_never

from core.errors import WordplayError
from core.rules.languages import Language
from core.rules.shiritori.options import Rules


class Twist(StrEnum):
    """The name of each optional rule: every field of `Rules` but the mode and the language.

    Code matches on every member, so the type checker finds each place that a new twist still lacks.
    """

    OPPONENT = auto()
    LIVES = auto()
    TAKE_TURNS = auto()
    MIN_LENGTH = auto()
    RISING = auto()
    LINK = auto()
    BANNED_LETTER = auto()
    REQUIRED_LETTER = auto()
    FIRST_LETTER = auto()
    REUSE_AFTER = auto()
    LENIENT_DAKUTEN = auto()
    PARTY_LIVES = auto()
    TURN_SECONDS = auto()
    NAMES = auto()
    STRICT = auto()


def _is_no_syllable(letter: str, language: Language) -> bool:
    """True if `letter` cannot be made a banned or required letter, because this language goes by whole syllables.

    That is so of a lone Hangul letter, and of any Vietnamese one: words are checked as normalised syllables, in which
    it could be missed. False for "", and in a language that goes by letters.
    """
    if not letter or not language.syllables:
        return False
    return language.is_spaced or not language.syllables.form.fullmatch(letter * 2)


def objection(twist: Twist, rules: Rules, language: Language) -> WordplayError | None:
    """Return the error that says why `twist`, as set in `rules`, conflicts with them or the language, or else None."""
    match twist:
        case Twist.OPPONENT if rules.opponent and not rules.traits.has_opponent:
            return WordplayError(
                "I don't play in this kind of chain. Set mode to versus, party or bomb, or leave out opponent."
            )
        case Twist.LINK if rules.link > 1 and language.uses_kana:
            return WordplayError(
                "Japanese words start with the last sound, not the last two letters. Set link to 1."
            )
        case Twist.LINK if rules.link > 1 and language.syllables:
            return WordplayError(
                "In {language}, words start with the last syllable, not the last two letters. Set link to 1.",
                language=language.name,
            )
        case Twist.BANNED_LETTER | Twist.REQUIRED_LETTER if _is_no_syllable(getattr(rules, twist), language):
            return WordplayError(
                "{language} is played by whole syllables, so {option} can't be a letter. Set it to none.",
                language=language.name,
                option=twist,
            )
        case Twist.REQUIRED_LETTER if rules.banned_letter and rules.banned_letter == rules.required_letter:
            return WordplayError("A letter can't be both banned and required. Change one of them.")
        case Twist.FIRST_LETTER if rules.banned_letter and rules.banned_letter == rules.first_letter:
            return WordplayError("The first letter can't be the banned one. Change one of them.")
        case Twist.REUSE_AFTER if rules.reuse_after and not rules.traits.words_may_return:
            return WordplayError(
                "Only an endless word chain can allow repeats. Set mode to endless, or reuse_after to 0."
            )
        case Twist.LENIENT_DAKUTEN if rules.lenient_dakuten and not language.uses_kana:
            return WordplayError("The option lenient_dakuten is only for Japanese. Leave it out.")
        case Twist.OPPONENT | Twist.LINK | Twist.REQUIRED_LETTER | Twist.FIRST_LETTER:
            return None
        case Twist.REUSE_AFTER | Twist.LENIENT_DAKUTEN:
            return None
        case Twist.LIVES | Twist.TAKE_TURNS | Twist.MIN_LENGTH | Twist.RISING | Twist.BANNED_LETTER:
            return None
        case Twist.PARTY_LIVES | Twist.TURN_SECONDS | Twist.NAMES | Twist.STRICT:
            return None
        case _:
            assert_never(twist)
