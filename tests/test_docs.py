"""The manual against the product."""

import argparse
import doctest
import re

from discord import app_commands

from cli.main import build_parser
from cogs.shiritori.commands.rule_options import OPTIONS
from core.files import ROOT

COMMANDS = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8").partition("## Limits")[0]


def documented(prefix):
    """By command, the names in backticks in the second column of its row."""
    rows = re.findall(rf"^\| `{prefix}([a-z -]+?)(?: [A-Z][^`]*)?` \|([^|]*)\|", COMMANDS, re.M)
    rules = " ".join(f"`{name}`" for name in OPTIONS)
    return {
        name: re.findall(r"`([\w-]+)", options.replace("the rule options", rules)) for name, options in rows
    }


async def test_every_slash_command_and_option_is_documented_and_no_other(server):
    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    assert documented("/") == {
        each.qualified_name: [p.display_name for p in each.parameters] for each in commands
    }
    assert all(option.description != "…" for each in commands for option in each.parameters)
    assert all(f"| `{name}` |" in COMMANDS for name in OPTIONS)


async def test_each_command_fits_discords_limits(server):
    def characters(part):
        inner = [*part.get("options", []), *part.get("choices", [])]
        assert len(inner) <= 25
        return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(
            map(characters, inner)
        )

    assert max(characters(each.to_dict(server.bot.tree)) for each in server.bot.tree.get_commands()) <= 8000


def test_every_terminal_command_and_flag_is_documented_and_no_other():
    def leaves(parser, name):
        groups = [each for each in parser._actions if isinstance(each, argparse._SubParsersAction)]
        for word, sub in groups[0].choices.items() if groups else ():
            yield from leaves(sub, f"{name} {word}".strip())
        if not groups:
            yield name, {flag for each in parser._actions for flag in each.option_strings} - {"-h", "--help"}

    assert {name: set(flags) for name, flags in documented("wordplay ").items()} == dict(
        leaves(build_parser(), "")
    )


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (
                f"{page.name}: {file}#{anchor}"
            )


def test_the_manuals_python_examples_run():
    result = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)
