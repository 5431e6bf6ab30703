"""/forget-me, and erasing the data of servers that have removed the bot."""

import discord
from discord.ext import commands

from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import anywhere, command, cooldown
from cogs.common.interactions import Interaction
from cogs.common.replies import reply, update
from cogs.delivery.background import Background
from cogs.delivery.clocks import HOUR, now
from core.phrases import Phrase
from core.servers.members import Forgetting, Members
from core.settings import Settings
from core.store import guilds
from core.store.database import Database
from core.store.rankings import DAY

RETENTION_DAYS = 30


class Privacy(commands.Cog):
    """Holding no more than we need, for no longer than we need it."""

    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        db: Database,
        members: Members,
        background: Background,
    ) -> None:
        self._client, self._serves, self._db = client, settings.serves, db
        self._members, self._background = members, background

    @command(name="forget-me")
    @anywhere
    @cooldown(3, 60)
    async def forget_me(self, interaction: Interaction) -> None:
        """Remove your identity and your scores from this bot."""
        question = Phrase(
            "This removes your id, points and streaks from every server that I am in, for good. "
            "The words that you played stay in their chains, with no name on them."
        )
        await reply(interaction, confirmation(question, Phrase("Forget me"), "forget-me"), private=True)

    @on_press("forget-me")
    async def confirm_forget(self, interaction: Interaction) -> None:
        """Forget whoever pressed."""
        await update(interaction, Phrase("Forgetting you…"))
        await self._members.forget(Forgetting(interaction.user.id, now(), interaction.id))
        await update(interaction, Phrase("Done: I have forgotten you."))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the count toward erasing a server."""
        await self._db.write(guilds.mark_removed, guild.id, now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Call it off, if the server has come back."""
        await self._db.write(guilds.mark_removed, guild.id, None)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A server can use the commands without the bot. Its count then runs from its last use."""
        is_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
        if interaction.guild_id and not self._client.get_guild(interaction.guild_id) and not is_own_install:
            await self._db.write(guilds.mark_removed, interaction.guild_id, now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Sweep now, and then every hour."""
        self._background.later("sweep", HOUR, lambda: self._background.run(self.on_ready()))
        for guild_id, removed_at in (await self._db.read(guilds.removals)).items():
            if not self._serves(guild_id):
                continue
            is_gone = self._client.get_guild(guild_id) is None
            if is_gone != bool(removed_at):  # it left or came back while we were down
                await self._db.write(guilds.mark_removed, guild_id, now() if is_gone else None)
            elif removed_at and now() - removed_at >= RETENTION_DAYS * DAY:
                await self._members.erase(guild_id)
