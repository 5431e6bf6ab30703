"""/forget-me, and erasing the data of servers that have removed the bot."""

import discord

from cogs.common.buttons import confirmation, on_press
from cogs.common.declare import anywhere, command, cooldown
from cogs.common.feature import HOUR, Feature, Interaction, now
from cogs.common.replies import reply
from core.servers import members
from core.store import erasure
from core.store.rankings import DAY


class Privacy(Feature):
    """Holding no more than we need, for no longer than we need it."""

    @command(name="forget-me")
    @anywhere
    @cooldown(3, 60)
    async def forget_me(self, interaction: Interaction) -> None:
        """Remove your identity and your scores from this bot."""
        text = (
            "This removes your id, points and streaks from every server that I am in, for good. "
            "The words that you played stay in their chains, with no name on them."
        )
        await reply(interaction, text, private=True, view=confirmation("Forget me", "forget-me"))

    @on_press("forget-me")
    async def confirm_forget(self, interaction: Interaction) -> None:
        """Forget whoever pressed."""
        await interaction.response.edit_message(content="Forgetting you…", view=None)
        await self.bot.desk.roles.release(interaction.user.id)
        await members.forget(
            self.db, self.bot.lifecycle, interaction.user.id, now(), interaction.id, self.bot.desk.take
        )
        await interaction.edit_original_response(content="Done: I have forgotten you.")

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the count toward erasing a server."""
        await self.db.write(erasure.mark_removed, guild.id, now())

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Call it off, if the server has come back."""
        await self.db.write(erasure.mark_removed, guild.id, None)

    @Feature.listener()
    async def on_ready(self) -> None:
        """Sweep now, and then every hour."""
        background = self.bot.background
        background.later("sweep", HOUR, lambda: background.run(self.on_ready()))
        for guild_id, removed_at in (await self.db.read(erasure.guilds)).items():
            if not self.bot.serves(guild_id):
                continue
            is_gone = self.bot.get_guild(guild_id) is None
            if is_gone != bool(removed_at):  # it left or came back while we were down
                await self.db.write(erasure.mark_removed, guild_id, now() if is_gone else None)
            elif removed_at and now() - removed_at >= erasure.RETENTION_DAYS * DAY:
                await self._erase(guild_id)

    async def _erase(self, guild_id: int) -> None:
        for place in self.bot.desk.places_in(guild_id):
            self.bot.desk.follow(place, None)
        while await self.db.write(erasure.erase_some, guild_id):
            pass
