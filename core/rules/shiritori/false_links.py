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
    """How a player came to start their word with the wrong letter through no fault of their own.

    `RACED`: another player had only just answered that letter. `SEEMING`: chat, a refused word or a skip made it seem
    to be needed.
    """

    RACED = auto()  # it was needed until a moment ago
    SEEMING = auto()


class NearMove(NamedTuple):
    """All that is remembered of a message that was ignored but looked like a move: how it starts and ends."""

    start: str  # ANY_START for one that misleads however it starts
    end: str


def near_moves(message: str, language: Language) -> list[NearMove]:
    """Return the first and last letters of each word that players might mistake a short, ignored message for.

    A phrase may be taken whole, or by its first or last word. Mentions (`@Ana table`) and asides (`goat (animal)`) are
    skipped. Empty for a message of over three words. Whether any of them fits the chain is not checked here.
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
    """Return the starting letters in `kept`, with those that would follow the word `key` added in front.

    Repeats are dropped, and so are the oldest if there are over LINKS_KEPT.
    """
    starts = language.endings(key, game.rules.link, game.rules.lenient_dakuten)
    return tuple(dict.fromkeys(starts + kept))[:LINKS_KEPT]


def after_near_moves(seen: Iterable[NearMove], game: Game, context: Context) -> tuple[str, ...]:
    """Return the starting letters that players may wrongly think are needed, after the ignored messages `seen`.

    That is `context.false_links`, plus the ending of each message that seemed to fit the chain. After `kiwi`, `ice
    cream` adds M, but `good morning` adds nothing.
    """
    kept = context.false_links
    for start, end in seen:
        if start == ANY_START or start.startswith(game.needed + game.links_before_talk + kept):
            kept = _handing_on(kept, end, game, context.vocabulary.dictionary.language)
    return kept


def after_ruling(ruling: Ruling, context: Context) -> tuple[str, ...]:
    """Return the starting letters that players may wrongly think are needed after a ruling, for `Context.false_links`.

    A refused word adds its ending, as does chat that seemed to fit. An accepted word clears them, unless it looked like
    chat. It adds its own ending if the chain had to ask for another letter, and the ending as typed in a language with
    other spellings (Menue for Menü).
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
    """Return the letters that the next word must start with now, added to earlier ones that players may still answer.

    Pass the game as it was before a word that players may overlook, such as the computer's after a skip. If `tiger`
    goes unnoticed after `cat`, they will still answer T, so T is kept. The earlier letters come from
    `game.links_before_talk`, and the result is its next value. "" stands for any letter.
    """
    return tuple(dict.fromkeys(game.links_before_talk + (game.needed or (ANY_START,))))


def links_before_talk(attempt: Attempt, game: Game, context: Context) -> tuple[str, ...]:
    """Return the earlier starting letters that players may think are still needed once `attempt` is accepted.

    They may miss that a word such as `sorry` was a move, so it adds the letters that it answered to
    `game.links_before_talk`. Any other word from a person clears those, and the computer's leaves them as they are.
    """
    if attempt.player == COMPUTER:
        return game.links_before_talk
    return with_present_link(game) if chat.may_be_chat(attempt, context.vocabulary.dictionary) else ()


def _raced(attempt: Attempt, game: Game, context: Context, *, links: bool) -> Iterator[str]:
    """Yield the starting letters that others have answered in the last ten seconds, since this player's last word.

    A word that starts with one of them was just too slow. `links` says that the attempt fits the chain as it stands,
    and then only the latest word counts. A game with turns yields nothing.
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
    """Return how the player of the wrong word `key` was misled about its first letter, or None if they were not.

    It is `RACED` if another player has only just answered that letter, and `SEEMING` if chat, a refused word or a skip
    made it seem needed. A word that starts rightly can only be `RACED`, as when two players both send `tent`. Ignored
    and refused messages excuse no one unless the game is open to the whole channel.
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
