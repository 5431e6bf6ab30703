"""Everything that is neither Discord nor the terminal.

Only the names that `core.rules` exports are public.

Start with `core.rules`, which judges and scores with no I/O. `core.store` holds all the SQL, and `core.lexicon` the
dictionaries. Each game's package joins these in jobs: plain functions of a database connection that load a game,
apply the rules and store the result in one transaction. `core.servers` has what the games share, and `core.pictures`
draws. The modules at this level are used by them all: settings, errors, files, tile sets and translated text.
"""
