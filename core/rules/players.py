"""What both games know of who is playing."""

from enum import StrEnum
from typing import TypeGuard

COMPUTER = 0  # the player id of the bot's own seat


class Level(StrEnum):
    """How well the computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def is_person(player: int | None) -> TypeGuard[int]:
    """False for the computer, and for nobody or someone who has been forgotten."""
    return player is not None and player != COMPUTER
