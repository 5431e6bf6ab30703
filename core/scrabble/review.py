"""A finished game, each turn against the best that its rack allowed."""

from typing import NamedTuple

from core.rules.scrabble.board import as_rack
from core.rules.scrabble.scoresheet import Action, Entry, ScoreSheet
from core.scrabble.search.solver import Choice

AS_GOOD = 0.05  # points of equity
WORST_SHOWN = 3


class Reviewable(NamedTuple):
    """A turn whose rack is known, and what it came to. A play that was withdrawn spent and scored nothing."""

    number: int
    entry: Entry
    spent: str
    score: int


class Finding(NamedTuple):
    """One turn, the best move in its place, and the equity between them."""

    turn: Reviewable
    best: Choice | None
    lost: float


class Summary(NamedTuple):
    """One player's turns, in brief."""

    best: int  # how many were as good as any
    turns: int
    lost: float


def _tiles_spent(entry: Entry) -> str:
    if entry.placing:
        return "".join(as_rack("".join(entry.placing.new_tiles.values())).elements())
    return entry.turn.tiles


def _is_whole_rack(entry: Entry, following: Action | None) -> bool:
    """Where a rack was never seen, a GCG file has just the tiles played in its place."""
    rack, spent, size = entry.turn.rack, _tiles_spent(entry), entry.before.tileset.rack_size
    if not rack or not as_rack(spent) <= as_rack(rack) <= entry.before.unseen():
        return False
    return len(rack) == size or len(rack) > len(spent) or following in (Action.OUT, Action.OUT_ONCE)


def reviewable(sheet: ScoreSheet, player: str | None = None) -> tuple[list[Reviewable], int]:
    """The turns that can be reviewed, of one player or all, and how many are left out for want of a rack."""
    turns, left_out = [], 0
    for number, entry in enumerate(sheet.entries, 1):
        action = entry.turn.action
        if action not in (Action.PLAY, Action.PASS, Action.EXCHANGE) or player not in (
            None,
            entry.turn.player,
        ):
            continue
        following = sheet.entries[number].turn.action if number < len(sheet.entries) else None
        if not _is_whole_rack(entry, following) or (action is Action.EXCHANGE and not entry.turn.tiles):
            left_out += 1
        elif following is Action.WITHDRAW:
            turns.append(Reviewable(number, entry, "", 0))
        else:
            turns.append(Reviewable(number, entry, _tiles_spent(entry), entry.score))
    return turns, left_out


def by_player(findings: list[Finding]) -> dict[str, Summary]:
    """How each player did."""
    losses: dict[str, list[float]] = {}
    for finding in findings:
        losses.setdefault(finding.turn.entry.turn.player, []).append(finding.lost)
    return {
        name: Summary(sum(each < AS_GOOD for each in lost), len(lost), sum(lost))
        for name, lost in losses.items()
    }


def worst(findings: list[Finding]) -> list[Finding]:
    """The few turns that lost the most."""
    losing = (each for each in findings if each.lost >= AS_GOOD)
    return sorted(losing, key=lambda each: -each.lost)[:WORST_SHOWN]
