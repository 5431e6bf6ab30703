"""The referee: applies the rules to stored games. Internal.

Whatever takes a connection is a job for `Database.write` or `Database.read`. It loads the state, rules on it
and stores the result in one transaction, so no game is ever held in memory.
"""
