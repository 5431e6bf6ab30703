"""Pictures at their extremes."""

import io

import pytest
from PIL import Image

from core.pictures import board_picture, recap_picture, score_picture, table_picture, tile_chart
from core.pictures.table_picture import Total
from core.rules import Board, score_word
from core.store.shiritori.chains import ChainWord, Recap, Share


def check(picture, longest_side=2000):
    image = Image.open(io.BytesIO(picture.png))
    assert image.mode == "RGB"  # opaque, so the theme behind it does not matter
    assert max(image.size) <= longest_side
    assert 0 < len(picture.alt_text) <= 1024


@pytest.mark.parametrize("word", ["a", "z" * 45])
def test_a_score(library, word):
    check(
        score_picture.draw(
            score_word(word, library.tileset(), blanks="1", letter_bonus="1:TL", word_bonus=27),
            library.tileset(),
        )
    )


def test_every_sets_board_and_chart(library):
    for tileset in library.tilesets.values():
        check(board_picture.draw(Board.empty(tileset)))
        rack, totals = (
            "".join(tileset.bag())[: tileset.rack_size],
            [Total("田中" * 16, "-100", "#1", True)] * 5,
        )
        check(table_picture.draw(Board.empty(tileset), None, rack, totals, [(0, 0), (0, 1)]))
        check(tile_chart.draw(tileset, library.frequencies(tileset)))


def test_a_recap_with_awkward_names():
    chain = [ChainWord(1, "Straße", 3, 1, "straße"), ChainWord(5000, "w" * 64, 9, None, "w" * 64)]
    shares = [Share(user, 1, 1) for user in (1, 2, None, 4, 5, 6, 7)]
    recap = Recap(5000, chain, chain[0], shares)
    names = {1: ["田中2 さくら_", "sakura"], 2: ["🙂 " + "N" * 32], 4: ["four"], 5: ["five"]}
    assert recap_picture.draw(recap, names | {4: ["민수"]}) is None  # so the recap is given in words
    assert [recap_picture.player_label(0, ["Wordplay"]), recap_picture.player_label(9, [])] == [
        "Wordplay",
        "…",
    ]
    picture = recap_picture.draw(recap, names)
    check(picture)
    assert all(
        part in picture.alt_text
        for part in ("Best word: Straße", "sakura 14%", "Former Member 14%", "four 14%", "2 more 29%")
    )
