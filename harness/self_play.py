"""Seeded matches between the computer's levels, by the real rules."""

import random

from core.rules.scrabble import match as rules
from core.rules.scrabble.match import Challenge
from core.scrabble.search import opponent
from core.scrabble.search.rack import without
from core.scrabble.search.solver import Scope, Solver


def player(library, level, tileset="english"):
    """A function that gives a level's move for a board, a rack and a seed."""
    scope = Scope(tileset, tier=opponent.VOCABULARY[level])
    return lambda rows, rack, seed: Solver(library, scope).move_as(level, rows, rack, seed)


def shuffler(rng):
    return lambda tiles: "".join(rng.sample(tiles, len(tiles)))


def play_on(match, players, rng, until=lambda match: False):
    """Play to the end, or `until` something holds."""
    while not match.finish and not until(match):
        seat, rack = match.turn, match.racks[match.turn]
        move = players[seat](match.sheet.board.rows, rack, rng.getrandbits(32))
        if move is None:
            match = rules.pass_turn(match, seat)
        elif move.play:
            match = rules.play(match, seat, move.play, lambda word: True)
        else:
            match = rules.exchange(match, seat, without(rack, move.leave), shuffler(rng))
    return match


def self_play(tileset, players, seed, until=lambda match: False):
    rng = random.Random(seed)
    return play_on(rules.deal(tileset, 2, Challenge.VOID, shuffler(rng)), players, rng, until)
