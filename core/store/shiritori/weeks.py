"""A server's longest chain and best words between two times, for the weekly recap."""

from typing import NamedTuple

from core.store.database import Connection
from core.store.shiritori.older_formats import LANGUAGE

# Going back to a chain's last word before the start spares reading all of a long one.
_PLAYED = """FROM games CROSS JOIN moves ON game_id = id
    WHERE guild_id = :guild AND started_at < :end AND (outcome IS NULL OR ended_at >= :start)
    AND position > coalesce(
        (SELECT position FROM moves WHERE game_id = id AND played_at < :start ORDER BY position DESC LIMIT 1), 0
    ) AND played_at < :end"""


class Scored(NamedTuple):
    """A word that a member played, with its language and its points."""

    language: str
    word: str
    points: int
    user_id: int


def longest_chain(db: Connection, guild_id: int, start: float, end: float) -> int:
    """Return the greatest length that a server's chains reached between the times `start` and `end`, or 0.

    A word bomb is no chain, so it does not count.
    """
    values = {"guild": guild_id, "start": start, "end": end}
    sql = f"SELECT coalesce(max(position), 0) {_PLAYED} AND json_extract(rules, '$.mode') IS NOT 'bomb'"
    return int(db.execute(sql, values).fetchone()[0])


def best_words(db: Connection, guild_id: int, start: float, end: float, limit: int) -> list[Scored]:
    """Return a server's `limit` best-scoring words between the times `start` and `end`, best first.

    The computer's words are left out, as are those of barred and forgotten members.
    """
    sql = f"""SELECT {LANGUAGE}, coalesce(shown, word), moves.points, user_id
        {_PLAYED} AND user_id > 0 AND user_id NOT IN (SELECT user_id FROM barred WHERE guild_id = :guild)
        ORDER BY moves.points DESC, played_at LIMIT :limit"""
    return [
        Scored(*row)
        for row in db.execute(sql, {"guild": guild_id, "start": start, "end": end, "limit": limit})
    ]
