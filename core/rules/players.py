"""Who can take a seat in a game: a person, or the computer at one of its levels."""

from enum import StrEnum
from typing import TypeGuard

COMPUTER = 0  # the player id of the bot's own seat


class Level(StrEnum):
    """How well the computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def is_person(player: int | None) -> TypeGuard[int]:
    """True if a player id is a person's. False for the computer's, and for None: nobody, or a forgotten member."""
    return player is not None and player != COMPUTER
