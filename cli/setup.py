"""`wordplay setup`: from a token to an invite link."""

import asyncio
import getpass
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from cli import application, downloads, languages, meanings
from cli.console import FAILED, OK, complain
from cogs.delivery.permissions import invite_link
from core.errors import SetupError, WordplayError
from core.lexicon.library import Library
from core.settings import ENV_FILE, PORTAL, Settings, could_be_token, program, save_token, tidy_token

YES, NO = ("y", "yes"), ("n", "no", "none")
# At a hidden prompt, Windows' console passes on this character in place of pasting.
CTRL_V = "\x16"


def _ask(prompt: str, *, secret: bool = False, unanswered: str = "") -> str:
    try:
        return (getpass.getpass(prompt) if secret and sys.stdin.isatty() else input(prompt)).strip()
    except EOFError:
        print()
        return unanswered


def _ask_for_token(settings: Settings) -> str:
    """Ask until the answer could be a token, or is empty."""
    print(f"Make an application at {PORTAL}, then under Bot press Reset Token and copy it.")
    keep = ", or press Enter to keep the one that is set" if settings.token else ""
    while typed := _ask(f"Paste the token{keep} (it will not show): ", secret=True):
        # Someone who sees Ctrl+V do nothing may well right-click next, on the same line.
        if could_be_token(token := tidy_token(typed.replace(CTRL_V, ""))):
            return token
        if CTRL_V in typed:
            print("Ctrl+V does not paste here. Right-click in this window instead, then press Enter.")
        else:
            print(
                "That has a space or a stray character in it. Copy the token again, and right-click to paste."
            )
    if not settings.token:
        raise SetupError("No token was given, so nothing was changed.")
    settings.require_token()
    return settings.token


def _may_set_them() -> bool:
    return _ask("Set these now? [Y/n] ", unanswered="no").lower() in ("", *YES)


async def _set_up(token: str) -> tuple[int, bool]:
    """The application's id, and whether it has all that it needs."""
    async with application.logged_in(token) as (client, app):
        save_token(token)
        print(f"Discord accepts it, for {app.name}. Saved in {ENV_FILE.absolute()}.")
        if os.environ.get("DISCORD_TOKEN", "").strip() not in ("", token):
            print("DISCORD_TOKEN is also set in the environment, which wins over that file: unset it.")
        if needs := application.lacking(app):
            print("The application lacks:", *(f"  - {need.name}" for need in needs), sep="\n")
            if any(need.changes for need in needs) and _may_set_them():
                needs = application.lacking(await application.supply(client, app))
                print("Discord would not let me set everything." if needs else "Done.")
        if needs:
            print(f"By hand, at {PORTAL}/{app.id}:", *(f"  - {need.by_hand}" for need in needs), sep="\n")
    return app.id, not needs


@contextmanager
def _going_on_after_an_error() -> Iterator[None]:
    """The bot runs without the extras, so one that fails does not stop the rest."""
    try:
        yield
    except WordplayError as error:
        complain(error)


def _offer_meanings(library: Library) -> None:
    if library.checked_wordnet():
        return
    size = downloads.catalogue()[meanings.NAME].size
    if _ask(f"Download WordNet ({size}), so that /define has meanings? [y/N] ").lower() in YES:
        meanings.download(library.settings)


def _offer_languages(library: Library) -> None:
    print("Games can be played in", ", ".join(each.name for each in library.languages()) + ". I can add:")
    languages.show_what_can_be_added(library)
    answer = _ask("Type the codes of any that you want, or press Enter for none: ").lower()
    for code in dict.fromkeys(answer.replace(",", " ").split() if answer not in NO else ()):
        with _going_on_after_an_error():
            languages.find_and_import(code, library.settings)


def offer_extras(settings: Settings) -> None:
    """Offer meanings and other languages. Enter declines both, so nothing is downloaded unasked."""
    for offer in (_offer_meanings, _offer_languages):
        with _going_on_after_an_error():
            offer(Library(settings))


def setup(_: Namespace, settings: Settings) -> int:
    """Ask for the token, check it, save it, and offer what the application and this machine lack."""
    application_id, is_ready = asyncio.run(_set_up(_ask_for_token(settings)))
    try:
        offer_extras(settings)
    finally:  # even after Ctrl-C
        print(f"Invite the bot: {invite_link(application_id)}\nThen start it with: {program()}")
    return OK if is_ready else FAILED
