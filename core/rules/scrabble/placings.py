"""Where a word can go, and which of a rack's tiles make it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, combinations, product
from typing import NoReturn

from core.rules.scrabble.board import EMPTY, Board, IllegalPlay, Placing, Play, as_rack
from core.rules.tiles import BLANK

IsWord = Callable[[str], bool]
IsBlocked = Callable[[str], bool]


def nothing_is_blocked(_word: str) -> bool:
    """Always False: the test for blocked words in a game that belongs to no server."""
    return False


def _makes_a_blocked_word(placing: Placing, is_blocked: IsBlocked) -> bool:
    return any(is_blocked(word.word) for word in placing.words)


def _refuse_as_blocked() -> NoReturn:
    raise IllegalPlay("That makes a word that is blocked in this server. Try another word.")


def require_unblocked(placing: Placing, is_blocked: IsBlocked) -> None:
    """Raise IllegalPlay if any word of a play is blocked. The message does not name the word."""
    if _makes_a_blocked_word(placing, is_blocked):
        _refuse_as_blocked()


def invalid_words(placing: Placing, is_word: IsWord) -> list[str]:
    """The words made by a play that fail `is_word`, in capitals."""
    upper = placing.board.tileset.language.upper
    return [upper(word.word) for word in placing.words if not is_word(word.word)]


def require_valid(placing: Placing, is_word: IsWord) -> None:
    """Raise IllegalPlay, naming the words, if any word made by a play fails `is_word`."""
    if invalid := invalid_words(placing, is_word):
        raise IllegalPlay("Not in my dictionary: {words}. Try another word.", words=", ".join(invalid))


def _spellings(board: Board, play: Play, rack: str) -> Iterator[Play]:
    """Yield the play with each choice of which new tiles are blanks; nothing if the rack cannot make it.

    A blank is used only where the word marks one, or the rack lacks the letter.
    """
    new = [at for at, square in enumerate(play.squares) if board[square] == EMPTY and play.word[at] != EMPTY]
    lacking = as_rack("".join(play.word[at] for at in new)) - Counter(rack)
    marked = sum(play.word[at].islower() for at in new)
    if lacking[BLANK] or lacking.total() + marked > rack.count(BLANK):
        return
    for blanks in combinations([at for at in new if play.word[at] in lacking], lacking.total()):
        if Counter(play.word[at] for at in blanks) == lacking:
            yield play._replace(
                word="".join(char.lower() if at in blanks else char for at, char in enumerate(play.word))
            )


def from_rack(board: Board, play: Play, rack: str) -> Placing:
    """Make a play from a rack, with any blanks that it needs put where they cost the fewest points.

    Raises IllegalPlay if the rack lacks the tiles, or the play does not fit.
    """
    new_tiles = "".join(board.new_tiles(play).values())
    if placings := [board.place(spelling) for spelling in _spellings(board, play, rack)]:
        return max(placings, key=lambda placing: placing.score)
    lacking = "".join((as_rack(new_tiles) - Counter(rack)).elements())
    raise IllegalPlay(
        "You don't have these tiles: {tiles}. Check your tiles, and try again.",
        tiles=board.tileset.show(lacking),
    )


def _lies_flush(board: Board, play: Play) -> bool:
    """True if a play agrees with the tiles under it, and touches a tile or the centre. It is a quick first test."""
    under = [board[square] for square in play.squares]
    if any(
        there != EMPTY and there.upper() != char.upper() for there, char in zip(under, play.word, strict=True)
    ):
        return False
    beside = ((0, 1), (0, -1)) if play.down else ((1, 0), (-1, 0))
    neighbours = (
        board[row + down, column + across] for row, column in play.squares for down, across in beside
    )
    return board.centre in play.squares or any(there != EMPTY for there in chain(under, neighbours))


def _everywhere(board: Board, word: str, rack: str) -> Iterator[Placing]:
    """Yield each legal placing of a word that the rack can make, anywhere on the board. No word is looked up."""
    size = len(board.rows)
    # An opening down only mirrors one across.
    for down, line, start in product(
        (False,) if board.is_empty else (False, True), range(size), range(size - len(word) + 1)
    ):
        play = Play(start, line, down, word) if down else Play(line, start, down, word)
        if _lies_flush(board, play):
            with suppress(IllegalPlay):
                yield from_rack(board, play, rack)


def _refuse_word(typed: str, nearest: Placing, is_word: IsWord) -> NoReturn:
    """Raise IllegalPlay for a word that was typed with no position, and makes an invalid word wherever it fits.

    `nearest` is one of the places where it fits. If the word itself is valid, the message names an invalid cross-word
    that it makes there.
    """
    tileset = nearest.board.tileset
    shown = tileset.show(typed.upper())
    if not is_word(tileset.word(typed)):
        raise IllegalPlay("Not in my dictionary: {words}. Try another word.", words=shown)
    raise IllegalPlay(
        "{word} is a word, but it would touch other tiles and spell something that isn't, such as "
        "{other}. Try another word.",
        word=shown,
        other=invalid_words(nearest, is_word)[0],
    )


def _require_letters(board: Board, word: str, rack: str) -> None:
    """Raise IllegalPlay, naming the missing tiles, if a rack and the whole board together could not spell a word."""
    at_hand = Counter(rack + "".join(board.rows).upper())
    lacking = Counter(word.upper().replace(EMPTY, "")) - at_hand
    if lacking.total() > rack.count(BLANK):
        raise IllegalPlay(
            "You don't have the tiles for {word}. Missing: {tiles}. Try another word.",
            word=board.tileset.show(word.upper()),
            tiles=" ".join(map(board.tileset.show, lacking.elements())),
        )


def placings_of(
    board: Board,
    typed: Play | str,
    rack: str,
    is_word: IsWord | None,
    is_blocked: IsBlocked = nothing_is_blocked,
) -> list[Placing]:
    """Every way to play a typed word from a rack, the highest score first; or just the one, if `typed` is a `Play`.

    Placings that make a blocked word are left out, as are those with a word that fails `is_word`, unless that is
    None. Raises IllegalPlay, saying why, if none is left.
    """
    if isinstance(typed, str) and EMPTY not in typed and is_blocked(board.tileset.word(typed)):
        _refuse_as_blocked()
    found = (
        [from_rack(board, typed, rack)] if isinstance(typed, Play) else list(_everywhere(board, typed, rack))
    )
    found = sorted({placing.play: placing for placing in found}.values(), key=lambda placing: -placing.score)
    if not found:
        assert isinstance(typed, str)
        if len(typed) == 1:
            raise IllegalPlay("That is too short. A word needs at least two letters.")
        _require_letters(board, typed, rack)
        raise IllegalPlay(
            "{word} doesn't fit anywhere on the board with your tiles. Try another word.",
            word=board.tileset.show(typed.upper()),
        )
    if not (found := [placing for placing in found if not _makes_a_blocked_word(placing, is_blocked)]):
        _refuse_as_blocked()
    if is_word is None:
        return found
    if not (valid := [placing for placing in found if not invalid_words(placing, is_word)]):
        nearest = min(found, key=lambda placing: len(invalid_words(placing, is_word)))
        if isinstance(typed, str) and len(typed) > 1:
            _refuse_word(typed, nearest, is_word)
        require_valid(nearest, is_word)
    return valid
