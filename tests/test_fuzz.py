"""Every parser and pattern of ours, fed mangled input. Each must read it or refuse it, and never crash."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest
from discord import app_commands

from cogs.common.one_line import read_line
from core import tilesets
from core.errors import WordplayError
from core.files import DATA, decode
from core.lexicon import edict, hunspell, list_reader
from core.lexicon.patterns import Patterns
from core.lexicon.tally import KEPT, Tally
from core.rules.languages import LANGUAGES
from core.rules.score_line import read_scored_word
from core.rules.scoring import score_word
from core.rules.typed import without_emoji
from core.scrabble import gcg, notation
from core.scrabble.search.anagrams import read_filters

ENGLISH, SPANISH = tilesets.shipped("english"), tilesets.shipped("spanish")
SCRAPS = [
    *"><:=#+-.,;/|()[]{}?*_'\"`\\\n\r\t \0²٣ßİé·ー林\u0301\ufeff",
    "99",
    "Z15",
    "--",
    "x2",
    "9" * 5000,
    "[" * 300,
]
GAME = "#player1 a A\n#player2 a B\n#lexicon FRA24\n>a: DINWYAT 8D WINDY +32 32\n#note x\n>a: AEQ -Q +0 0\n"
AFF = "SET UTF-8\nNEEDAFFIX n\nPFX R Y 1\nPFX R 0 re .\nSFX S Y 2\nSFX S 0 s/R [aeo]\nSFX S z ces z\n"
EDICT = "林檎;苹果 [りんご(P);りんこ(ok)] /(n) (1) apple (Malus (x))/{food} fruit/(P)/\nリス /(n) (uk) squirrel/(P)/"


def mangled(text, count, scraps=SCRAPS):
    rng = random.Random(text)
    for _ in range(count):
        chars = list(text)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(chars) + 1)
            chars[at : at + rng.randint(0, 3)] = rng.choice(scraps)
        yield "".join(chars)


def fuzz(read, texts):
    """Some must be read and some refused, or the mangling proves little."""
    outcomes = Counter()
    for text in texts:
        try:
            read(text)
            outcomes["read"] += 1
        except WordplayError as error:
            assert str(error)
            outcomes["refused"] += 1
    assert outcomes.keys() == {"read", "refused"}


def test_gcg(library):
    def read(text):
        record = gcg.read(text.encode(), ENGLISH, library.tilesets).with_full_names()
        again = gcg.read(gcg.write(record.sheet).encode(), ENGLISH, library.tilesets)
        assert list(again.sheet.totals.values()) == list(record.sheet.totals.values())

    fuzz(read, mangled(GAME, 600))


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (lambda text: notation.read_typed_play(text, SPANISH), "8D [C][H]I.(CO)s"),
        (lambda text: notation.read_typed_word(text, ENGLISH), "WINdY"),
        (lambda text: notation.read_word_list(text, ENGLISH), "qi, za"),
        (lambda text: notation.read_board(text, ENGLISH), "/".join(["15"] * 7 + ["4DUcE7"] + ["15"] * 7)),
        (SPANISH.read_rack, "ch?llañ"),
        (lambda text: read_filters(text, 0, "", ENGLISH), "r?t*"),
        (lambda text: score_word("pizza", ENGLISH, blanks=text), "z, 1"),
        (lambda text: score_word("pizza", ENGLISH, letter_bonus=text), "z:TL 1=2x"),
    ],
    ids=["play", "word", "words", "board", "rack", "pattern", "blanks", "letter bonus"],
)
def test_notation(read, text):
    fuzz(read, mangled(text, 1000))


def test_bytes():
    rng, saved = (
        random.Random(1),
        [GAME.replace("a", "é").encode(each) for each in ("utf-8", "utf-16", "cp1252")],
    )
    fuzz(decode, (data[:at] + rng.randbytes(2) + data[at:] for data in saved for at in range(len(data))))


def test_a_word_list_accounts_for_every_line():
    for text in mangled('Our club list\n\n1. AA lava\nAB#\n# note\n"AD",12\nAE\nAG one\n', 1000):
        words = list(list_reader.entries(text, tally := Tally()))
        lines = [
            line
            for line in map(str.strip, text.split("\n"))
            if line and not line.startswith(("#", "//", ";"))
        ]
        assert len(words) + tally.left_out == len(lines), text


def test_edict_accounts_for_every_line():
    for text in mangled(EDICT, 1000):
        records = list(edict.records(text.split("\n"), LANGUAGES["ja"], tally := Tally(), iter))
        assert tally.total() == sum(bool(line.strip()) for line in text.split("\n"))
        assert len(records) >= tally[KEPT]


@pytest.mark.filterwarnings("ignore::FutureWarning")  # spylls compiles each condition as it stands
def test_hunspell():
    def read(text):
        for path, half in zip(("es.aff", "es.dic"), text.partition("DIC\n")[::2], strict=True):
            Path(path).write_text(half, encoding="utf-8")
        assert len(list(hunspell.forms(Path("es.dic")))) < 50

    fuzz(read, mangled(f"{AFF}DIC\n2\naño/Sn\nluz/SR\n", 600))


def test_tile_sets():
    def read(text):
        Path("own.toml").write_text(text, encoding="utf-8")
        tileset = tilesets.load(Path("own.toml"))
        every_tile = "".join(tileset.codes.values())
        assert tileset.read(tileset.notate(every_tile)) == every_tile

    fuzz(read, mangled((DATA / "tilesets" / "wwf.toml").read_text(encoding="utf-8"), 400))


def test_obscene_patterns_agree_with_a_plain_expression():
    rng = random.Random(2)
    for _ in range(2000):
        pattern = "".join(rng.choices("ab*", k=rng.randint(1, 5)))
        word = "".join(rng.choices("ab", k=rng.randint(1, 6)))
        assert (word in Patterns([pattern])) == bool(re.fullmatch(pattern.replace("*", ".*"), word))


PIECES = 'pizza quiz 8D z q 2 x2 h:TL ? * : = , ( ) - with triple word true on Bob ß 林 ² " `'.split()


def typed_lines(command, count):
    rng, names = random.Random(command.qualified_name), [each.display_name for each in command.parameters]
    pieces = [*PIECES, *names, *(f"{name}:" for name in names), *(f"{name[1:]}=" for name in names)]
    for _ in range(count):
        yield "".join(
            piece + rng.choice(["", " ", " ", " "]) for piece in rng.choices(pieces, k=rng.randint(1, 7))
        )


async def test_a_typed_command_is_read_or_gets_a_line_that_can_be(server):
    def suggestion(command, line):
        try:
            read_line(command, line)
        except WordplayError as error:
            return re.search(r"^(?:Try|Did you mean) `(.+?)`", str(error), re.MULTILINE)[1]

    commands = [each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    tried = [(each, suggestion(each, line)) for each in commands for line in typed_lines(each, 150)]
    # A value that is missing, or that cannot be shown in code, is left for the member to fill in.
    suggested = [(command, line) for command, line in tried if line and not re.search("…|:( |$)", line)]
    # From such nonsense, a few guesses are nonsense too.
    assert sum(bool(suggestion(*each)) for each in suggested) < len(suggested) / 1000


async def test_score_never_joins_two_things_that_were_typed_apart(server):
    for line in typed_lines(server.bot.tree.get_command("score"), 3000):
        reading = read_scored_word(line)
        if not reading.stray and any(map(str.isalpha, without_emoji(line))):
            words = reading.value.split()
            assert all(word in line and not re.search(r"[\d:=]", word) for word in words), line
            assert len(words) == 1 or min(map(len, words)) > 1, line
