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
    """An attempt being judged, with the facts that the tests of `TABLE` ask about.

    `word` is the dictionary word that it means, if any, and `fault` the first rule that it breaks.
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
        """True if the attempt starts as the chain needs. False where any word may come, since that shows no intent."""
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
    """True if the word answers one that someone else has only just answered: `ear`, a second after their `egg`.

    In an established chain, a message that arrives twice has lost to itself.
    """
    is_sent_twice = case.word and false_links.is_sent_twice(case.word.text, case.attempt, case.context)
    if case.game.is_established and is_sent_twice:
        return True
    return case.is_listed and case.false_link is FalseLink.RACED


def answers_a_false_link(case: Case) -> bool:
    """True if the word answers something that only looked like a move: `mango` after `kiwi` and then `ice cream`.

    Much chat starts with any one letter, so it must be a word of the list, unless the language links by syllables.
    `Aerger` after an A is covered too: it starts with A as typed, though the list's Ärger does not.
    """
    language = case.dictionary.language
    if not case.links and language.key(case.attempt.typed).startswith(case.game.needed):
        return True
    return bool(case.is_listed or language.syllables) and case.false_link is FalseLink.SEEMING


def seemed_to_be_on_turn(case: Case) -> bool:
    """True if a player broke `take_turns` only because the word since their last real one gave no one a turn.

    That word is the computer's, or chat that fitted: `yak` from the player whose `sorry` has just joined the chain.
    """
    game = case.game
    return case.fault is Fault.SAME_PLAYER and bool(
        game.links_before_talk or game.rules.traits.computer_answers
    )


def is_a_typo(case: Case) -> bool:
    """True if the word is a slip in a familiar word that would have been valid: `tabel` after `goat`."""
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
    """True if the list lacks the word. By this row of `TABLE`, it starts as the chain needs: `rar` after `pear`."""
    return case.fault is Fault.UNKNOWN


def is_due_a_warning(case: Case) -> bool:
    """True for a player's second word in a row under `take_turns`, if they have not been warned since the first."""
    leniency = case.context.leniency
    return case.fault is Fault.SAME_PLAYER and bool(leniency and not leniency.conduct.has_warned())


def breaks_a_rule(case: Case) -> bool:
    """Always true: the last row of `TABLE`, for a word that starts rightly but is a repeat or breaks a twist."""
    return True


class Row(NamedTuple):
    """One row of `TABLE`: a test, and the verdict that it gives in a young, an established and a strict chain.

    A chain is established from five words. A verdict of None means that such a chain passes over the row.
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
    """True if the table's strict column applies: by the `strict` twist, or because the context has no `leniency`."""
    return case.game.rules.strict or not case.context.leniency


def _cell(row: Row, case: Case) -> Verdict | None:
    """Return a row's verdict for the case's game. A party or a versus game takes the young column at any length."""
    if _is_strict(case):
        return row.strict
    return row.established if case.game.is_established else row.young


def look_up(case: Case) -> tuple[Reason, Verdict]:
    """Return the reason and the verdict of the first row of `TABLE` that applies to the case in its game."""
    return next((row.reason, verdict) for row in TABLE if (verdict := _cell(row, case)) and row.applies(case))


def fault_to_name(case: Case, verdict: Verdict) -> Fault | None:
    """Return the fault to tell the player of, which is nearly always the case's own.

    A repeat that cost nothing and also has the wrong first letter is told the letter instead.
    """
    is_free_repeat = verdict is FREE and case.fault is Fault.REPEATED
    return Fault.WRONG_START if is_free_repeat and has_the_wrong_letter(case) else case.fault


def troll_guard(case: Case) -> Reason | None:
    """Return why this player's mistake may not end a chain of five words or more, or None if it may.

    It takes three words of one's own, and a member can end one a day. Strict games, parties and a member's own game
    have no guard. Against the computer, every second word is the computer's, so the guard starts at ten.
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
