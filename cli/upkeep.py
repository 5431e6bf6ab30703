"""`wordplay language` and `wordplay backup`."""

import sys
from argparse import Namespace
from functools import partial

from tqdm import tqdm

from cli.console import OK
from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.lexicon.tally import KEPT
from core.scrabble.search import graph_files
from core.scrabble.search.graph_files import GraphSpec
from core.settings import Settings
from core.store import schema


def add_language(args: Namespace, settings: Settings) -> int:
    """Import a dictionary, and report what was kept and dropped."""
    progress = partial(tqdm, desc="Importing", unit=" entries", unit_scale=True, mininterval=0.5)
    tally = import_language(args.code, args.file, settings.languages_dir, progress)
    library = Library(settings)
    lexicon = library.lexicon(args.code)
    if tileset := library.tileset_of(lexicon.language):
        print("Building its word graph, for the search.", file=sys.stderr)
        graph_files.build(GraphSpec(lexicon, tileset), settings.graphs_dir)
    print(f"{lexicon.language.name}: kept {tally[KEPT]:,} entries and dropped {tally.left_out:,}.")
    for line in tally.report():
        print(line)
    if not lexicon.knows_obscenities:
        own_list = settings.data_dir / "obscene" / f"{lexicon.language.base.code}.txt"
        print("I have no list of obscene words for it, so there will be no opponent, hints or suggestions.")
        print(f"To have them, list its obscene words in {own_list}.")
    command = "/tileset dictionary:" if lexicon.language.variant_of else "/shiritori start language:"
    print(f"Play it with {command}{args.code}. A running bot needs no restart.")
    return OK


def list_languages(_: Namespace, settings: Settings) -> int:
    """Show the languages that can be played."""
    for language in Library(settings).languages():
        print(f"{language.code:<5} {language.name}")
    return OK


def backup(args: Namespace, settings: Settings) -> int:
    """Copy the database."""
    schema.backup(settings.database, args.file)
    print(f"Saved {args.file} ({args.file.stat().st_size:,} bytes).")
    return OK
