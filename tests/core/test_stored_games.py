"""Stored games of Shiritori, directly on a connection."""

import io
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from core.actor import Actor
from core.errors import WordplayError
from core.rules import Vocabulary, WordSet
from core.rules.shiritori.state import Attempt, Fault
from core.servers.words import ServerWords
from core.shiritori import export
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store import schema
from core.store.database import Database, Work, connect
from core.store.shiritori import channels, erasure, games, rankings

MODERATOR = Actor(1, 10, 100, True, 1e9)


@pytest.fixture
def db():
    schema.migrate(Path("db"))
    with closing(connect(Path("db"))) as db:
        yield db


@pytest.fixture
def referee(library):
    return Referee(ServerWords(library))


def play(db, referee, words, player=100):
    first = channels.judged(db, 10).latest + 1
    said = [Said(n, Attempt(player, word, 1e9 + 20 * n)) for n, word in enumerate(words.split(), first)]
    return referee.judge(db, 10, said, 1e9)


def test_one_batch_can_end_a_game_and_open_the_next(db, referee):
    Lifecycle(referee).start(db, MODERATOR, {})
    reports = play(db, referee, "apple egg zoo cat hello")
    assert [(each.stored.id, each.rulings[0].fault) for each in reports] == [
        (1, None),
        (1, None),
        (1, Fault.WRONG_START),
        (2, None),
    ]
    assert (games.live(db, 10).record, rankings.stats(db, 1, 100).mistakes) == (2, 1)


def test_a_deadline_that_we_slept_through_costs_no_life(db, referee):
    lifecycle = Lifecycle(referee)
    lobby = lifecycle.start(db, MODERATOR, {"mode": "party"})
    lifecycle.join(db, MODERATOR._replace(user_id=101), lobby.id)
    deadline = lifecycle.begin_party(db, MODERATOR, lobby.id).stored.deadline
    assert referee.check_clock(db, 10, deadline - 1, deadline, 0) is None
    assert (late := referee.check_clock(db, 10, deadline, deadline + 600, 600)).rulings == ()
    assert (
        referee.check_clock(db, 10, late.stored.deadline, late.stored.deadline, 0).rulings[0].fault
        is Fault.TIMED_OUT
    )


def test_a_server_is_erased_in_pieces(db, referee, monkeypatch):
    monkeypatch.setattr(erasure, "PIECE", 2)
    Lifecycle(referee).start(db, MODERATOR, {})
    play(db, referee, "apple egg goat zoo cat tiger")
    left = []
    while erasure.erase_some(db, 1) is Work.REMAINS:
        left += db.execute("SELECT count(*) FROM moves").fetchone()
    assert (left, db.execute("SELECT * FROM games").fetchall()) == ([3, 1], [])


async def test_a_large_export_is_zipped_whole_and_one_too_large_is_refused(db, referee, monkeypatch):
    monkeypatch.setattr(export, "PIECE", 2)
    monkeypatch.setattr(export, "ZIP_ABOVE", 10)
    Lifecycle(referee).start(db, MODERATOR, {})
    play(db, referee, "apple egg goat zoo cat tiger")
    database = await Database.open(Path("db"))
    name, data = await export.server_file(database, 1, 10**6)
    chain_name, _ = await export.chain_file(database, games.ended(db, 10), 10**6, Vocabulary(WordSet([])))
    with pytest.raises(WordplayError, match="too big"):
        await export.server_file(database, 1, 100)
    await database.close()
    rows = zipfile.ZipFile(io.BytesIO(data)).read("shiritori.csv").decode().splitlines()[1:]
    assert (name, chain_name) == ("shiritori.zip", "chain.zip")
    assert [row.split(",")[6] for row in rows] == ["apple", "egg", "goat", "cat", "tiger"]
