"""`wordplay doctor` checks what the bot needs in order to start, and `wordplay backup` copies its database."""

import asyncio
from argparse import Namespace

from cli.console import BAD_INPUT, OK
from core.errors import WordplayError, quoted
from core.lexicon import formats
from core.lexicon.library import Library
from core.settings import Settings, check_env_file_name, program
from core.store import schema

SERVERS_NAMED = 5


def _token(library: Library) -> str:
    if not library.settings.token:
        check_env_file_name()
        return "not set, so only the playground and the terminal commands will run"
    library.settings.require_token()
    return f"set; {program()} doctor --online asks Discord whether it is right"


def _word_list(library: Library) -> str:
    size = f"{sum(1 for _ in library.english.starting('')):,} words in {library.settings.word_list}"
    tally = library.left_out_of_english
    return "\n".join(
        [f"{size}, and {tally.left_out:,} left out" if tally.left_out else size, *tally.report()]
    )


def _data_folder(library: Library) -> str:
    library.settings.prepare_data_dir()
    return f"{library.settings.data_dir} can be written"


def _database(library: Library) -> str:
    version, latest = schema.check(library.settings.database, thorough=True), len(schema.migrations())
    if not version:
        return "none yet; the first start makes one"
    if version < latest:
        return f"sound, format {version}; the next start migrates it to {latest}"
    return f"sound, format {version}"


def _languages(library: Library) -> str:
    english, *imported = library.languages()
    advice = (
        f"note  {each.name}: import it again, as its format is an older one: {program()} language add {each.code}"
        for each in imported
        if library.lexicon(each.code).format_number < formats.LATEST
    )
    return "\n".join([", ".join(each.name for each in (english, *imported)), *advice])


def _meanings(library: Library) -> str:
    if wordnet := library.checked_wordnet():
        return f"WordNet in {wordnet.folder}"
    return f"no WordNet, so /define gives links; {program()} meanings downloads it"


def _games(library: Library) -> str:
    if library.settings.games is None:
        return "all"
    from cogs.client import GAMES  # the other checks should not wait for discord.py

    library.settings.check_games([game.name for game in GAMES])
    return ", ".join(library.settings.games)


CHECKS = {
    "Token": _token,
    "Games": _games,
    "Word list": _word_list,
    "Tile sets": lambda library: ", ".join(library.tilesets),
    "Data folder": _data_folder,
    "Database": _database,
    "Languages": _languages,
    "Meanings": _meanings,
}


async def _check_online(settings: Settings) -> bool:
    from cli import application  # the other checks should not wait for discord.py

    settings.require_token()
    async with application.logged_in(settings.token) as (client, app):
        print(f"ok    Discord: accepts the token, for {app.name}")
        for need in application.NEEDS:
            cure = f"run {program()} setup, or: {need.by_hand}" if need.changes else need.by_hand
            print(f"ok    {need.name}" if need.is_met(app) else f"FAIL  {need.name}: {cure}")
        for permission, servers in (await application.lacking_in_servers(client)).items():
            names = ", ".join(map(quoted, servers[:SERVERS_NAMED])) + ", …" * (len(servers) > SERVERS_NAMED)
            print(
                f"note  {permission} is not granted in {names}. Add it to the bot's role there, or invite it again."
            )
        return not application.lacking(app)


def doctor(args: Namespace, settings: Settings) -> int:
    """Run every check, even after one has failed. A bad setting never gets this far."""
    library, code = Library(settings), OK
    print("ok    Settings: all readable")
    for name, check in CHECKS.items():
        try:
            print(f"ok    {name}: {check(library)}")
        except WordplayError as error:
            print(f"FAIL  {name}: {error}")
            code = BAD_INPUT
    if args.online and not asyncio.run(_check_online(settings)):
        code = BAD_INPUT
    return code


def backup(args: Namespace, settings: Settings) -> int:
    """Copy the database to `args.file`, which is safe while the bot runs."""
    schema.backup(settings.database, args.file)
    print(f"Saved {args.file} ({args.file.stat().st_size:,} bytes).")
    return OK
