"""Record what a release promises to keep working: python tools/snapshot.py CHECKOUT tests/fixtures/releases/COMMIT

Run it as a script and not with -m, so that it imports the checkout's code and none of ours. It writes two files:
COMMIT.pyi has the public Python names, and COMMIT.txt has everything else, one promise a line.
"""

import argparse
import asyncio
import contextlib
import io
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import griffe
import simcord
from discord import app_commands

BESIDE_THE_RULES = ("bot.create_bot", "bot.main", "core.errors.WordplayError", "core.tilesets.shipped")
GAME = "#player1 a A\n>a: GIJOQUZ 8G JOG +23 23\n"  # its score is wrong, so that a fault is printed too
JSON_EXAMPLES = {
    "endgame": ["/".join(["15"] * 15), "quiz", "v"],
    "review": ["game.gcg"],
    "score": ["quiz"],
    "rack": ["quiz"],
    "moves": ["/".join(["15"] * 15), "quiz"],
    "judge": ["quiz"],
    "check": ["quiz"],
    "search": ["qu*"],
    "replay": ["game.gcg"],
}


def _function_stub(function: griffe.Function) -> str:
    for parameter in function.parameters:
        parameter.annotation = None
    function.returns = None
    return f"def {function.signature(name=function.name)}: ..."


def _class_stub(found: griffe.Class) -> Iterator[str]:
    yield f"class {found.name}:"
    if "NamedTuple" in map(str, found.bases):  # griffe does not know that its fields are its arguments
        fields = (each for each in found.attributes.values() if "property" not in each.labels)
        listed = ", ".join(f"{each.name}={each.value}" if each.value else each.name for each in fields)
        yield f"    def __init__(self, {listed}): ..."
    for name, member in found.members.items():
        if name == "__init__" or not name.startswith("_"):
            yield f"    {_function_stub(member) if isinstance(member, griffe.Function) else f'{name}: ...'}"
    yield "    ..."


def python_names(checkout: Path) -> Iterator[str]:
    """The public functions and classes as one stub, whichever internal modules they live in."""
    loader = griffe.GriffeLoader(search_paths=[checkout])
    core, _ = loader.load("core"), loader.load("bot")
    for path in (*BESIDE_THE_RULES, *(f"core.rules.{name}" for name in core["rules"].exports)):
        found = loader.modules_collection[path]
        found = found.final_target if found.is_alias else found
        yield from _class_stub(found) if found.is_class else [_function_stub(found)]


async def _slash_commands() -> list[str]:
    promises = []
    async with simcord.run(bot := import_module("bot").create_bot()):
        promises += [
            f"menu {each.name}" for each in bot.tree.get_commands() if not hasattr(each, "description")
        ]
        for command in bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                promises += _slash_command(command)
    await bot.close()
    return promises


def _slash_command(command: app_commands.Command[Any, ..., Any]) -> Iterator[str]:
    yield (name := f"/{command.qualified_name}")
    for option in command.parameters:
        yield f"{name} {option.display_name}: {option.type.name}"
        if option.required:
            yield f"{name} needs {option.display_name}"
        yield from (f"{name} {option.display_name}: {choice.value!r}" for choice in option.choices)


def _terminal_commands(parser: argparse.ArgumentParser, name: str) -> Iterator[str]:
    yield name
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from _terminal_commands(inner, f"{name} {word}")
        elif not isinstance(action, argparse._HelpAction):
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in action.choices or ())


def _keys(value: object, path: str) -> Iterator[str]:
    if isinstance(value, list) and value:
        yield from _keys(value[0], f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(inner, f"{path}.{key}")


def _json_keys(command: str) -> Iterator[str]:
    with contextlib.redirect_stdout(printed := io.StringIO()):
        import_module("bot").main([command, *JSON_EXAMPLES[command], "--json"])
    return _keys(json.loads(printed.getvalue().splitlines()[0]), f"json {command}")


def other_promises(checkout: Path) -> Iterator[str]:
    """Commands, options, buttons, flags, JSON keys and settings. It writes files in the working folder."""
    Path("game.gcg").write_text(GAME)
    Path("words.txt").write_text("quiz\n")
    os.environ.update(DATA_DIR="data", WORD_LIST="words.txt")
    yield from asyncio.run(_slash_commands())
    for path in (checkout / "cogs").rglob("*.py"):
        yield from (f"button {name}" for name in re.findall(r'@on_press\("(.+)"', path.read_text("utf-8")))
    for line in _terminal_commands(import_module("cli.main").build_parser(), "wordplay"):
        yield line
        if line.endswith(" --json"):
            yield from _json_keys(line.split()[1])
    settings = re.findall(r"^#?([A-Z_]+)=", (checkout / ".env.example").read_text("utf-8"), re.MULTILINE)
    yield from (f"setting {name}" for name in settings)


def main() -> None:
    """Write the two files."""
    checkout, target = (Path(each).absolute() for each in sys.argv[1:])
    sys.path[0] = str(checkout)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        files = {".pyi": list(python_names(checkout)), ".txt": sorted(set(other_promises(checkout)))}
    for suffix, lines in files.items():
        target.with_suffix(suffix).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
