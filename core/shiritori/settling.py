"""The steps by which `Referee.settle` turns rulings into a stored game and a report."""

from collections.abc import Sequence

from core.lexicon.library import Library
from core.lexicon.suggest import near_spellings
from core.rules.players import COMPUTER
from core.rules.shiritori import party
from core.rules.shiritori.judging import link_of
from core.rules.shiritori.state import Fault, Game, GameKind, Ruling, Verdict
from core.rules.vocabulary import Vocabulary
from core.shiritori.reports import Report
from core.store.database import Connection
from core.store.shiritori import appeals, games
from core.store.shiritori.appeals import Appeal
from core.store.shiritori.games import StoredGame

IDLE_SECONDS = 15 * 60  # a lobby, or a member's own game, frees the channel after this long


def deadline_for(game: Game, now: float) -> float | None:
    """Return when a game's clock runs out if it starts at `now`.

    A game with timed turns gets the current turn's time, and a lobby or any other game `IDLE_SECONDS`. None if the
    game is over, or is the channel's standing chain, which has no clock.
    """
    if game.outcome or game.kind is GameKind.CHANNEL:
        return None
    return now + (IDLE_SECONDS if game.turn is None else party.turn_seconds(game))


def save_refusal(db: Connection, stored: StoredGame, ruling: Ruling) -> StoredGame:
    """Return the stored game after a word that neither counted nor cost a life, saving it if the ruling changed it.

    A word bomb's ruling can, since it notes which kinds of wrong answer the present letters have had.
    """
    return stored if ruling.game == ruling.before else games.save(db, stored._replace(game=ruling.game))


def advanced(stored: StoredGame, rulings: Sequence[Ruling], message_id: int | None, now: float) -> StoredGame:
    """Return a copy of the stored game with its state, points and deadline as they are after these rulings.

    In a chain it also notes `message_id`, the player's message, if that holds the latest word, so that an edit to it
    can be noticed. Nothing is saved.
    """
    game, points, watched = rulings[-1].game, stored.points, stored.watched_message
    for ruling in rulings:
        points += ruling.points
        if ruling.verdict is Verdict.ACCEPTED and link_of(game.rules).watches_last_word:
            watched = None if ruling.player == COMPUTER else message_id
    deadline = deadline_for(game, now) if rulings[0].restarts_clock else stored.deadline
    return stored._replace(game=game, points=points, deadline=deadline, watched_message=watched)


def meaning_of_computers_word(library: Library, ruling: Ruling, vocabulary: Vocabulary | None) -> str:
    """Return a short meaning of the ruling's word, if the computer played it in a game that shows one, or else ""."""
    if ruling.player != COMPUTER or not ruling.word or not vocabulary:
        return ""
    if not link_of(ruling.game.rules).gives_meanings:
        return ""
    return library.short_meaning(ruling.word, vocabulary.dictionary.language)


def keep_fatal_mistake(db: Connection, library: Library, report: Report, at: float) -> Report:
    """Store the mistake that ended a report's game, so that a moderator can undo it, and add it to the report.

    If the list lacked the word, the report also gets near spellings to suggest.
    """
    ruling = report.rulings[0]
    assert ruling.player is not None
    unknown_word = ruling.typed if ruling.fault is Fault.UNKNOWN else ""
    mistake = Appeal(unknown_word, ruling.player, report.message_id or 0, at)
    appeals.save(db, report.stored.id, mistake)
    if not unknown_word or not report.vocabulary:
        return report._replace(mistake=mistake)
    suggestions = near_spellings(unknown_word, library.lexicon(report.stored.language), report.vocabulary)
    return report._replace(mistake=mistake, suggestions=suggestions)
