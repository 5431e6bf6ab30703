"""A member asks for a word that the list lacks, a moderator answers, and each hears of what the other did."""

from datetime import timedelta
from hashlib import blake2b
from typing import NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError, quoted
from core.servers.members import require_unbarred
from core.servers.words import ServerWords, texts_of
from core.store import audit, word_requests
from core.store.audit import Deed
from core.store.database import Connection
from core.store.word_requests import WordAnswer

MAX_FOR_A_MEMBER = 5  # waiting at once
MAX_FOR_A_SERVER = 200
LONGEST_HANDLE = 30  # characters
REMIND_AFTER = timedelta(days=1).total_seconds()


class News(NamedTuple):
    """What someone has yet to hear about requests for words in a server."""

    answers: list[WordAnswer]  # to their own requests
    waiting: int  # the words that await an answer, if this is a moderator who should be told; otherwise 0


def handle_of(word: str) -> str:
    """A short form of a requested word that fits in a button's id: the word itself, or # and a hash if it is long.

    A stored word can be longer than was typed: forty of ß are stored as eighty of s.
    """
    return word if len(word) <= LONGEST_HANDLE else "#" + blake2b(word.encode(), digest_size=12).hexdigest()


def word_behind(db: Connection, guild_id: int, handle: str) -> str:
    """The requested word that a button's id stands for. `handle` is the word itself, or # and a hash of a long one.

    Returns "…" for a hash that matches none of the server's waiting requests.
    """
    if not handle.startswith("#"):
        return handle
    waiting = (each.word for each in word_requests.waiting(db, guild_id))
    return next((word for word in waiting if handle_of(word) == handle), "…")


def ask(db: Connection, words: ServerWords, actor: Actor, code: str, typed: str) -> str:
    """Store a member's request that a word of the language `code` be allowed, and return the word as stored.

    Raises WordplayError if the member is barred, the word is malformed, counts already or was refused, they have asked
    for it before, or too many requests are waiting.
    """
    require_unbarred(db, actor)
    guild_id, vocabulary = actor.guild_id, words.vocabulary(db, actor.guild_id, code)
    if vocabulary.is_valid(typed):
        raise WordplayError("{word} counts here now, so you can play it.", word=quoted(typed))
    vocabulary.dictionary.language.check_form(typed)
    word = texts_of(typed, words.library.lexicon(code))[0]
    askers = word_requests.askers(db, guild_id, code, word)
    if None in askers or vocabulary.is_blocked(typed):
        raise WordplayError(
            "The moderators have already said no to {word}. Try another word.", word=quoted(word)
        )
    if actor.user_id in askers:
        raise WordplayError(
            "You've asked for {word} already. Wait for a moderator to answer.", word=quoted(word)
        )
    if word_requests.count_by(db, guild_id, actor.user_id) >= MAX_FOR_A_MEMBER:
        raise WordplayError(
            "You have {count} requests waiting. Ask again once a moderator has answered one.",
            count=MAX_FOR_A_MEMBER,
        )
    if not askers and len(word_requests.waiting(db, guild_id)) >= MAX_FOR_A_SERVER:
        raise WordplayError(
            "The moderators already have {count} words to answer, which is the limit. Ask again later.",
            count=MAX_FOR_A_SERVER,
        )
    word_requests.add(db, guild_id, code, word, actor.user_id)
    return word


def answer(db: Connection, words: ServerWords, actor: Actor, code: str, word: str, allowed: bool) -> bool:
    """Allow or refuse a word that members have asked for. Returns False if no request for it is waiting.

    Only a moderator may.
    """
    require_moderator(actor)
    if not any(word_requests.askers(db, actor.guild_id, code, word)):
        return False
    if allowed:
        words.store(db, actor, code, [[word]], allowed=True)
    else:
        word_requests.refuse(db, actor.guild_id, code, word, actor.user_id)
        audit.log_action(db, actor, Deed.REFUSED_WORD, word)
    return True


def news_for(db: Connection, actor: Actor) -> News:
    """What to tell the actor about requests for words. Call `note_told` once they have been told.

    A server's moderators are told of a new request once between them, and again each day while it waits.
    """
    guild_id = actor.guild_id
    is_due = actor.is_moderator and word_requests.has_unshown(db, guild_id, actor.at - REMIND_AFTER)
    waiting = len(word_requests.waiting(db, guild_id)) if is_due else 0
    return News(word_requests.answers_for(db, guild_id, actor.user_id), waiting)


def note_told(db: Connection, actor: Actor, news: News) -> None:
    """Record that the actor has been given `news`, so that it is not repeated."""
    for each in news.answers:
        word_requests.drop_answer(db, actor.guild_id, actor.user_id, each)
    if news.waiting:
        word_requests.note_shown(db, actor.guild_id, actor.at)
