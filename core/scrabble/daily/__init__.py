"""The daily puzzle: one board and rack for everyone, on which to find the best play in three tries.

Start with `Daily` in `tries.py`, which makes a day's puzzle when it is first wanted and judges each try.
`generator.py` finds the puzzle in games that the computer plays against itself, `tables.py` ranks a server's members,
and `schedule.py` says when to post. A day is a date's ordinal, by the server's time zone.
"""
