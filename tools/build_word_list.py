"""Build word_list.txt and core/data/familiar.txt from SCOWL and the Letterpress list.

apt-get install scowl; npm pack word-list@4.1.0; tar xzf word-list-4.1.0.tgz
python -m tools.build_word_list package/words.txt
"""

import argparse
import textwrap
from pathlib import Path

from core.files import DATA, WORD_LIST, read_text
from core.lexicon.patterns import Patterns, read_entries
from core.rules.languages import fold
from core.rules.words import Tier

EDITS = Path(__file__).parent / "word_list"
LARGEST_SIZE = 80
TIER_SIZES = {Tier.EVERYDAY: (10, 20), Tier.COMMON: (35,)}


def read_words(path: Path) -> set[str]:
    """A source's lower-case words of two letters or more, accents folded."""
    entries = read_text(path, "the source").split()
    return {fold(entry) for entry in entries if entry.isalpha() and entry.islower() and len(entry) > 1}


def main() -> None:
    """Write both files, and say what went into them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("letterpress", type=Path, help="words.txt from the npm package word-list")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    args = parser.parse_args()

    lists = [path for path in args.scowl.glob("*-words.*") if int(path.suffix[1:]) <= LARGEST_SIZE]
    if not lists:
        parser.error(f"no SCOWL lists in {args.scowl}")
    sources = read_words(args.letterpress).union(*map(read_words, lists))
    added = set(read_entries(EDITS / "added.txt")) - sources
    junk, slurs = Patterns(EDITS / "junk.txt"), Patterns(DATA / "obscene" / "en-slurs.txt")
    words = {word for word in sources | added if word not in junk and word not in slurs}
    WORD_LIST.write_text("\n".join(sorted(words)) + "\n", encoding="utf-8")

    # The computer's easier levels keep to spellings that every kind of English shares.
    paragraphs = ["# SCOWL's small sizes, one paragraph a tier. Built by tools/build_word_list.py."]
    for sizes in TIER_SIZES.values():
        tier = set().union(*(read_words(args.scowl / f"english-words.{size}") for size in sizes))
        paragraphs.append(textwrap.fill(" ".join(sorted(tier & words)), 110))
    (DATA / "familiar.txt").write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")
    dropped = len(sources - words)
    print(f"{len(sources):,} in the sources, {len(added)} added, {dropped} dropped: {len(words):,} words")


if __name__ == "__main__":
    main()
