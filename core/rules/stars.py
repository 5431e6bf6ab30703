"""What earns a star. Every source has a limit for the day, so turning up beats grinding."""

from core.rules.players import is_person

WORD_STARS = 10  # a day, at one for each word that answers another person's
PUZZLE_STARS = 3
WIN_STARS = 3  # for the day's first win against people
GOAL_STARS = 5


def answers_another(player: int, before: int | None) -> bool:
    """True if the word before this player's was another person's, which earns a star. `before` is who played it."""
    return is_person(before) and before != player


def for_puzzle(share: float) -> int:
    """The stars for a daily puzzle: one for trying, two for half the best score, and three for all of it.

    `share` is the member's best try as a fraction of the best score.
    """
    if share >= 1:
        return PUZZLE_STARS
    return 2 if share >= 0.5 else 1
