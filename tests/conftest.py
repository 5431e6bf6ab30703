import gc
import logging
import os
import shutil
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest
from filelock import FileLock
from hypothesis import settings as hypothesis_settings

from cogs.common import tree
from core.lexicon import english
from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.rules.vocabulary import Tier
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings
from core.store import schema
from tests.support import outside
from tests.support.simulated import simulated

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")

# The processes that tests start would otherwise each compile the whole source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

SETTINGS = """DISCORD_TOKEN DATA_DIR WORD_LIST WNSEARCHDIR LOG_LEVEL DEV_GUILD_ID SHARD_COUNT SHARD_IDS METRICS_PORT
    GAMES"""
DICTIONARIES = {
    "fr": ("wfrench", "/usr/share/dict/french"),
    "de": ("wngerman", "/usr/share/dict/ngerman"),
    "es": ("wspanish", "/usr/share/dict/spanish"),
    "pl": ("wpolish", "/usr/share/dict/polish"),
    "ja": ("edict", "/usr/share/edict/edict"),
    "ko": ("hunspell-ko", "/usr/share/hunspell/ko.dic"),
    "id": ("hunspell-id", "/usr/share/hunspell/id_ID.dic"),
}


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, caplog):
    """No test sees the developer's .env or data, and none may log an error without saying so."""
    monkeypatch.chdir(tmp_path)
    for name in (*SETTINGS.split(), "WORDPLAY_RUN_AS"):
        monkeypatch.delenv(name, raising=False)
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture(scope="session", autouse=True)
def quick_starts():
    """Hundreds of bots start in each worker, so they share the shipped list and register in English alone.

    The bots of tests/process and the playground are processes of their own, and start in full.
    """
    read, shipped = english.read, cache(english.read)

    def read_once(path, cache_folder=None):
        return shipped(path) if path == Settings().word_list else read(path, cache_folder)

    async def in_english(command_tree, commands):
        return [command.to_dict(command_tree) for command in commands]

    gc.freeze()
    gc.set_threshold(50_000)
    with patch.object(english, "read", read_once), patch.object(tree, "translated", in_english):
        yield


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """A folder that all the workers see."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def english_graphs(shared_folder):
    """The folder of the shipped list's word graphs, which are built once for all workers."""
    library = Library(Settings(data_dir=shared_folder))
    with FileLock(shared_folder / "graphs.lock"):
        for tier in (None, *Tier):
            Solver(library, Scope("english", tier=tier))
    return library.settings.graphs_dir


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return Library(Settings(data_dir=tmp_path_factory.mktemp("library")))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying one is quicker than running every migration."""
    schema.migrate(path := tmp_path_factory.mktemp("empty") / "empty.sqlite3")
    return path


@pytest.fixture
async def server(settings, empty_database):
    settings.prepare_data_dir()
    shutil.copy(empty_database, settings.database)
    async with simulated(settings) as server:
        yield server


@pytest.fixture
async def hosted(server):
    """A channel that is set up, whose chain has a word."""
    await server.ask("setup", preset="relaxed")
    await server.play("goat")
    server.home = server.channel
    return server


@pytest.fixture
def small_list(settings, tmp_path):
    """Settings whose word list is just these words."""

    def make(words):
        (tmp_path / "words.txt").write_text("\n".join(words.split()), encoding="utf-8")
        return replace(settings, word_list=tmp_path / "words.txt")

    return make


@pytest.fixture
async def searching(small_list):
    """A server whose search is loaded: SimCord gives up on a command after 5 s, which a busy machine can take."""
    words = "retain retina retains nastier train rain rat tar art at it in an windy wind win jog duce shit this hits"
    for_a_bomb = " bull cull dull full gull hull lull mull null pull"
    async with simulated(small_list(words + for_a_bomb)) as server:
        for tier in (None, *Tier):  # each graph is built in a process of its own
            await server.bot.games["tiles"].search.ask(
                1, Scope("english", tier=tier), Solver.anagrams, "A", Filters()
            )
        yield server


@pytest.fixture(scope="session")
def imported(shared_folder):
    """Gives the folder into which one of Debian's dictionaries has been imported, once for all workers."""
    folder = shared_folder / "languages"

    def get(code):
        source = outside.debian(*DICTIONARIES[code])
        with FileLock(folder.with_name(f"{code}.lock")):
            if not (folder / f"{code}.marisa").exists():
                import_language(code, thinned(source, shared_folder) if code == "pl" else source, folder)
        return folder

    return get


def thinned(source, folder):
    """Polish's four million words, less most of the long ones. The benchmark imports them all."""
    lines = source.read_bytes().split(b"\n")
    (folder / source.name).write_bytes(b"\n".join([*(line for line in lines if len(line) < 7), *lines[::40]]))
    return folder / source.name


@pytest.fixture
def add_language(imported, settings):
    def add(code):
        settings.languages_dir.mkdir(parents=True, exist_ok=True)
        shutil.copy(imported(code) / f"{code}.marisa", settings.languages_dir)

    return add


@pytest.fixture
def wordnet():
    return outside.debian("wordnet-base", "/usr/share/wordnet")
