"""Help for a player who is stuck: a clue to a word that could be played, or a skip."""

from itertools import islice
from typing import NamedTuple

from core.actor import Actor
from core.errors import WordplayError
from core.rules.languages import Language
from core.rules.shiritori import judging, opponent, skipping
from core.rules.syllables import half_hidden
from core.rules.vocabulary import check_may_volunteer
from core.servers.members import require_unbarred
from core.servers.stars import day_of
from core.shiritori.lifecycle import require_game
from core.shiritori.referee import Referee
from core.shiritori.reports import Report
from core.store.database import Connection
from core.store.shiritori import channels, players, rankings
from core.store.shiritori.games import StoredGame

_HINTS_WEIGHED = 25


class Hint(NamedTuple):
    """A clue to a playable word: its `pattern`, with some letters hidden, its meaning, and the points that it cost."""

    pattern: str
    meaning: str
    cost: int | None  # None if it had been paid for already
    language: Language


def _game_to_help(db: Connection, actor: Actor, link: tuple[int, int] | None) -> StoredGame:
    """Return the channel's game, for a hint or a skip. Raises `WordplayError` if there is none, or the actor is barred.

    A button passes `link`, the game's id and length when it was posted, and is refused if the game has moved on.
    """
    require_unbarred(db, actor)
    stored = require_game(db, actor.channel_id)
    if link not in (None, (stored.id, stored.game.length)):
        raise WordplayError("That button was for an earlier word. /shiritori status shows the next letter.")
    return stored


def skip(db: Connection, referee: Referee, actor: Actor, link: tuple[int, int] | None = None) -> Report:
    """Have the computer play the channel's next word, and return its report. Raises `WordplayError` to refuse.

    A button passes `link`, the game's id and length when it was posted, and is refused if the game has moved on.
    """
    stored = _game_to_help(db, actor, link)
    context = referee.context(db, stored)
    return referee.settle(db, stored, skipping.skip(stored.game, context, actor.at), context, actor.at)


def hint(db: Connection, referee: Referee, actor: Actor, link: tuple[int, int] | None = None) -> Hint:
    """Return a clue to a word that the actor could play now. It costs points, but asking for it again is free.

    Raises `WordplayError` if hints are off, it is not their turn, or there is none. A button passes `link`, the game's
    id and length when it was posted, and is refused if the game has moved on.
    """
    stored = _game_to_help(db, actor, link)
    if not channels.settings(db, actor.channel_id).hints:
        raise WordplayError(
            "Hints are off in this channel. A moderator can turn them on with /shiritori settings."
        )
    if stored.game.is_lobby:
        raise WordplayError("This game hasn't started yet. Press Join, then Start.")
    if not judging.is_judged(actor.user_id, stored.game) or judging.must_wait(actor.user_id, stored.game):
        raise WordplayError("It's not your turn. Ask for a hint when it is. You lost no points.")
    context = referee.context(db, stored)
    dictionary = context.vocabulary.dictionary
    check_may_volunteer(dictionary)

    clues, syllables = [], dictionary.language.syllables
    for word in islice(judging.link_of(stored.game.rules).hint_words(stored.game, context), _HINTS_WEIGHED):
        meaning = referee.library.short_meaning(word, dictionary.language)
        meaning = "" if word.key[:4] in meaning.lower() else meaning  # it would give the word away
        clues.append(((bool(meaning), opponent.worth_as_a_hint(word, dictionary)), word.key, meaning))
    if not clues:
        raise WordplayError("I have no hint for this one, so try a word of your own. You lost no points.")
    _, key, meaning = max(clues, key=lambda clue: clue[0])
    cost = None
    if players.give_hint(db, stored.id, actor.user_id, stored.game.question):
        day = day_of(db, actor.guild_id, actor.at)
        cost = rankings.spend(db, actor.guild_id, actor.user_id, day, judging.HINT_COST)
    return Hint(syllables.clue(key) if syllables else half_hidden(key), meaning, cost, dictionary.language)
