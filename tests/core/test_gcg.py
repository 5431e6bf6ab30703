"""Reading and writing GCG."""

import random

import pytest

from core.errors import WordplayError
from core.rules.scrabble.scoresheet import Action
from core.scrabble import gcg, review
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
        GAME.replace("H.T", "HIT").encode(),
        GAME.replace("+6 6", "+6   6  HIT, IT").encode(),
        GAME.replace(
            ">bo: AEH", "#note a note\nof two lines, with #rack1 ABC\n#novel pragma\n>bo: AEH"
        ).encode(),
    ],
    ids=["latin-1", "bom and crlf", "utf-16", "spelled out", "words after the total", "notes"],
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
            assert str(error).startswith(
                ("Line ", "There is no game", "It is not a text file", "Two players")
            )
        else:
            assert gcg.read(gcg.write(sheet).encode(), ENGLISH).sheet.board == sheet.board
    assert 500 < refused < 1500


def test_a_long_nickname_is_read_and_a_shared_one_is_named():
    assert "b" * 42 in gcg.read(GAME.replace("bo", "b" * 42).encode(), ENGLISH).sheet.totals
    with pytest.raises(WordplayError, match="same nickname"):
        gcg.read(GAME.replace("bo", "zoë").encode(), ENGLISH)


def test_a_polish_game_is_known_by_its_letters(library):
    record = gcg.read("#player1 a A\n>a: ĆMAKOTY 8G ĆMA +18 18\n".encode(), ENGLISH, library.tilesets)
    assert (record.sheet.tileset.name, record.discrepancies) == ("polish", [])


def test_a_review_leaves_out_racks_that_were_never_seen_and_gives_a_withdrawn_play_nothing():
    kept = gcg.read(b"#player1 a A\n>a: GJO 8G JOG +22 22\n", ENGLISH).sheet
    assert review.reviewable(kept) == ([], 1)
    turns, _ = review.reviewable(gcg.read(GAME.encode(), ENGLISH).sheet)
    assert [(each.number, each.spent, each.score) for each in turns][-1] == (4, "", 0)
