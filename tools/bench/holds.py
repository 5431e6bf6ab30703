"""The longest that any job holds the database's writer or its reader, in the worst cases that a member can cause."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean

from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.rules.shiritori.state import Attempt
from core.servers.members import Forgetting
from core.settings import Settings
from core.shiritori import departures
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.reports import Said
from core.store.shiritori import channels, erasure
from tools.bench import big_server
from tools.bench.stored_game import GUILD, Bench

POLISH = Path("/usr/share/dict/polish")
GAMES = 1_000_000


def _milliseconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return (time.perf_counter() - started) * 1000


def _say(bench: Bench, word: str) -> float:
    said = Said(channels.judged(bench.db, 1).latest + 1, Attempt(1, word, time.time()))
    return _milliseconds(lambda: bench.referee.judge(bench.db, 1, [said], time.time()))


def _used_up_letter(folder: Path, library: Library) -> None:
    bench = Bench(folder / "used", library)
    bench.start(1, reuse_after=100_000)
    bench.db.execute("BEGIN")
    times = []
    for _ in range(110_000):  # by when S has long run out
        said = bench.next_word(1)
        times.append(_milliseconds(partial(bench.referee.judge, bench.db, 1, [said], time.time())))
    print(
        f"  reuse_after:100000, through 110,000 moves: worst {max(times):.0f} ms, mean {fmean(times):.2f} ms"
    )


def _forgetting(folder: Path, library: Library) -> None:
    bench = Bench(folder / "many", library)
    bench.start(1)
    bench.db.executescript(
        f"""WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {GAMES})
        INSERT INTO games (guild_id, channel_id, run, mode, rules, seed, host, repeats, record, started_at, outcome)
        SELECT {GUILD}, 1, 0, 'classic', '{{}}', 0, i % 100 + 2, 1, 0, 0, 'mistake' FROM n;
        INSERT OR IGNORE INTO game_members (game_id, user_id) SELECT id, host FROM games; BEGIN;"""
    )
    lifecycle, times = Lifecycle(bench.referee), []
    while erasure.games_of(bench.db, 7, 1):
        times.append(_milliseconds(lambda: departures.forget_some(bench.db, lifecycle, Forgetting(7, 0, 0))))
    print(f"  /forget-me among {GAMES:,} games: worst of {len(times)} pieces {max(times):.0f} ms")


def _banned_link(folder: Path, library: Library) -> None:
    import_language("pl", POLISH, library.settings.languages_dir)
    bench = Bench(folder / "polish", library, "pl")
    bench.start(1, banned_letter="n")
    print(
        f"  Polish, banned_letter:n, jesień: {_say(bench, 'jesień'):.0f} ms; "
        f"the next word {_say(bench, 'ekipa'):.0f} ms"
    )


def run(folder: Path) -> None:
    """Print each, to set beside the 100 ms that no job may take."""
    library = Library(Settings(data_dir=folder))
    for case in (_used_up_letter, _forgetting, *([_banned_link] if POLISH.exists() else [])):
        case(folder, library)
    asyncio.run(big_server.measure(folder / "big"))
