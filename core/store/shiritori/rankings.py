"""Each member's running totals, for the week, the month and all time.

A `day` is a date in the server's time zone, as by `date.toordinal`.
"""

from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from core.store.database import Connection, Work
from core.store.guilds import delete_some
from core.store.leaderboards import Leaderboard, Period, ranked


class Measure(StrEnum):
    """What a leaderboard ranks by. Each is a column of `tallies`."""

    POINTS = "points"
    WORDS = "words"
    WINS = "wins"


class Stats(NamedTuple):
    """All-time figures for a member, or summed over a server."""

    players: int
    points: int
    words: int
    wins: int
    mistakes: int
    streak: int
    best_streak: int
    longest: int
    best_word: str
    best_points: int


@lru_cache(maxsize=8)
def _keys(day: int) -> dict[Period, str]:
    """Return the values of `tallies.period` that a day falls in: `all`, its month, and its week's Monday."""
    on = date.fromordinal(day)
    return {Period.ALL: "all", Period.MONTH: f"{on:%Y-%m}", Period.WEEK: str(on - timedelta(on.weekday()))}


def count_word(
    db: Connection, guild_id: int, user_id: int, day: int, word: str, points: int, length: int
) -> None:
    """Add an accepted word and its points to a member's totals for the week, the month and all time.

    It may also become their best word, and `length`, the chain's with this word, their longest chain.
    """
    db.execute(
        """INSERT INTO tallies (guild_id, period, user_id, points, words, best_word, best_points, longest)
        SELECT ?, column1, ?, ?, 1, ?, ?, ? FROM (VALUES (?), (?), (?)) WHERE true
        ON CONFLICT DO UPDATE SET points = points + excluded.points, words = words + 1,
            longest = max(longest, excluded.longest),
            best_word = iif(excluded.points > best_points, excluded.best_word, best_word),
            best_points = max(best_points, excluded.points)""",
        (guild_id, user_id, points, word, points, length, *_keys(day).values()),
    )


def adjust(
    db: Connection, guild_id: int, user_id: int, day: int, *, wins: int = 0, mistakes: int = 0
) -> None:
    """Add to a member's wins or mistakes in the periods that hold `day`. A negative count stops at 0."""
    db.executemany(
        """INSERT INTO tallies (guild_id, period, user_id, wins, mistakes) VALUES (?1, ?2, ?3, max(?4, 0), max(?5, 0))
        ON CONFLICT DO UPDATE SET wins = max(wins + ?4, 0), mistakes = max(mistakes + ?5, 0)""",
        [(guild_id, key, user_id, wins, mistakes) for key in _keys(day).values()],
    )


def spend(db: Connection, guild_id: int, user_id: int, day: int, price: int) -> int:
    """Take `price` points from a member's totals, none going below 0. Returns what their all-time total lost."""
    row = "guild_id = ? AND period = ? AND user_id = ?"
    (had,) = db.execute(
        f"SELECT total(points) FROM tallies WHERE {row}", (guild_id, "all", user_id)
    ).fetchone()
    db.executemany(
        f"UPDATE tallies SET points = max(points - ?, 0) WHERE {row}",
        [(price, guild_id, key, user_id) for key in _keys(day).values()],
    )
    return min(price, int(had))


def credit_chain(db: Connection, guild_id: int, game_id: int, length: int) -> None:
    """Raise the all-time longest chain of each member who has a word in a finished game to its `length`."""
    db.execute(
        """UPDATE tallies SET longest = max(longest, ?) WHERE guild_id = ? AND period = 'all'
        AND user_id IN (SELECT user_id FROM game_members WHERE game_id = ? AND first_word)""",
        (length, guild_id, game_id),
    )


def leaderboard(
    db: Connection, guild_id: int, measure: Measure, period: Period, day: int, user_id: int, rows: range
) -> Leaderboard:
    """Return the `rows` of a server's ranking, counting from 0, with the line of the member `user_id`.

    `period` is all time, or the week or month that holds `day`.
    """
    amounts = (
        f"SELECT user_id, {Measure(measure).value} AS amount FROM tallies WHERE guild_id = ? AND period = ?"
    )
    return ranked(db, amounts, (guild_id, _keys(day)[period]), user_id, rows)


def players_in_week(db: Connection, guild_id: int, day: int) -> list[int]:
    """The ids of the members who had a word accepted in a server in the week that holds `day`."""
    sql = "SELECT user_id FROM tallies WHERE guild_id = ? AND period = ? AND words"
    return [user_id for (user_id,) in db.execute(sql, (guild_id, _keys(day)[Period.WEEK]))]


def _longest_in_play(db: Connection, guild_id: int, user_id: int | None) -> int:
    """Return the length of the longest running chain that a member has a word in. Totals get it only at its end."""
    sql = """SELECT coalesce(max(length), 0) FROM channels CROSS JOIN games ON games.id = channels.game_id
        WHERE channels.guild_id = ? AND EXISTS (
            SELECT 1 FROM game_members WHERE game_id = games.id AND user_id = ? AND first_word
        )"""
    return int(db.execute(sql, (guild_id, user_id)).fetchone()[0])


def stats(db: Connection, guild_id: int, user_id: int | None = None) -> Stats | None:
    """Return a member's all-time figures in a server, or with no `user_id` the server's. None if there are none."""
    scope = "FROM tallies WHERE guild_id = ? AND period = 'all'" + (" AND user_id = ?" if user_id else "")
    values = (guild_id, user_id) if user_id else (guild_id,)
    totals = db.execute(
        f"""SELECT count(*), sum(points), sum(words), sum(wins), sum(mistakes), max(streak), max(best_streak),
            max(longest) {scope}""",
        values,
    ).fetchone()
    best = db.execute(f"SELECT best_word, max(best_points) {scope}", values).fetchone()
    if not totals[0]:
        return None
    found = Stats(*totals, *best)
    return found._replace(longest=max(found.longest, _longest_in_play(db, guild_id, user_id)))


def reset_some(db: Connection, guild_id: int) -> Work:
    """Delete one piece of a server's totals and mistakes, and say whether more remains. Its chains stay."""
    return delete_some(db, guild_id, {"tallies": "period, user_id", "mistakes": "id"})
