"""A member asks for a word that the list lacks, and a moderator answers."""

from hashlib import blake2b

from core.actor import Actor, require_moderator
from core.errors import WordplayError, quoted
from core.servers.members import require_unbarred
from core.servers.words import ServerWords, texts_of
from core.store import audit, word_requests
from core.store.audit import Deed
from core.store.database import Connection

MAX_FOR_A_MEMBER = 5  # waiting at once
MAX_FOR_A_SERVER = 200
LONGEST_HANDLE = 30  # characters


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
        raise WordplayError("{word} counts here now.", word=quoted(typed))
    vocabulary.dictionary.language.check_form(typed)
    word = texts_of(typed, words.library.lexicon(code))[0]
    askers = word_requests.askers(db, guild_id, code, word)
    if None in askers or vocabulary.is_blocked(typed):
        raise WordplayError("The moderators have refused {word}.", word=quoted(word))
    if actor.user_id in askers:
        raise WordplayError("You have asked for {word} already.", word=quoted(word))
    if word_requests.count_by(db, guild_id, actor.user_id) >= MAX_FOR_A_MEMBER:
        raise WordplayError(
            "You have {count} requests waiting. Ask again once a moderator has answered one.",
            count=MAX_FOR_A_MEMBER,
        )
    if not askers and len(word_requests.waiting(db, guild_id)) >= MAX_FOR_A_SERVER:
        raise WordplayError(
            "{count} words are waiting for the moderators, which is the limit.", count=MAX_FOR_A_SERVER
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
        word_requests.refuse(db, actor.guild_id, code, word)
        audit.log_action(db, actor, Deed.REFUSED_WORD, word)
    return True
