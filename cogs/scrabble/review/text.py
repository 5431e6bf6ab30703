"""The sentences of a review: what was played on a turn, what was better and why, and a player's summary."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from cogs.common.text import bold, lines, plain, points, sentences, small
from cogs.scrabble.text import move_name, player, public_play_name
from core.phrases import spoken, tr, trn
from core.rules.tiles import TileSet
from core.rules.vocabulary import Vocabulary
from core.scrabble.review.findings import AS_GOOD, Advice, Basis, Finding, tally
from core.scrabble.review.reasons import reasons
from core.scrabble.review.turns import Reviewable
from core.scrabble.search.moves import Move
from core.scrabble.search.rack import without

BAR = 12


def progress(done: int, total: int) -> str:
    """The line with a progress bar that shows how many of a review's turns have been searched."""
    filled = BAR * done // total
    return tr(
        "Reviewing: {bar} {done} of {total}", bar="▰" * filled + "▱" * (BAR - filled), done=done, total=total
    )


def _move(move: Move, rack: str, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """A move in bold: a play with its score, an exchange with the tiles that it gives up from `rack`, or a pass."""
    if move.play is None:
        return bold(vocabulary.masked(move_name(None, without(rack, move.leave), tileset)))
    name = bold(public_play_name(move.play, tileset, vocabulary))
    return tr("{move} for {points}", move=name, points=points(move.score))


def which_turn(turn: Reviewable) -> str:
    """A turn's number as `Turn 3 of 12`, counting only its own player's turns."""
    return tr("Turn {number} of {total}", number=turn.own_number, total=turn.own_count)


def played(turn: Reviewable, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """The sentence that says which move was made on a turn, or which play was challenged off."""
    if turn.withdrawn:
        return tr(
            "Played: {play}, which was challenged and taken back.",
            play=bold(public_play_name(turn.withdrawn, tileset, vocabulary)),
        )
    return tr("Played: {move}.", move=_move(turn.played, turn.rack, tileset, vocabulary))


def _worth(advice: Advice) -> str:
    """The sentence that says how many points a suggested move gains, and if that is an estimate, proved or a guess."""
    gain = points(max(round(advice.gain), 1))
    match advice.basis:
        case Basis.ESTIMATE:
            return tr("In total, with the tiles it leaves you, it's about {points} better.", points=gain)
        case Basis.PROVED:
            return tr("If both players play perfectly from here, that ends {points} better.", points=gain)
        case Basis.GUESS:
            return tr("That is probably about {points} better.", points=gain)
        case _:
            assert_never(advice.basis)


def _why(advice: Advice, finding: Finding, tileset: TileSet) -> str:
    """The lines that give the reasons for a suggested move, and how many points it gains."""
    because = " · ".join(plain(spoken(each)) for each in reasons(advice, finding, tileset))
    return lines(tr("Why: {reasons}.", reasons=because), small(_worth(advice)))


def _nothing_better(finding: Finding) -> str:
    """The sentence that tells a player that the review found no better move in everyday words for a turn.

    If even rare words gave nothing clearly better, it says that nothing was better, and whether that is proved or a
    guess.
    """
    if finding.best.gain >= AS_GOOD:
        return tr("👍 No common word was better.")
    if finding.basis is Basis.PROVED:
        return tr("⭐ That was the best possible move.")
    if finding.basis is Basis.GUESS:
        return tr("I found nothing better, but I couldn't check every ending.")
    return tr("⭐ I found nothing better.")


def _repeat(advice: Advice, finding: Finding) -> str:
    """A note that this missed play is counted only once, if it was missed on an earlier turn too; or else ""."""
    is_repeat = finding.charged and advice.move == finding.best.move
    return (
        small(tr("You could have played that on another turn too. The total counts it only once."))
        if is_repeat
        else ""
    )


def better(finding: Finding, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """The text that suggests a better move for a turn in familiar words, and says why; or says that there was none."""
    if (advice := finding.familiar) is None:
        return _nothing_better(finding)
    move = _move(advice.move, finding.turn.rack, tileset, vocabulary)
    return lines(tr("Better: {move}.", move=move), _why(advice, finding, tileset), _repeat(advice, finding))


def strongest(finding: Finding, tileset: TileSet, vocabulary: Vocabulary) -> str:
    """The text that gives a turn's strongest move, however rare its words, and says why it is better."""
    advice = finding.best
    move = _move(advice.move, finding.turn.rack, tileset, vocabulary)
    return lines(
        tr("Strongest: {move}.", move=move), _why(advice, finding, tileset), _repeat(advice, finding)
    )


def has_stronger(finding: Finding) -> bool:
    """True if a turn's strongest move is clearly better than both the move made and any in familiar words."""
    return finding.best.gain - (finding.familiar.gain if finding.familiar else 0) >= AS_GOOD


def summary(findings: Sequence[Finding]) -> Iterator[str]:
    """Yield the lines that sum up one player's turns: how many were as good as the best, and the points missed."""
    total = tally(findings)
    if total.as_good_as_familiar > total.as_good:
        yield trn(
            "No common word was better in {best} of {count} turn.",
            "No common word was better in {best} of {count} turns.",
            total.turns,
            best=total.as_good_as_familiar,
        )
    if total.as_good:
        yield trn(
            "Best possible move: {best} of {count} turn.",
            "Best possible move: {best} of {count} turns.",
            total.turns,
            best=total.as_good,
        )
    estimated = round(total.estimated)
    yield small(
        sentences(
            tr(
                "Counting rare words too, the best plays were worth about {points} more.",
                points=points(estimated),
            )
            if estimated
            else "",
            tr("In the last turns, the best moves were worth {points} more.", points=points(total.proved))
            if total.proved
            else "",
            trn(
                "I couldn't fully check {count} turn near the end, so it isn't counted.",
                "I couldn't fully check {count} turns near the end, so they aren't counted.",
                total.guesses,
            )
            if total.guesses
            else "",
        )
    )


def left_out(count: int) -> str:
    """The small print that counts the turns not reviewed because their racks are unknown, or "" if there are none."""
    if not count:
        return ""
    return small(
        trn(
            "I left out {count} turn, because I don't know the player's tiles.",
            "I left out {count} turns, because I don't know the player's tiles.",
            count,
        )
    )


def title(turn: Reviewable, vocabulary: Vocabulary) -> str:
    """The heading of a review's summary, which names the player of this turn."""
    return tr("**Review** for {player}", player=player(turn.player, vocabulary))
