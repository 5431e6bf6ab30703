"""The subcommands of /shiritori, and /manage export.

Each module is one cog, and `cogs/shiritori/game.py` gathers them into the group. A handler runs a job of
`core.shiritori` on the database, and words the result with `cogs.shiritori.text`. Start with `play.py`, which has
start, stop, reset and settings, and takes their options from `rule_options.py`. `info.py` and `rankings.py` only read,
`stuck.py` gives hints and skips, and `restore.py` undoes an ending.
"""
