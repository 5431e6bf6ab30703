"""Shiritori's part when a member is barred or forgotten, or their runs in a DM have been kept long enough."""

from core.rules.shiritori import party
from core.rules.shiritori.state import GameKind
from core.servers.members import Forgetting
from core.shiritori import conduct
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.reports import Report
from core.store.database import Connection, Database, Work
from core.store.shiritori import channels, erasure, games
from core.store.shiritori.games import StoredGame

GAMES_AT_ONCE = 200
CHANNELS_AT_ONCE = 1000


def _unseat(
    db: Connection, lifecycle: Lifecycle, stored: StoredGame, user_id: int, now: float
) -> list[Report]:
    """Take a member out of a game that has seats, or end the game if it is their own against the computer.

    Returns a list with the one report to announce, or an empty list if the game is over or they are not in it.
    """
    if stored.game.outcome:
        return []
    if stored.game.challenger == user_id:
        return [lifecycle.end_own_game(db, stored, now)]
    return [lifecycle.unseat(db, stored, user_id, now)] if party.is_in(stored.game, user_id) else []


def unseat(db: Connection, lifecycle: Lifecycle, guild_id: int, user_id: int, now: float) -> list[Report]:
    """Take a member out of a server's open parties, and end their own games. Returns a report of each change."""
    return [
        report
        for stored in games.live_in(db, guild_id)
        for report in _unseat(db, lifecycle, stored, user_id, now)
    ]


async def blur_message_ids(database: Database, request: Forgetting) -> None:
    """Erase the message ids by which every channel remembers what it has judged, keeping only a time, for /forget-me.

    An id could lead to its author, and we do not store whose each was, so all must go.
    """
    channel_ids = await database.read(channels.all_ids)
    for start in range(0, len(channel_ids), CHANNELS_AT_ONCE):
        await database.write(
            channels.blur_judged, channel_ids[start : start + CHANNELS_AT_ONCE], request.event_id
        )


def forget_some(db: Connection, lifecycle: Lifecycle, request: Forgetting) -> tuple[list[Report], Work]:
    """Remove a member's id from one batch of games, and delete their totals and their games in DMs.

    Returns reports of the open games that they had to leave, and whether to call it again for more.
    """
    user_id, reports = request.user_id, []
    budget, game_ids = erasure.PIECE, erasure.games_of(db, user_id, GAMES_AT_ONCE)
    for game_id in game_ids:
        reports += _unseat(db, lifecycle, games.require(db, game_id), user_id, request.at)
        stored = games.require(db, game_id)
        if stored.kind is GameKind.DM:
            erasure.delete_from_a_dm(db, game_id, stored.channel_id)
            continue
        budget -= erasure.unsign_moves(db, game_id, user_id, stored.game.length, budget)
        if budget <= 0:
            return reports, Work.REMAINS
        if stored.game.is_party:
            games.save(db, stored._replace(game=party.anonymised(stored.game, user_id)))
        erasure.leave_game(db, game_id, user_id)
        channels.blur_judged(db, [stored.channel_id], request.event_id)
    erasure.forget_standing(db, user_id)
    conduct.hold_over_endings(db, user_id, request.at)
    return reports, Work.DONE if len(game_ids) < GAMES_AT_ONCE else Work.REMAINS


def expire_some(db: Connection, before: float) -> tuple[list[StoredGame], Work]:
    """Delete a batch of the games in DMs that began before the time `before`.

    Returns those that were still open, as one is whose member has blocked the bot, and whether more may remain.
    """
    old = games.in_dms_before(db, before, GAMES_AT_ONCE)
    for stored in old:
        erasure.delete_from_a_dm(db, stored.id, stored.channel_id)
    still_open = [stored for stored in old if not stored.game.outcome]
    return still_open, Work.DONE if len(old) < GAMES_AT_ONCE else Work.REMAINS
