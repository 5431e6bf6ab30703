"""Going over a game: each turn against the best move that its rack allowed.

`turns.py` picks the turns whose racks are known. Start with `findings_on` in `findings.py`, which asks the search for
a better move at each: by equity (score plus the worth of the tiles kept) while there are tiles to draw, and by
solving the endgame after that. `reasons.py` says in words why a move is better, and `shelf.py` stores the finished
review.
"""
