"""Bring each catalogue up to date with the source: python -m tools.messages [NEW_CODE]"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from core.catalogues import FOLDER, is_usable

ROOT = Path(__file__).resolve().parent.parent
PLAYGROUND = ROOT / "cli" / "playground" / "host.py"  # for its welcome
SPEAKERS = {
    "tr",
    "Phrase",
    "WordplayError",
    "FormattedError",
    "IllegalPlay",
    "NotationError",
    "StoppedError",
    "StorageError",
    "_Refused",
}
# Only the owner reads these files' errors, in the terminal.
OWNERS_ONLY = {
    "core/settings.py",
    "core/tilesets.py",
    "core/lexicon/importer.py",
    "core/store/schema.py",
    "core/lexicon/hunspell.py",
}
MessageId = str | tuple[str, str]


def _text(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _messages_at(node: ast.AST) -> Iterator[MessageId]:
    """Babel's own extractor would miss command descriptions, which are docstrings and keyword arguments."""
    if isinstance(node, ast.AsyncFunctionDef) and any(
        ast.unparse(each).startswith("command(") for each in node.decorator_list
    ):
        yield ast.get_docstring(node) or ""
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func).rpartition(".")[2]
        if name == "trn":
            yield _text(node.args[0]), _text(node.args[1])
        elif name in SPEAKERS and node.args:
            yield _text(node.args[0])
        elif name == "describe":  # a description that several share is marked as a Phrase
            yield from (_text(keyword.value) for keyword in node.keywords)


def template() -> Catalog:
    """Every message in the source."""
    catalogue = Catalog(project="Wordplay", fuzzy=False)
    for path in sorted([*(ROOT / "cogs").rglob("*.py"), *(ROOT / "core").rglob("*.py"), PLAYGROUND]):
        if (name := path.relative_to(ROOT).as_posix()) not in OWNERS_ONLY:
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            for node in sorted(nodes, key=lambda node: getattr(node, "lineno", 0)):
                for message in filter(None, _messages_at(node)):
                    catalogue.add(message, locations=[(name, 0)])
    return catalogue


def read(path: Path) -> Catalog:
    """A catalogue as it is on disk."""
    with path.open("rb") as file:
        return read_po(file, locale=path.stem)


def faults(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    """What is missing, stale or broken in a catalogue."""
    wanted, present = ({each.id: each for each in messages if each.id} for messages in (source, catalogue))
    yield from (f"stale: {key!r}" for key in present.keys() - wanted.keys())
    for key in wanted:
        message = present.get(key)
        forms = (
            []
            if message is None
            else [message.string]
            if isinstance(message.string, str)
            else list(message.string or ())
        )
        if (
            not message
            or message.fuzzy
            or not all(forms)
            or len(forms) != (catalogue.num_plurals if message.pluralizable else 1)
        ):
            yield f"missing: {key!r}"
        elif not all(is_usable(key if isinstance(key, str) else key[-1], form) for form in forms):
            yield f"placeholders differ: {key!r}"


def write(path: Path, catalogue: Catalog) -> None:
    """Save a catalogue, with no line numbers to churn."""
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, include_lineno=False, ignore_obsolete=True)


def main(new_codes: list[str]) -> None:
    """Update every catalogue, begin any new ones, and count what is left to translate."""
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_codes)}):
        catalogue = read(path) if path.exists() else Catalog(path.stem, project="Wordplay", fuzzy=False)
        catalogue.update(source := template(), update_creation_date=False)
        write(path, catalogue)
        print(f"{path.name}: {len(list(faults(catalogue, source)))} to do")


if __name__ == "__main__":
    main(sys.argv[1:])
