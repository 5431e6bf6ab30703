"""Whole games of tiles, between members or against the computer.

Start with `Umpire` in `umpire.py`: each of its jobs loads a match, applies the rules and stores the result, in one
transaction. Each stored change is a numbered step. `lobbies.py` gathers the players first. `arrivals.py` notes when a
step's messages have reached the channel, which is when `clock.py` starts the turn's time. `hints.py` gives hints, and
`records.py` results and GCG files.
"""
