"""What the games share about a server: its members, its own words, its time zone and its stars. Internal.

Most functions here are database jobs: they take a connection and often an `Actor`, check what is asked, call
`core.store`, and raise WordplayError to refuse. Start with `words.py`, whose `ServerWords` lays a server's allowed and
blocked words over a dictionary. `checks.py` looks a word up in that, and `word_requests.py` lets members ask for more.
`zones.py` turns times into the server's days, which `stars.py` counts by. `members.py` bars and forgets members,
`threads.py` limits their threads, and `setup.py` has the choices of /setup and /locale.
"""
