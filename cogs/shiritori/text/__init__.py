"""The text and the buttons of Shiritori's messages. Nothing here sends a message or reads the database.

Each function takes a game or a report, in which `core.shiritori.telling` has masked what may not be said, and words it
in the language being spoken. Start with `verdicts.describe`, the notice after a move, `status.py`, which says where a
game stands, and `rulebook.py`, which has its opening and its lobby. What differs between a chain and a word bomb is in
a `Wording`, from `chain.py` or `bomb.py`, which `status.wording_of` picks. `reasons.py` says why a word did not count,
and `rules.py` states each twist.
"""
