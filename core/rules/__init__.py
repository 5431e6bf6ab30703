"""The shared rules, with no I/O, clock or randomness of their own.

The names exported here are public. The modules behind them are internal.
"""

from core.rules.scoring import Score, Tile, score_word
from core.rules.scrabble.board import Board, IllegalPlay, Play
from core.rules.shiritori.judging import judge
from core.rules.shiritori.options import Level, Mode, Rules
from core.rules.shiritori.state import Attempt, Fault, Game, Outcome, Ruling, Verdict
from core.rules.tiles import TileSet

__all__ = [
    "Attempt",
    "Board",
    "Fault",
    "Game",
    "IllegalPlay",
    "Level",
    "Mode",
    "Outcome",
    "Play",
    "Rules",
    "Ruling",
    "Score",
    "Tile",
    "TileSet",
    "Verdict",
    "judge",
    "score_word",
]
