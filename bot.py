"""Wordplay's entry points.

They import lazily: the search process imports this file again, and `wordplay score` has no use for discord.py.
"""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cogs.client import WordplayBot


def create_bot() -> "WordplayBot":
    """Read the settings and return the bot, not yet connected. It needs no token."""
    from cogs.client import WordplayBot
    from core.settings import load_settings

    return WordplayBot(load_settings())


def main(argv: list[str] | None = None) -> int:
    """Run the `wordplay` command, and return its exit code."""
    from cli.main import run

    return run(argv)


if __name__ == "__main__":
    sys.exit(main())
