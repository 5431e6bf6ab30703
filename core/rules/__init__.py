"""The shared rules, with no I/O, clock or randomness of their own.

The names exported here are public. The modules behind them are internal.
"""

from core.rules.players import Level
from core.rules.scoring import Score, Tile, score_word
from core.rules.scrabble.board import Board, IllegalPlay, Play
from core.rules.shiritori.judging import judge
from core.rules.shiritori.modes import Mode
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import (
    Attempt,
    Chain,
    Context,
    Fault,
    Game,
    MemoryChain,
    Outcome,
    Ruling,
    Verdict,
)
from core.rules.tiles import TileSet
from core.rules.vocabulary import Dictionary, Vocabulary, Word
from core.rules.word_set import WordSet

__all__ = [
    "Attempt",
    "Board",
    "Chain",
    "Context",
    "Dictionary",
    "Fault",
    "Game",
    "IllegalPlay",
    "Level",
    "MemoryChain",
    "Mode",
    "Outcome",
    "Play",
    "Rules",
    "Ruling",
    "Score",
    "Tile",
    "TileSet",
    "Verdict",
    "Vocabulary",
    "Word",
    "WordSet",
    "judge",
    "score_word",
]
