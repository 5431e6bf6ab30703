"""Copies of a game and of a report that are fit for its channel, with dots for each word that the bot may not say.

They are for wording only, and are never stored or judged. A word can be blocked after it was played, so a copy is
made when its message is.
"""

from core.rules.players import COMPUTER
from core.rules.shiritori.state import Game, Ruling
from core.rules.vocabulary import HIDDEN, Vocabulary, Word
from core.servers.words import ServerWords
from core.shiritori.reports import Report
from core.store.database import Connection
from core.store.shiritori.chains import ChainWord, Recap
from core.store.shiritori.games import StoredGame


def _starts(starts: tuple[str, ...], vocabulary: Vocabulary) -> tuple[str, ...]:
    """Return the starts that a chain's next word may have, with ••• for any syllable that is obscene or blocked.

    In a language that chains by letters, they are returned as they are.
    """
    return tuple(map(vocabulary.masked, starts)) if vocabulary.dictionary.language.syllables else starts


def _game(game: Game, vocabulary: Vocabulary) -> Game:
    """Return a copy of a game that is fit to show, with ••• in place of what is obscene or blocked.

    That covers its last word, the syllables that it needs next, and each player's longest word.
    """
    return game._replace(
        last_word=vocabulary.masked(game.last_word),
        needed=_starts(game.needed, vocabulary),
        seats=tuple(seat._replace(longest_word=vocabulary.masked(seat.longest_word)) for seat in game.seats),
    )


def _stored(stored: StoredGame, vocabulary: Vocabulary) -> StoredGame:
    """Return a copy of a stored game that is fit to show, with ••• in place of its obscene or blocked words."""
    return stored._replace(game=_game(stored.game, vocabulary))


def _ruling(ruling: Ruling, vocabulary: Vocabulary) -> Ruling:
    """Return a copy of a ruling without the words, meanings and examples that the bot may not say."""

    def is_fit(word: Word) -> bool:
        return vocabulary.may_say(word) and vocabulary.may_explain(word.meaning)

    word, homophones = ruling.word, tuple(filter(is_fit, ruling.homophones))
    # We know which word the computer means. A player's is judged as others will read it.
    said: list[Word | str] = (
        [word] if word and ruling.player == COMPUTER else [ruling.typed, word.shown if word else ""]
    )
    if not all(map(vocabulary.may_say, said)):
        ruling = ruling._replace(typed=ruling.typed and HIDDEN, word=word and Word(HIDDEN, HIDDEN, HIDDEN))
    elif word and not homophones and not vocabulary.may_explain(word.meaning):
        ruling = ruling._replace(word=word._replace(meaning=""))
    return ruling._replace(
        before=_game(ruling.before, vocabulary),
        game=_game(ruling.game, vocabulary),
        dead_end=_starts(ruling.dead_end, vocabulary),
        homophones=homophones,
        example=ruling.example if ruling.example and vocabulary.may_say(ruling.example) else None,
    )


def vocabulary_of(db: Connection, words: ServerWords, stored: StoredGame) -> Vocabulary:
    """Return the `Vocabulary` that decides, as of now, which words the bot may say in a game's server and language."""
    return words.for_speech(db, stored.guild_id, stored.language)


def game_as_told(db: Connection, words: ServerWords, stored: StoredGame) -> StoredGame:
    """Return a copy of a stored game for wording a message, with the words that the bot may not say masked."""
    return _stored(stored, vocabulary_of(db, words, stored))


def report_as_told(report: Report, vocabulary: Vocabulary) -> Report:
    """Return a copy of a report for wording its notice, with what the bot may not say masked or left out."""
    mistake = report.mistake
    return report._replace(
        stored=_stored(report.stored, vocabulary),
        successor=report.successor and _stored(report.successor, vocabulary),
        rulings=[_ruling(each, vocabulary) for each in report.rulings],
        suggestions=list(filter(vocabulary.may_say, report.suggestions)),
        meaning=report.meaning if vocabulary.may_explain(report.meaning) else "",
        mistake=mistake and mistake._replace(word=vocabulary.masked(mistake.word)),
    )


def word_as_told(played: ChainWord, vocabulary: Vocabulary) -> ChainWord:
    """Return a chain's word for a list or a picture: unchanged, or masked if the bot may not say it."""
    return played if vocabulary.may_say(played.word) else played._replace(word=HIDDEN, text=HIDDEN)


def recap_as_told(recap: Recap, vocabulary: Vocabulary) -> Recap:
    """Return a copy of a finished chain's recap, with the words that the bot may not say masked."""
    words = [word_as_told(each, vocabulary) for each in recap.words]
    return recap._replace(words=words, best=word_as_told(recap.best, vocabulary))
