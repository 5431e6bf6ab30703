"""How each player did in each finished match."""

from enum import StrEnum, auto
from typing import NamedTuple

from core.store.database import Connection


class Result(StrEnum):
    """How a match ended for one player."""

    WIN = auto()
    DRAW = auto()
    LOSS = auto()


class MatchStats(NamedTuple):
    """The results of a member's finished matches, or of all a server's members together, with the best play."""

    matches: int
    wins: int
    draws: int
    losses: int
    average: float
    best_word: str | None
    best_score: int | None
    best_by: int | None


def save(
    db: Connection, match_id: int, seat: int, result: Result, score: int, best: tuple[str, int] | None
) -> None:
    """Store how a match ended for one seat: the result, the score, and the word and score of its `best` play."""
    sql = "UPDATE match_seats SET result = ?, score = ?, best_word = ?, best_score = ? WHERE match_id = ? AND seat = ?"
    db.execute(sql, (result, score, *(best or (None, None)), match_id, seat))


def stats(db: Connection, guild_id: int, user_id: int | None) -> MatchStats | None:
    """A member's match results in a server, or with no `user_id` everyone's.

    Server 0 is DMs. None if there are none.
    """
    row = db.execute(
        """SELECT count(DISTINCT id), sum(result = 'win'), sum(result = 'draw'), sum(result = 'loss'), avg(score),
            best_word, max(best_score), user_id
        FROM matches JOIN match_seats ON match_id = id
        WHERE guild_id IS ?1 AND result IS NOT NULL AND user_id > 0 AND (?2 IS NULL OR user_id = ?2)""",
        (guild_id or None, user_id),
    ).fetchone()
    return MatchStats(*row) if row[0] else None


class WinRecord(NamedTuple):
    """One member's wins, draws, losses and average score in a server's matches."""

    user_id: int
    wins: int
    draws: int
    losses: int
    average: float


def table(db: Connection, guild_id: int) -> list[WinRecord]:
    """The match results of each of a server's members, by most wins, then fewest losses, then average score."""
    rows = db.execute(
        """SELECT user_id, sum(result = 'win') AS wins, sum(result = 'draw'), sum(result = 'loss') AS losses, avg(score)
        FROM matches JOIN match_seats ON match_id = id WHERE guild_id = ? AND result IS NOT NULL AND user_id > 0
        GROUP BY user_id ORDER BY wins DESC, losses, avg(score) DESC""",
        (guild_id,),
    )
    return [WinRecord(*row) for row in rows]
