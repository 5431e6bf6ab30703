"""Each parser at its size limit and at a tenth of it. Time that grows in step is about ten times as long."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

import simcord

from cogs.client import WordplayBot
from cogs.common.one_line import read_line
from core import tilesets
from core.errors import WordplayError
from core.files import DATA, WORD_LIST, decode
from core.lexicon import edict, hunspell, list_reader, patterns
from core.lexicon.tally import Tally
from core.rules.languages import ENGLISH, LANGUAGES
from core.rules.scoring import MAX_INPUT
from core.scrabble import gcg, notation
from core.settings import Settings

LONGEST_MESSAGE = 2000  # characters, which is the most that the playground lets anyone type
SHORTEST_TIMING = 0.3  # seconds; a quicker parse is repeated
AFFIXES = "SFX S Y 9\n" + "".join(f"SFX S 0 {letter} .\n" for letter in "abcdefghi")
NOUN = "林檎 [りんご] /(n) (1) apple (Malus pumila)/(2) apple tree/(P)/\n"


class Case(NamedTuple):
    """`prepare` makes an input of some size, and gives the work that is timed."""

    name: str
    limit: int
    prepare: Callable[[int], Callable[[], object]]


def _repeated(piece: str, size: int) -> str:
    """The piece again and again, up to a size in bytes."""
    encoded = piece.encode()
    return (encoded * (size // len(encoded) + 1))[:size].decode(errors="ignore")


def _of_text(name: str, limit: int, read: Callable[[str], object], piece: str, start: str = "") -> Case:
    return Case(name, limit, lambda size: partial(read, start + _repeated(piece, size - len(start))))


def _of_file(
    name: str, limit: int, path: Path, read: Callable[[], object], piece: str, start: str = ""
) -> Case:
    def prepare(size: int) -> Callable[[], object]:
        path.write_text(start + _repeated(piece, size - len(start)), encoding="utf-8")
        return read

    return Case(name, limit, prepare)


def _read_list(text: str) -> None:
    deque(list_reader.entries(decode(text.encode())), maxlen=0)


def _read_edict(text: str) -> None:
    deque(edict.records(text.split("\n"), LANGUAGES["ja"], Tally(), iter), maxlen=0)


def _hunspell(folder: Path, forms: int) -> Callable[[], object]:
    (folder / "x.aff").write_text(AFFIXES)
    (folder / "x.dic").write_text("1\n" + "".join(f"w{number}x/S\n" for number in range(forms // 10)))
    return lambda: deque(hunspell.forms(folder / "x.dic"), maxlen=0)


def _obscene(folder: Path, size: int) -> Callable[[], object]:
    entries = (f"*{word}*a*a*b" for word in WORD_LIST.read_text().split())
    (folder / "en.txt").write_text(" ".join(entries)[:size])
    return lambda: "a" * 64 in patterns.owners_obscenities(folder, ENGLISH)[0]


async def _commands(folder: Path) -> dict[str, Any]:
    async with simcord.run(bot := WordplayBot(Settings(data_dir=folder))):
        commands = {each.qualified_name: each for each in bot.tree.walk_commands()}
    await bot.close()
    return commands


def _cases(folder: Path) -> Iterator[Case]:
    english, commands = tilesets.shipped("english"), asyncio.run(_commands(folder))

    def read_game(text: str) -> object:
        return gcg.read(text.encode(), english)

    yield _of_text("GCG, a note of >", gcg.MAX_BYTES, read_game, ">", "#player1 a\n#note \n")
    yield _of_text("GCG, short lines", gcg.MAX_BYTES, read_game, "> a b\n", "#player1 a\n#note \n")
    yield _of_text("A turn of GCG", gcg.MAX_TURN_LINE, read_game, " x", ">a: - +0 0")
    yield _of_text("A play", MAX_INPUT, partial(notation.read_typed_play, tileset=english), "[a]", "8D ")
    yield _of_text(
        "A board, in its first row",
        notation.MAX_BOARD_TEXT - 14,
        lambda row: notation.read_board(row + "/" * 14, english),
        "9a",
    )
    yield _of_text(
        "/score, options", LONGEST_MESSAGE, partial(read_line, commands["score"]), "blank z foo:1 ", "a "
    )
    yield _of_text("/score, strays", LONGEST_MESSAGE, partial(read_line, commands["score"]), "ab z h:TL x2 ")
    yield _of_text("/rack", LONGEST_MESSAGE, partial(read_line, commands["rack"]), "a-b lenght ")
    own, usual = folder / "own.toml", (DATA / "tilesets" / "english.toml").read_text(encoding="utf-8")
    yield _of_file("A tile set", tilesets.MAX_BYTES, own, partial(tilesets.load, own), "# a comment\n", usual)
    yield Case("An owner's obscene patterns", patterns.MAX_BYTES, partial(_obscene, folder))
    yield _of_text("A word list", list_reader.MAX_BYTES, _read_list, "1. ÉTÉ the summer [n -S]\nAPPLE\n")
    yield _of_text("A word list, one line", list_reader.MAX_BYTES, _read_list, "1 \t")
    yield _of_text("EDICT", list_reader.MAX_BYTES, _read_edict, NOUN)
    yield _of_text(
        "A line of EDICT", edict.MAX_LINE - 1, lambda line: _read_edict(f"{line}/"), "({", "ア /(n) "
    )
    yield Case("Hunspell, in forms", hunspell.MAX_FORMS, partial(_hunspell, folder))


def _seconds(work: Callable[[], object]) -> float:
    """The processor's time for one go. A refusal counts as an answer."""
    start, goes = process_time(), 0
    while (spent := process_time() - start) < SHORTEST_TIMING:
        with suppress(WordplayError):
            work()
        goes += 1
    return spent / goes


def run(folder: Path) -> None:
    """Print a row for each input."""
    for name, limit, prepare in _cases(folder):
        tenth, whole = (_seconds(prepare(size)) for size in (limit // 10, limit))
        figures = f"{1000 * tenth:>12,.2f} ms {1000 * whole:>12,.2f} ms {whole / tenth:>6.1f}×"
        print(f"  {name:<28} {limit:>12,} {figures}", flush=True)
