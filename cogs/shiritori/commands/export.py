"""/manage export, which downloads every word played in a server."""

from discord.ext import commands

from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, moderator_of
from cogs.common.replies import defer, reply
from cogs.delivery.messages import attachment
from core.phrases import Phrase
from core.shiritori import export
from core.store.database import Database


class WordExport(commands.Cog):
    """Gives a moderator all of a server's chains as one file."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @command(name="export")
    @cooldown(2, 60)
    async def export_games(self, interaction: Interaction) -> None:
        """Download every word played here as a spreadsheet (moderators)."""
        actor = moderator_of(interaction)
        await defer(interaction, private=True)
        file = attachment(*await export.server_file(self._db, actor.guild_id, interaction.filesize_limit))
        await reply(
            interaction, Phrase("One row for each word played in this server."), private=True, file=file
        )
