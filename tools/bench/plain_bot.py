"""The baseline process: discord.py alone, reacting to every message on the loopback Discord."""

import os
import sys

import discord
import yarl


class _Plain(discord.AutoShardedClient):
    async def on_message(self, message: discord.Message) -> None:
        await message.add_reaction("✅")


if __name__ == "__main__":
    discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
    intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
    _Plain(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"], log_handler=None)
