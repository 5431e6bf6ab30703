"""A server's own words, laid over a dictionary."""

from threading import Lock

from cachetools import LRUCache

from core.actor import Actor
from core.errors import WordplayError, quoted
from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules import kana
from core.rules.languages import ENGLISH, Language
from core.rules.typed import MAX_WORD, lone_word
from core.rules.vocabulary import HIDDEN, Vocabulary, Word
from core.store import audit, server_words, word_requests
from core.store.audit import Deed
from core.store.database import Connection

MAX_WORDS = 2000  # for one server
_CACHED = 256


def _own_word(text: str, language: Language) -> Word:
    """Make the `Word` for text that a server allows, as a dictionary of this language would have listed it."""
    key = language.key(text)
    if language is ENGLISH or language.uses_kana:
        return Word(key, key, key)
    return Word(language.text_of(key, text), key, text)


def texts_of(typed: str, lexicon: Lexicon) -> list[str]:
    """The spellings under which to store a word that a server allows or blocks.

    They are the dictionary's if it has the word, and there may be several, as in Japanese. Otherwise there is one, made
    from what was typed. Raises WordplayError if it is not one word, or is Japanese with no known reading.
    """
    language, word = lexicon.language, lone_word(typed, lexicon.language)
    if word is None or not language.key(word):
        raise WordplayError(
            "{typed} is not a word. Use only letters, up to {limit} of them. Nothing was changed.",
            typed=quoted(typed),
            limit=MAX_WORD,
        )
    texts = list(dict.fromkeys(each.text for each in lexicon.lookup(Vocabulary(lexicon).as_listed(word))))
    if not texts and language.uses_kana and not kana.is_reading(language.key(word)):
        raise WordplayError("I don't know how to read that word. Add it in kana, with /words allow.")
    return texts or [_own_word(word, language).text]


def _listed_in(typed: str, lexicon: Lexicon) -> list[str]:
    """Split what a moderator has typed into words. An idiom that the dictionary lists with a comma stays whole."""
    language = lexicon.language
    is_one_word = language.syllables and lone_word(typed, language) and lexicon.lookup(typed)
    return [typed] if is_one_word else language.split_words(typed)


def _read_vocabulary(db: Connection, guild_id: int, code: str, lexicon: Lexicon) -> Vocabulary:
    """Build a server's vocabulary for the language `code`: `lexicon`, with its stored allowed and blocked words."""
    # A variant says for itself what is a word, but what is blocked in its language stays blocked.
    codes = (code, lexicon.language.variant_of)
    every = server_words.words(db, guild_id)
    own = [each for each in every if each.language in codes]
    allowed = (
        _own_word(each.word, lexicon.language) for each in own if each.allowed and each.language == code
    )
    blocked = frozenset(each.word for each in own if not each.allowed)
    return Vocabulary(
        lexicon,
        {word.key: word for word in allowed},
        blocked,
        clean=server_words.are_clean(db, guild_id),
        blocked_elsewhere=frozenset(each.word for each in every if not each.allowed) - blocked,
    )


class ServerWords:
    """Gives each server its `Vocabulary`, a dictionary with the server's allowed and blocked words, and edits those.

    Vocabularies are cached by the stored version of a server's words. Every change makes a new version, so an outdated
    one is never found again.
    """

    def __init__(self, library: Library) -> None:
        self.library = library
        self._cache = LRUCache[tuple[object, ...], Vocabulary](_CACHED)
        self._cache_lock = Lock()  # the database's reading and writing threads both use the cache

    def vocabulary(self, db: Connection, guild_id: int | None, code: str) -> Vocabulary:
        """The words of the language `code` that count in a server, or with no server just the dictionary's.

        Raises if that dictionary is not available.
        """
        return self._over(db, guild_id, code, self.library.lexicon(code))

    def for_speech(self, db: Connection, guild_id: int | None, code: str) -> Vocabulary:
        """A server's `Vocabulary` for the language `code`, for checking whether a word is fit for the bot to show.

        Unlike `vocabulary`, it works even if the dictionary is missing, since it still knows the obscene and blocked
        words.
        """
        return self._over(db, guild_id, code, self.library.lexicon_or_empty(code))

    def masked(self, db: Connection, guild_id: int | None, word: str) -> str:
        """Return a word of unknown language as it is, or as dots if the bot may not say it in this server.

        Every dictionary that has the word must allow it, or all of them if none has it.
        """
        every = [self.for_speech(db, guild_id, each.code) for each in self.library.languages()]
        judges = [each for each in every if each.readings(word)] or every
        return word if all(each.may_say(word) for each in judges) else HIDDEN

    def _over(self, db: Connection, guild_id: int | None, code: str, lexicon: Lexicon) -> Vocabulary:
        """The `Vocabulary` made of the dictionary `lexicon` and a server's allowed and blocked words.

        It is cached until those words change. With no `guild_id`, it is just the dictionary.
        """
        if guild_id is None or not (version := server_words.words_version(db, guild_id)):
            return Vocabulary(lexicon)
        key = guild_id, version, lexicon
        with self._cache_lock:
            vocabulary = self._cache.get(key)
        if vocabulary is None:
            vocabulary = _read_vocabulary(db, guild_id, code, lexicon)
            with self._cache_lock:
                self._cache[key] = vocabulary
        return vocabulary

    def change(self, db: Connection, actor: Actor, code: str, typed: str, allowed: bool | None) -> list[str]:
        """Allow the words in `typed`, block them, or with `allowed` None take them off the server's lists.

        Returns them as stored. Raises WordplayError if any is malformed, or `store` refuses them.
        """
        lexicon = self.library.lexicon(code)
        listed = _listed_in(typed, lexicon)
        if allowed is not None:
            for each in listed:
                lexicon.language.check_form(each)
        entries = [texts_of(each, lexicon) for each in listed]
        if not entries:
            raise WordplayError("Give one word, or several with commas between them.")
        return self.store(db, actor, code, entries, allowed)

    def store(
        self, db: Connection, actor: Actor, code: str, entries: list[list[str]], allowed: bool | None
    ) -> list[str]:
        """Store words as allowed in the actor's server (`allowed` True), as blocked (False), or as neither (None).

        Each of `entries` is one word's spellings, from `texts_of`, and the first of each is returned. Members' requests
        for them are closed, and the change is logged. Raises WordplayError if a word to remove is on neither list, or
        the server would have over MAX_WORDS.
        """
        own = server_words.words(db, actor.guild_id)
        known = {each.word for each in own if each.language == code}
        if allowed is None and (strays := [texts[0] for texts in entries if known.isdisjoint(texts)]):
            raise WordplayError(
                "{word} wasn't allowed or blocked here, so there's nothing to undo. See /words list.",
                word=quoted(strays[0]),
            )
        texts = {text for texts in entries for text in texts}
        if allowed is not None and len(own) + len(texts - known) > MAX_WORDS:
            raise WordplayError(
                "A server can allow or block up to {limit} words. Make room with /words remove.",
                limit=MAX_WORDS,
            )
        for text in texts:
            server_words.set_word(db, actor.guild_id, code, text, allowed)
            word_requests.close(db, actor.guild_id, code, text, actor.user_id)
        words = list(dict.fromkeys(texts[0] for texts in entries))
        deed = {True: Deed.ALLOWED, False: Deed.BLOCKED, None: Deed.REMOVED}[allowed]
        audit.log_action(db, actor, deed, ", ".join(words))
        return words
