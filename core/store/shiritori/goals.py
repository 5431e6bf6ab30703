"""Each server's goal for the day, and how far it has come."""

import json
from functools import lru_cache
from typing import NamedTuple

from core.rules.shiritori.goals import Goal, GoalKind
from core.rules.stars import GOAL_STARS
from core.store.database import Connection
from core.store.stars import UNBARRED

DAYS_KEPT = 2  # for words that are judged late, and for a change of time zone
_HELPERS = f"guild_id = ?1 AND day = ?2 AND has_helped AND {UNBARRED}"


class Progress(NamedTuple):
    """A day's goal and how far it has come: `marks` has one character for each word that has counted toward it."""

    goal: Goal
    marks: str = ""
    is_met: bool = False


@lru_cache(maxsize=256)  # read at every word
def _parsed(text: str) -> Goal:
    kind, *rest = json.loads(text)
    return Goal(GoalKind(kind), *rest)


def find(db: Connection, guild_id: int, day: int) -> Progress | None:
    """Return a server's goal for `day` with its progress, or None if none is stored yet."""
    sql = "SELECT goal, marks, is_met FROM goals WHERE guild_id = ? AND day = ?"
    row = db.execute(sql, (guild_id, day)).fetchone()
    return Progress(_parsed(row[0]), row[1], bool(row[2])) if row else None


def begin(db: Connection, guild_id: int, day: int, goal: Goal) -> Progress:
    """Store a server's goal for `day` with no progress, in place of any other, and return it. Old days' are deleted."""
    db.execute("DELETE FROM goals WHERE guild_id = ? AND day < ?", (guild_id, day - DAYS_KEPT))
    db.execute(
        "INSERT OR REPLACE INTO goals (guild_id, day, goal) VALUES (?, ?, ?)",
        (guild_id, day, json.dumps(goal)),
    )
    return Progress(goal)


def save(db: Connection, guild_id: int, day: int, progress: Progress) -> None:
    """Update the marks of a server's stored goal for `day`, and whether it is met."""
    sql = "UPDATE goals SET marks = ?, is_met = ? WHERE guild_id = ? AND day = ?"
    db.execute(sql, (progress.marks, progress.is_met, guild_id, day))


def helpers(db: Connection, guild_id: int, day: int) -> int:
    """Return how many members, barred ones aside, have played a word that counted toward a server's goal on `day`."""
    return int(
        db.execute(f"SELECT count(*) FROM member_days WHERE {_HELPERS}", (guild_id, day)).fetchone()[0]
    )


def reward_helpers(db: Connection, guild_id: int, day: int) -> None:
    """Give the goal's stars to each member who helped toward a server's goal on `day`, unless they are barred."""
    db.execute(f"UPDATE member_days SET goal_stars = ?3 WHERE {_HELPERS}", (guild_id, day, GOAL_STARS))


def forget_help(db: Connection, guild_id: int, day: int) -> None:
    """Count no member as having helped toward a server's goal on `day`, because that goal is being replaced."""
    db.execute("UPDATE member_days SET has_helped = 0 WHERE guild_id = ? AND day = ?", (guild_id, day))


def chain_play(db: Connection, guild_id: int, days: range, most: int) -> tuple[int, int]:
    """Return how many words a server's own chains had over `days`, and the sum of each day's number of players.

    At `most` that many words are counted from one member on one day.
    """
    sql = """SELECT total(min(chain_words, ?)), count(*) FROM member_days
        WHERE guild_id = ? AND day >= ? AND day < ? AND chain_words"""
    words, member_days = db.execute(sql, (most, guild_id, days.start, days.stop)).fetchone()
    return int(words), member_days
