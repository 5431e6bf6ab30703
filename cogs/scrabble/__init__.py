"""The tile games in Discord: matches, a channel's board, the daily puzzle, reviews and word searches.

Start with `game.py`, whose `Scrabble` class is their `GameModule` and puts the rest together. Each has a package here
with its commands, buttons and wording. They are played with buttons and in private panels (`panel.py`), so unlike
Shiritori they read no moves from a channel. /score is in `cogs.words`, since it stays when these are switched off.
"""
