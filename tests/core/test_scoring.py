"""The one scorer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordplayError
from core.rules import score_word
from core.rules.scoring import WORD_MULTIPLIERS, word_value
from core.tilesets import shipped

ENGLISH = shipped("english")
words = st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=15)


@pytest.mark.parametrize(
    ("word", "options", "subtotal", "total", "note"),
    [
        ("pizza", {"blanks": "z"}, 15, 15, "more than one Z"),
        ("pizza", {"blanks": "zz"}, 5, 5, ""),
        ("pizza", {"blanks": "z, a"}, 14, 14, "more than one Z"),
        ("pizza", {}, 25, 25, "only one Z"),
        ("pizza", {"blanks": "z", "letter_bonus": "z:TL"}, 35, 35, "on one that isn't a blank"),
        ("pizza", {"blanks": "3", "letter_bonus": "3:TL"}, 15, 15, ""),
        ("pizza", {"letter_bonus": "4=3x 1:dl"}, 48, 48, "only one Z"),
        ("python", {}, 14, 14, ""),
        ("python", {"word_bonus": 2}, 14, 28, ""),
        ("python", {"word_bonus": 2, "letter_bonus": "h:TL"}, 22, 44, ""),
        ("quartz", {}, 24, 24, ""),
        ("quartz", {"word_bonus": 2}, 24, 48, ""),
        ("quartz", {"word_bonus": 2, "letter_bonus": "6:TL"}, 44, 88, ""),
        ("quiz", {"blanks": "z"}, 12, 12, ""),
        ("quizzed", {}, 35, 35, "+50 bonus"),
        ("quizzed", {"bingo": True}, 35, 85, "only one Z"),
        ("quizzed", {"bingo": True, "word_bonus": 3}, 35, 155, "only one Z"),
    ],
)
def test_scores(word, options, subtotal, total, note):
    score = score_word(word, ENGLISH, **options)
    assert (score.subtotal, score.total) == (subtotal, total)
    assert note in " ".join(score.notes) if note else score.notes == ()


@pytest.mark.parametrize(
    ("typed", "word"), [("Don't!", "dont"), ("café", "cafe"), ("cafe\u0301", "cafe"), ("ＱＵＩＺ", "quiz")]
)
def test_case_accents_and_punctuation_are_ignored(typed, word):
    assert score_word(typed, ENGLISH) == score_word(word, ENGLISH)


@pytest.mark.parametrize(
    ("word", "options", "cause"),
    [
        ("cat", {"blanks": "z"}, "no Z in cat"),
        ("cat", {"blanks": "cc"}, "more blanks for C"),
        ("cat", {"bingo": True}, "takes 7 tiles"),
        ("cat", {"letter_bonus": "9:TL"}, "no position 9"),
        ("cat", {"letter_bonus": "c:DW"}, "word bonus"),
        ("cat", {"word_bonus": 0}, "must be one of"),
        ("123", {}, "no letters"),
        ("кот", {}, "no tile for 'к'"),
        ("a" * 46, {}, "limit is 45"),
    ],
)
def test_errors_name_the_cause(word, options, cause):
    with pytest.raises(WordplayError, match=cause):
        score_word(word, ENGLISH, **options)


@given(words, st.sampled_from(WORD_MULTIPLIERS))
def test_shiritori_and_score_agree(word, multiplier):
    assert score_word(word, ENGLISH, word_bonus=multiplier).total == word_value(word, ENGLISH) * multiplier


@given(st.text("azq", min_size=1, max_size=6), st.data())
def test_an_open_placing_takes_the_highest_score(word, data):
    blank, premium = (data.draw(st.sampled_from(word)) for _ in range(2))
    placings = [
        score_word(word, ENGLISH, blanks=str(i), letter_bonus=f"{j}:TL").total
        for i, at_blank in enumerate(word, 1)
        for j, at_premium in enumerate(word, 1)
        if (at_blank, at_premium) == (blank, premium)
    ]
    assert score_word(word, ENGLISH, blanks=blank, letter_bonus=f"{premium}:TL").total == max(placings)


@given(st.text(max_size=12), st.text(max_size=4), st.text("az19:=xtld, ²٣", max_size=8))
def test_any_input_is_scored_or_refused(word, blanks, letter_bonus):
    try:
        assert score_word(word or "pizza", ENGLISH, blanks=blanks, letter_bonus=letter_bonus).total >= 0
    except WordplayError as error:
        assert str(error).isprintable()
