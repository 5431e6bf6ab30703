"""The SQL of Shiritori and the word bomb.

Start with `games.py`, which loads and saves a game's state, and `chains.py`, which holds its words. `channels.py` says
which game a channel is playing and which messages have been judged. The rest are totals and records that are updated
in the same transaction as a move. Nothing here reads another game's tables.
"""
