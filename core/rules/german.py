"""German as it is typed on a keyboard without umlauts."""

import re
from collections.abc import Iterator
from itertools import islice, product

_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_SPELLINGS_TRIED = 64  # they double with each pair, and no real word has more than a few


def with_umlauts(key: str) -> Iterator[str]:
    """Each way to read ae, oe and ue as umlauts. Not every pair is one: feuerloescher is Feuerlöscher."""
    parts = re.split("(ae|oe|ue)", key)
    choices = [(_UMLAUTS[part], part) if part in _UMLAUTS else (part,) for part in parts]
    return map("".join, islice(product(*choices), _SPELLINGS_TRIED))
