"""Word graphs on disk, and sharing the search."""

import asyncio
import os
import re
import threading
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.players import COMPUTER
from core.scrabble.search import anagrams, dawg, graph_files, patterns, service, solver
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.service import FairQueue, SearchService
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import shipped


@pytest.mark.parametrize("harm", ["none", "cut", "flipped", "new list"])
def test_a_graph_is_built_again_only_if_it_is_damaged_or_its_list_has_changed(small_list, monkeypatch, harm):
    def words(listed):
        graph_files._open.clear()
        solver = Solver(Library(small_list(listed)), Scope("english"))
        return {each.word for each in solver.anagrams("ACST", Filters())}

    assert words("cat act") == {"CAT", "ACT"}
    (path,) = Path("data/graphs").glob("*.graph")
    data = path.read_bytes()
    path.write_bytes({"cut": data[:40], "flipped": data[:-1] + b"\xff"}.get(harm, data))
    builds, build = [], graph_files.build
    monkeypatch.setattr(graph_files, "build", lambda *args: builds.append(1) or build(*args))
    assert words("cat cats" if harm == "new list" else "cat act") == {
        "CAT",
        "CATS" if harm == "new list" else "ACT",
    }
    assert (len(builds), len(list(path.parent.glob("*.graph")))) == (harm != "none", 1)


async def test_the_computer_goes_first_and_no_member_waits_behind_anothers_pile():
    queue, served = FairQueue(), []

    async def search(asker):
        async with queue.turn(asker):
            await asyncio.sleep(0)
            served.append(asker)

    await asyncio.gather(*map(search, [1, 1, 1, 1, 2, 3, COMPUTER, 2]))
    assert served == [1, COMPUTER, 2, 3, 1, 2, 1, 1]
    outcomes = await asyncio.gather(*map(search, [1] * 12 + [2]), return_exceptions=True)
    assert [bool(each) for each in outcomes] == [False] * 11 + [True, False]


@pytest.fixture
def search(small_list):
    with closing(SearchService(Library(small_list("cat act at")))) as search:
        yield search


def misbehave_once(how, mark, library):
    if not mark.exists():
        mark.touch()
        if how == "hangs":
            threading.Event().wait()
        if how == "runs out of memory":
            raise MemoryError
        os._exit(1)
    return "moved"


@pytest.mark.parametrize("how", ["hangs", "dies", "runs out of memory"])
async def test_a_failed_worker_is_replaced_and_the_computers_move_is_made(search, how, tmp_path, monkeypatch):
    first = await search.run(1, [], own_id)
    monkeypatch.setattr(service, "HUNG_SECONDS", 1.5)
    assert await search.run(COMPUTER, [], partial(misbehave_once, how, tmp_path / "mark")) == "moved"
    assert await search.run(1, [], own_id) != first


def own_id(library):
    return os.getpid()


def never_ends(solver):
    while True:
        pass


async def test_a_members_endless_search_is_refused_and_the_worker_lives_on(search):
    first = await search.run(1, [], own_id)
    # On a busy machine, the whole budget could take so long that the worker seemed to have hung.
    with patch.object(service, "BUDGET_SECONDS", 0.05), pytest.raises(WordplayError, match="too large"):
        await search.ask(1, Scope("english"), never_ends)
    found = await search.ask(1, Scope("english"), Solver.anagrams, "ACT", filters=Filters(length=2))
    assert ([each.word for each in found], await search.run(1, [], own_id)) == (["AT"], first)


@given(
    words=st.lists(st.text("abc", min_size=2, max_size=6), min_size=1, max_size=60),
    pattern=st.text("ABC.*", min_size=1, max_size=6),
    contains=st.text("ABC", max_size=3),
    excluded=st.text("ABC", max_size=1),
    steps=st.integers(8, 30),
)
def test_batches_of_any_size_add_up_to_what_a_plain_scan_finds(words, pattern, contains, excluded, steps):
    words = sorted({word.upper() for word in words})
    root, tiles = dawg.build(words), shipped("english")
    query = patterns.read_query(pattern, 0, contains, excluded, tiles)
    with patch.object(patterns, "STEPS", steps), patch.object(anagrams, "STEPS", steps):
        fitting = solver._all_of(
            lambda start=None: patterns.matching(root, query, bool, start or patterns.Bookmark())
        )
        made = solver._all_of(lambda starts=("",): anagrams.anagrams("?AABC", root, tiles, Filters(), starts))
    assert fitting == [
        word
        for word in sorted(words, key=len)
        if re.fullmatch(pattern.replace("*", ".*"), word)
        and Counter(contains) <= Counter(word)
        and not set(excluded) & set(word)
    ]
    assert sorted(each.word.upper() for each in made) == [
        word for word in words if (Counter(word) - Counter("AABC")).total() <= 1
    ]
