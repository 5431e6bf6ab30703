"""The lobby's parts, put together."""

from collections.abc import Sequence

from discord.ext import commands

from cogs.lobby.hub import Hubs
from cogs.lobby.play import Play
from cogs.lobby.protocol import Host
from cogs.lobby.recap import WeeklyRecap
from cogs.lobby.setup import Setup
from cogs.lobby.table import StarTable
from cogs.lobby.threads import GameThreads
from cogs.runtime.services import Services


class Lobby:
    """What the bot holds of it."""

    def __init__(self, services: Services, hosts: Sequence[Host]) -> None:
        self.hubs, self._recap = Hubs(services, hosts), WeeklyRecap(services, hosts)
        self.threads = GameThreads(services, hosts)
        self.features: list[commands.Cog] = [
            Setup(services, hosts, self.hubs, self._recap),
            Play(services.db, hosts, self.threads),
            StarTable(services.db),
            self.hubs,
            self._recap,
            self.threads,
        ]

    async def take_up(self) -> None:
        """Take up the stored hubs, recaps and threads."""
        await self.hubs.take_up()
        await self._recap.take_up()
        await self.threads.take_up()
