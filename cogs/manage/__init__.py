"""What moderators do for a whole server: /manage and /locale.

Start with `moderation.py`, which has bars, the log, roles and resetting the rankings. Each of these reaches into every
game through its `GameModule`, and a game adds commands of its own to /manage with `manage_cogs`.
"""
