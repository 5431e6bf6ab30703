"""A game's title and its rules, in words. The twists, which are its optional rules, have a sentence each."""

from collections.abc import Iterator
from typing import assert_never

from cogs.common.text import bold, level_name, lines
from cogs.shiritori.text.letters import word_length
from cogs.shiritori.text.status import wording_of
from core.phrases import tr, trn
from core.rules.languages import Language
from core.rules.players import Level
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import RANDOM_LETTER, RISE_EVERY, RISE_LIMIT, Rules
from core.rules.shiritori.twists import Twist


def mode_name(mode: Mode) -> str:
    """Return a mode's name as players see it, translated."""
    match mode:
        case Mode.CLASSIC:
            return tr("classic")
        case Mode.ENDLESS:
            return tr("endless")
        case Mode.PARTY:
            return tr("party")
        case Mode.VERSUS:
            return tr("versus")
        case Mode.BOMB:
            return tr("Word bomb")
        case _:
            assert_never(mode)


def title(rules: Rules) -> str:
    """Word a game's heading in bold, from its mode and language: **Shiritori: endless, in French**."""
    return bold(wording_of(rules).title(rules, mode_name(rules.mode)))


def _twist(twist: Twist, rules: Rules, language: Language) -> str:
    """The sentence that states `twist`, an optional rule such as a banned letter, as it is set in `rules`.

    It is "" if the rule does not apply to the game's mode, or another line covers it.
    """
    upper, shortest = language.upper, rules.shape(0).min_length
    match twist:
        case Twist.OPPONENT:
            level = level_name(rules.opponent or Level.NORMAL)
            if rules.traits.is_party:
                return tr("I take a seat, at the {level} level.", level=level)
            return tr("I answer every word, at the {level} level. Stump me to win.", level=level)
        case Twist.LIVES:
            return (
                tr("Shared lives, which are lost first: {lives}.", lives=rules.lives)
                if rules.traits.is_party
                else ""
            )
        case Twist.TAKE_TURNS:
            return "" if rules.traits.is_party else tr("Nobody may play two words in a row.")
        case Twist.MIN_LENGTH:
            return (
                ""
                if rules.rising
                else tr("A word needs at least {length}.", length=word_length(shortest, language))
            )
        case Twist.RISING:
            return tr(
                "A word needs at least {length}, and one more every {step} words, up to {limit}.",
                length=word_length(shortest, language),
                step=RISE_EVERY,
                limit=max(shortest, RISE_LIMIT),
            )
        case Twist.BANNED_LETTER:
            return tr("No word may contain {letter}.", letter=bold(upper(rules.banned_letter)))
        case Twist.REQUIRED_LETTER:
            return tr("Every word must contain {letter}.", letter=bold(upper(rules.required_letter)))
        case Twist.FIRST_LETTER if rules.first_letter == RANDOM_LETTER:
            return tr("A game opens on a random letter.")
        case Twist.FIRST_LETTER:
            return tr("A game opens on {letter}.", letter=bold(upper(rules.first_letter)))
        case Twist.REUSE_AFTER:
            return trn(
                "A word may come back after {count} move.",
                "A word may come back after {count} moves.",
                rules.reuse_after,
            )
        case Twist.LENIENT_DAKUTEN:
            return tr("Dakuten do not matter: は, ば and ぱ all link.")
        case Twist.NAMES:
            return tr("Names and abbreviations count.")
        case Twist.LINK | Twist.PARTY_LIVES | Twist.TURN_SECONDS | Twist.STRICT:
            return ""  # they are part of the title and the first lines
        case _:
            assert_never(twist)


def _sentences(rules: Rules, language: Language, is_own_game: bool) -> Iterator[str]:
    """Yield a game's basic rules, and then a sentence for each optional rule that is set. Some may be empty.

    `is_own_game` marks one member's game against the computer, which omits the rule about taking turns.
    """
    yield from wording_of(rules).basic_rules(rules, language)
    # In a member's own game there is no one to take turns with.
    twists = (twist for twist in Twist if not (is_own_game and twist is Twist.TAKE_TURNS))
    yield from (_twist(twist, rules, language) for twist in twists if getattr(rules, twist))


def rules_in_force(rules: Rules, language: Language, *, is_own_game: bool = False) -> str:
    """List a game's rules as bullets: a few on how to play, and one for each optional rule that is set.

    `language` must come from `Library.rules_of`, since a dictionary is played by the rules that it was imported with.
    `is_own_game` marks one member's game against the computer, which omits the rule about taking turns.
    """
    return lines(*(f"- {rule}" for rule in _sentences(rules, language, is_own_game) if rule))
