"""Migrations, backups and shared commits."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from core.actor import Actor
from core.errors import SetupError
from core.files import MIGRATIONS
from core.lexicon.library import Library
from core.rules import Attempt, Fault
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Reason
from core.rules.stars import WIN
from core.scrabble.daily.tries import Daily, streak_of
from core.scrabble.matches.umpire import Request, Umpire
from core.scrabble.scorekeeping import Scorekeeper
from core.servers.words import ServerWords
from core.shiritori import restoration
from core.shiritori.export import as_text
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store import audit, meta, schema, stars
from core.store.database import Database, connect
from core.store.scrabble import puzzles
from core.store.shiritori import chains, games, rankings

FIXTURES = Path(__file__).parent.parent / "fixtures"
VERSIONS = (1, 2, 3)  # each fixture was made by the code of its day


DROPPED = {
    "appeals.streak",
    "game_threads.is_open",
    "game_members.coached",
    "moderator_actions.action",
    "puzzle_posts.zone",
    "puzzle_posts.last_puzzle",
}
SPLIT = "member_days"  # into `stars` and `chain_days`, which a test of its own follows


def contents(path, like=None):
    """Every row, by table, less `DROPPED`. With `like`, only the tables and columns that that file has."""
    with closing(sqlite3.connect(like or path)) as model, closing(sqlite3.connect(path)) as db:
        tables = [
            name
            for (name,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            if name != SPLIT
        ]
        columns = {
            name: ", ".join(
                row[1]
                for row in model.execute(f"PRAGMA table_info({name})")
                if f"{name}.{row[1]}" not in DROPPED
            )
            for name in tables
        }
        return {name: db.execute(f"SELECT {columns[name]} FROM {name}").fetchall() for name in tables}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_database_of_each_format_opens_whole_and_its_game_goes_on(library, version):
    original = Path(shutil.copy(FIXTURES / f"format-{version}.sqlite3", "original"))
    path = Path(shutil.copy(original, "wordplay.sqlite3"))
    assert schema.check(path) == version
    schema.migrate(path)
    assert contents(path, like=original) == contents(original)
    assert contents(f"wordplay.format-{version}.backup") == contents(original)
    with closing(connect(path)) as db:
        assert rankings.stats(db, 1, 100).words == 4
        words = [
            Said(10**6 + n, Attempt(100, word, 2e9 + 10 * n)) for n, word in enumerate(["tuba", "apple"])
        ]
        reports = Referee(ServerWords(library)).judge(db, 10, words, 2e9)
        assert [(each.stored.game.length, each.rulings[0].fault) for each in reports] == [
            (4, None),
            (4, Fault.REPEATED),
        ]
        if version >= 3:
            assert Scorekeeper(ServerWords(library)).sheet(db, 10).totals == {"<@100>": 22}


def test_only_the_dead_columns_are_dropped():
    path = Path(shutil.copy(FIXTURES / "format-22.sqlite3", "wordplay.sqlite3"))

    def columns():
        sql = "SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        with closing(sqlite3.connect(path)) as db:
            return {name for (name,) in db.execute(sql)}

    before = columns()
    schema.migrate(path)
    assert {each for each in before - columns() if not each.startswith(SPLIT)} == DROPPED


def test_a_failed_migration_changes_nothing(tmp_path):
    path, folder = (
        Path(shutil.copy(FIXTURES / "format-1.sqlite3", "db")),
        shutil.copytree(MIGRATIONS, tmp_path / "m"),
    )
    (folder / "9999_broken.sql").write_text("DELETE FROM moves; SELECT nonsense FROM nowhere;")
    before = contents(path)
    with pytest.raises(SetupError, match="left as it was"):
        schema.migrate(path, folder)
    assert (contents(path), schema.check(path)) == (before, 1)


@pytest.fixture
def usual_umask():
    if os.name == "nt":
        pytest.skip("Windows has no modes")
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes():
    return {path.name: path.stat().st_mode & 0o777 for path in Path().glob("wordplay.*")}


LIVE_FILES = ["wordplay.sqlite3", "wordplay.sqlite3-wal", "wordplay.sqlite3-shm"]


async def test_a_new_database_and_its_backup_are_their_owners_alone(usual_umask):
    schema.migrate(path := Path("wordplay.sqlite3"))
    database = await Database.open(path)
    await database.write(meta.put, "a", "1")
    Path("wordplay.copy").write_text("an older backup, which anyone can read")
    schema.backup(path, Path("wordplay.copy"))
    found = modes()
    await database.close()
    assert found == dict.fromkeys([*LIVE_FILES, "wordplay.copy"], 0o600)


def test_an_earlier_releases_files_are_closed_to_others(usual_umask):
    path = Path(shutil.copyfile(FIXTURES / "format-3.sqlite3", "wordplay.sqlite3"))
    shutil.copyfile(FIXTURES / "format-1.sqlite3", "wordplay.format-1.backup")
    # The open connection keeps a -wal and a -shm there, as a killed bot would.
    with closing(connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        meta.put(db, "a", "1")
        assert modes() == dict.fromkeys([*LIVE_FILES, "wordplay.format-1.backup"], 0o644)
        schema.migrate(path)
        copies = ["wordplay.format-1.backup", "wordplay.format-3.backup"]
        assert modes() == dict.fromkeys(LIVE_FILES + copies, 0o600)


def test_a_database_whose_mode_cannot_be_changed_still_opens(usual_umask, caplog):
    path = Path(shutil.copyfile(FIXTURES / "format-1.sqlite3", "wordplay.sqlite3"))
    with patch.object(Path, "chmod", side_effect=PermissionError(1, "Operation not permitted")):
        schema.migrate(path)
    assert schema.check(path) == len(schema.migrations()) and "Others can read" in caplog.text


def test_someone_elses_database_is_refused():
    with closing(sqlite3.connect("db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    with pytest.raises(SetupError, match="not a Wordplay database"):
        schema.migrate(Path("db"))


@pytest.mark.parametrize(
    ("target", "cause"), [("db", "live database"), (".", "is a folder"), ("no/copy", "Cannot write")]
)
def test_a_backup_to_a_bad_place_is_refused(target, cause):
    schema.migrate(Path("db"))
    with pytest.raises(SetupError, match=cause):
        schema.backup(Path("db"), Path(target))


async def test_writes_are_durable_and_one_that_fails_does_not_spoil_its_commit():
    def half_done(db):
        meta.put(db, "b", "1")
        db.execute("SELEC typo")

    schema.migrate(Path("db"))
    database = await Database.open(Path("db"))
    writes = [
        database.write(meta.put, "a", "1"),
        database.write(half_done),
        database.write(meta.put, "c", "1"),
    ]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    modes = await database.write(
        lambda db: [db.execute(f"PRAGMA {p}").fetchone()[0] for p in ("journal_mode", "synchronous")]
    )
    await database.close()
    assert [type(each) for each in outcomes] == [type(None), sqlite3.OperationalError, type(None)]
    assert contents("db")["meta"] == [("a", "1"), ("c", "1")]
    assert modes == ["wal", 2]


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_no_cell_can_run_as_a_formula(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.fixture
def busy():
    """What the first release kept of a server that used all of it."""
    path = Path(shutil.copy(FIXTURES / "format-3-busy.sqlite3", "wordplay.sqlite3"))
    schema.migrate(path)
    assert contents(path, like="wordplay.format-3.backup") == contents("wordplay.format-3.backup")
    with closing(connect(path)) as db:
        yield db


def test_the_first_releases_log_reads_as_deeds(busy):
    entries, _ = audit.actions(busy, 1, range(50))
    assert [f"{each.deed} {each.detail}".strip() for each in reversed(entries)] == [
        "configured cleared, min_length=3, hints=False",
        *("started classic", "reset", "started party", "started endless", "stopped"),
        *("allowed zorblax", "blocked moist", "allowed quib", "removed quib", "barred", "unbarred"),
        *("set_role leader", "dropped_role leader", "set_tileset wwf"),
    ]


def test_the_first_releases_endings_can_be_undone(busy, library):
    actor, referee = Actor(1, 10, 100, True, 2e9), Referee(ServerWords(library))
    assert [games.ended(busy, 10, back).game.last_word for back in (1, 2, 3)] == ["lemon", "cat", "goat"]
    assert restoration.restore_earlier(busy, referee, actor, 2).report.stored.game.lives == 1
    assert (
        restoration.hear(busy, referee, actor, 1, 1005, None).chain.report.stored.game.last_word == "tigerr"
    )
    lobby = restoration.restore_earlier(busy, referee, actor._replace(channel_id=11), 1).report.stored.game
    assert (lobby.length, lobby.turn) == (1, None)


def test_a_saved_game_keeps_its_rules_when_a_default_changes(busy, monkeypatch):
    monkeypatch.setattr(Rules.__init__, "__defaults__", (*Rules.__init__.__defaults__[:-3], 99, True, True))
    games._parsed_rules.cache_clear()
    assert (Rules().turn_seconds, games.by_id(busy, 1).game.rules.turn_seconds) == (99, 20)


def test_a_used_up_letter_is_forgotten_with_a_commit_that_fails(small_list):
    schema.migrate(Path("db"))
    referee = Referee(ServerWords(Library(small_list("ab ba bb aa"))))
    with closing(connect(Path("db"))) as db:
        Lifecycle(referee).start(db, Actor(1, 10, 100, True, 0), {})
        db.execute("BEGIN")
        words = [Said(n, Attempt(100, word)) for n, word in enumerate(["bb", "ba", "ab"], 1)]
        assert referee.judge(db, 10, words, 0)[-1].stored.game.outcome
        db.rollback()
        assert [each.stored.game.outcome for each in referee.judge(db, 10, words[:2], 0)] == [None, None]


def test_the_first_releases_board_opens_though_its_ending_was_counted_twice(busy, library):
    assert Scorekeeper(ServerWords(library)).sheet(busy, 10).totals == {"<@100>": 32, "Former member 2": 10}


# The ids and the time in the second release's fixture.
SERVER, CHANNEL, ONE, TWO = (1456074443980800000 + number for number in (19, 22, 25, 26))
THEN = Actor(SERVER, CHANNEL, ONE, True, 1767225700.0)


@pytest.fixture
def second():
    """What the second release kept: ended chains, one in play, a board, a match under way and a puzzle tried."""
    path = Path(shutil.copy(FIXTURES / "format-6.sqlite3", "wordplay.sqlite3"))
    original = Path(shutil.copy(path, "original"))
    assert schema.check(path) == 6
    schema.migrate(path)
    assert contents(path, like=original) == contents(original)
    with closing(connect(path)) as db:
        yield db


def test_the_second_releases_chain_match_and_puzzle_go_on(second, library):
    words = ServerWords(library)
    (report,) = Referee(words).judge(second, CHANNEL, [Said(2**62, Attempt(ONE, "egg", THEN.at))], THEN.at)
    assert report.stored.game.length == 4

    match = Umpire(words).play(second, Request(ONE, CHANNEL, THEN.at), "10K ON").match
    assert [each.placing.play.word for each in match.sheet.entries] == ["BURP", "PHOTO", "ON"]

    daily, solver, day = Daily(None, ServerWords(library), None), THEN._replace(user_id=TWO), 739617
    go = daily.attempt(second, solver, day, daily.placings(second, solver, day, "adroitly")[0])
    assert go.tries == [("ALLOY", 36, "", False), ("ADROITLY", 68, "B5", False)]


@pytest.mark.parametrize(
    ("back", "player", "streaks"),
    [(3, ONE, (3, 4)), (2, ONE, (5, 5)), (1, TWO, (1, 2))],
    ids=["before another ending", "the latest", "before a mistake that ended nothing"],
)
def test_undoing_one_of_the_second_releases_mistakes_joins_its_streaks(
    second, library, back, player, streaks
):
    ended, referee = games.ended(second, CHANNEL, back), Referee(ServerWords(library))
    restoration.restore(second, referee, THEN, ended.id, ended.ending, games.live(second, CHANNEL).id)
    stats = rankings.stats(second, SERVER, player)
    assert (stats.streak, stats.best_streak) == streaks


def test_an_old_sqlite_is_refused_before_anything_is_made(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"SQLite 3\.35"):
        schema.migrate(Path("db"))
    assert not Path("db").exists()


def test_a_post_of_the_second_release_gives_its_server_a_zone_and_its_players_a_day_of_grace():
    path = Path(shutil.copy(FIXTURES / "format-6.sqlite3", "wordplay.sqlite3"))
    with closing(connect(path)) as db:
        db.execute(
            "INSERT OR REPLACE INTO puzzle_posts VALUES (?, ?, 9, 'Asia/Tokyo', 0, 0, 0)", (SERVER, CHANNEL)
        )
    schema.migrate(path)
    with closing(connect(path)) as db:
        assert puzzles.schedule(db, SERVER).zone == "Asia/Tokyo"
        assert [streak_of(db, TWO, 739617 + later) for later in range(4)] == [1, 1, 1, 0]


# The ids in the third release's fixture: its server, its chains in English and Russian, and three members.
THIRD_SERVER, ENGLISH_CHAIN, RUSSIAN_CHAIN = 1456074443980800021, 1456074443980800024, 1456074469146624007
ANA, BO, CY = (1456074443980800027 + number for number in range(3))


@pytest.fixture
def third():
    """What the third release kept: two chains, a bomb and a match under way, a hub, stars and a word request."""
    path = Path(shutil.copy(FIXTURES / "format-22.sqlite3", "wordplay.sqlite3"))
    assert schema.check(path) == 22
    schema.migrate(path)
    with closing(connect(path)) as db:
        yield db


def test_the_third_releases_database_opens_whole(third):
    before = contents("wordplay.format-22.backup")
    after = contents("wordplay.sqlite3", like="wordplay.format-22.backup")
    assert all(before[table] for table in ("games", "matches", "hubs", "word_requests"))
    changed = [[row for row in after[table] if row not in before[table]] for table in before]
    assert [len(after[table]) for table in before] == [len(rows) for rows in before.values()]
    # Only a Russian word that was played, one that was blocked, and the three totals that a hint took below 0.
    assert {table: len(rows) for table, rows in zip(before, changed, strict=True) if rows} == {
        "moves": 1,
        "server_words": 1,
        "tallies": 3,
    }
    assert rankings.stats(third, THIRD_SERVER, CY).points == 0


def test_the_third_releases_stars_and_days_of_play_are_all_kept():
    path = Path(shutil.copy(FIXTURES / "format-22.sqlite3", "wordplay.sqlite3"))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE member_days SET wins = 2, win_stars = 3, puzzle_stars = 2, goal_stars = 5 WHERE has_helped"
        )
    schema.migrate(path)
    with closing(connect(path)) as db:
        ana, bo = (stars.MemberDay(THIRD_SERVER, 739617, each) for each in (ANA, BO))
        assert db.execute("SELECT * FROM chain_days").fetchall() == [(*ana, 5, 1), (*bo, 3, 0)]
        stars.take_back(db, ana, WIN, 3)  # one of two wins
        assert stars.earned(db, ana) == {"words": 2, "win": 3, "puzzle": 2, "goal": 5}
        assert stars.earned(db, bo) == {"words": 3}
        totals = "SELECT user_id, stars FROM star_totals WHERE period = 'all'"
        assert dict(db.execute(totals)) == {ANA: 12, BO: 3}


def test_the_third_releases_russian_words_are_still_used_and_blocked(third, settings):
    settings.languages_dir.mkdir(parents=True)
    shutil.copy(FIXTURES / "format-3-ru.marisa", settings.languages_dir / "ru.marisa")
    words = [Said(2**62 + n, Attempt(ANA, word, 2e9)) for n, word in enumerate(["ёж", "елка"])]
    reports = Referee(ServerWords(Library(settings))).judge(third, RUSSIAN_CHAIN, words, 2e9)
    assert [each.rulings[0].fault for each in reports] == [Fault.BLOCKED, Fault.REPEATED]
    assert chains.words_between(third, reports[0].stored.id, 1, 1)[0].word == "ёлка"


def test_the_third_releases_chain_goes_on_by_the_new_rule(third, library):
    """It has six words, of which the last is `sorry`."""
    words = [Said(2**62 + n, Attempt(ANA, word, 2e9)) for n, word in enumerate(["snake", "lunch", "yak"])]
    reports = Referee(ServerWords(library)).judge(third, ENGLISH_CHAIN, words, 2e9)
    assert [each.rulings[0].reason for each in reports] == [
        Reason.FALSE_LINK,
        Reason.WRONG_LETTER,
        Reason.VALID,
    ]
