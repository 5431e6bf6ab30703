"""The rules of every game, with no I/O, clock or randomness of their own.

Each takes a state and an event, and returns a verdict. Start with `score_word` in `scoring.py`, `judge` in
`shiritori/judging.py`, or `Board` in `scrabble/board.py`. They rest on `languages.py` (what counts as a letter, and
how words link), `tiles.py` and `vocabulary.py` (which words count in a server). `typed.py`, `readings.py` and
`score_line.py` make sense of what people type.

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
