"""`wordplay setup`: from a token to an invite link."""

import asyncio
import getpass
import os
import sys
from argparse import Namespace
from dataclasses import replace

from cli import application
from cli.console import FAILED, OK
from cogs.delivery.permissions import invite_link
from core.errors import SetupError
from core.settings import ENV_FILE, PORTAL, Settings, save_token, tidy_token


def _ask(prompt: str, *, secret: bool = False) -> str:
    try:
        return (getpass.getpass(prompt) if secret and sys.stdin.isatty() else input(prompt)).strip()
    except EOFError:
        print()
        return "" if secret else "no"


def _ask_for_token(settings: Settings) -> str:
    print(f"Make an application at {PORTAL}, then under Bot press Reset Token and copy it.")
    keep = ", or press Enter to keep the one that is set" if settings.token else ""
    token = tidy_token(_ask(f"Paste the token{keep} (it will not show): ", secret=True)) or settings.token
    if not token:
        raise SetupError("No token was given, so nothing was changed.")
    replace(settings, token=token).require_token()
    return token


async def _set_up(token: str) -> int:
    async with application.logged_in(token) as (client, app):
        save_token(token)
        print(f"Discord accepts it, for {app.name}. Saved in {ENV_FILE.absolute()}.")
        if os.environ.get("DISCORD_TOKEN", "").strip() not in ("", token):
            print("DISCORD_TOKEN is also set in the environment, which wins over that file: unset it.")
        if needs := application.lacking(app):
            print("The application lacks:", *(f"  - {need.name}" for need in needs), sep="\n")
            if any(need.changes for need in needs) and _ask("Set these now? [Y/n] ").lower() in (
                "",
                "y",
                "yes",
            ):
                needs = application.lacking(await application.supply(client, app))
                print("Discord would not let me set everything." if needs else "Done.")
        if needs:
            print(f"By hand, at {PORTAL}/{app.id}:", *(f"  - {need.by_hand}" for need in needs), sep="\n")
        print(f"Invite the bot: {invite_link(app.id)}\nThen start it with ./run (or wordplay).")
    return FAILED if needs else OK


def setup(_: Namespace, settings: Settings) -> int:
    """Ask for the token, check it, save it, and offer to give the application what it lacks."""
    return asyncio.run(_set_up(_ask_for_token(settings)))
