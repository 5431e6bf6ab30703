"""Finding words and plays: a rack's anagrams, words by pattern, the best moves on a board, and endgames.

Start with `Solver` in `solver.py`, which answers each of these for one `Scope` of tiles and words. All of them walk a
word graph (`dawg.py`, kept on disk by `graph_files.py`). `moves.py` is the move search, with `lines.py`, `bounds.py`
and `rack.py`; `endgame.py` is the endgame's, with `line_plays.py`. A leave is the tiles kept after a move, and
`leaves.py` values it. The bot asks through `service.py`, which queues questions for the separate process in
`worker.py`.
"""
