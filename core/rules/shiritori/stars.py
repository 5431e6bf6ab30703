"""What earns a star in Shiritori, besides a win."""

from core.phrases import Phrase
from core.rules.players import is_person
from core.rules.stars import StarSource

WORDS = StarSource(
    "words",
    10,
    Phrase("Words played after another player's"),
    Phrase("- 1 star for each word that you play after another player's, up to 10"),
)
GOAL = StarSource(
    "goal",
    5,
    Phrase("Helping with today's word chain goal"),
    Phrase("- 5 stars for helping with the word chain's goal for the day, which is on the pinned message"),
)


def answers_another(player: int, before: int | None) -> bool:
    """True if a player's word earns a star: the word before it was played by another person, `before`."""
    return is_person(before) and before != player
