"""Word graphs on disk, and sharing the search."""

import asyncio
from pathlib import Path

import pytest

from core.lexicon.library import Library
from core.rules.players import COMPUTER
from core.scrabble.search import graph_files
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.service import FairQueue
from core.scrabble.search.solver import Scope, Solver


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
