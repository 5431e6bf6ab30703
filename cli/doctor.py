"""`wordplay doctor`: everything that the bot reads at start, checked without connecting."""

from argparse import Namespace

from cli.console import BAD_INPUT, OK
from core.errors import WordplayError
from core.lexicon.library import Library
from core.settings import Settings
from core.store import schema


def _token(library: Library) -> str:
    if not library.settings.token:
        return "not set, so only the playground and the terminal commands will run"
    library.settings.require_token()
    return "set; only Discord can say whether it is right"


def _word_list(library: Library) -> str:
    return f"{sum(1 for _ in library.english.starting('')):,} words in {library.settings.word_list}"


def _data_folder(library: Library) -> str:
    library.settings.prepare_data_dir()
    return f"{library.settings.data_dir} can be written"


def _database(library: Library) -> str:
    version, latest = schema.check(library.settings.database, thorough=True), len(schema.migrations())
    if not version:
        return "none yet; the first start makes one"
    return f"sound, format {version}" + f"; the next start migrates it to {latest}" * (version < latest)


def _languages(library: Library) -> str:
    english, *imported = library.languages()
    return ", ".join([english.name, *(library.lexicon(each.code).language.name for each in imported)])


def _meanings(library: Library) -> str:
    if library.wordnet is None and library.settings.wordnet_dir:
        raise WordplayError(f"WNSEARCHDIR is {library.settings.wordnet_dir}, and WordNet is not there.")
    return f"WordNet in {library.wordnet.folder}" if library.wordnet else "no WordNet, so /define gives links"


CHECKS = {
    "Token": _token,
    "Word list": _word_list,
    "Tile sets": lambda library: ", ".join(library.tilesets),
    "Data folder": _data_folder,
    "Database": _database,
    "Languages": _languages,
    "Meanings": _meanings,
}


def doctor(_: Namespace, settings: Settings) -> int:
    """Run every check, even after one has failed. A bad setting never gets this far."""
    library, code = Library(settings), OK
    print("ok    Settings: all readable")
    for name, check in CHECKS.items():
        try:
            print(f"ok    {name}: {check(library)}")
        except WordplayError as error:
            print(f"FAIL  {name}: {error}")
            code = BAD_INPUT
    return code
