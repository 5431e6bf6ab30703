"""Why one move is better than another, in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.phrases import Phrase
from core.rules.scrabble.board import Board
from core.rules.tiles import BLANK, TileSet
from core.scrabble.review.findings import Advice, Finding
from core.scrabble.search import leaves
from core.scrabble.search.moves import Move

NOTABLE = 4  # points, for one tile's worth on a rack, or its face value in an endgame
MOST_REASONS = 4
WORTH_A_REASON = 2  # points of a leave


def _named(tiles: Sequence[str], tileset: TileSet) -> Phrase:
    """Name one or two tiles in words: "the S", or "the S and the blank". Any more are left out."""
    names = [
        Phrase("the blank") if tile == BLANK else Phrase("the {tile}", tile=tileset.show(tile))
        for tile in sorted(tiles, reverse=True)[:2]
    ]
    return names[0] if len(names) == 1 else Phrase("{one} and {other}", one=names[0], other=names[1])


def _only_in(leave: str, other: str) -> list[str]:
    """The tiles, each named once, that the rack `leave` has more of than the rack `other` does."""
    return list(Counter(leave) - Counter(other))


def _word_multiplier(move: Move, board: Board) -> int:
    """By how much premium squares multiply a move's main word: 1 if by nothing, or if it is no play."""
    return board.place(move.play).words[0].word_multiplier if move.play else 1


def _on_the_score(better: Move, played: Move, board: Board) -> Iterator[Phrase]:
    """Reasons why the `better` move outscores the one `played`: by how much, and any bonus or word premium."""
    if better.score <= played.score or not better.play:
        return
    yield Phrase("scores {count} more this turn", count=better.score - played.score)
    if (bonus := board.place(better.play).words[0].bonus) and played.leave:
        yield Phrase("uses all the tiles, for a bonus of {bonus}", bonus=bonus)
    elif (times := _word_multiplier(better, board)) > _word_multiplier(played, board):
        yield Phrase("reaches a square that multiplies the word by {times}", times=times)


def _imbalance(leave: str) -> int:
    """The difference between the numbers of vowels and consonants in some tiles, not counting blanks."""
    return abs(2 * sum(tile in leaves.VOWELS for tile in leave) - len(leave.replace(BLANK, "")))


def _on_the_leave(better: str, played: str, tileset: TileSet) -> Iterator[Phrase]:
    """Reasons why the tiles that the better move keeps are worth more than those that the played move keeps."""
    worth = leaves.learned()
    prized = [tile for tile in _only_in(better, played) if worth(tile) >= NOTABLE]
    awkward = [tile for tile in _only_in(played, better) if worth(tile) <= -NOTABLE and tile not in better]
    doubled = [tile for tile in set(played) if played.count(tile) > 1 >= better.count(tile) and tile != BLANK]
    if prized:
        yield Phrase("keeps {tiles}", tiles=_named(prized, tileset))
    if awkward:
        yield Phrase("gets rid of {tiles}", tiles=_named(awkward, tileset))
    if prized or awkward:
        return
    if better and _imbalance(better) < _imbalance(played) - 1:
        yield Phrase("keeps a better mix of vowels and consonants")
    elif doubled:
        yield Phrase("uses up your second {tile} tile", tile=tileset.show(min(doubled)))
    elif better and played:
        yield Phrase(
            "is left with {tiles}, which is easier to use than {other}",
            tiles=tileset.show(better),
            other=tileset.show(played),
        )
    elif better:
        yield Phrase("keeps {tiles}", tiles=tileset.show(better))
    else:
        yield Phrase("draws all new tiles")


def _goes_out(moves: Sequence[Move], at: int) -> bool:
    """True if the move at index `at` of a line of moves uses its player's last tile."""
    return len(moves) > at and not moves[at].leave


def _on_the_ending(advice: Advice, finding: Finding, tileset: TileSet) -> Iterator[Phrase]:
    """Yield phrases that say why an advised move beats the one made, with the bag empty.

    It may use its player's last tiles now or next turn, stop the other player from doing so, or get rid of costly
    tiles.
    """
    better, played = advice.move, finding.turn.played
    if not better.leave:
        if played.leave:
            yield Phrase("uses the last tiles, which ends the game")
        return
    if advice.sequel and _goes_out(finding.sequel, 0) and not _goes_out(advice.sequel, 0):
        yield Phrase("stops the other player from using their last tiles next")
    if _goes_out(advice.sequel, 1) and played.leave and not _goes_out(finding.sequel, 1):
        yield Phrase("leaves tiles that can all be played next turn")
    elif heavy := [tile for tile in _only_in(played.leave, better.leave) if tileset.points[tile] >= NOTABLE]:
        yield Phrase("gets rid of {tiles}", tiles=_named(heavy, tileset))


def _on_the_sequel(advice: Advice, finding: Finding, tileset: TileSet) -> Iterator[Phrase]:
    """Yield phrases that say why an advised endgame move beats the one made, going by the moves that would follow.

    They are about later scores, and tiles left at the end. There are none unless the moves after both are known to the
    end of the game.
    """
    better, played = [advice.move, *advice.sequel], [finding.turn.played, *finding.sequel]
    if not (_is_played_out(better) and _is_played_out(played)):
        return
    if (stuck_with := played[::2][-1].leave) and not better[::2][-1].leave:
        yield Phrase("is not left with {tiles} at the end", tiles=tileset.show(stuck_with))
    own, own_before = (sum(move.score for move in line[2::2]) for line in (better, played))
    if own >= own_before + NOTABLE:
        yield Phrase("scores {score} on its later turns, not {other}", score=own, other=own_before)
    theirs, theirs_before = (sum(move.score for move in line[1::2]) for line in (better, played))
    if theirs <= theirs_before - NOTABLE:
        yield Phrase(
            "lets the other player score {score} from here, not {other}", score=theirs, other=theirs_before
        )


def _is_played_out(line: Sequence[Move]) -> bool:
    """True if a line of endgame moves reaches the end of the game: someone goes out, or both pass."""
    return not line[-1].leave or (len(line) > 1 and not line[-1].play and not line[-2].play)


def reasons(advice: Advice, finding: Finding, tileset: TileSet) -> list[Phrase]:
    """One to four phrases, such as "scores 12 more", that say why an advised move beats the one that was made."""
    better, played = advice.move, finding.turn.played
    found = list(_on_the_score(better, played, Board(tileset, finding.turn.rows)))
    gain_from_leave = advice.gain - better.score + played.score
    if not finding.turn.in_bag:
        found += [*_on_the_ending(advice, finding, tileset), *_on_the_sequel(advice, finding, tileset)]
    elif leaves.has_values(tileset) and (not found or gain_from_leave >= WORTH_A_REASON):
        found += _on_the_leave(better.leave, played.leave, tileset)
    return found[:MOST_REASONS] or [Phrase("leaves more to be scored with the last tiles")]
