"""/manage end-match and /manage matches."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.declare import command
from cogs.common.interactions import Interaction, actor_of
from cogs.common.replies import reply
from cogs.scrabble.match.director import Director
from core.phrases import Phrase
from core.scrabble.matches.lobbies import Lobbies
from core.store.database import Database


class MatchModeration(commands.Cog):
    """The commands with which moderators end a match, and keep matches out of a channel."""

    def __init__(self, db: Database, lobbies: Lobbies, director: Director) -> None:
        self._db, self._lobbies, self._director = db, lobbies, director

    @command(name="end-match")
    @app_commands.describe(player="One of the match's players, if there are several matches here")
    @app_commands.rename(player="member")
    async def end(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """End a tile match in this channel, with no winner."""
        if ended := await self._db.write(
            self._lobbies.end, actor_of(interaction), player.id if player else None
        ):
            self._director.after_leaving(ended)
        await reply(interaction, Phrase("I've ended the match."), private=True)

    @command(name="matches")
    @app_commands.describe(allowed="Whether members may start matches here")
    async def allow(self, interaction: Interaction, allowed: bool) -> None:
        """Turn tile matches on or off in this channel."""
        await self._db.write(self._lobbies.allow, actor_of(interaction), allowed)
        outcome = (
            Phrase("Members can start tile matches here.")
            if allowed
            else Phrase(
                "Members can't start tile matches here now. To end one that is going on, use /manage end-match."
            )
        )
        await reply(interaction, outcome, private=True)
