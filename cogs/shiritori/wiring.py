"""Shiritori's parts, put together."""

from functools import partial
from typing import Self

from cogs.common.tree import CommandGroup
from cogs.delivery.permissions import Place
from cogs.runtime.services import Services
from cogs.shiritori.commands.info import Info
from cogs.shiritori.commands.moderation import Moderation
from cogs.shiritori.commands.play import GameControl
from cogs.shiritori.commands.rankings import Rankings
from cogs.shiritori.commands.restore import Restoration
from cogs.shiritori.commands.stuck import Stuck
from cogs.shiritori.host import ShiritoriHost
from cogs.shiritori.live import celebration
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.catch_up import CatchUp
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.inbox import Inboxes
from cogs.shiritori.live.listener import Listener
from cogs.shiritori.live.offer_buttons import OfferButtons
from cogs.shiritori.live.roles import Roles
from cogs.shiritori.live.turn_clock import TurnClock
from cogs.shiritori.part import ShiritoriPart
from core.phrases import Phrase
from core.servers.members import Members
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.store.shiritori import channels, games


class Shiritori:
    """What the bot holds of the game."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.referee = Referee(services.words)
        self.lifecycle = Lifecycle(self.referee)
        self.offers = OfferButtons(services)
        self.channels = GameChannels(
            services.scheduler, services.settings.serves, services.words.library, self.offers
        )
        self.roles = Roles(services)
        self.announcer = Announcer(services, self.channels, self.offers)
        self.announcer.followers += [self.roles.on_report, partial(celebration.celebrate, services)]
        live = (self.referee, self.channels, self.announcer)
        self.catch_up = CatchUp(services, *live)
        self.inboxes = Inboxes(
            services.db, services.background, *live, self.catch_up, TurnClock(services, *live)
        )
        self.listener = Listener(services, self.channels, self.catch_up, self.inboxes)
        self.part = ShiritoriPart(services.db, self.lifecycle, self.channels, self.announcer, self.roles)
        self.host = ShiritoriHost(services, self.lifecycle, self.channels)
        services.outbox.on_shed.append(self.announcer.say_where_we_are)

    @classmethod
    async def open(cls, services: Services) -> Self:
        """Take up the games that are stored for this process's servers."""
        game = cls(services)
        await game.offers.take_up()
        for channel_id, guild_id, language in await services.db.read(channels.live_channels):
            game.channels.watch(Place(guild_id, channel_id), language)
        for stored in await services.db.read(games.on_the_clock):
            services.scheduler.take_up(game.channels.deadline_of(stored, stored.deadline or 0))
        await game.announcer.take_up_results()
        await game.host.take_up()
        await celebration.take_up(services)
        await game.catch_up.begin_after_a_start()
        await game.roles.load()
        return game

    def commands(self, members: Members) -> CommandGroup:
        """/shiritori."""
        db = self._services.db
        cogs = [
            GameControl(db, self.referee.words, self.lifecycle, self.channels, self.announcer),
            Restoration(db, self.referee, self.announcer, self.roles),
            Info(db, self.referee.words),
            Stuck(db, self.referee, self.announcer),
            Rankings(db, self.referee.words),
            Moderation(db, members, self.roles),
        ]
        return CommandGroup("shiritori", Phrase("Play Shiritori, the word-chain game."), cogs)
