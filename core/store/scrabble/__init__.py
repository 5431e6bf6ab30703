"""The SQL of the tile games: a channel's board, matches, daily puzzles and reviews.

Start with `matches.py`. A board and a match are both stored as their list of turns, in the row format of `turns.py`,
and the position is rebuilt by replaying them. Nothing here reads another game's tables.
"""
