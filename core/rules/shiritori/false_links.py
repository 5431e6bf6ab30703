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
    """How a player came to answer the wrong letter through no fault of their own."""

    RACED = auto()  # it was needed until a moment ago
    SEEMING = auto()


class NearMove(NamedTuple):
    """All that is remembered of a message that was ignored but looked like a move: how it starts and ends."""

    start: str  # ANY_START for one that misleads however it starts
    end: str


def near_moves(message: str, language: Language) -> list[NearMove]:
    """Return the start and end of each way in which players may read a short, ignored message as a move.

    Tags are passed over (`@Ana table`), as is an aside (`goat (animal)`). A phrase may be answered as a whole, or by
    its first or last word. Whether any of these fits the chain is asked later, in `after_near_moves`.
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
    """Return the starts in `kept`, with those that would answer the word `key` put first. The oldest drop off."""
    starts = language.endings(key, game.rules.link, game.rules.lenient_dakuten)
    return tuple(dict.fromkeys(starts + kept))[:LINKS_KEPT]


def after_near_moves(seen: Iterable[NearMove], game: Game, context: Context) -> tuple[str, ...]:
    """Return `context.false_links` with the endings added of those ignored messages in `seen` that seemed to fit.

    After `kiwi`, `ice cream` adds M, but `good morning` adds nothing.
    """
    kept = context.false_links
    for start, end in seen:
        if start == ANY_START or start.startswith(game.needed + game.links_before_talk + kept):
            kept = _handing_on(kept, end, game, context.vocabulary.dictionary.language)
    return kept


def after_ruling(ruling: Ruling, context: Context) -> tuple[str, ...]:
    """Return the starts that a chain wrongly seems to need after a ruling, for `Context.false_links`.

    An accepted word clears them, and a refused one adds its ending. An accepted word can also leave one of its own: its
    ending, where the chain has had to fall back to another, or the ending that was typed, where the list spells it
    otherwise (Menue for Menü).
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
    """Return `game.links_before_talk` with the starts that are needed now added to it.

    It is for a word that players may overlook, such as a skip, after which they may still answer the old letter.
    """
    return tuple(dict.fromkeys(game.links_before_talk + (game.needed or (ANY_START,))))


def links_before_talk(attempt: Attempt, game: Game, context: Context) -> tuple[str, ...]:
    """Return what `Game.links_before_talk` becomes when `attempt` is accepted.

    A word that looks like chat, such as `sorry`, adds the starts that it answered. Any other word from a person clears
    it, and the computer's leaves it as it is.
    """
    if attempt.player == COMPUTER:
        return game.links_before_talk
    return with_present_link(game) if chat.may_be_chat(attempt, context.vocabulary.dictionary) else ()


def _raced(attempt: Attempt, game: Game, context: Context, *, links: bool) -> Iterator[str]:
    """Yield the starts that other players have answered in the last ten seconds, since this player's own last word.

    `links` says that the attempt fits the chain as it stands. A party has turns, and so no races.
    """
    for age, answer in enumerate(() if game.is_party else context.chain.latest()):
        # An attempt that fits the chain as it stands can only have raced the very last move.
        if attempt.at - answer.at > RACE_SECONDS or answer.player == attempt.player or (age and links):
            return
        if not (answer.player == COMPUTER and game.rules.opponent):  # an opponent's reply is waited for
            yield from answer.needed or (ANY_START,)


def is_sent_twice(text: str, attempt: Attempt, context: Context) -> bool:
    """True if `text` is the chain's last word, from the same player within five seconds, as a poor line resends it."""
    last = next(iter(context.chain.latest()), None)
    if last is None or (last.player, last.text) != (attempt.player, text):
        return False
    return 0 < attempt.at - last.at <= DOUBLE_SEND_SECONDS


def answered_by(key: str, attempt: Attempt, game: Game, context: Context) -> FalseLink | None:
    """Return how the player of the faulty word `key` was misled about the letter to answer, or None if they were not.

    It is `RACED` if another player has just answered that letter, and `SEEMING` if chat or a skip made it seem needed,
    even by winning a race. A word that starts rightly can only have lost a race, as when two players both send `tent`.
    Where only one player is judged, what others say is plainly no move, and misleads no one.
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
