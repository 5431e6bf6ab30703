"""Reading and writing GCG."""

import random
import re

import pytest

from core.errors import WordplayError
from core.rules.scrabble.scoresheet import Action
from core.scrabble import gcg
from core.tilesets import shipped
from tests.support import outside

ENGLISH = shipped("english")
GAME = """#player1 zoë Zoë
#player2 bo Bo
>zoë: DINWYAT 8D WINDY +32 32
>bo: AEHRTST E7 H.T +6 6
>zoë: AEQTUVV -QVV +0 32
>bo: AEIRSTZ 10E ZA +49 55
>bo: AEIRSTZ -- -49 6
>zoë:  - +0 32
>bo: AEIRSTZ (challenge) +5 11
>bo: (QI) +22 33
"""


def turns(data):
    return [
        (each.turn.action, each.turn.player, each.placing, each.total)
        for each in gcg.read(data, ENGLISH).sheet.entries
    ]


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode("latin-1"),
        GAME.replace("\n", "\r\n").encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.replace(">zoë", ">zoe\u0308", 1).encode(),
        GAME.replace("H.T", "HIT").encode(),
        GAME.replace("+6 6", "+6   6  HIT, IT").encode(),
        GAME.replace(
            ">bo: AEH", "#note a note\nof two lines, with #rack1 ABC\n#novel pragma\n>bo: AEH"
        ).encode(),
    ],
    ids=["latin-1", "bom and crlf", "utf-16", "decomposed", "spelled out", "words after the total", "notes"],
)
def test_these_are_the_same_game(data):
    assert turns(data) == turns(GAME.encode())


def test_a_pass_needs_no_rack():
    assert turns(GAME.encode())[5][0] is Action.PASS


def test_every_recorded_game_reads_back_the_same_from_its_export():
    for path in sorted(outside.scrabble("games").glob("*.gcg")):
        sheet = gcg.read(path.read_bytes(), ENGLISH).sheet
        again = gcg.read(gcg.write(sheet).encode(), ENGLISH)
        assert (again.sheet.board, again.sheet.totals, again.discrepancies) == (sheet.board, sheet.totals, [])
        assert [each.score for each in again.sheet.entries] == [each.score for each in sheet.entries]


def test_a_mangled_file_is_read_or_refused_with_its_line():
    rng, refused = random.Random(7), 0
    scraps = [*"><:#+-.()[]?\n\r\t \0²٣ßİ", "99", "Z15", "--", "(time)", "9" * 5000, "#note", "\ufeff"]
    for _ in range(1500):
        text = list(GAME)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 3)] = rng.choice(scraps)
        try:
            sheet = gcg.read("".join(text).encode(), ENGLISH).sheet
        except WordplayError as error:
            refused += 1
            assert str(error).startswith(("Line ", "There is no game", "It is not a text file"))
        else:
            assert gcg.read(gcg.write(sheet).encode(), ENGLISH).sheet.board == sheet.board
    assert 500 < refused < 1500


def test_a_long_nickname_is_read():
    assert "b" * 42 in gcg.read(GAME.replace("bo", "b" * 42).encode(), ENGLISH).sheet.totals


def test_players_who_share_a_nickname_are_told_apart_in_every_recorded_game():
    for path in sorted(outside.scrabble("games").glob("*.gcg")):
        text = path.read_text(encoding="utf-8")
        named, unnamed = (
            gcg.read(each.encode(), ENGLISH) for each in (text, re.sub(r"\bp[12]\b", "NoName", text))
        )
        assert sorted(unnamed.sheet.totals.values()) == sorted(named.sheet.totals.values()), path.name
        assert unnamed.discrepancies == []


def test_a_wrong_total_is_still_found_when_both_are_noname():
    text = re.sub("zoë|Zoë|bo|Bo", "NoName", GAME).replace("+6 6", "+6 7")
    record = gcg.read(text.encode(), ENGLISH).with_full_names()
    assert record.sheet.totals == {"NoName 1": 32, "NoName 2": 33} and record.discrepancies[0].line == 4


@pytest.mark.parametrize(
    ("full_names", "players"),
    [
        (("Zoë Adams", "Bo Li"), ["Zoë Adams", "Bo Li"]),
        (("Zoë Adams", "Bo " + "van der " * 4 + "Li"), ["Zoë Adams", "bo"]),
        (("Sam", "Sam"), ["zoë", "bo"]),
        (("bo", ""), ["zoë", "bo"]),
    ],
)
def test_full_names_are_used_where_they_tell_the_players_apart(full_names, players):
    text = GAME.replace("Zoë", full_names[0]).replace(" Bo\n", f" {full_names[1]}\n")
    assert list(gcg.read(text.encode(), ENGLISH).with_full_names().sheet.totals) == players


@pytest.mark.parametrize(
    ("pragma", "usual", "used", "noted"),
    [
        ("#lexicon FRA24", "english", "french", "'FRA24'"),
        ("#lexicon CSW21", "french", "english", "'CSW21'"),
        ("#lexicon NWL2023", "wwf", "wwf", "'NWL2023'"),
        ("#lexicon NSF25", "english", "english", "'NSF25'"),
        ("#board-layout CrosswordGame", "wwf", "english", ""),
        ("#board-layout SuperCrosswordGame", "english", "english", "not 'SuperCrosswordGame'"),
        ("#tile-distribution French", "english", "french", ""),
        ("#tile-distribution norwegian", "english", "english", "no tile set 'norwegian'"),
        ("#game-type wordsmog", "english", "english", "not as 'wordsmog'"),
    ],
)
def test_a_pragma_is_honoured_or_named(library, pragma, usual, used, noted):
    record = gcg.read(f"{pragma}\n{GAME}".encode(), shipped(usual), library.tilesets)
    assert record.sheet.tileset.name == used
    assert [noted in note for note in record.notes] == [True] * bool(noted)


def test_a_chosen_set_outranks_the_lexicon_and_a_missing_board_is_blamed(library):
    french = f"#lexicon FRA24\n{GAME}".encode()
    assert gcg.read(french, ENGLISH, library.tilesets, is_chosen=True).sheet.tileset is ENGLISH
    with pytest.raises(WordplayError, match=r"Line 2: .* not 'SuperCrosswordGame'"):
        gcg.read(b"#board-layout SuperCrosswordGame\n>a: GJO 11K JOG +22 22", ENGLISH)


def test_a_note_may_be_as_long_as_the_file():
    assert turns(f"{GAME}#note \n{'>' * 127_000}".encode()) == turns(GAME.encode())


def test_a_polish_game_is_known_by_its_letters(library):
    record = gcg.read("#player1 a A\n>a: ĆMAKOTY 8G ĆMA +18 18\n".encode(), ENGLISH, library.tilesets)
    assert (record.sheet.tileset.name, record.discrepancies) == ("polish", [])


def test_a_mistyped_turn_after_a_note_is_not_taken_for_more_of_it():
    with pytest.raises(WordplayError, match="Line 4: Every line of a"):
        gcg.read(b"#player1 a\n>a: DINNVWY 8D WINDY +32 32\n#note nice\n>b ADEEGIL 7C GALE +16 16", ENGLISH)
