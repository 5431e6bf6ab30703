"""All of the bot's SQL, over one SQLite file. Internal.

Start with `database.py`. Nearly every function here takes a connection and runs inside its caller's transaction, so a
job that is given to `Database.write` can call several and have them stored together or not at all. `schema.py` checks
the file and applies the scripts in `migrations/`. The modules at this level hold what the games share, such as a
server's row in `guilds.py`. Each game has a package of its own, and never reads another's tables. A function whose name
ends in `_some` does one piece of a long job, and is called again until that is done.
"""
