"""Shiritori's entries in a server's log."""

from enum import StrEnum, auto


class ChainDeed(StrEnum):
    """What a moderator can do to a game of Shiritori, and how a player can end a chain. The values are stored."""

    SET_UP = auto()
    STARTED = auto()
    STOPPED = auto()
    RESET = auto()
    CONFIGURED = auto()
    CHANGED_RULES = auto()
    RESTORED = auto()
    BROKE_CHAIN = auto()
    WON_CHAIN = auto()
