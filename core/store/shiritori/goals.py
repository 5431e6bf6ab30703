"""Each server's goal for the day, and how far it has come."""

import json
from functools import lru_cache
from typing import NamedTuple

from core.rules.shiritori.goals import Goal, GoalKind
from core.store.database import Connection

DAYS_KEPT = 2  # for words that are judged late, and for a change of time zone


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
