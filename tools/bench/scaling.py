"""A move in a long chain and among many games, and rankings over a million moves."""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cogs.delivery.clock import DAY
from core.lexicon.library import Library
from core.rules.shiritori.stars import WORDS as STARS_FOR_WORDS
from core.servers.stars import day_of, member_day, table
from core.settings import Settings
from core.store import schema, stars
from core.store.leaderboards import Period
from core.store.shiritori import rankings
from core.store.shiritori.rankings import Measure
from tools.bench.stored_game import GUILD, Bench, compare

MOVES = 1000
MEMBERS = 20_000


def _long_chain(folder: Path, library: Library) -> None:
    short, long = Bench(folder / "short", library), Bench(folder / "long", library)
    long.start(1)
    long.grow(1, 50_000)
    pairs = []
    for channel in range(1, MOVES // 50 + 1):  # words 26 to 75 of fresh games
        short.start(channel)
        short.grow(channel, 25)
        pairs += [(short.move(channel), long.move(1)) for _ in range(50)]
    compare("Word 50,000 against word 50", pairs)


def _many_games(folder: Path, library: Library) -> None:
    few, many = Bench(folder / "few", library), Bench(folder / "many", library)
    for bench, games in ((few, 10), (many, 10_000)):
        bench.db.execute("BEGIN")
        for channel in range(1, games + 1):
            bench.start(channel)
        # Every game gets a chain on disk, but for those that are timed.
        bench.db.execute(
            """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20)
            INSERT INTO moves SELECT id, i, 'word' || i, NULL, 1, 1, i, '', 0 FROM games, n WHERE id % ?""",
            (games // 10,),
        )
        bench.db.execute("COMMIT")
    compare(
        "10,000 games against 10",
        [(few.move(n % 10 + 1), many.move((n % 10 + 1) * 1000)) for n in range(MOVES)],
    )


def _slowest(queries: list[Callable[[], object]]) -> float:
    times = []
    for query in queries:
        started = time.perf_counter()
        query()
        times.append(time.perf_counter() - started)
    return max(times) * 1000


def _rankings(folder: Path, library: Library) -> None:
    bench, rng, now = Bench(folder / "rankings", library), random.Random(0), time.time()
    db = bench.db
    bench.start(1)
    db.execute("BEGIN")
    for position in range(1, 1_000_001):
        user, points, at = rng.randint(1, MEMBERS), rng.randint(2, 30), now - rng.random() * 60 * DAY
        db.execute(
            "INSERT INTO moves VALUES (1, ?, 'word', NULL, ?, ?, 1, '', ?)", (position, points, user, at)
        )
        whose = member_day(db, GUILD, user, at)
        rankings.count_word(db, GUILD, user, whose.day, "word", points, position)
        stars.give(db, whose, STARS_FOR_WORDS)
    db.execute("COMMIT")
    boards: list[Callable[[], object]] = [
        partial(
            rankings.leaderboard,
            db,
            GUILD,
            measure,
            period,
            day_of(db, GUILD, now),
            7,
            range(first, first + 10),
        )
        for measure in Measure
        for period in Period
        for first in (0, 500)
    ]
    stats: list[Callable[[], object]] = [partial(rankings.stats, db, GUILD, user) for user in (7, None)]
    plain = "SELECT user_id, sum(points) FROM moves GROUP BY user_id ORDER BY 2 DESC LIMIT 10"
    print(
        f"  A million moves by {MEMBERS:,} members of one server: slowest leaderboard {_slowest(boards):.1f} ms, "
        f"slowest stats {_slowest(stats):.1f} ms; summing the moves {_slowest([lambda: db.execute(plain)]):,.0f} ms"
    )
    for period in Period:
        first_page = partial(table, db, GUILD, period, now, 7, range(10))
        print(f"  The table of stars, {period}: {_slowest([first_page]):,.0f} ms")
    print(
        f"  Checking that database at start: {_slowest([partial(schema.check, folder / 'rankings')]):,.0f} ms"
    )


def run(folder: Path) -> None:
    """Print all three."""
    library = Library(Settings())
    for measure in (_long_chain, _many_games, _rankings):
        measure(folder, library)
