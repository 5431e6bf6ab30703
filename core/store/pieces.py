"""A long job goes in pieces, so that moves can be judged between them."""

from enum import Enum, auto


class Work(Enum):
    """Where a long job stands after a piece."""

    DONE = auto()
    REMAINS = auto()
