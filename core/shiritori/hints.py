"""Help that plays nothing: hints, and checking a word."""

from itertools import islice
from typing import NamedTuple

from core.errors import WordplayError, quoted
from core.lexicon.suggest import near_spellings
from core.rules.languages import Language
from core.rules.scoring import word_value
from core.rules.shiritori import judging, opponent, setup
from core.rules.shiritori.chat import lone_word
from core.rules.shiritori.state import Fault, Game
from core.rules.words import Word
from core.shiritori.lifecycle import require_game, require_unbarred
from core.shiritori.referee import Referee
from core.store import channels, games, players, rankings, servers
from core.store.database import Connection
from core.store.servers import Actor

_HINTS_WEIGHED = 25


class Hint(NamedTuple):
    """A word's first letters with a `_` for each of the rest, and what it means."""

    pattern: str
    meaning: str
    cost: int


class Check(NamedTuple):
    """All that is known of a word here. `game` is there if one is being played in this language."""

    typed: str
    language: Language
    source: str
    word: Word | None
    is_own: bool
    is_blocked: bool
    points: int
    suggestions: list[Word]
    game: Game | None
    fault: Fault | None


def hint(db: Connection, referee: Referee, actor: Actor) -> Hint:
    """A clue to a word that could be played now, at a cost in points."""
    require_unbarred(db, actor)
    stored = require_game(db, actor.channel_id)
    if not channels.settings(db, actor.channel_id).hints:
        raise WordplayError("Hints are turned off in this channel.")
    if not judging.is_judged(actor.user_id, stored.game) or judging.must_wait(actor.user_id, stored.game):
        raise WordplayError("It is not your turn, so a hint would not help you. That cost you nothing.")
    context = referee.context(db, stored)
    dictionary = context.vocabulary.dictionary
    setup.check_may_volunteer(dictionary)

    clues = []
    for word in islice(opponent.hint_words(stored.game, context), _HINTS_WEIGHED):
        meaning = referee.library.short_meaning(word, dictionary.language)
        meaning = "" if word.key[:4] in meaning.lower() else meaning  # it would give the word away
        clues.append(((bool(meaning), len(word.key) > 3), word.key, meaning))
    if not clues:
        raise WordplayError("I have no hint for this one, so it costs you nothing.")
    _, key, meaning = max(clues, key=lambda clue: clue[0])
    shown = (len(key) + 1) // 2
    cost = judging.HINT_COST if players.give_hint(db, stored.id, actor.user_id, stored.game.length) else 0
    rankings.adjust(db, actor.guild_id, actor.user_id, actor.at, points=-cost)
    return Hint(key[:shown] + "_" * (len(key) - shown), meaning, cost)


def check(
    db: Connection,
    referee: Referee,
    guild_id: int | None,
    channel_id: int,
    user_id: int,
    text: str,
    code: str,
) -> Check:
    """Look a word up, and try it against the channel's game if that is in the same language."""
    if (typed := lone_word(text)) is None:
        raise WordplayError(f"{quoted(text)} is not one word.")
    stored = games.live(db, channel_id)
    lexicon = referee.library.lexicon(code)
    language = lexicon.language
    vocabulary = referee.words.vocabulary(db, guild_id, language.code)
    word = next(iter(vocabulary.readings(typed)), None)
    game = fault = None
    if stored and stored.game.rules.language == language.code:
        game = stored.game
        reading, fault = judging.assess(typed, user_id, game, referee.context(db, stored))
        word = reading or word
    tileset = referee.library.tileset_of(language)
    if not game and (chosen := referee.library.tilesets.get(servers.default_tileset(db, guild_id) or "")):
        tileset = chosen if chosen.language.code == language.code else tileset
    return Check(
        typed=typed,
        language=language,
        source=lexicon.source,
        word=word,
        is_own=bool(vocabulary.lookup(typed)) and not lexicon.lookup(typed),
        is_blocked=vocabulary.is_blocked(typed),
        points=word_value(word.text if word else language.key(typed), tileset),
        suggestions=near_spellings(typed, lexicon, vocabulary),
        game=game,
        fault=fault,
    )


def channel_language(db: Connection, channel_id: int) -> str:
    """The language of the game in play, or else the channel's default."""
    stored = games.live(db, channel_id)
    return (
        stored.game.rules.language
        if stored
        else channels.settings(db, channel_id).defaults.get("language", "en")
    )
