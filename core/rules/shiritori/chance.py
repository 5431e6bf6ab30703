"""Luck that follows from a game's seed, so that the same game always makes the same choices."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def draw(seed: int, about: object) -> float:
    """Return a number from 0 up to 1 that looks random, but is always the same for one `seed` and one `about`."""
    return int.from_bytes(blake2b(f"{seed} {about}".encode(), digest_size=4).digest()) / 2**32


def rotated(items: Sequence[T], luck: float) -> Iterator[T]:
    """Yield all the items, starting `luck` of the way in and wrapping round: ABCD at 0.5 gives C, D, A, B."""
    start = int(luck * len(items))
    return (items[index - len(items)] for index in range(start, start + len(items)))
