"""Today's bot against what the user docs of the last release promised."""

import argparse
import doctest
import json
import tomllib
from pathlib import Path

import pytest
from discord import app_commands

import bot
from cli.main import build_parser
from core.files import ROOT
from core.settings import load_settings

RELEASES = ROOT / "tests" / "fixtures" / "releases"
PROMISED = tomllib.loads((RELEASES / "dd9942d.toml").read_text(encoding="utf-8"))

EMPTY_BOARD = "/".join(["15"] * 15)
# Its score is wrong, so that a fault is printed too.
GAME = "#player1 a A\n>a: GIJOQUZ 8G JOG +23 23\n"
JSON_ARGUMENTS = {
    "endgame": [EMPTY_BOARD, "quiz", "v"],
    "moves": [EMPTY_BOARD, "quiz"],
    "replay": ["game.gcg"],
    "review": ["game.gcg"],
}
# A value for each setting that is not its default; "1" suits the rest.
SETTING_VALUES = {"LOG_LEVEL": "DEBUG", "SHARD_COUNT": "3"}


def broken(promised, today):
    """Each promised command that `today` lacks, and each promised name that one of its commands lacks."""
    gone = [command for command in promised if command not in today]
    kept = {command: names.split() for command, names in promised.items() if command in today}
    return gone + [
        f"{command} {name}" for command in kept for name in kept[command] if name not in today[command]
    ]


def test_a_lost_command_or_option_is_a_broken_promise_and_a_new_one_is_not():
    assert broken({"a": "x y", "b": "", "c": ""}, {"a": ["x", "z"], "c": [], "d": []}) == ["b", "a y"]


async def test_slash_commands_keep_their_options_and_choices(server):
    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    options = {each.qualified_name: [option.display_name for option in each.parameters] for each in commands}
    choices = {
        f"{each.qualified_name} {option.display_name}": [choice.value for choice in option.choices]
        for each in commands
        for option in each.parameters
    }
    assert broken(PROMISED["slash"], options) + broken(PROMISED["choices"], choices) == []


def flags_by_command(parser, name=""):
    yield name, [flag for action in parser._actions for flag in action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from flags_by_command(inner, f"{name} {word}".strip())


def test_terminal_commands_keep_their_flags():
    assert broken(PROMISED["terminal"], dict(flags_by_command(build_parser()))) == []


def keys_of(printed):
    for key, value in printed.items():
        yield key
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from (f"{key}.{inner}" for inner in value[0])


@pytest.mark.parametrize("command", PROMISED["json"])
def test_json_keeps_its_keys(command, monkeypatch, capsys):
    Path("game.gcg").write_text(GAME)
    Path("words.txt").write_text("quiz\n")
    monkeypatch.setenv("WORD_LIST", "words.txt")
    bot.main([command, *JSON_ARGUMENTS.get(command, ["quiz"]), "--json"])
    printed = json.loads(capsys.readouterr().out.splitlines()[0])
    assert set(PROMISED["json"][command].split()) <= set(keys_of(printed))


@pytest.mark.parametrize("name", PROMISED["settings"]["env"].split())
def test_a_setting_still_has_an_effect(name, monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "2")  # SHARD_IDS needs it
    before = load_settings()
    monkeypatch.setenv(name, SETTING_VALUES.get(name, "1"))
    assert load_settings() != before


def test_the_library_examples_run_as_they_were():
    result = doctest.testfile(str(RELEASES / "dd9942d-library.txt"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 12)
