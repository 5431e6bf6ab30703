"""Reviews, which compare each turn of a match or a /board game with the best move that its rack had.

Start with `Coach.review` in `coach.py`. It searches every turn through `core.scrabble.review`, stores the findings, and
shows a summary. Its buttons then only read what is stored: `pages.py` lays out each page, and `text.py` has the
wording. A turn is compared both with the strongest move and with the best in familiar, or everyday, words.
"""
