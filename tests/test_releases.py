"""Today's code against what each release promised."""

import subprocess
import sys

import griffe
import pytest

from core.files import ROOT
from core.rules import Attempt, Context, Game, MemoryChain, Mode, Rules, Verdict, Vocabulary, WordSet, judge

SNAPSHOTS = ROOT / "tests" / "fixtures" / "releases"
RELEASES = ("88115a3", "ed4c63a")
# The releases name judge's third argument differently, and only one name can have that position.
SEEMING_BREAKS = {"88115a3": ["judge: PARAMETER_CHANGED_KIND"]}
# `Ruling.reason` has taken the place of `by_stranger`, and `may_say` that of `may_volunteer`, as CHANGELOG.md says.
ANNOUNCED_BREAKS = {
    "ed4c63a": [
        "Ruling.__init__: PARAMETER_REMOVED",
        "Ruling.by_stranger: OBJECT_REMOVED",
        "Vocabulary.may_volunteer: OBJECT_REMOVED",
    ]
}


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    target = tmp_path_factory.mktemp("snapshot") / "today"
    subprocess.run([sys.executable, ROOT / "tools" / "snapshot.py", ROOT, target], check=True)
    return target


def broken_names(old, new):
    old, new = (griffe.visit("wordplay", ROOT, text) for text in (old, new))
    found = griffe.find_breaking_changes(old, new)
    return [f"{each.obj.path.removeprefix('wordplay.')}: {each.kind.name}" for each in found]


def broken_promises(old, new):
    """What is gone, and what a released command has come to need."""
    old, new = set(old.splitlines()), set(new.splitlines())
    gone = [line for line in old - new if " needs " not in line]
    return sorted(gone + [line for line in new - old if line.partition(" needs ")[0] in old])


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_names_commands_options_flags_and_keys_are_all_there(today, release):
    names, promises = (
        [path.with_suffix(suffix).read_text(encoding="utf-8") for path in (SNAPSHOTS / release, today)]
        for suffix in (".pyi", ".txt")
    )
    assert broken_names(*names) == SEEMING_BREAKS.get(release, []) + ANNOUNCED_BREAKS.get(release, [])
    assert broken_promises(*promises) == []


def test_the_comparison_finds_the_breaks_that_were_once_released():
    first, second = ((SNAPSHOTS / f"{release}.pyi").read_text() for release in RELEASES)
    assert {"Rules.falls_back: OBJECT_REMOVED", "judge: PARAMETER_REMOVED"} <= set(
        broken_names(first, second)
    )
    assert broken_promises("/a\n/a b: string", "/a\n/a needs c\n/d\n/d needs e") == [
        "/a b: string",
        "/a needs c",
    ]


@pytest.mark.parametrize("name", ["table", "context", None])
def test_judge_takes_its_third_argument_by_either_name_or_by_position(name):
    context = Context(Vocabulary(WordSet(["apple", "egg"])), MemoryChain())
    first_two = Attempt(1, "apple"), Game(Rules())
    ruling = judge(*first_two, **{name: context}) if name else judge(*first_two, context)
    assert ruling.verdict is Verdict.ACCEPTED


def test_the_rules_say_whether_a_letter_falls_back():
    assert [mode for mode in Mode if Rules(mode).falls_back] == [Mode.ENDLESS, Mode.PARTY]
