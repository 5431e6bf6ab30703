"""Shiritori and the word bomb, in Discord.

Start with `game.py`, whose `Shiritori` class is its `GameModule` and puts the rest together. `starting.py` is its
side of the launcher, and `set_up.py` its side of /setup. `live/` carries each typed word to the referee and its verdict
back, `commands/` has /shiritori, and `text/` has all the wording. The rules are in `core.rules.shiritori`.
"""
