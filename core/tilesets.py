"""Loading tile sets from TOML: the shipped ones, and the owner's from DATA_DIR/tilesets."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from core.errors import SetupError, WordplayError, quoted
from core.files import DATA, read_text
from core.rules.languages import checked_code, language_for
from core.rules.tiles import Premium, TileSet, is_spelled

DEFAULT = "english"
MAX_KINDS = 45
MAX_BOARD = 21
MAX_BYTES = 100_000
# The time that tomllib takes over a dotted key grows with the square of its length.
MAX_LINE = 4000  # characters
_KEYS = {"title", "language", "blanks", "rack_size", "bonus", "board", "tiles"}


def _whole(table: Mapping[str, Any], key: str, low: int, high: int, default: int | None = None) -> int:
    """The whole number under `key` in a TOML table. Raises WordplayError unless it is from `low` to `high`."""
    value = table.get(key, default)
    if type(value) is not int or not low <= value <= high:
        raise WordplayError(f"{key} must be a whole number from {low} to {high}.")
    return value


def _check_keys(table: Mapping[str, Any], known: set[str]) -> None:
    """Raise WordplayError if a TOML table has a key that is not among the `known` ones."""
    if unknown := sorted(set(table) - known):
        raise WordplayError(f"{quoted(unknown[0])} is not a setting. Use {', '.join(sorted(known))}.")


def _layout(text: object) -> tuple[tuple[Premium, ...], ...]:
    """Read a set's `board` text, a row a line with squares such as `..` and `DL`, as a grid of premiums."""
    rows = [line.upper().split() for line in str(text).splitlines() if line.strip()]
    if len(rows) % 2 == 0 or not 5 <= len(rows) <= MAX_BOARD:
        raise WordplayError(f"board must have an odd number of rows, from 5 to {MAX_BOARD}.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise WordplayError(f"board row {number} has {len(row)} squares; it needs {len(rows)}.")
        if strays := [cell for cell in row if cell.strip(".") and cell not in Premium.__members__]:
            raise WordplayError(f"board row {number} has {quoted(strays[0])}. Use .. DL TL QL DW TW or QW.")
    return tuple(tuple(Premium[cell.strip(".") or "NONE"] for cell in row) for row in rows)


def _build(name: str, data: dict[str, Any]) -> TileSet:
    """Make a `TileSet` from its file's parsed data. Raises WordplayError, naming the first value that is wrong."""
    _check_keys(data, _KEYS)
    if not re.fullmatch(r"[\w-]{1,24}", name):
        raise WordplayError("name the file with up to 24 letters, digits and dashes.")
    language = language_for(checked_code(str(data.get("language", "en")).strip().lower()))
    tiles = data.get("tiles")
    if not isinstance(tiles, dict) or not 1 <= len(tiles) <= MAX_KINDS:
        raise WordplayError(f"it needs a [tiles] table of 1 to {MAX_KINDS} letters.")
    values: dict[str, int] = {}
    counts, frequencies = {}, {}
    for label, tile in tiles.items():
        letter = language.lower(label)
        try:
            if not is_spelled(letter) or len(letter) > 3 or letter in values:
                raise WordplayError("a tile is one to three letters, given once.")
            if not isinstance(tile, dict):
                raise WordplayError("write it as { count = 9, value = 1 }.")
            _check_keys(tile, {"count", "value", "frequency"})
            counts[letter], values[letter] = _whole(tile, "count", 1, 99), _whole(tile, "value", 0, 99)
            if "frequency" in tile:
                if type(tile["frequency"]) not in (int, float) or not 0 <= tile["frequency"] <= 100:
                    raise WordplayError("frequency must be a number from 0 to 100.")
                frequencies[letter] = float(tile["frequency"])
        except WordplayError as error:
            raise WordplayError(f"tile {quoted(label)}: {error}") from None
    return TileSet(
        name=name,
        title=str(data.get("title", name)).strip()[:40] or name,
        language=language,
        values=values,
        counts=counts,
        blanks=_whole(data, "blanks", 0, 4, default=2),
        layout=_layout(data["board"]) if "board" in data else shipped(DEFAULT).layout,
        rack_size=_whole(data, "rack_size", 2, 9, default=7),
        bonus=_whole(data, "bonus", 0, 500, default=50),
        frequencies=frequencies,
    )


def load(path: Path) -> TileSet:
    """Read a tile set's TOML file. The set takes the file's name. Raises SetupError, saying what to fix."""
    # Text that is pasted from a web page has no-break spaces.
    text = read_text(path, "the tile set", limit=MAX_BYTES).replace("\u00a0", " ")
    try:
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > MAX_LINE:
                raise WordplayError(f"line {number} is over the limit of {MAX_LINE:,} characters.")
        return _build(path.stem.lower(), tomllib.loads(text))
    except RecursionError:
        raise SetupError(f"Fix the tile set {path}: its brackets are nested too deeply.") from None
    except (ValueError, WordplayError) as error:  # the first is also tomllib's own kind
        raise SetupError(f"Fix the tile set {path}: {error}") from None


@lru_cache(maxsize=64)
def to_json(tileset: TileSet) -> str:
    """A tile set as JSON, without its letter frequencies.

    `from_json` reads it back. A match stores this, and a search is sent it, so that editing the set's file changes no
    game under way.
    """
    tiles = {
        letter: {"count": tileset.counts[letter], "value": value} for letter, value in tileset.values.items()
    }
    board = "\n".join(
        " ".join(".." if each is Premium.NONE else each.name for each in row) for row in tileset.layout
    )
    plain = {key: getattr(tileset, key) for key in ("name", "title", "blanks", "rack_size", "bonus")}
    return json.dumps(plain | {"language": tileset.language.code, "board": board, "tiles": tiles})


@lru_cache(maxsize=64)
def from_json(definition: str) -> TileSet:
    """Rebuild a tile set from the JSON that `to_json` wrote."""
    data = json.loads(definition)
    return _build(data.pop("name"), data)


@cache
def shipped(name: str) -> TileSet:
    """Load one of the tile sets that come with Wordplay, by its name: `shipped("english")`."""
    return load(DATA / "tilesets" / f"{name}.toml")


def load_all(owners_folder: Path) -> dict[str, TileSet]:
    """The shipped tile sets and those in the owner's folder, by name. Raises SetupError for a bad file or name."""
    sets = {path.stem: shipped(path.stem) for path in sorted((DATA / "tilesets").glob("*.toml"))}
    for path in sorted(owners_folder.glob("[!.]*.[tT][oO][mM][lL]")):
        if path.stem.lower() in sets:
            raise SetupError(f"Rename the tile set {path}: there is already a set called {path.stem}.")
        sets[path.stem.lower()] = load(path)
    return sets
