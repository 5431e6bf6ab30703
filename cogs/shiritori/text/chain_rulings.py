"""What the bot says about one ruling in a chain: a fault and its cost, a typo, or news of an accepted word."""

from collections.abc import Iterator

from cogs.common.text import (
    bold,
    lines,
    member,
    plain,
    sentences,
    small,
    spelled,
)
from cogs.shiritori.text.letters import letters, next_letter, other_letter, word_length
from cogs.shiritori.text.reasons import as_subject, cost_of, who_played, why_not
from core.phrases import tr
from core.rules import kana
from core.rules.languages import played_as
from core.rules.players import COMPUTER
from core.rules.shiritori.state import Fault, Game, Reason, Ruling, Verdict
from core.rules.typed import has_hyphen
from core.rules.vocabulary import HIDDEN, Word
from core.shiritori.reports import Report

MILESTONES = (50, 100, 250, 500)  # and then every thousand
RECORD_FROM = 5  # words; beating a shorter record is no news


def _prompt(game: Game, is_late: bool) -> str:
    """Say how the next word must begin, or nothing if the notice `is_late` and the chain may have moved on."""
    return "" if is_late else next_letter(game)


def second_try(ruling: Ruling, is_late: bool) -> str:
    """Tell a player that their word looks like a typo, and that they may try again.

    It ends with the next letter, unless `is_late` says that the chain may have moved on by the time this is read.
    """
    unknown = why_not(Fault.UNKNOWN, as_subject(ruling.typed, bold(ruling.typed)), ruling.game)
    again = (
        tr("A typo? Try again before your time runs out.")
        if ruling.game.is_party
        else tr("A typo? Try again, with no penalty.")
    )
    return sentences("✏️", unknown, again, _prompt(ruling.game, is_late))


def _what_was_wrong(ruling: Ruling, fault: Fault, report: Report, is_late: bool) -> str:
    """Say which rule a word broke, after a ❌, or why a player gave no word. A repeat names who played it first."""
    if not ruling.typed:
        return why_not(fault, member(ruling.player), ruling.before)
    is_kana = ruling.word and ruling.word.meaning and kana.to_hiragana(ruling.typed) == ruling.word.text
    word = as_subject(
        ruling.typed,
        spelled(ruling.word)
        if ruling.word and not (is_kana or has_hyphen(ruling.typed))
        else bold(ruling.typed),
    )
    if is_late and fault is Fault.WRONG_START:
        return "❌ " + tr("{word} started with the wrong letter.", word=word)
    # Where words come back, the rule about how soon says more than who played it.
    if report.repeated and not ruling.game.rules.reuse_after:
        return "❌ " + who_played(None if ruling.typed == HIDDEN else word, report.repeated, report.stored)
    return "❌ " + why_not(fault, word, ruling.before)


def _what_it_cost(ruling: Ruling) -> str:
    """The sentence that tells a player what their wrong word cost, such as a life or "No penalty."

    Some of the reasons for letting it go add advice, such as to let someone else play first. It may be "".
    """
    match ruling.reason:
        case Reason.FALSE_TURN:
            return tr("No penalty. Let someone else play first.")
        case Reason.FALSE_LINK if ruling.game.length and ruling.game.last_word != HIDDEN:
            return tr("No penalty. The last word that counted is {word}.", word=bold(ruling.game.last_word))
        case Reason.NEWCOMER:
            return tr("No penalty, because you're new to this chain. Try another word.")
        case Reason.WARNING:
            return tr("Let someone else play first. Next time, it counts as a mistake.")
        case _:
            return tr("No penalty.") if ruling.verdict is Verdict.REFUSED else cost_of(ruling)


def fault_line(ruling: Ruling, fault: Fault, report: Report, is_late: bool) -> str:
    """Say what was wrong with a word, what it cost, and the letter that the next word must start with.

    The letter is left out if the fault has named it, if the call for the next turn will, or if `is_late` says that the
    chain may have moved on. If the game is over or the player has left, only the fault is given.
    """
    game, wrong = ruling.game, _what_was_wrong(ruling, fault, report, is_late)
    if game.outcome or fault is Fault.LEFT:
        return wrong
    is_named = fault is Fault.WRONG_START and ruling.reason is not Reason.FALSE_LINK
    return sentences(
        wrong, _what_it_cost(ruling), "" if is_named or report.begins_a_turn else _prompt(game, is_late)
    )


def _word_with_meaning(ruling: Ruling, word: Word, report: Report, is_late: bool) -> str:
    """Announce the computer's word, or repeat a player's, with its meaning in small print below."""
    game = ruling.game
    is_last_line = ruling is report.rulings[-1] and not (game.outcome or game.is_party or ruling.dead_end)
    prompt = _prompt(game, is_late) if is_last_line else ""
    if ruling.player == COMPUTER:
        played = sentences(
            tr("⏭️ Skipped.") if ruling.is_skip else "", tr("I play {word}.", word=spelled(word)), prompt
        )
        return lines(played, small(plain(report.meaning)) if report.shows_meanings else "")
    played = tr("{word}.", word=bold(word.shown) if ruling.homophones else spelled(word))
    meanings = [
        each.meaning if each.shown == word.shown else f"{each.shown}: {each.meaning}"
        for each in ruling.homophones or (word,)
    ]
    return lines(sentences(played, prompt), small(plain(" · ".join(meanings))))


def accepted_lines(ruling: Ruling, word: Word, report: Report, is_late: bool) -> Iterator[str]:
    """Yield any lines to post about a word that a chain has accepted. Usually there are none.

    They may give the computer's word, a meaning, another letter because no word is left for the usual one, a new
    minimum length, a milestone or a record. With `is_late`, the next letter is left out.
    """
    game, record = ruling.game, report.stored.record
    if ruling.player == COMPUTER or (word.meaning and report.shows_meanings):
        yield _word_with_meaning(ruling, word, report, is_late)
    if ruling.dead_end:
        dead_end = letters(ruling.dead_end, game)
        yield sentences(
            tr("No words start with {letters} any more.", letters=dead_end),
            "" if is_late else other_letter(game),
        )
    if (shortest := game.rules.shape(game.length).min_length) > game.rules.shape(game.length - 1).min_length:
        yield tr(
            "From now on, each word needs at least {length}.",
            length=word_length(shortest, played_as(game.rules.language)),
        )
    if game.length in MILESTONES or game.length % 1000 == 0:
        yield tr("🎉 The chain has {length} words!", length=game.length)
    if report.stored.has_record and game.length == record + 1 > RECORD_FROM:
        yield tr("🏆 A new channel record: more than {record} words!", record=record)
