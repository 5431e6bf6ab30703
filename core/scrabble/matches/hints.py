"""A hint in a match: the best play in familiar words, told a step at a time."""

from enum import IntEnum
from typing import NamedTuple

from core.errors import WordplayError
from core.rules.scrabble import match as rules
from core.rules.scrabble.board import Play
from core.rules.scrabble.match import Challenge
from core.rules.tiles import TileSet
from core.scrabble.matches.umpire import Request, Umpire
from core.scrabble.notation import read_play
from core.store.database import Connection
from core.store.scrabble import match_notes
from core.store.scrabble.match_notes import Notes
from core.store.scrabble.matches import StoredMatch


class Stage(IntEnum):
    """How much a hint has told of its play: where it goes, then its length, then the word."""

    WHERE = 1
    LENGTH = 2
    WORD = 3


class PlayHint(NamedTuple):
    """The hint that a player has taken this turn: the play that it suggests, and how much of that has been told."""

    play: Play
    stage: Stage


def hint_in(notes: Notes, tileset: TileSet) -> PlayHint | None:
    """The hint in a seat's stored notes, or None if the player has taken none this turn."""
    position, _, word = notes.hint.partition(" ")
    return PlayHint(read_play(position, word, tileset), Stage(notes.hint_stage)) if word else None


def so_far(db: Connection, umpire: Umpire, request: Request) -> tuple[StoredMatch, PlayHint | None]:
    """The match that a player means, and the hint that they have taken this turn, if any.

    Raises WordplayError if it is not their turn, or the match has no hints.
    """
    (header, match), seat = umpire.find(db, request)
    rules.require_turn(match, seat)
    if match.challenge is not Challenge.VOID:
        raise WordplayError(
            "This match has challenges, so there are no hints. They would show which words are real."
        )
    if not header.allows_hints:
        raise WordplayError(
            "Hints are off in this match. Next time, every player must press Allow hints before it starts."
        )
    return StoredMatch(header, match), hint_in(match_notes.of(db, header.id, seat), match.sheet.tileset)


def take(db: Connection, umpire: Umpire, request: Request, hint: PlayHint) -> str:
    """Store a hint that a player takes, and return its play as it would be typed: `8D WINDY`."""
    (header, match), _ = so_far(db, umpire, request)
    typed = f"{hint.play.position} {match.sheet.tileset.notate(hint.play.word)}"
    match_notes.save_hint(db, header.id, match.turn, typed, hint.stage)
    return typed
