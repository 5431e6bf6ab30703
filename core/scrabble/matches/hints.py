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
    """How much a hint has told."""

    WHERE = 1
    LENGTH = 2
    WORD = 3


class PlayHint(NamedTuple):
    """This turn's."""

    play: Play
    stage: Stage


def hint_in(notes: Notes, tileset: TileSet) -> PlayHint | None:
    """The hint that a player has taken this turn, if any."""
    position, _, word = notes.hint.partition(" ")
    return PlayHint(read_play(position, word, tileset), Stage(notes.hint_stage)) if word else None


def so_far(db: Connection, umpire: Umpire, request: Request) -> tuple[StoredMatch, PlayHint | None]:
    """A match and this turn's hint so far, or a refusal if the player may not take one now."""
    (header, match), seat = umpire.find(db, request)
    rules.require_turn(match, seat)
    if match.challenge is not Challenge.VOID:
        raise WordplayError(
            "Under a challenge rule there are no hints: they would show which words are valid."
        )
    if not header.allows_hints:
        raise WordplayError("This match has no hints. They need every player's consent in the lobby.")
    return StoredMatch(header, match), hint_in(match_notes.of(db, header.id, seat), match.sheet.tileset)


def take(db: Connection, umpire: Umpire, request: Request, hint: PlayHint) -> str:
    """Count a hint against its player, and give its play as it would be typed."""
    (header, match), _ = so_far(db, umpire, request)
    typed = f"{hint.play.position} {match.sheet.tileset.notate(hint.play.word)}"
    match_notes.save_hint(db, header.id, match.turn, typed, hint.stage)
    return typed
