"""The day's goal, which a server works at together in its chain. It goes by letters alone, so it suits any language."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, assert_never

from core.rules.shiritori.validity import shape_fault
from core.rules.syllables import letter_count
from core.rules.vocabulary import Dictionary, Shape, Word

VOWELS = "aeiou" + "аеиоуя" + "αεηιο" + "あいうえお"
COUNTED_WORDS = 50  # of one member's day, so that one long evening does not size a week of goals
LONG_WORD, SHORTEST_LONG_WORD = 9, 5  # letters; a language with few words of the first length asks for less
FEWEST_VOWELS, FEWEST_STARTS = 3, 12
# The shares of a dictionary at which a length, a first letter and an ending are fair to ask for.
LONG_SHARE, START_SHARE, ENDING_SHARE = 1 / 4, 1 / 200, 1 / 2000
FEWEST_EXAMPLES = 5
ANY_WORD = "+"


class GoalKind(StrEnum):
    """What a day's goal asks for. The days go through the kinds in turn."""

    WORDS = auto()  # `number` words by `people` people
    LONG_WORDS = auto()  # `number` words of `length` letters
    ENDINGS = auto()  # `number` words ending in each of `letters`
    STARTS = auto()  # `number` different first letters


class Goal(NamedTuple):
    """What a server's chains must achieve in one day, such as four words of nine letters.

    Progress is kept apart, as a string of "marks" with one character for each word that has counted.
    """

    kind: GoalKind
    number: int
    people: int = 1
    length: int = 0
    letters: str = ""

    @property
    def size(self) -> int:
        """The number of words that must count toward the goal before it can be met."""
        return self.number * (len(self.letters) or 1)

    @property
    def is_choosy(self) -> bool:
        """True if only some kind of word counts toward the goal, such as a long one, and False if every word does."""
        return self.kind is not GoalKind.WORDS

    def mark_for(self, key: str, marks: str) -> str:
        """Return the character that the word `key` adds to the progress string `marks`, or "" if it does not help.

        That is its last or first letter where the goal is about those, and otherwise `ANY_WORD`.
        """
        match self.kind:
            case GoalKind.WORDS:
                return ANY_WORD
            case GoalKind.LONG_WORDS:
                return ANY_WORD if letter_count(key) >= self.length else ""
            case GoalKind.ENDINGS:
                return key[-1] if key[-1] in self.endings_left(marks) else ""
            case GoalKind.STARTS:
                return "" if key[0] in marks else key[0]
            case _:
                assert_never(self.kind)

    def endings_left(self, marks: str) -> list[str]:
        """Return the goal's letters that too few words have ended in yet, going by the progress string `marks`."""
        return [letter for letter in self.letters if marks.count(letter) < self.number]

    def is_met(self, marks: str, helpers: int) -> bool:
        """True if enough words have counted, going by `marks`, and `helpers` is as many people as the goal needs."""
        return len(marks) >= self.size and helpers >= self.people


class Reach(NamedTuple):
    """The most that a server's daily goal can fairly ask of one chain, given its dictionary and rules.

    `long_word` is the length to ask of a long word, `vowels` are those that enough words end in, and `starts` is how
    many different first letters can be asked for.
    """

    long_word: int
    vowels: str
    starts: int


def _long_word(words: Sequence[Word]) -> int:
    """Return the greatest length, from 9 down to 5, that a quarter of the common `words` reach; 0 if none is."""
    known = [letter_count(word.key) for word in words if not word.is_rare]
    enough = max(LONG_SHARE * len(known), FEWEST_EXAMPLES)
    lengths = range(LONG_WORD, SHORTEST_LONG_WORD - 1, -1)
    return next((length for length in lengths if sum(each >= length for each in known) >= enough), 0)


@lru_cache(maxsize=64)
def reach_of(dictionary: Dictionary, shape: Shape) -> Reach:
    """Return what a goal can fairly ask of a chain, going by a sample of the dictionary's words that fit `shape`."""
    words = [word for word in dictionary.sample() if not shape_fault(word, shape, dictionary.language)]
    keys = [word.key for word in words]

    def is_fair(count: int, share: float) -> bool:
        return count >= max(share * len(keys), FEWEST_EXAMPLES)

    starts, endings = Counter(key[0] for key in keys), Counter(key[-1] for key in keys)
    vowels = "" if dictionary.language.syllables else VOWELS  # there, a tone makes a vowel another letter
    return Reach(
        _long_word(words),
        "".join(vowel for vowel in vowels if is_fair(endings[vowel], ENDING_SHARE)),
        sum(is_fair(count, START_SHARE) for count in starts.values()),
    )


def is_within(goal: Goal, reach: Reach) -> bool:
    """True if a daily goal can be met in a chain whose words allow what `reach` says.

    The goal must not ask for longer words, other last letters or more first letters than that.
    """
    starts = goal.number if goal.kind is GoalKind.STARTS else 0
    return (
        goal.length <= reach.long_word and set(goal.letters) <= set(reach.vowels) and starts <= reach.starts
    )


def _between(value: float, least: int, most: int) -> int:
    """Round `value` to a whole number, and keep it from `least` to `most`."""
    return max(least, min(round(value), most))


def plan(day: int, words: float, people: float, chains: Sequence[Reach]) -> Goal:
    """Return a server's shared goal for `day`, sized by how many `words` and `people` it has on a usual day.

    `chains` has what the words of each of its chains allow. The kind of goal rotates with the day, among those that all
    of them could meet. A quiet server is asked for 15 words by 2 people, 4 long words, a word ending in each vowel, or
    12 different first letters. A busier one is asked for a usual day's words by three quarters of its people, an eighth
    as many long words, one ending in each vowel for every 60 words, or 8 first letters and one more for every 8 words.
    """
    chains = chains or [Reach(0, "", 0)]
    long_word, starts = min(each.long_word for each in chains), min(each.starts for each in chains)
    vowels = "".join(vowel for vowel in VOWELS if all(vowel in each.vowels for each in chains))
    goals = [Goal(GoalKind.WORDS, 5 * _between(words / 5, 3, 100), people=_between(people * 0.75, 2, 10))]
    if long_word:
        goals.append(Goal(GoalKind.LONG_WORDS, _between(words / 8, 4, 60), length=long_word))
    if len(vowels) >= FEWEST_VOWELS:
        goals.append(Goal(GoalKind.ENDINGS, _between(words / 60, 1, 5), letters=vowels))
    if starts >= FEWEST_STARTS:
        goals.append(Goal(GoalKind.STARTS, _between(8 + words / 8, FEWEST_STARTS, starts)))
    return goals[day % len(goals)]
