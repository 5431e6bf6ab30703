"""Where members find and start games: /play, /setup, the hub message that /setup posts, /help and the weekly recap.

Start with `game_module.py`. `GameModule` is all that the bot knows of a game, and each cog here asks the list of them
what to show, so none names a game. `launcher.py` starts every game from an `Offer`, whichever command or button asked,
and `threads.py` finds room for one whose channel is taken.
"""
