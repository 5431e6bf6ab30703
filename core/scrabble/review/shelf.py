"""Finished reviews, kept for a while so that their buttons need no search."""

import json
from typing import Any, NamedTuple

from core import tilesets
from core.errors import WordplayError
from core.rules.scrabble.board import Play
from core.rules.tiles import TileSet
from core.scrabble.review.findings import Advice, Basis, Finding
from core.scrabble.review.turns import Reviewable
from core.scrabble.search.moves import Move
from core.store.database import Connection
from core.store.scrabble import reviews


class Review(NamedTuple):
    """A finished review: a finding for each turn in order, and how many turns were left out for want of a rack."""

    tileset: TileSet
    findings: list[Finding]
    left_out: int  # turns, for want of a rack


# JSON holds each named tuple as a list of its fields, so a change to those needs a migration that empties the table.
def _move(fields: list[Any]) -> Move:
    """Rebuild a `Move` from the list that JSON made of it."""
    play, score, leave = fields
    return Move(play and Play(*play), score, leave)


def _advice(fields: list[Any]) -> Advice:
    """Rebuild an `Advice` from the list that JSON made of it."""
    move, gain, basis, sequel = fields
    return Advice(_move(move), gain, Basis(basis), list(map(_move, sequel)))


def _turn(fields: list[Any]) -> Reviewable:
    """Rebuild a `Reviewable` turn from the list that JSON made of it."""
    *_, played, withdrawn = fields
    turn = Reviewable(*fields)
    return turn._replace(
        rows=tuple(turn.rows), played=_move(played), withdrawn=withdrawn and Play(*withdrawn)
    )


def _finding(fields: list[Any]) -> Finding:
    """Rebuild a `Finding` from the list that JSON made of it."""
    turn, best, familiar, sequel, charged = fields
    return Finding(
        _turn(turn), _advice(best), familiar and _advice(familiar), list(map(_move, sequel)), charged
    )


def keep(db: Connection, review_id: int, review: Review) -> None:
    """Store a finished review as JSON, in the row that `reviews.begin` made for it."""
    reviews.fill(
        db, review_id, json.dumps([tilesets.to_json(review.tileset), review.findings, review.left_out])
    )


def find(db: Connection, review_id: int) -> Review:
    """Load a stored review by its id. Raises WordplayError if it is no longer kept."""
    if (content := reviews.content(db, review_id)) is None:
        raise WordplayError("That review has expired. Go back to the game, and ask for a new one.")
    tileset, findings, left_out = json.loads(content)
    return Review(tilesets.from_json(tileset), list(map(_finding, findings)), left_out)
