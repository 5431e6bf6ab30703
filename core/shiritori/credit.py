"""What a ruling or a win does to a member's totals, streak and stars."""

from core.lexicon.library import Library
from core.rules.players import COMPUTER, is_person
from core.rules.shiritori.stars import WORDS, answers_another
from core.rules.shiritori.state import Fault, Game, GameKind, Ruling, Verdict
from core.servers import stars as server_stars
from core.servers.stars import day_of, member_day
from core.shiritori import daily_goal
from core.shiritori.daily_goal import GoalEffect
from core.store import audit, stars
from core.store.audit import Deed
from core.store.database import Connection
from core.store.shiritori import chains, players, rankings, streaks
from core.store.shiritori.games import StoredGame


def _player_before(db: Connection, game_id: int, game: Game) -> int | None:
    """Return who played a game's last word, even if that was the computer, whom `Game.last_player` passes over."""
    if game.rules.opponent or game.links_before_talk:
        return chains.player_at(db, game_id, game.length)
    return game.last_player


def count_ruling(
    db: Connection,
    library: Library,
    stored: StoredGame,
    ruling: Ruling,
    at: float,
    undone_mistake: int | None,
) -> GoalEffect:
    """Add an accepted word or a mistake to its player's totals. Returns what it did for the server's daily goal.

    The computer's moves, resignations and games in DMs count for nothing. If a moderator has allowed a word that was a
    mistake, `undone_mistake` is that mistake's id, so that the word joins the streak that it was played in.
    """
    if not is_person(ruling.player) or ruling.fault is Fault.LEFT or stored.kind is GameKind.DM:
        return GoalEffect()
    if ruling.verdict is Verdict.ACCEPTED:
        return _count_word(db, library, stored, ruling, at, undone_mistake)
    _count_mistake(db, stored, ruling, at)
    return GoalEffect()


def _count_word(
    db: Connection,
    library: Library,
    stored: StoredGame,
    ruling: Ruling,
    at: float,
    undone_mistake: int | None,
) -> GoalEffect:
    """Add a person's accepted word to their totals, streak and stars. Returns what it did for the day's goal."""
    guild_id, player, game = stored.guild_id, ruling.player, ruling.game
    assert player is not None and ruling.word is not None
    whose = member_day(db, guild_id, player, at)
    rankings.count_word(db, guild_id, player, whose.day, game.last_word, ruling.points, game.length)
    streaks.lengthen(db, guild_id, player, 1, after=undone_mistake)
    if answers_another(player, _player_before(db, stored.id, ruling.before)):
        stars.give(db, whose, WORDS)
    return (
        daily_goal.count_word(db, library, whose, ruling.word.key)
        if stored.kind is GameKind.CHANNEL
        else GoalEffect()
    )


def _count_mistake(db: Connection, stored: StoredGame, ruling: Ruling, at: float) -> None:
    """Add a mistake to its player's totals, and end their streak."""
    assert ruling.player is not None
    rankings.adjust(db, stored.guild_id, ruling.player, day_of(db, stored.guild_id, at), mistakes=1)
    streaks.end(db, stored.guild_id, ruling.player, stored.id if ruling.game.outcome else None)


def _was_against_people(db: Connection, stored: StoredGame, winner: int) -> bool:
    """True if `winner` beat other people: in a party that had words, or in a chain without a computer opponent."""
    game = stored.game
    if game.is_party:
        return game.length > 0 and any(seat.player not in (winner, COMPUTER) for seat in game.seats)
    return not game.rules.opponent and players.has_word_by_another(db, stored.id, winner)


def count_win(db: Connection, stored: StoredGame, at: float) -> None:
    """Add a win to the totals of the person who won a game, if one did, with stars if they beat other people."""
    if is_person(winner := stored.game.winner):
        rankings.adjust(db, stored.guild_id, winner, day_of(db, stored.guild_id, at), wins=1)
        if _was_against_people(db, stored, winner):
            server_stars.count_win(db, stored.guild_id, winner, at)


def take_back_win(db: Connection, stored: StoredGame) -> None:
    """Remove the win and the stars that an ended game gave, because it is being restored.

    A win from before the rankings were last reset is no longer in them, and is left alone.
    """
    winner, won_at = stored.game.winner, stored.ended_at
    last_reset = audit.last_done(db, stored.guild_id, Deed.RESET_RANKINGS)
    if is_person(winner) and won_at and won_at >= last_reset:
        rankings.adjust(db, stored.guild_id, winner, day_of(db, stored.guild_id, won_at), wins=-1)
        if _was_against_people(db, stored, winner):
            server_stars.take_back_win(db, stored.guild_id, winner, won_at)
