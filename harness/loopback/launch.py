"""Run `wordplay` with discord.py pointed at the loopback Discord on the port given."""

import sys

if __name__ == "__main__":
    import discord.gateway
    import discord.http
    import yarl

    import bot

    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(bot.main(sys.argv[2:]))
