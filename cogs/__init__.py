"""Everything that touches Discord: each cog reads an event, calls `core`, and words the answer. Internal.

Start with `client.py`, which opens the shared services and has the one list of games. Each package rests only on those
named before it here. `delivery` sends requests within Discord's limits, `common` declares commands and answers them,
and `runtime` gives games their messages, clocks and posts. `lobby` starts games, and `manage` moderates them.
`shiritori` and `scrabble` are the games, and `words` has the look-ups.
"""
