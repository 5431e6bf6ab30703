"""What a GCG file's # lines say of its players and equipment, and how much of that we can honour."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.errors import quoted
from core.phrases import Phrase
from core.rules.languages import language_for
from core.rules.tiles import TileSet
from core.scrabble.notation import NotationError
from core.tilesets import DEFAULT, shipped

MAX_NAME = 100
PRAGMA_READ = 3 * MAX_NAME  # characters of a line; only a note is longer
# How the names of tournament lexicons begin, by language.
_LEXICONS = {
    "en": ("csw", "nwl", "nswl", "twl", "owl", "otcwl", "ospd", "ecwl", "cel", "sowpods", "america"),
    "fr": ("fra", "ods"),
    "de": ("rd", "deutsch", "cgl"),
    "es": ("fise", "file"),
    "nl": ("dsw", "swl"),
    "pl": ("osps",),
}
_STANDARD_BOARDS = ("crosswordgame", "standard", "scrabble")


class Player(NamedTuple):
    """A player as a GCG file's #player line names them. Their turns are marked with the nickname."""

    nickname: str
    full_name: str


class Pragmas:
    """The lines of a GCG file that begin with #, such as #lexicon and #player1. Only the first of each is kept."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._values: dict[str, str] = {}
        for line in lines:
            if line.startswith("#") and len(parts := line[1:PRAGMA_READ].split()) > 1:
                self._values.setdefault(parts[0].lower(), unicodedata.normalize("NFC", " ".join(parts[1:])))
        named = (self._values.get(f"player{number}", "").partition(" ") for number in range(1, 10))
        self.players = [Player(nickname, full_name) for nickname, _, full_name in named if nickname]

    def _word(self, pragma: str) -> str:
        """The first word of a pragma's value, or "" if the file does not have it."""
        return self._values.get(pragma, "").partition(" ")[0]

    def _is_on_standard_board(self) -> bool:
        """True if the file's #board-layout line names the standard Scrabble board."""
        return self._word("board-layout").lower() in _STANDARD_BOARDS

    def named_set(self, known: Mapping[str, TileSet]) -> TileSet | None:
        """The one of the `known` tile sets that the file names as its tile distribution or board layout, if any."""
        return known.get(self._word("tile-distribution").lower()) or known.get(
            self._word("board-layout").lower()
        )

    def implied_set(self, usual: TileSet, known: Mapping[str, TileSet]) -> TileSet:
        """The tile set, among the `known`, that the file's #lexicon and #board-layout lines suggest.

        It is `usual` unless the lexicon is another language's, or the file names the standard board and `usual` has
        another. It is `usual` too if no known set fits.
        """
        lexicon = self._word("lexicon").lower()
        code = next(
            (code for code, starts in _LEXICONS.items() if lexicon.startswith(starts)), usual.language.code
        )
        is_wrong_board = self._is_on_standard_board() and usual.layout != shipped(DEFAULT).layout
        if code == usual.language.code and not is_wrong_board:
            return usual
        return known.get(language_for(code).tileset or "", usual)

    def unhonoured(self, tileset: TileSet) -> list[Phrase]:
        """Notes for the reader on what the file asks for and does not get when it is scored with `tileset`.

        That may be its tiles, board, kind of game or lexicon.
        """
        notes, title = [], tileset.title
        if (tiles := self._word("tile-distribution")) and tiles.lower() != tileset.name:
            notes.append(
                Phrase("I have no tile set {name}, so I used {title}.", name=quoted(tiles), title=title)
            )
        has_its_board = self._is_on_standard_board() and tileset.layout == shipped(DEFAULT).layout
        if (board := self._word("board-layout")) and board.lower() != tileset.name and not has_its_board:
            notes.append(Phrase("I used the board of {title}, not {name}.", name=quoted(board), title=title))
        if (kind := self._word("game-type")) and kind.lower() != "classic":
            notes.append(Phrase("I scored it as an ordinary game, not as {name}.", name=quoted(kind)))
        if lexicon := self._word("lexicon"):
            notes.append(
                Phrase(
                    "The file uses the {name} dictionary. I used the {title} tiles, and checked the words in my own "
                    "dictionary.",
                    name=quoted(lexicon),
                    title=title,
                )
            )
        return notes


def set_with_tiles(accented: set[str], usual: TileSet, known: Mapping[str, TileSet]) -> TileSet:
    """The tile set that has all the `accented` letters of a game: `usual` if it does, or else one of the `known`.

    If none has them, it is `usual`. Raises NotationError if several others do.
    """
    if accented <= set("".join(usual.values)):
        return usual
    fitting = [each for each in known.values() if accented <= set("".join(each.values))]
    if len(fitting) > 1:
        names = ", ".join(each.name for each in fitting)
        raise NotationError(
            "The file doesn't say which tile set it uses. Import it again with tileset set to one of these: "
            "{names}.",
            names=names,
        )
    return fitting[0] if fitting else usual
