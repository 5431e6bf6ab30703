"""The tile games' entries in a server's log."""

from enum import StrEnum, auto


class TileDeed(StrEnum):
    """What a moderator can do to boards, matches and the daily post. The values are stored."""

    REPLACED_BOARD = auto()
    SCHEDULED_PUZZLE = auto()
    UNSCHEDULED_PUZZLE = auto()
    ENDED_MATCH = auto()
    ALLOWED_MATCHES = auto()
    FORBADE_MATCHES = auto()
