"""What a message costs in a channel: one table, in which the first row that applies decides.

Nobody can tell chat from a move for certain, so the table makes a wrong guess cheap instead. A young chain follows
the three rules to the letter. Once a chain is established, only a word that links can end it.

docs/playing.md prints the table, and tests/cogs/test_costs.py plays each cell of what it prints.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.rules.shiritori import chat, false_links, typos
from core.rules.shiritori.false_links import FalseLink
from core.rules.shiritori.state import ESTABLISHED_FROM, Attempt, Context, Fault, Game, Reason, Verdict
from core.rules.typed import has_hyphen
from core.rules.vocabulary import Dictionary, Word

WORDS_TO_END_IT = 3


@dataclass
class Case:
    """A typed word that is being judged, with its game and the facts that decide what it costs its player.

    `word` is the dictionary word that it means, or None, and `fault` the first rule that it breaks, or None.
    """

    attempt: Attempt
    game: Game
    context: Context
    word: Word | None
    fault: Fault | None

    @property
    def dictionary(self) -> Dictionary:
        """The dictionary of the game's language, without the server's own allowed and blocked words."""
        return self.context.vocabulary.dictionary

    @cached_property
    def key(self) -> str:
        """The attempt's letters as the chain compares them, such as `ete` for été, even if it is not in the list."""
        return self.word.key if self.word else self.dictionary.language.key(self.attempt.typed)

    @cached_property
    def links(self) -> bool:
        """True if the typed word starts with the letters that the chain needs.

        False if the chain would take any start, since fitting then does not show that a move was meant.
        """
        respell = self.dictionary.language.respell
        spellings = respell(self.key) if respell and not self.word else ()
        return any(key.startswith(self.game.needed) for key in (self.key, *spellings))

    @cached_property
    def is_listed(self) -> bool:
        """True if the attempt is in the word list, even if it is blocked. A name that does not count is not."""
        vocabulary = self.context.vocabulary
        is_found = bool(self.word or vocabulary.lookup(vocabulary.as_listed(self.attempt.typed)))
        return is_found and self.fault is not Fault.NAME

    @cached_property
    def false_link(self) -> FalseLink | None:
        """How the player may have been misled into starting with the wrong letter, or None if they were not."""
        return false_links.answered_by(self.key, self.attempt, self.game, self.context)


def is_a_valid_move(case: Case) -> bool:
    """True if the word breaks no rule, as `egg` after `apple`, unless it is chat that would open a chain.

    On an empty chain every word is valid, so a newcomer's `hello` would choose everyone's letter. A phone puts a
    capital on every word, so `Rose` is not taken for a name, and does open a chain.
    """
    if case.fault:
        return False
    if case.game.length or not case.game.is_open_to_all:
        return True
    return not chat.may_be_chat(case.attempt._replace(typed=case.attempt.typed.lower()), case.dictionary)


def is_chat(case: Case) -> bool:
    """True for small talk, a question, a correction or a first name: `thanks`, `mango?`, `*tomorrow`, `Emma`.

    A first name that starts as the chain needs and is in it already was meant as a move: `Rose` repeats `rose`.
    """
    typed, dictionary = case.attempt.typed, case.dictionary
    if case.attempt.in_passing or chat.is_talk(typed, dictionary, is_listed=case.is_listed):
        return True
    is_a_repeat = case.links and case.fault is Fault.REPEATED
    return not is_a_repeat and chat.is_first_name(typed, dictionary, is_listed=case.is_listed)


def lost_a_race(case: Case) -> bool:
    """True if another player got there first: `ear` answers `apple`, but a second after their `egg` has.

    Once a classic or endless chain has five words, it is also true of the last word arriving twice from its own player.
    """
    is_sent_twice = case.word and false_links.is_sent_twice(case.word.text, case.attempt, case.context)
    if case.game.is_established and is_sent_twice:
        return True
    return case.is_listed and case.false_link is FalseLink.RACED


def answers_a_false_link(case: Case) -> bool:
    """True if the word follows a message that only looked like a move: `mango` after the ignored `ice cream`.

    Much chat starts with any one letter, so it must be in the dictionary, unless the language chains by syllables. It
    is also true of `Aerger` when A is needed: that starts with A as typed, though the dictionary's Ärger does not.
    """
    language = case.dictionary.language
    if not case.links and language.key(case.attempt.typed).startswith(case.game.needed):
        return True
    return bool(case.is_listed or language.syllables) and case.false_link is FalseLink.SEEMING


def seemed_to_be_on_turn(case: Case) -> bool:
    """True if a player broke the rule against playing twice in a row, but could fairly think that they had not.

    Either the computer has answered in between, or their last word was chat that happened to fit: `yak` from the player
    whose `sorry` has just joined the chain.
    """
    game = case.game
    return case.fault is Fault.SAME_PLAYER and bool(
        game.links_before_talk or game.rules.traits.computer_answers
    )


def is_a_typo(case: Case) -> bool:
    """True if the word is a typo for a well-known word that would have been valid: `tabel` after `goat`.

    Never true of a word with a hyphen, or one that was typed while the bot was away.
    """
    if case.fault is not Fault.UNKNOWN or case.attempt.forgiven or has_hyphen(case.attempt.typed):
        return False
    return typos.earns_second_try(case.attempt, case.game, case.context)


def is_a_stray(case: Case) -> bool:
    """True if the word is unlisted and has the wrong first letter too, so is hardly a move: `zzxq` after `apple`."""
    return not case.is_listed and not case.links


def can_never_count(case: Case) -> bool:
    """True for a fault that a player could not foresee: a name, a blocked word, or an opening that nothing can follow.

    With clean words on, an obscene word is a blocked one.
    """
    return case.fault in (Fault.NAME, Fault.BLOCKED, Fault.DEAD_END)


def was_typed_unrefereed(case: Case) -> bool:
    """True if the word was typed while the bot was away, so that its player had no verdicts to go by."""
    return case.attempt.forgiven


def is_by_a_newcomer(case: Case) -> bool:
    """True if the player has no word in this chain yet, as a passer-by has not. Never true in a party."""
    return not case.game.is_party and not case.context.chain.has_word_by(case.attempt.player)


def is_a_gap_in_the_list(case: Case) -> bool:
    """True if the list lacks the word, and lists are known to lack its kind: `t-shirt`, or the Vietnamese `ăn cơm`."""
    syllables = case.dictionary.language.syllables
    is_in_doubt = has_hyphen(case.attempt.typed) or bool(syllables and syllables.is_in_doubt(case.key))
    return case.fault is Fault.UNKNOWN and is_in_doubt


def has_the_wrong_letter(case: Case) -> bool:
    """True if the word does not start as the chain needs, whether or not it is also a repeat: `lunch` after `zoo`."""
    return bool(case.game.needed) and not case.links


def is_unlisted(case: Case) -> bool:
    """True if the dictionary lacks the word, as with `rar` after `pear`.

    Words with the wrong first letter are dealt with by earlier rows of `TABLE`, so this does not check it.
    """
    return case.fault is Fault.UNKNOWN


def is_due_a_warning(case: Case) -> bool:
    """True if a player has broken the rule against playing twice in a row, and has not yet been warned this time."""
    leniency = case.context.leniency
    return case.fault is Fault.SAME_PLAYER and bool(leniency and not leniency.conduct.has_warned())


def breaks_a_rule(case: Case) -> bool:
    """Always True: the catch-all test for a wrong word that no earlier row of `TABLE` has dealt with.

    Such a word starts with the right letter, but is a repeat or breaks an optional rule such as a minimum length.
    """
    return True


class Row(NamedTuple):
    """One row of `TABLE`, which decides what a typed word costs: a test, and the verdict if it `applies`.

    `strict` is the verdict in a strict game, `established` in a classic or endless chain of five words or more, and
    `young` in any other. A verdict of None means that such a game skips the row.
    """

    applies: Callable[[Case], bool]
    reason: Reason
    young: Verdict | None
    established: Verdict | None
    strict: Verdict | None


COUNTS, NOTHING, FREE, ENDS = Verdict.ACCEPTED, Verdict.CHAT, Verdict.REFUSED, Verdict.MISTAKE
TOO_SLOW, TRY_AGAIN = Verdict.TOO_SLOW, Verdict.SECOND_TRY
# fmt: off
TABLE = (
    #                                                  young      established  strict
    Row(is_a_valid_move,      Reason.VALID,            COUNTS,    COUNTS,      COUNTS),
    Row(is_chat,              Reason.CHAT,             NOTHING,   NOTHING,     NOTHING),
    Row(lost_a_race,          Reason.LOST_RACE,        TOO_SLOW,  TOO_SLOW,    TOO_SLOW),
    Row(answers_a_false_link, Reason.FALSE_LINK,       FREE,      FREE,        FREE),
    Row(seemed_to_be_on_turn, Reason.FALSE_TURN,       FREE,      FREE,        FREE),
    Row(is_a_typo,            Reason.TYPO,             TRY_AGAIN, TRY_AGAIN,   None),
    Row(is_a_stray,           Reason.STRAY,            NOTHING,   NOTHING,     NOTHING),
    Row(can_never_count,      Reason.NEVER_COUNTS,     FREE,      FREE,        FREE),
    Row(was_typed_unrefereed, Reason.UNREFEREED,       FREE,      FREE,        FREE),
    Row(is_by_a_newcomer,     Reason.NEWCOMER,         FREE,      FREE,        FREE),
    Row(is_a_gap_in_the_list, Reason.GAP_IN_THE_LIST,  FREE,      FREE,        ENDS),
    Row(has_the_wrong_letter, Reason.WRONG_LETTER,     ENDS,      FREE,        ENDS),
    Row(is_unlisted,          Reason.UNLISTED,         ENDS,      FREE,        ENDS),
    Row(is_due_a_warning,     Reason.WARNING,          None,      FREE,        None),
    Row(breaks_a_rule,        Reason.BROKEN_RULE,      ENDS,      ENDS,        ENDS),
)
# fmt: on


def _is_strict(case: Case) -> bool:
    """True if the game goes by the strict verdicts, which excuse the fewest mistakes.

    It does if its `strict` rule is on, or if its context has no `leniency`, the data that is needed to excuse them.
    """
    return case.game.rules.strict or not case.context.leniency


def _cell(row: Row, case: Case) -> Verdict | None:
    """Return the verdict that a row of `TABLE` gives a typed word in this game, or None if the game skips the row.

    That is `row.strict` if the strict rule is on or the data for excusing mistakes is missing, `row.established` in a
    classic or endless chain of five words or more, and otherwise `row.young`.
    """
    if _is_strict(case):
        return row.strict
    return row.established if case.game.is_established else row.young


def look_up(case: Case) -> tuple[Reason, Verdict]:
    """Decide what a typed word costs, and return the reason and the verdict.

    They come from the first row of `TABLE` whose test the word meets, and that has a verdict for this kind of game.
    """
    return next((row.reason, verdict) for row in TABLE if (verdict := _cell(row, case)) and row.applies(case))


def fault_to_name(case: Case, verdict: Verdict) -> Fault | None:
    """Return the broken rule to tell the player about, which is nearly always `case.fault`.

    The exception is a repeat that was refused at no cost and also has the wrong first letter: they are told of the
    letter.
    """
    is_free_repeat = verdict is FREE and case.fault is Fault.REPEATED
    return Fault.WRONG_START if is_free_repeat and has_the_wrong_letter(case) else case.fault


def troll_guard(case: Case) -> Reason | None:
    """Return why this player's mistake is not allowed to end a long chain, or None if it may end it.

    To end one, a member needs three words of their own in it, and must not have ended another today. Long is five
    words, or ten against the computer. Strict games, games with turns and a member's own game always give None.
    """
    game, attempt, leniency = case.game, case.attempt, case.context.leniency
    long_from = ESTABLISHED_FROM * (2 if game.rules.traits.computer_answers else 1)
    if not leniency or _is_strict(case) or not game.is_open_to_all or game.length < long_from:
        return None
    if not leniency.conduct.has_words(attempt.player, WORDS_TO_END_IT):
        return Reason.TOO_FEW_WORDS
    if leniency.conduct.has_ended_today(attempt.player, long_from, attempt.at):
        return Reason.ONE_ENDING_A_DAY
    return None
