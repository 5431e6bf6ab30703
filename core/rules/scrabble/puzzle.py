"""The daily puzzle: what makes a good one, and how a try at it counts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.rules.scrabble.board import Play

TRIES = 3
LEAST_SCORE = 30
LEAST_LEAD = 5  # points, over the best play of any other word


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


def has_clear_answer(plays: Sequence[tuple[str, int]]) -> bool:
    """Whether the first of some words and scores, best first, is worth finding and stands well clear of the rest."""
    if not plays:
        return False
    best_word, best = plays[0]
    runner_up = next((score for word, score in plays if word.upper() != best_word.upper()), 0)
    return best >= LEAST_SCORE and best - runner_up >= LEAST_LEAD


def streak(days_played: Collection[int], today: int, excused: Collection[int] = ()) -> int:
    """Days in a row. It lasts until a whole day has been missed that is not excused."""
    played, day = set(days_played), today
    while day + 1 in played:  # it may be later in another of the member's servers
        day += 1
    length = 0
    while day in played or day in excused or day == today:
        length, day = length + (day in played), day - 1
    return length
