"""The rules of the tile game, with no I/O or randomness.

Start with `board.py`: `Board.place` checks a `Play` and scores it. `scoresheet.py` adds up a list of turns, which is
all that a channel's board needs. `match.py` adds the bag, the racks and challenges for a whole game. `placings.py`
finds where a typed word fits, `endgame.py` tells when the bag is empty, and `puzzle.py` has the daily puzzle's rules.
"""
