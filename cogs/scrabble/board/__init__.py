"""/board: keeping score for a game that is played elsewhere, such as at a table. A channel has one board.

Start with `scorekeeping.py`. Each of its commands reads what was typed as a `Turn`, has the `Scorekeeper` of
`core.scrabble.scorekeeping` check and store it, and answers with the board (`board_message.py`). A player may be a
member or any typed name, so `players.py` works out who is meant and `who_is_meant.py` asks when in doubt. `analysis.py`
finds the best plays, and `records.py` imports and exports games as GCG files.
"""
