"""/match: a whole game of tiles, between members or against the computer.

Start with `director.py`. A command or a button (`lobby.py`, `moves.py`) stores a change through
`core.scrabble.matches`, and the `Director` then does what the match needs next: the computer's move, the public board
and ping (`public.py`), and the clock. Racks are secret, so each player has a private message, their panel, which
`panels.py` sends and `screens.py` lays out. Each stored change raises the match's `step`. A button that makes a move
carries the step that it was made for, so that a late press changes nothing.
"""
