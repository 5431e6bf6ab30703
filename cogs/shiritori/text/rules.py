"""A game's title and its rules, in words. The twists, which are its optional rules, have a sentence each."""

from collections.abc import Iterator
from typing import assert_never

from cogs.common.text import bold, level_name, lines, sentences
from cogs.shiritori.text.letters import word_length
from cogs.shiritori.text.status import wording_of
from core.phrases import Phrase, spoken, tr, trn
from core.rules.languages import Language
from core.rules.players import Level
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import RANDOM_LETTER, RISE_EVERY, RISE_LIMIT, Rules
from core.rules.shiritori.twists import Twist


def game_name(mode: Mode) -> Phrase:
    """The name by which players know the game that is played in a mode."""
    match mode:
        case Mode.CLASSIC:
            return Phrase("Word chain")
        case Mode.ENDLESS:
            return Phrase("Endless word chain")
        case Mode.PARTY:
            return Phrase("Word chain party")
        case Mode.VERSUS:
            return Phrase("Word chain against the bot")
        case Mode.BOMB:
            return Phrase("Word bomb")
        case _:
            assert_never(mode)


def title(rules: Rules) -> str:
    """Name a game in bold, with its language unless that is English: **Endless word chain in French**."""
    return bold(wording_of(rules).title(rules, spoken(game_name(rules.mode))))


def heading(rules: Rules) -> str:
    """The first line of a message that introduces a game: its title, and any other name that it is known by."""
    return sentences(title(rules), wording_of(rules).other_name)


def _twist(twist: Twist, rules: Rules, language: Language) -> str:
    """The sentence that states `twist`, an optional rule such as a banned letter, as it is set in `rules`.

    It is "" if the rule does not apply to the game's mode, or another line covers it.
    """
    upper, shortest = language.upper, rules.shape(0).min_length
    match twist:
        case Twist.OPPONENT:
            level = level_name(rules.opponent or Level.NORMAL)
            if rules.traits.is_party:
                return tr("I play too, at the {level} level.", level=level)
            return tr(
                "I answer every word, at the {level} level. You win if I can't think of one.", level=level
            )
        case Twist.LIVES:
            return (
                tr("Extra lives that everyone shares: {lives}. They are lost first.", lives=rules.lives)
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
                "A word needs at least {length}. That goes up by one every {step} words, until it reaches {limit}.",
                length=word_length(shortest, language),
                step=RISE_EVERY,
                limit=max(shortest, RISE_LIMIT),
            )
        case Twist.BANNED_LETTER:
            return tr("No word may contain {letter}.", letter=bold(upper(rules.banned_letter)))
        case Twist.REQUIRED_LETTER:
            return tr("Every word must contain {letter}.", letter=bold(upper(rules.required_letter)))
        case Twist.FIRST_LETTER if rules.first_letter == RANDOM_LETTER:
            return tr("I choose the letter that the first word starts with.")
        case Twist.FIRST_LETTER:
            return tr("The first word must start with {letter}.", letter=bold(upper(rules.first_letter)))
        case Twist.REUSE_AFTER:
            return trn(
                "You can repeat a word after {count} other word.",
                "You can repeat a word after {count} other words.",
                rules.reuse_after,
            )
        case Twist.LENIENT_DAKUTEN:
            return tr("は, ば and ぱ count as the same sound, and so do others like them.")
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
