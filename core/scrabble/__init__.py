"""The tile games' jobs, which join the rules in `core.rules.scrabble` to the store.

Start with `scorekeeping.py`, the simplest: it keeps the score of a game that people play at a table. `matches` runs
whole games with a bag, `daily` the puzzle, and `review` goes over a finished game. `search` finds words and plays for
them all. `word_source.py` says which tiles and dictionary apply in a server, and `notation.py` and `gcg.py` read and
write plays and games as text.
"""
