"""The tile games in Discord: matches, a channel's board, the daily puzzle, reviews and word searches.

Start with `game.py`, whose `Scrabble` class is their `GameModule` and puts the rest together. `match`, `board`, `daily`
and `review` each have their own commands, buttons and wording. The games are played with commands and buttons, often in
a private message that each press rewrites (`panel.py`), so unlike Shiritori they read no moves from a channel. /score
is in `cogs.words`, since it stays when these are switched off.
"""
