"""Each mode and twist, in words."""

from collections.abc import Iterator
from typing import assert_never

from cogs.common.text import any_of, bold, level_name, lines
from cogs.shiritori.text.status import word_length
from core.phrases import tr, trn
from core.rules.languages import ENGLISH, Language, played_as
from core.rules.players import Level
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import RANDOM_LETTER, RISE_EVERY, RISE_LIMIT, Rules
from core.rules.shiritori.twists import Twist


def mode_name(mode: Mode) -> str:
    """What a mode is called."""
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
    """**Shiritori: endless, in French**."""
    language, mode = played_as(rules.language), mode_name(rules.mode)
    if rules.traits.is_bomb:
        return bold(mode if language is ENGLISH else tr("Word bomb in {language}", language=language.name))
    if rules.strict:
        mode = tr("{mode}, strict", mode=mode)
    if language is ENGLISH:
        return bold(tr("Shiritori: {mode}", mode=mode))
    return bold(tr("Shiritori: {mode}, in {language}", mode=mode, language=language.name))


def _how_words_link(rules: Rules, language: Language) -> str:
    if rules.traits.is_bomb:
        return tr(
            "I show a few letters. On your turn, type an unused word that contains them, together and in order."
        )
    if language.uses_kana:
        return tr("Type a noun that starts with the last sound of the word before, and does not end in ん.")
    if language.syllables:
        return tr(language.syllables.rule)
    if rules.link == 1:
        return tr("Type a word that starts with the last letter of the word before.")
    return tr("Type a word that starts with the last two letters of the word before.")


def _odd_links(rules: Rules, language: Language) -> Iterator[str]:
    """A language's exceptions to the last letter."""
    if rules.traits.is_bomb:
        return
    if language.skipped_finals:
        yield tr("A final {letters} is skipped.", letters=any_of(language.skipped_finals))
    if language.hands_on:
        pairs = ", ".join(f"{last} → {first}" for last, first in language.hands_on.items())
        yield tr("Some final letters hand on another: {pairs}.", pairs=pairs)


def _stakes_of_a_chain(rules: Rules, language: Language) -> str:
    """What a mistake costs outside a party. The five words are `state.ESTABLISHED_FROM`."""
    lives = rules.starting_lives
    if not lives:
        return tr("A mistake never ends the chain.")
    if rules.strict or not rules.traits.gets_established:
        if lives > 1:
            return tr("You share {lives} lives, and each mistake costs one.", lives=lives)
        return tr("One mistake ends the chain.")
    if rules.take_turns or any(rules.shape(0)) or language.losing_final:
        if lives > 1:
            return tr(
                "You share {lives} lives. After five words, only a repeat or a word that these rules forbid costs one.",
                lives=lives,
            )
        return tr("After five words, only a repeat or a word that these rules forbid ends the chain.")
    if lives > 1:
        return tr("You share {lives} lives. After five words, only repeating a word costs one.", lives=lives)
    return tr("After five words, only repeating a word ends the chain.")


def _stakes(rules: Rules, language: Language) -> str:
    """What a mistake costs."""
    if rules.traits.is_bomb:
        return trn(
            "You have {count} life, and the fuse is {seconds} s at first. Only the fuse costs a life: after a wrong "
            "word, try again.",
            "You have {count} lives, and the fuse is {seconds} s at first. Only the fuse costs a life: after a wrong "
            "word, try again.",
            rules.party_lives,
            seconds=rules.turn_seconds,
        )
    if rules.traits.is_party:
        return trn(
            "Take turns, with {count} life each and {seconds} s a turn at first. "
            "A mistake or a timeout costs a life, and the last one standing wins.",
            "Take turns, with {count} lives each and {seconds} s a turn at first. "
            "A mistake or a timeout costs a life, and the last one standing wins.",
            rules.party_lives,
            seconds=rules.turn_seconds,
        )
    return _stakes_of_a_chain(rules, language)


def _twist(twist: Twist, rules: Rules, language: Language) -> str:
    """The line for a twist that is set."""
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
    yield _how_words_link(rules, language)
    if not rules.traits.is_bomb:
        yield tr("Use real words.") if rules.reuse_after else tr("Use real words, and each word only once.")
    yield _stakes(rules, language)
    if rules.traits.is_bomb and rules.party_lives > 1:
        yield tr("Use every letter of the alphabet but the rarest, and you win back a life.")
    yield from _odd_links(rules, language)
    # In a member's own game there is no one to take turns with.
    twists = (twist for twist in Twist if not (is_own_game and twist is Twist.TAKE_TURNS))
    yield from (_twist(twist, rules, language) for twist in twists if getattr(rules, twist))


def rules_in_force(rules: Rules, language: Language, *, is_own_game: bool = False) -> str:
    """Three short sentences, and one more for each twist, as bullets.

    `language` is from `Library.rules_of`, since a dictionary is played by the rules that it was imported with.
    """
    return lines(*(f"- {rule}" for rule in _sentences(rules, language, is_own_game) if rule))
