"""The daily puzzle: what makes a good one, and how a try at it counts."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.phrases import Phrase
from core.rules.scrabble.board import Play
from core.rules.stars import StarSource

TRIES = 3
FINISHING_SECONDS = 15 * 60
STARS = StarSource("puzzle", 3, Phrase("The daily puzzle"), Phrase("- up to 3 stars for the daily puzzle"))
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


def time_of_try(begun_at: float, now: float) -> float:
    """The time at which a try counts as made: when it was begun, if that was at most FINISHING_SECONDS before `now`.

    So a word that is typed at 23:59 and confirmed at 00:00 is in time for its day.
    """
    return begun_at if 0 <= now - begun_at <= FINISHING_SECONDS else now


class Clues(NamedTuple):
    """What a member has been told of the answer: first its row or column, then its length and first letter."""

    line: int | None
    down: bool
    length: int = 0
    first_letter: str = ""


class Puzzle(NamedTuple):
    """A daily puzzle: a board and a rack, with the highest-scoring play and its score."""

    rows: tuple[str, ...]
    rack: str
    answer: Play
    score: int

    def share(self, score: int) -> float:
        """A score as a fraction of the best, rounded down to a whole per cent so that only the best is 1."""
        return min(100 * score // self.score, 100) / 100

    def is_over(self, scores: Sequence[int]) -> bool:
        """True if a member whose tries made these scores has found the best play, or used every try."""
        return len(scores) >= TRIES or max(scores, default=0) >= self.score

    def clues(self, tries: int) -> Clues:
        """What a member is told of the answer after so many tries.

        One try earns its row or column, and two its length and first letter too.
        """
        answer = self.answer
        line = (answer.column if answer.down else answer.row) if tries >= 1 else None
        if tries < 2:
            return Clues(line, answer.down and tries >= 1)
        return Clues(line, answer.down, len(answer.word), answer.word[0])


def has_clear_answer(plays: Sequence[tuple[str, int]]) -> bool:
    """True if the best play scores LEAST_SCORE, and leads every other word by LEAST_LEAD.

    `plays` are words with their scores, best first.
    """
    if not plays:
        return False
    best_word, best = plays[0]
    runner_up = next((score for word, score in plays if word.upper() != best_word.upper()), 0)
    return best >= LEAST_SCORE and best - runner_up >= LEAST_LEAD


def is_playable(rack: str) -> bool:
    """True if a rack suits a puzzle: it has two to four vowels, and no letter more than twice."""
    vowels = sum(tile in VOWELS for tile in rack)
    return vowels in VOWEL_COUNTS and max(map(rack.count, rack)) <= MOST_OF_A_LETTER


def has_enough_to_find(familiar_plays: Sequence[tuple[str, int]], best: int) -> bool:
    """True if a puzzle has enough good plays: LEAST_FAMILIAR different words that score half the `best` or more.

    `familiar_plays` has the word and the score of each play that makes a well-known word.
    """
    return len({word for word, score in familiar_plays if 2 * score >= best}) >= LEAST_FAMILIAR


def near_plays(plays: Sequence[tuple[str, int]]) -> int:
    """How many other plays score at least two thirds of the best. `plays` are words with their scores, best first."""
    return sum(3 * score >= 2 * plays[0][1] for _, score in plays[1:])


class Candidate(NamedTuple):
    """A puzzle that is good enough to use, with a measure of how easy it is.

    `near_plays` is how many other plays score at least two thirds of the best. The more there are, the easier it is.
    """

    puzzle: Puzzle
    near_plays: int

    def miss(self, weekday: int) -> int:
        """How badly this puzzle's difficulty suits a weekday, where Monday is 0. A result of 0 is a perfect fit.

        It is how far `near_plays`, the count of plays that score nearly the best, is outside that day's range.
        """
        wanted = NEAR_PLAYS[weekday]
        return max(wanted[0] - self.near_plays, self.near_plays - wanted[-1], 0)


def chosen(candidates: Sequence[Candidate], weekday: int, *, are_all: bool = False) -> Puzzle | None:
    """The puzzle, among `candidates`, whose difficulty best suits a weekday; or None if more should be generated.

    `weekday` is 0 for Monday. An imperfect fit will do once there are CANDIDATES_WEIGHED, or if `are_all` says that no
    more will come.
    """
    nearest = min(candidates, key=lambda each: each.miss(weekday), default=None)
    if nearest and (are_all or not nearest.miss(weekday) or len(candidates) >= CANDIDATES_WEIGHED):
        return nearest.puzzle
    return None


def number_of(day: int) -> int:
    """The number of a day's puzzle, which is the same on every bot. `day` is a date's ordinal."""
    return day - DAY_BEFORE_THE_FIRST


def streak(days_played: Collection[int], today: int, excused: Collection[int] = ()) -> int:
    """How many days in a row a member has played, up to `today`.

    Days are ordinals. An `excused` day adds nothing and breaks nothing, and nor does today if it has not been played
    yet.
    """
    played, day = set(days_played), today
    while day + 1 in played:  # it may be later in another of the member's servers
        day += 1
    length = 0
    while day in played or day in excused or day == today:
        length, day = length + (day in played), day - 1
    return length


def stars_for(share: float) -> int:
    """The stars that a try earns, by its share of the best score: one for trying, two for half, and three for all."""
    if share >= 1:
        return STARS.most_in_a_day
    return 2 if share >= 0.5 else 1
