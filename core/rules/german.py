"""German as it is typed on a keyboard without umlauts."""

import re
from collections.abc import Iterator
from itertools import islice, product

_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_SPELLINGS_TRIED = 64  # they double with each pair, and no real word has more than a few


def with_umlauts(key: str) -> Iterator[str]:
    """Yield each way to read a word's ae, oe and ue as ä, ö and ü.

    Not every pair is an umlaut: `feuerloescher` is Feuerlöscher.
    """
    parts = re.split("(ae|oe|ue)", key)
    choices = [(_UMLAUTS[part], part) if part in _UMLAUTS else (part,) for part in parts]
    return map("".join, islice(product(*choices), _SPELLINGS_TRIED))
