"""What any game can lean on while it runs: its channel's messages in order, clocks, and posts that must arrive.

Start with `services.py`, which lists the parts. `Inbox` hands a game the moves typed in its channels, one step at a
time, and reads the history for any that were missed. `Scheduler` holds every deadline, and stops a clock while `Places`
says that its channel cannot play. `Courier` sends an owed post until it arrives. Nothing here names a game.
"""
