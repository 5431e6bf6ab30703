"""Each server's goal for the day, how far it has come, and who has played in the server's chains each day."""

import json
from functools import lru_cache
from typing import NamedTuple

from core.rules.shiritori.goals import Goal, GoalKind
from core.store.database import Connection
from core.store.stars import MemberDay

DAYS_KEPT = 2  # for words that are judged late, and for a change of time zone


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
    """Update how far a server has come toward its stored goal for `day`, and whether it is met."""
    sql = "UPDATE goals SET marks = ?, is_met = ? WHERE guild_id = ? AND day = ?"
    db.execute(sql, (progress.marks, progress.is_met, guild_id, day))


def count_word(db: Connection, whose: MemberDay, *, helps: bool) -> None:
    """Add one to the count of words that a member has played in a server's chains on a day, all named by `whose`.

    With `helps`, they are also marked as having helped toward that day's goal.
    """
    db.execute(
        """INSERT INTO chain_days VALUES (?1, ?2, ?3, 1, ?4)
        ON CONFLICT DO UPDATE SET words = words + 1, has_helped = has_helped OR ?4""",
        (*whose, helps),
    )


_HELPERS = """FROM chain_days WHERE guild_id = ?1 AND day = ?2 AND has_helped
    AND user_id NOT IN (SELECT user_id FROM barred WHERE guild_id = ?1)"""


def count_helpers(db: Connection, guild_id: int, day: int) -> int:
    """How many members have helped toward a day's goal, leaving out any who are barred."""
    return int(db.execute(f"SELECT count(*) {_HELPERS}", (guild_id, day)).fetchone()[0])


def helpers(db: Connection, guild_id: int, day: int) -> list[int]:
    """The ids of the members who have helped toward a day's goal, leaving out any who are barred."""
    return [user_id for (user_id,) in db.execute(f"SELECT user_id {_HELPERS}", (guild_id, day))]


def forget_help(db: Connection, guild_id: int, day: int) -> None:
    """Count no one as having helped toward a day's goal, since another goal has taken its place."""
    db.execute("UPDATE chain_days SET has_helped = 0 WHERE guild_id = ? AND day = ?", (guild_id, day))


def chain_play(db: Connection, guild_id: int, days: range, most: int) -> tuple[int, int]:
    """Return (words, players) for a server's chains over these `days`, counting a member once for each day played.

    No more than `most` of one member's words count on any one day.
    """
    sql = "SELECT total(min(words, ?)), count(*) FROM chain_days WHERE guild_id = ? AND day >= ? AND day < ?"
    words, players = db.execute(sql, (most, guild_id, days.start, days.stop)).fetchone()
    return int(words), players
