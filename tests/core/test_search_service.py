"""Word graphs on disk, and sharing the search."""

import asyncio
import os
import re
import signal
import threading
import time
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import accumulate
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.players import COMPUTER
from core.scrabble.search import anagrams, dawg, graph_files, patterns, service, solver, worker
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.service import FairQueue, SearchService
from core.scrabble.search.solver import Scope, Solver
from core.scrabble.search.worker import StoppedError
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
        while how == "loops":
            pass
        if how == "runs out of memory":
            raise MemoryError
        os._exit(1)
    return "moved"


@pytest.mark.parametrize("how", ["hangs", "loops", "dies", "runs out of memory"])
async def test_a_failed_worker_is_replaced_and_the_computers_move_is_made(search, how, tmp_path, monkeypatch):
    first = await search.run(1, [], own_id)
    monkeypatch.setattr(service, "HUNG_SECONDS", 1.5)
    monkeypatch.setattr(worker, "LOOK_SECONDS", 0.3)
    assert await search.run(COMPUTER, [], partial(misbehave_once, how, tmp_path / "mark")) == "moved"
    assert await search.run(1, [], own_id) != first


def own_id(library):
    return os.getpid()


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
async def test_a_stopped_worker_is_replaced_even_if_the_job_is_too_large_for_its_pipe(search, monkeypatch):
    os.kill(first := await search.run(1, [], own_id), signal.SIGSTOP)
    with patch.object(worker, "LOOK_SECONDS", 0.01), pytest.raises(StoppedError):
        await search.run(1, [], partial(print, bytes(10**7)))
    assert await search.run(1, [], own_id) != first


def crawl(library):
    """As on a busy host: two seconds, with little of the processor in them."""
    for _ in range(10):
        until = time.process_time() + 0.02
        while time.process_time() < until:
            pass
        time.sleep(0.2)
    return os.getpid()


async def test_a_slow_worker_is_not_taken_for_a_hung_one(search, monkeypatch):
    # The first job also imports this file there.
    first = await search.run(1, [], own_id)
    monkeypatch.setattr(service, "HUNG_SECONDS", 1)
    assert await search.run(1, [], crawl) == first


@pytest.mark.parametrize(
    ("used_between_looks", "is_hung"),
    [
        pytest.param([0.01] * 600, False, id="ten minutes on a hundredth of a core"),
        pytest.param(([0] * 9 + [0.05]) * 20, False, id="in fits and starts"),
        pytest.param([1] * 9, False, id="hard at work"),
        pytest.param([1] * 11, True, id="looping"),
        pytest.param([0.125] * 81, True, id="looping on a busy host"),
        pytest.param([1] + [0] * 10, True, id="stopped"),
        pytest.param([1] + [0.001] * 10, True, id="deadlocked, but for the checks of its budget"),
    ],
)
def test_a_hang_is_judged_by_processor_time_and_progress(used_between_looks, is_hung):
    assert worker.has_hung(accumulate(used_between_looks, initial=500), 10) == is_hung


def waits(solver):
    time.sleep(0.5)
    return "answered"


async def test_time_without_the_processor_costs_none_of_a_members_budget(search, monkeypatch):
    monkeypatch.setattr(service, "BUDGET_SECONDS", 0.1)
    assert await search.ask(1, Scope("english"), waits) == "answered"


def lose_what_windows_lacks(library):
    for name in set(dir(signal)) & {"setitimer", "alarm", "pthread_kill", "SIGPROF", "SIGALRM", "SIGUSR1"}:
        delattr(signal, name)
    return os.getpid()


def never_ends(solver):
    while True:
        pass


async def test_a_members_endless_search_is_refused_and_the_worker_lives_on(search):
    first = await search.run(1, [], lose_what_windows_lacks)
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
