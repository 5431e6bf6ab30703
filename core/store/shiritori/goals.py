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
    """A goal, and the marks that it has."""

    goal: Goal
    marks: str = ""
    is_met: bool = False


@lru_cache(maxsize=256)  # read at every word
def _parsed(text: str) -> Goal:
    kind, *rest = json.loads(text)
    return Goal(GoalKind(kind), *rest)


def find(db: Connection, guild_id: int, day: int) -> Progress | None:
    """A day's goal, if one is stored."""
    sql = "SELECT goal, marks, is_met FROM goals WHERE guild_id = ? AND day = ?"
    row = db.execute(sql, (guild_id, day)).fetchone()
    return Progress(_parsed(row[0]), row[1], bool(row[2])) if row else None


def begin(db: Connection, guild_id: int, day: int, goal: Goal) -> Progress:
    """Store a goal with no progress, in place of any other for that day."""
    db.execute("DELETE FROM goals WHERE guild_id = ? AND day < ?", (guild_id, day - DAYS_KEPT))
    db.execute(
        "INSERT OR REPLACE INTO goals (guild_id, day, goal) VALUES (?, ?, ?)",
        (guild_id, day, json.dumps(goal)),
    )
    return Progress(goal)


def save(db: Connection, guild_id: int, day: int, progress: Progress) -> None:
    """Keep a stored goal's progress."""
    sql = "UPDATE goals SET marks = ?, is_met = ? WHERE guild_id = ? AND day = ?"
    db.execute(sql, (progress.marks, progress.is_met, guild_id, day))


def helpers(db: Connection, guild_id: int, day: int) -> int:
    """How many members have helped toward a day's goal."""
    return int(
        db.execute(f"SELECT count(*) FROM member_days WHERE {_HELPERS}", (guild_id, day)).fetchone()[0]
    )


def reward_helpers(db: Connection, guild_id: int, day: int) -> None:
    """Give each of them the goal's stars."""
    db.execute(f"UPDATE member_days SET goal_stars = ?3 WHERE {_HELPERS}", (guild_id, day, GOAL_STARS))


def forget_help(db: Connection, guild_id: int, day: int) -> None:
    """Count no one as having helped, since the day has another goal."""
    db.execute("UPDATE member_days SET has_helped = 0 WHERE guild_id = ? AND day = ?", (guild_id, day))


def chain_play(db: Connection, guild_id: int, days: range, most: int) -> tuple[int, int]:
    """The words in a server's chains, counting at `most` so many of one member's day, and how many such days."""
    sql = """SELECT total(min(chain_words, ?)), count(*) FROM member_days
        WHERE guild_id = ? AND day >= ? AND day < ? AND chain_words"""
    words, member_days = db.execute(sql, (most, guild_id, days.start, days.stop)).fetchone()
    return int(words), member_days
