"""The letters that a chain seems to need, in its players' eyes, besides the one that it does need.

Whatever has been said since the last real word, and looked like a move, hands on a letter. It can mislead both ways:

- The chain moved, and a player missed that: a rival was quicker, `sorry` happened to fit, or the bot skipped.
  The letter from before still seems to stand. These come from the stored moves.
- The chain did not move, and a player thought that it had: the bot refused `iphone`, or ignored `ice cream`.
  Their last letters seem to be needed. Chat is never stored, so these are in `Context.false_links`, in memory.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.rules.languages import Language
from core.rules.players import COMPUTER
from core.rules.shiritori import chat
from core.rules.shiritori.state import Attempt, Context, Game, Ruling, Verdict
from core.rules.typed import MAX_MESSAGE, words_of

RACE_SECONDS = 10.0
DOUBLE_SEND_SECONDS = 5.0
ANY_START = ""
LONGEST_PHRASE = 3  # words, as in mother in law; more are a sentence
LINKS_KEPT = 32

_TAG = re.compile(r"<[@#][!&]?\d+>|@\w+")
_ASIDE_BEGINS = re.compile(r"[\n(（,;=–—]| - ")


class FalseLink(Enum):
    """The kinds of letter that a player can answer by no fault of their own."""

    RACED = auto()  # it was needed until a moment ago
    SEEMING = auto()


class NearMove(NamedTuple):
    """All that is remembered of a message that was ignored but looked like a move: how it starts and ends."""

    start: str  # ANY_START for one that misleads however it starts
    end: str


def near_moves(message: str, language: Language) -> list[NearMove]:
    """The ways in which players may read a short message as a move.

    Tags are passed over (`@Ana table`), as is an aside (`goat (animal)`). A phrase may be answered as a whole, or by
    its first or last word. Whether any of these links is asked later, in `after_near_moves`.
    """
    if len(message) > MAX_MESSAGE:
        return []
    words = next(filter(None, map(words_of, _ASIDE_BEGINS.split(_TAG.sub(" ", message)))), [])
    if len(words) > LONGEST_PHRASE:
        return []
    one_word = language.runs[0]
    keys = (language.key(" ".join(part)) for part in (words, words[:one_word], words[-one_word:]))
    return [NearMove(*language.ends_of(key)) for key in dict.fromkeys(keys) if key]


def _handing_on(kept: tuple[str, ...], key: str, game: Game, language: Language) -> tuple[str, ...]:
    starts = language.endings(key, game.rules.link, game.rules.lenient_dakuten)
    return tuple(dict.fromkeys(starts + kept))[:LINKS_KEPT]


def after_near_moves(seen: Iterable[NearMove], game: Game, context: Context) -> tuple[str, ...]:
    """What `Context.false_links` becomes after some ignored messages. Only one that seems to link hands on a letter."""
    kept = context.false_links
    for start, end in seen:
        if start == ANY_START or start.startswith(game.needed + game.links_before_talk + kept):
            kept = _handing_on(kept, end, game, context.vocabulary.dictionary.language)
    return kept


def after_ruling(ruling: Ruling, context: Context) -> tuple[str, ...]:
    """What `Context.false_links` becomes after a ruling. A real word clears it, and a refused one adds to it.

    A real word can leave one of its own: its ending, where the chain has had to fall back to another, or the ending
    that was typed, where the list spells it otherwise (Menue for Menü).
    """
    language = context.vocabulary.dictionary.language
    if ruling.verdict is Verdict.ACCEPTED:
        kept = ruling.dead_end + (context.false_links if ruling.game.links_before_talk else ())
        return (
            _handing_on(kept, language.key(ruling.typed), ruling.game, language) if language.respell else kept
        )
    if not (key := ruling.word.key if ruling.word else language.key(ruling.typed)):
        return context.false_links
    if ruling.verdict is Verdict.CHAT:
        return after_near_moves([NearMove(*language.ends_of(key))], ruling.game, context)
    return _handing_on(context.false_links, key, ruling.game, language)


def with_present_link(game: Game) -> tuple[str, ...]:
    """What `Game.links_before_talk` becomes when a word that players may overlook answers the present link."""
    return tuple(dict.fromkeys(game.links_before_talk + (game.needed or (ANY_START,))))


def links_before_talk(attempt: Attempt, game: Game, context: Context) -> tuple[str, ...]:
    """What `Game.links_before_talk` becomes when this word is accepted. Only a person's real word clears it."""
    if attempt.player == COMPUTER:
        return game.links_before_talk
    return with_present_link(game) if chat.may_be_chat(attempt, context.vocabulary.dictionary) else ()


def _raced(attempt: Attempt, game: Game, context: Context, *, links: bool) -> Iterator[str]:
    """The starts that other players have answered in the last few seconds, since this player's own last word."""
    for age, answer in enumerate(() if game.is_party else context.chain.latest()):
        # An attempt that fits the chain as it stands can only have raced the very last move.
        if attempt.at - answer.at > RACE_SECONDS or answer.player == attempt.player or (age and links):
            return
        if not (answer.player == COMPUTER and game.rules.opponent):  # an opponent's reply is waited for
            yield from answer.needed or (ANY_START,)


def is_sent_twice(text: str, attempt: Attempt, context: Context) -> bool:
    """True if a word is its player's own latest, again within seconds, as a phone on a poor line sends it."""
    last = next(iter(context.chain.latest()), None)
    if last is None or (last.player, last.text) != (attempt.player, text):
        return False
    return 0 < attempt.at - last.at <= DOUBLE_SEND_SECONDS


def answered_by(key: str, attempt: Attempt, game: Game, context: Context) -> FalseLink | None:
    """The kind of false link that a faulty word answers, if it answers one.

    Talk or a skip that won a race is not called one, since its loser may never have taken it for a move. A word that
    does link can have lost a race, as when two players both send `tent`, but it has not been misled.
    Where only one player is judged, what others say is plainly no move, and hands on nothing.
    """
    links = key.startswith(game.needed)
    for kind, starts in (
        (FalseLink.SEEMING, () if links else game.links_before_talk),
        (FalseLink.RACED, _raced(attempt, game, context, links=links)),
        (FalseLink.SEEMING, () if links or not game.is_open_to_all else context.false_links),
    ):
        if key.startswith(tuple(starts)):
            return kind
    return None
