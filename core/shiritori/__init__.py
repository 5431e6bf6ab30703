"""Shiritori's jobs, which apply the rules in `core.rules.shiritori` to stored games. Internal.

Whatever takes a connection is a job for `Database.write` or `Database.read`. It loads the state, rules on it and stores
the result in one transaction, so no game is ever held in memory. Start with `referee.py`: `Referee.judge` takes a
channel's messages and returns a `Report` of each, for the cogs to announce. `settling.py` and `credit.py` store what
follows from a ruling, `remarks.py` and `offers.py` decide what is worth saying, and `telling.py` masks the words that
may not be said. `lifecycle.py` starts and stops games, and `restoration.py` undoes an ending.
"""
