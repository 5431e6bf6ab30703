"""/daily: one puzzle a day, the same for everyone, in which a member has three tries to find a rack's best play.

Start with `puzzle.py`, which has the commands and buttons. They store tries through `core.scrabble.daily.tries`, and
answer in a private message that each press rewrites, the panel, which `screens.py` lays out. `results.py` shows a
server's tables, `post.py` posts the puzzle each day where moderators ask for it, and `text.py` has the wording. A `day`
is a date's ordinal, in the server's time zone.
"""
