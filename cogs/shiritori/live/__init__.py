"""Games of Shiritori that are under way.

Start with `listener.py`. The runtime's inbox gives it each message of a game's channel, `reading.py` finds the word in
it, and the referee judges that on the database's thread. `announcer.py` then turns the referee's report into a reaction
and perhaps a notice. `channels.py` holds the little that is remembered between words.
"""
