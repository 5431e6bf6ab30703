"""A finished game, each turn against the best that its rack allowed."""

from typing import NamedTuple

from core.rules.scrabble.board import as_rack
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet
from core.scrabble.search.solver import Choice

AS_GOOD = 0.05  # points of equity
WORST_SHOWN = 3


class Finding(NamedTuple):
    """One turn, the best move in its place, and the equity between them."""

    number: int
    entry: Entry
    best: Choice | None
    lost: float


def tiles_spent(entry: Entry) -> str:
    """The rack tiles that a turn used up."""
    if entry.placing:
        return "".join(as_rack("".join(entry.placing.new_tiles.values())).elements())
    return entry.turn.tiles


def reviewable(sheet: ScoreSheet) -> list[tuple[int, Entry]]:
    """The numbered turns whose rack is recorded, and could have been held."""

    def is_known(entry: Entry) -> bool:
        turn = entry.turn
        is_a_move = turn.action in (Action.PLAY, Action.PASS) or (
            turn.action is Action.EXCHANGE and turn.tiles
        )
        fits = as_rack(tiles_spent(entry)) <= as_rack(turn.rack) <= entry.before.unseen()
        return bool(is_a_move and turn.rack and fits)

    return [(number, entry) for number, entry in enumerate(sheet.entries, 1) if is_known(entry)]


def by_player(findings: list[Finding]) -> dict[str, tuple[int, int, float]]:
    """For each player: the turns that were best, all their turns, and the equity lost."""
    losses: dict[str, list[float]] = {}
    for finding in findings:
        losses.setdefault(finding.entry.turn.player, []).append(finding.lost)
    return {
        name: (sum(each < AS_GOOD for each in lost), len(lost), sum(lost)) for name, lost in losses.items()
    }


def worst(findings: list[Finding]) -> list[Finding]:
    """The few turns that lost the most."""
    return sorted((each for each in findings if each.lost >= AS_GOOD), key=lambda each: -each.lost)[
        :WORST_SHOWN
    ]
