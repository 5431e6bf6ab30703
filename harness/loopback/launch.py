"""Run `wordplay` with discord.py pointed at the loopback Discord on the port given."""

import os
import sys
from datetime import UTC, datetime, timedelta

if __name__ == "__main__":
    import discord.gateway
    import discord.http
    import discord.state
    import discord.utils
    import yarl

    import bot
    from harness import pseudo_language

    if os.environ.get("PSEUDO_LANGUAGE"):
        pseudo_language.install()
    # discord.py waits this long for more servers after READY, and ours all come at once.
    discord.state.AutoShardedConnectionState.guild_ready_timeout = property(lambda _: 0.3, lambda *_: None)
    ahead = timedelta(seconds=float(os.environ.get("CLOCK_OFFSET", 0)))
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(bot.main(sys.argv[2:]))
