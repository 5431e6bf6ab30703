"""Members' standing: barring one, resetting the rankings, and forgetting one."""

from core.errors import WordplayError
from core.games.hosting import Hosting, require_moderator
from core.games.referee import Report
from core.rules import party
from core.store import erasure, games, rankings, servers
from core.store.database import Connection, Database
from core.store.servers import Actor


def _unseat(db: Connection, hosting: Hosting, user_id: int, guild_id: int | None, now: float) -> list[Report]:
    """Take a member out of the open parties of one server, or of all."""
    return [
        hosting.unseat(db, match, user_id, now)
        for match in games.seating(db, user_id)
        if guild_id in (None, match.guild_id) and not match.game.outcome and party.is_in(match.game, user_id)
    ]


def set_barred(db: Connection, hosting: Hosting, actor: Actor, user_id: int, barred: bool) -> list[Report]:
    """Bar a member from games, or let them back. Returns what that did to any party."""
    require_moderator(actor)
    if servers.is_barred(db, actor.guild_id, user_id) == barred:
        raise WordplayError(f"That member is {'already' if barred else 'not'} barred.")
    servers.set_barred(db, actor.guild_id, user_id, barred)
    servers.log_action(db, actor, "barred" if barred else "unbarred", user_id)
    return _unseat(db, hosting, user_id, actor.guild_id, actor.at) if barred else []


def reset_rankings(db: Connection, actor: Actor) -> None:
    """Start the server's rankings afresh."""
    require_moderator(actor)
    rankings.reset(db, actor.guild_id)
    servers.log_action(db, actor, "reset the rankings")


def _forget_all_but_moves(db: Connection, hosting: Hosting, user_id: int, now: float) -> list[Report]:
    reports = _unseat(db, hosting, user_id, None, now)
    for match in games.seating(db, user_id):
        seats = tuple(
            seat._replace(player=None) if seat.player == user_id else seat for seat in match.game.seats
        )
        games.save(db, match._replace(game=match.game._replace(seats=seats)))
    erasure.forget_member(db, user_id)
    return reports


async def forget(database: Database, hosting: Hosting, user_id: int, now: float) -> list[Report]:
    """Remove a member's identity everywhere, leaving the chains whole."""
    moves = await database.read(erasure.moves_of, user_id)
    for start in range(0, len(moves), erasure.PIECE):
        await database.write(erasure.unsign_moves, moves[start : start + erasure.PIECE])
    return await database.write(_forget_all_but_moves, hosting, user_id, now)
