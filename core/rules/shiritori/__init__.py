"""The rules of Shiritori and the word bomb, with no I/O, clock or randomness of their own.

`judging.judge` takes an `Attempt`, a `Game` and a `Context`, and returns a `Ruling` that holds the next `Game`. Start
with `state.py` for those values, then `validity.py` for whether a word may be played, and `costs.py` for what a wrong
one costs among a channel's chat. A mode's `Traits` pick its `Link`, which decides what each next word must be: the last
word's ending in `chain_link.py`, or a few letters in `bomb.py`. `setup.py` checks rules and deals games, `party.py` has
seats and turns, and `opponent.py` picks the computer's words.

A word "links" if it starts as the chain needs. A "twist" is an optional rule, and "talk" is a word such as `thanks`
that is usually chat. A word's "key" is the letters by which it links: `ete` for été.
"""
