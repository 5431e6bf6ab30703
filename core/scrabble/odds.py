"""The exact chance of a draw."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

from core.errors import WordplayError


def chance_of_drawing(wanted: str, unseen: Counter[str], draws: int) -> Fraction:
    """The exact chance that drawing `draws` of the `unseen` tiles gets all those `wanted`.

    It is a multivariate hypergeometric sum. Raises WordplayError if there are too few tiles to draw.
    """
    if draws > unseen.total():
        raise WordplayError(
            "Only {total} tiles are left, so you can't draw {draws}. Choose a smaller number.",
            total=unseen.total(),
            draws=draws,
        )
    needs, spare = Counter(wanted), draws - len(wanted)
    others = unseen.total() - sum(unseen[tile] for tile in needs)
    ways = 0
    for counts in product(*(range(need, need + spare + 1) for need in needs.values())):
        if sum(counts) <= draws:
            chosen = prod(comb(unseen[tile], count) for tile, count in zip(needs, counts, strict=True))
            ways += chosen * comb(others, draws - sum(counts))
    return Fraction(ways, comb(unseen.total(), draws))
