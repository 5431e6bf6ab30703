"""The puzzle's tables: a server's day, its week, and its longest streaks."""

from typing import NamedTuple

from core.actor import Actor
from core.rules.scrabble.puzzle import FINISHING_SECONDS, Puzzle, streak
from core.scrabble.daily.tries import streak_of, today_of
from core.servers import zones
from core.servers.stars import week_of
from core.store import bars, guilds
from core.store.database import Connection, Database
from core.store.scrabble import puzzles
from core.store.scrabble.puzzles import BestTry

PLAYERS_AT_ONCE = 25  # each may have years of days to read


def table(db: Connection, guild_id: int, day: int) -> list[BestTry]:
    """Each member's best try at a day's puzzle in a server, best first, without barred members."""
    barred = bars.barred(db, guild_id)
    return [each for each in puzzles.results(db, guild_id, day) if each.user_id not in barred]


class WeekRow(NamedTuple):
    """A member's week: each day's share of the best score, or None where they did not play."""

    place: int
    user_id: int
    shares: list[float | None]
    total: int  # of those shares, in per cent


def week_table(db: Connection, actor: Actor) -> list[WeekRow]:
    """Rank the actor's server at this week's daily puzzles, best first.

    A member gets their best score each day as a percentage of the best possible, and those are added up.
    """
    today = today_of(db, actor)
    days, shares = range(week_of(today).start, today + 1), dict[int, dict[int, float]]()
    for day in days:
        if puzzle := puzzles.puzzle(db, day):
            for each in table(db, actor.guild_id, day):
                shares.setdefault(each.user_id, {})[day] = puzzle.share(each.best)
    totals = {user_id: round(100 * sum(by_day.values())) for user_id, by_day in shares.items()}
    ranked = sorted(totals.values(), reverse=True)
    return [
        WeekRow(ranked.index(total) + 1, user_id, list(map(shares[user_id].get, days)), total)
        for user_id, total in sorted(totals.items(), key=lambda each: -each[1])
    ]


def _streaks_on(db: Connection, user_ids: list[int], last: int) -> list[tuple[int, int]]:
    """Each of these members' ids, with their streak as it stood on the day `last`."""
    played = ([day for day in puzzles.days_played(db, each) if day <= last] for each in user_ids)
    return [
        (each, streak(days, last, puzzles.excused_days(db, each)))
        for each, days in zip(user_ids, played, strict=True)
    ]


async def best_streaks(database: Database, guild_id: int, days: range, count: int) -> list[tuple[int, int]]:
    """A server's `count` longest puzzle streaks as they stood on `days[-1]`, as (user id, length), longest first.

    It leaves out streaks under two days, members barred by moderators, and those who have not played there since
    `days[0]`.
    """
    recent = await database.read(puzzles.recent_players, guild_id, days.start)
    barred = await database.read(bars.barred, guild_id)
    players, found = [user_id for user_id, _ in recent if user_id not in barred], []
    for start in range(0, len(players), PLAYERS_AT_ONCE):
        found += await database.read(_streaks_on, players[start : start + PLAYERS_AT_ONCE], days[-1])
    return sorted((each for each in found if each[1] > 1), key=lambda each: -each[1])[:count]


class TableRow(NamedTuple):
    """One member's line in a day's puzzle table. Equal results share a place."""

    place: int
    result: BestTry
    streak: int


def standings(db: Connection, results: list[BestTry], day: int, rows: range) -> list[TableRow]:
    """The `rows` of a day's ranked `results` that a page shows, each with its place and the member's streak."""
    marks = [(each.best, each.tries) for each in results]
    return [
        TableRow(marks.index((each.best, each.tries)) + 1, each, streak_of(db, each.user_id, day))
        for each in results[rows.start : rows.stop]
    ]


class Results(NamedTuple):
    """What /daily results shows one member: today's puzzle and table, their streak, and yesterday's puzzle."""

    day: int
    today: Puzzle | None
    table: list[BestTry]
    streak: int
    yesterday: Puzzle | None
    is_secret: bool  # the member could still play yesterday's for a rank


def results(db: Connection, actor: Actor) -> Results:
    """Gather today's table for the actor's server, with their streak and yesterday's puzzle.

    Yesterday's is withheld if they could still play it: in another time zone, or with a try begun before midnight.
    """
    day = today_of(db, actor)
    today, yesterday = puzzles.puzzle(db, day), puzzles.puzzle(db, day - 1)
    earliest = actor._replace(at=actor.at - FINISHING_SECONDS)  # a try may be dated as far back as this
    elsewhere = [zones.day_in(zone, earliest.at) for zone in guilds.time_zones(db)]
    theirs = [today_of(db, earliest), today_of(db, earliest._replace(guild_id=0))]
    is_running = any(each < day for each in (*elsewhere, *theirs))
    scores = [each.score for each in puzzles.tries(db, actor.user_id, day - 1)]
    is_secret = bool(yesterday and is_running and not yesterday.is_over(scores))
    ranked, days = table(db, actor.guild_id, day), streak_of(db, actor.user_id, day)
    return Results(day, today, ranked, days, None if is_secret else yesterday, is_secret)
