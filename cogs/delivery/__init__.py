"""Getting reactions and posts to Discord, in time and within its limits. Nothing here knows of any game.

Start with `outbox.py`, which queues each channel's reactions and `Post`s and tries each once. `permissions.py` says
what the bot may do in a channel, and defines `Place`, the ids of a server and a channel. `background.py` runs tasks,
timers and chores, which are scheduled work that no player is waiting for. `pacer.py` spaces requests out, with players'
ahead of chores'. `failures.py` and `back_off.py` decide what is worth another try.
"""
