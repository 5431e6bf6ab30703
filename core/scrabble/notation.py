"""Reading and writing plays (`8D WINDY`) and boards (`15/9B5/...`)."""

import re
import unicodedata

from core.errors import WordplayError, quoted
from core.phrases import Phrase
from core.rules.readings import Reading
from core.rules.scrabble.board import EMPTY, Board, IllegalPlay, Play
from core.rules.tiles import BLANK, TileSet

MAX_BOARD_TEXT = 3000  # characters; enough for the largest board, with every tile in brackets
_POSITION = re.compile(r"([0-9]{1,2})([A-Z])|([A-Z])([0-9]{1,2})")


class NotationError(WordplayError):
    """Text that cannot be read as a play or a board."""


def is_position(text: str) -> bool:
    """True if text has the form of a play's position, such as `8D` or `d8`."""
    return _POSITION.fullmatch(text.upper()) is not None


def read_play(position: str, word: str, tileset: TileSet) -> Play:
    """Read a position and a word as a `Play`, in which small letters are blanks.

    Tiles played through may be written as `.`, (bracketed) or spelled out. Raises WordplayError if either cannot be
    read.
    """
    match = _POSITION.fullmatch(position.upper())
    if match is None:
        raise NotationError(
            "{position} isn't a square. Write 8D to go across from row 8, column D, or D8 to go down.",
            position=quoted(position),
        )
    chars = tileset.read(re.sub(r"[()]", " ", word), EMPTY)
    if not chars:
        raise NotationError("The word is missing. Write the first square and then the word, like 8D WINDY.")
    row, column = int(match[1] or match[4]) - 1, ord(match[2] or match[3]) - ord("A")
    return Play(row, column, down=match[3] is not None, word=chars)


def has_no_marks(word: str) -> bool:
    """True if a typed word's case says nothing about blanks: it is all small, or only its first letter is a capital.

    In any other word, such as `WiNDY`, a small letter marks a blank.
    """
    is_capitalised = word[:1].isupper() and word[1:].islower() and "[" not in word
    return word.islower() or is_capitalised


def _typed_parts(text: str) -> list[str]:
    """Split a typed play at its spaces. Raises NotationError for a `?`, since a blank is typed as its letter."""
    if BLANK in (text := unicodedata.normalize("NFKC", text)):
        raise NotationError("For a blank, type the letter that it stands for.")
    return text.split()


def read_typed_play(text: str, tileset: TileSet) -> Play:
    """Read a play as people type it: `8D WINDY` or `windy 8d`.

    Small letters are blanks only among capitals. Raises WordplayError unless it is a square and a word.
    """
    parts = _typed_parts(text)
    if len(parts) != 2:
        raise NotationError("Write a square and a word: 8D WINDY goes across, and D8 WINDY goes down.")
    position, word = reversed(parts) if is_position(parts[1]) else parts
    play = read_play(position, word, tileset)
    return play._replace(word=play.word.upper()) if has_no_marks(word) else play


def read_typed_word(text: str, tileset: TileSet) -> Play | str:
    """Read a typed move as a `Play` if it has a position, or else as just its word, one character a tile.

    Small letters among capitals are blanks. Raises WordplayError if it cannot be read.
    """
    parts = _typed_parts(text)
    if len(parts) > 1 and any(map(str.isdigit, text)):
        return read_typed_play(text, tileset)
    if len(parts) != 1 or is_position(parts[0]):
        raise NotationError("Type one word, such as WINDY.")
    word = tileset.read(parts[0], "")
    return word.upper() if has_no_marks(parts[0]) else word


def sort_typed_play(text: str) -> Reading:
    """Pick out the play in an option's text, as the result's `value`: `8D WINDY`, or a word alone.

    Any text after it is set apart in `stray`, and guessed to be meant for the `player` option unless it is a direction.
    """
    parts = text.replace(",", " ").split()
    length = 2 if any(is_position(unicodedata.normalize("NFKC", part)) for part in parts[:2]) else 1
    if len(parts) <= length or (length == 1 and any(map(str.isdigit, text))):
        return Reading(" ".join(parts))  # a square that cannot be read is named when the play is
    stray = " ".join(parts[length:])
    hint = Phrase("The square sets the direction: 8H goes across, and H8 goes down.")
    if stray.lower() in ("across", "down"):
        return Reading(" ".join(parts[:length]), stray, hint=hint)
    return Reading(" ".join(parts[:length]), stray, [("player", stray)])


def read_word_list(text: str, tileset: TileSet) -> list[str]:
    """Read the words of one play, typed with spaces or commas between them, in lower case.

    Raises WordplayError if there are none, too many, or one that the tiles cannot spell.
    """
    typed = tileset.language.split_words(unicodedata.normalize("NFKC", text))
    most = tileset.rack_size + 1
    if not 1 <= len(typed) <= most:
        raise NotationError(
            "Give the words of one play, up to {limit}, with spaces between them.", limit=most
        )
    # As for /score and /check, e-mail is EMAIL, and a full stop or an exclamation mark is no tile.
    return [
        tileset.word(tileset.read(re.sub(r"(?<=\w)[-'’](?=\w)|(?<=\w)[.!]+$", "", word), ""))
        for word in typed
    ]


def read_board(text: str, tileset: TileSet) -> Board:
    """Read a board written as rows joined by `/`, such as `15/4DUCE7/…`.

    A number is a run of empty squares, and a small letter is a blank. Raises WordplayError if its size or its tiles
    do not suit the set.
    """
    size = len(tileset.layout)
    if len(text) > MAX_BOARD_TEXT:
        raise NotationError("A board has at most {limit} characters.", limit=MAX_BOARD_TEXT)
    if len(lines := text.split("/")) != size:
        raise NotationError(
            "A board has {size} rows joined by /, and this has {count}.", size=size, count=len(lines)
        )
    rows = []
    for number, line in enumerate(lines, 1):
        row = tileset.read(re.sub(r"[0-9]{1,2}", lambda run: EMPTY * int(run[0]), line), EMPTY)
        if len(row) != size:
            raise NotationError(
                "Row {number} of the board has {count} squares; it needs {size}.",
                number=number,
                count=len(row),
                size=size,
            )
        rows.append(row)
    try:
        Board.empty(tileset).check_supply("".join(rows))
    except IllegalPlay as error:
        raise NotationError("That board cannot be made. {error}", error=error.phrase) from None
    return Board(tileset, tuple(rows))


def write_play(play: Play, tileset: TileSet) -> str:
    """A play in standard notation, such as `8D WINDY`."""
    return f"{play.position} {tileset.show(play.word)}"
