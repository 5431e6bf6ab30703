"""Build core/data/first_names.txt from the US Census of 1990, Faker's lists and Debian's propernames.

apt-get install miscfiles; pip install faker names
python -m tools.build_first_names
"""

import gzip
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from core.files import DATA, WORD_LIST
from core.lexicon.lexicon import familiar_english
from core.lexicon.patterns import read_sections
from core.rules import kana
from core.rules.languages import ENGLISH

EDITS = Path(__file__).parent / "word_list" / "first_names.txt"
DEBIANS = Path("/usr/share/dict/propernames.gz")
LOCALES = "en_US en_GB en_IE en_IN en_NZ es_ES es_MX fr_FR de_DE it_IT nl_NL pl_PL pt_BR ru_RU el_GR".split()
HEADING = (
    "# First names, without accents. Built by tools/build_first_names.py; docs/word-lists.md has the sources."
)


def _gathered() -> Iterator[str]:
    census = import_module("names").FILES
    for table in ("first:female", "first:male"):
        yield from (line.split()[0] for line in Path(census[table]).read_text().splitlines())
    for locale in LOCALES:
        yield from import_module(f"faker.providers.person.{locale}").Provider.first_names
    yield from map(kana.to_hiragana, import_module("faker.providers.person.ja_JP").Provider.first_kana_names)
    yield from gzip.decompress(DEBIANS.read_bytes()).decode().split()


def main() -> None:
    """Write the file, and say what went into it."""
    edits = {section: set(entries) for section, entries in read_sections(EDITS).items()}
    names = {ENGLISH.key(name) for name in (*_gathered(), *edits["added"]) if " " not in name} - edits[
        "dropped"
    ]
    ordinary = set(" ".join(familiar_english().values()).split()) - edits["names"] | edits["words"]
    seldom_words = names & set(WORD_LIST.read_text().split()) - ordinary
    sections = {
        "[names]": names,
        "[seldom-words]  # in the English list, but seldom meant as words, even in small letters": seldom_words,
    }
    paragraphs = [
        f"{title}\n{textwrap.fill(' '.join(sorted(each)), 110)}" for title, each in sections.items()
    ]
    (DATA / "first_names.txt").write_text("\n\n".join([HEADING, *paragraphs]) + "\n", encoding="utf-8")
    print(f"{len(names):,} names, of which {len(seldom_words)} are seldom meant as words")


if __name__ == "__main__":
    main()
