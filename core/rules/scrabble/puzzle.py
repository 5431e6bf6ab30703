"""The daily puzzle: what makes a good one, and how a try at it counts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.rules.scrabble.board import Play

TRIES = 3
LEAST_SCORE = 30
LEAST_LEAD = 5  # points, over the best play of any other word
VOWELS, VOWEL_COUNTS, MOST_OF_A_LETTER = "AEIOU", range(2, 5), 2
LEAST_FAMILIAR = 5  # words that are worth half the best
DAY_BEFORE_THE_FIRST = 739_251  # 31 December 2024, as an ordinal; puzzles are numbered from there

# From Monday to Sunday, how many other plays should come near the best. With few, there is no consolation prize.
NEAR_PLAYS = (
    range(18, 10_000),
    range(13, 21),
    range(9, 16),
    range(6, 11),
    range(3, 8),
    range(4),
    range(7, 18),
)
CANDIDATES_WEIGHED = 12  # after which the nearest to that will do, so that no one waits long


class Clues(NamedTuple):
    """What a member has been told of the answer: first its row or column, then its length and first letter."""

    line: int | None
    down: bool
    length: int = 0
    first_letter: str = ""


class Puzzle(NamedTuple):
    """A position, and its highest-scoring play."""

    rows: tuple[str, ...]
    rack: str
    answer: Play
    score: int

    def share(self, score: int) -> float:
        """How near a score comes, out of 1, rounded down so that only the best is 100%."""
        return min(100 * score // self.score, 100) / 100

    def is_over(self, scores: Sequence[int]) -> bool:
        """True once a member has found the best play, or used every try."""
        return len(scores) >= TRIES or max(scores, default=0) >= self.score

    def clues(self, tries: int) -> Clues:
        """What so many tries have earned."""
        answer = self.answer
        line = (answer.column if answer.down else answer.row) if tries >= 1 else None
        if tries < 2:
            return Clues(line, answer.down and tries >= 1)
        return Clues(line, answer.down, len(answer.word), answer.word[0])


def has_clear_answer(plays: Sequence[tuple[str, int]]) -> bool:
    """Whether the first of some words and scores, best first, is worth finding and stands well clear of the rest."""
    if not plays:
        return False
    best_word, best = plays[0]
    runner_up = next((score for word, score in plays if word.upper() != best_word.upper()), 0)
    return best >= LEAST_SCORE and best - runner_up >= LEAST_LEAD


def is_playable(rack: str) -> bool:
    """True for a rack that a person can do something with."""
    vowels = sum(tile in VOWELS for tile in rack)
    return vowels in VOWEL_COUNTS and max(map(rack.count, rack)) <= MOST_OF_A_LETTER


def has_enough_to_find(familiar_plays: Sequence[tuple[str, int]], best: int) -> bool:
    """Whether enough of some familiar words and their scores are worth half the best."""
    return len({word for word, score in familiar_plays if 2 * score >= best}) >= LEAST_FAMILIAR


def near_plays(plays: Sequence[tuple[str, int]]) -> int:
    """How many plays score two thirds of the first, which is the best, or more."""
    return sum(3 * score >= 2 * plays[0][1] for _, score in plays[1:])


class Candidate(NamedTuple):
    """A good puzzle, for some day of the week."""

    puzzle: Puzzle
    near_plays: int

    def miss(self, weekday: int) -> int:
        """By how many plays it is too gentle or too hard for a weekday."""
        wanted = NEAR_PLAYS[weekday]
        return max(wanted[0] - self.near_plays, self.near_plays - wanted[-1], 0)


def chosen(candidates: Sequence[Candidate], weekday: int, *, are_all: bool = False) -> Puzzle | None:
    """The puzzle that suits a weekday, or None if it is worth looking for more."""
    nearest = min(candidates, key=lambda each: each.miss(weekday), default=None)
    if nearest and (are_all or not nearest.miss(weekday) or len(candidates) >= CANDIDATES_WEIGHED):
        return nearest.puzzle
    return None


def number_of(day: int) -> int:
    """A day's puzzle's number, which is the same on every bot."""
    return day - DAY_BEFORE_THE_FIRST


def streak(days_played: Collection[int], today: int, excused: Collection[int] = ()) -> int:
    """Days in a row. It lasts until a whole day has been missed that is not excused."""
    played, day = set(days_played), today
    while day + 1 in played:  # it may be later in another of the member's servers
        day += 1
    length = 0
    while day in played or day in excused or day == today:
        length, day = length + (day in played), day - 1
    return length
