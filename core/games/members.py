"""Members' standing: barring one, resetting the rankings, and forgetting one."""

from collections.abc import Callable

from core.errors import WordplayError
from core.games.hosting import Hosting, require_moderator
from core.games.referee import Report
from core.rules import party
from core.store import channels, erasure, games, rankings, servers
from core.store.database import Connection, Database
from core.store.games import Match
from core.store.servers import Actor, Deed

GAMES_AT_ONCE = 200
CHANNELS_AT_ONCE = 1000


def _unseat(db: Connection, hosting: Hosting, match: Match, user_id: int, now: float) -> list[Report]:
    """Take a member out of a party, if it is open and they are in it."""
    is_playing = not match.game.outcome and party.is_in(match.game, user_id)
    return [hosting.unseat(db, match, user_id, now)] if is_playing else []


def set_barred(db: Connection, hosting: Hosting, actor: Actor, user_id: int, barred: bool) -> list[Report]:
    """Bar a member from games, or let them back. Returns what that did to any party."""
    require_moderator(actor)
    if servers.is_barred(db, actor.guild_id, user_id) == barred:
        raise WordplayError(f"That member is {'already' if barred else 'not'} barred.")
    servers.set_barred(db, actor.guild_id, user_id, barred)
    servers.log_action(db, actor, Deed.BARRED if barred else Deed.UNBARRED, target_id=user_id)
    live = games.live_in(db, actor.guild_id) if barred else []
    return [report for match in live for report in _unseat(db, hosting, match, user_id, actor.at)]


def reset_rankings(db: Connection, actor: Actor) -> None:
    """Start the server's rankings afresh."""
    require_moderator(actor)
    rankings.reset(db, actor.guild_id)
    servers.log_action(db, actor, Deed.RESET_RANKINGS)


def _forget_in_games(
    db: Connection, hosting: Hosting, user_id: int, now: float, event_id: int
) -> tuple[list[Report], bool]:
    """Do one piece of the work. Returns what it did to any party, and whether it was the last piece."""
    reports: list[Report] = []
    budget, game_ids = erasure.PIECE, erasure.games_of(db, user_id, GAMES_AT_ONCE)
    for game_id in game_ids:
        reports += _unseat(db, hosting, games.require(db, game_id), user_id, now)
        match = games.require(db, game_id)
        budget -= erasure.unsign_moves(db, game_id, user_id, match.game.length, budget)
        if budget <= 0:
            return reports, False
        if match.game.seats:
            games.save(db, match._replace(game=party.anonymised(match.game, user_id)))
        erasure.leave_game(db, game_id, user_id)
        channels.blur_judged(db, [match.channel_id], event_id)
    return reports, len(game_ids) < GAMES_AT_ONCE


async def forget(
    database: Database,
    hosting: Hosting,
    user_id: int,
    now: float,
    event_id: int,
    publish: Callable[[Report], None],
) -> None:
    """Remove a member's identity everywhere, leaving the chains whole.

    It goes in pieces, between other people's moves, and the last piece takes whatever they typed meanwhile.
    """

    def piece(db: Connection) -> tuple[list[Report], bool]:
        reports, is_last = _forget_in_games(db, hosting, user_id, now, event_id)
        if is_last:
            erasure.forget_member(db, user_id)
        return reports, is_last

    # We do not store whose the judged messages were, so every channel's are blurred.
    channel_ids = await database.read(channels.all_ids)
    for start in range(0, len(channel_ids), CHANNELS_AT_ONCE):
        await database.write(channels.blur_judged, channel_ids[start : start + CHANNELS_AT_ONCE], event_id)
    is_done = False
    while not is_done:
        reports, is_done = await database.write(piece)
        for report in reports:
            publish(report)
