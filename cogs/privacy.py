"""/forget-me, with which a member removes their own data."""

from discord.ext import commands

from cogs.cleanup import Cleanup
from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import anywhere, command, cooldown
from cogs.common.interactions import Interaction
from cogs.common.replies import reply, update
from cogs.lobby.game_module import Games
from core.phrases import Phrase, listed


class Privacy(commands.Cog):
    """The cog of /forget-me, which asks a member to confirm and then removes their data."""

    def __init__(self, cleanup: Cleanup, games: Games) -> None:
        self._cleanup, self._games = cleanup, games

    @command(name="forget-me")
    @anywhere
    @cooldown(3, 60)
    async def forget_me(self, interaction: Interaction) -> None:
        """Delete your scores and your Discord ID from this bot."""
        removes = Phrase(
            "This deletes your Discord ID, points, stars and streaks from my records, for every server. You "
            "can't undo it."
        )
        question = listed([removes, *filter(None, (game.when_forgotten for game in self._games.on))], " ")
        await reply(interaction, confirmation(question, Phrase("Forget me"), "forget-me"), private=True)

    @on_press("forget-me")
    @cooldown(3, 60)
    async def confirm_forget(self, interaction: Interaction) -> None:
        """Remove the data of the member who has pressed Forget me, and tell them when it is done."""
        await update(interaction, Phrase("Forgetting you…"))
        await self._cleanup.forget(interaction)
        await update(interaction, Phrase("Done: I have forgotten you."))
