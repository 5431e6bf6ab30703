"""Members' standing: barring one, resetting the rankings, and forgetting one."""

from collections.abc import Callable

from core.errors import WordplayError
from core.rules.shiritori import party
from core.shiritori.lifecycle import Lifecycle, require_moderator
from core.shiritori.referee import Report
from core.store import channels, erasure, games, rankings, servers
from core.store.database import Connection, Database
from core.store.games import StoredGame
from core.store.servers import Actor, Deed

GAMES_AT_ONCE = 200
CHANNELS_AT_ONCE = 1000


def _unseat(
    db: Connection, lifecycle: Lifecycle, stored: StoredGame, user_id: int, now: float
) -> list[Report]:
    """Take a member out of a party, if it is open and they are in it."""
    is_playing = not stored.game.outcome and party.is_in(stored.game, user_id)
    return [lifecycle.unseat(db, stored, user_id, now)] if is_playing else []


def set_barred(
    db: Connection, lifecycle: Lifecycle, actor: Actor, user_id: int, barred: bool
) -> list[Report]:
    """Bar a member from games, or let them back. Returns what that did to any party."""
    require_moderator(actor)
    if servers.is_barred(db, actor.guild_id, user_id) == barred:
        raise WordplayError(f"That member is {'already' if barred else 'not'} barred.")
    servers.set_barred(db, actor.guild_id, user_id, barred)
    servers.log_action(db, actor, Deed.BARRED if barred else Deed.UNBARRED, target_id=user_id)
    live = games.live_in(db, actor.guild_id) if barred else []
    return [report for stored in live for report in _unseat(db, lifecycle, stored, user_id, actor.at)]


def reset_rankings(db: Connection, actor: Actor) -> None:
    """Start the server's rankings afresh."""
    require_moderator(actor)
    rankings.reset(db, actor.guild_id)
    servers.log_action(db, actor, Deed.RESET_RANKINGS)


def _forget_in_games(
    db: Connection, lifecycle: Lifecycle, user_id: int, now: float, event_id: int
) -> tuple[list[Report], bool]:
    """Do one piece of the work. Returns what it did to any party, and whether it was the last piece."""
    reports: list[Report] = []
    budget, game_ids = erasure.PIECE, erasure.games_of(db, user_id, GAMES_AT_ONCE)
    for game_id in game_ids:
        reports += _unseat(db, lifecycle, games.require(db, game_id), user_id, now)
        stored = games.require(db, game_id)
        budget -= erasure.unsign_moves(db, game_id, user_id, stored.game.length, budget)
        if budget <= 0:
            return reports, False
        if stored.game.seats:
            games.save(db, stored._replace(game=party.anonymised(stored.game, user_id)))
        erasure.leave_game(db, game_id, user_id)
        channels.blur_judged(db, [stored.channel_id], event_id)
    return reports, len(game_ids) < GAMES_AT_ONCE


async def forget(
    database: Database,
    lifecycle: Lifecycle,
    user_id: int,
    now: float,
    event_id: int,
    publish: Callable[[Report], None],
) -> None:
    """Remove a member's identity everywhere, leaving the chains whole.

    It goes in pieces, between other people's moves, and the last piece takes whatever they typed meanwhile.
    """

    def piece(db: Connection) -> tuple[list[Report], bool]:
        reports, is_last = _forget_in_games(db, lifecycle, user_id, now, event_id)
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
