"""What every feature uses to take a command or a press, and to answer it.

Start with `declare.py`, whose `command` declares a slash command, and `replies.py`, whose `reply` and `update` answer
one in the reader's language. A handler refuses by raising WordplayError. `buttons.py` routes presses to the methods
marked `on_press`, `interactions.py` says who is asking, `pages.py` shows long lists, and `text.py` has the small pieces
of wording. `one_line.py` reads options that were all typed into a command's first field. `layouts.py` makes
messages with a button beside a line, and `next_steps.py` the buttons under a refusal.
"""
