"""Stars, which every game gives. Each source has a limit for the day, so turning up beats grinding."""

from typing import NamedTuple

from core.phrases import Phrase


class StarSource(NamedTuple):
    """One way to earn stars, the reward that all games share, with its daily limit and the text that describes it.

    A game defines its own, and lists them in `GameModule.star_sources`.
    """

    name: str  # as it is stored
    most_in_a_day: int
    label: Phrase  # beside a member's stars for today
    explanation: Phrase  # a line of the list in /help


# Every game that people can win gives all of these at once, so only the day's first win adds any.
WIN = StarSource(
    "win", 3, Phrase("A win against people"), Phrase("- 3 stars for your first win against people")
)
