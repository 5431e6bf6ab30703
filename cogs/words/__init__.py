"""The commands about a single word, which the bot has whichever games are on: /score, /check, /define and /words.

Start with `score.py`. `check.py` and `changes.py` answer for both Shiritori's dictionary and the tile games', so this
is the one shared package that names the games. `dictionaries.py` tells it which of the two are switched on.
`listing.py` has the requests that members make for words, and `request_news.py` tells each side about them.
"""
