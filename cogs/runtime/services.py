"""What the bot opens for its games."""

from typing import NamedTuple

import discord

from cogs.common.names import Names
from cogs.delivery.background import Background
from cogs.delivery.outbox import Outbox
from cogs.runtime.courier import Courier
from cogs.runtime.places import Places
from cogs.runtime.scheduler import Scheduler
from core.servers.words import ServerWords
from core.settings import Settings
from core.store.database import Database


class Services(NamedTuple):
    """A game's wiring takes this, and hands each of its features only the parts that the feature uses."""

    client: discord.Client
    settings: Settings
    db: Database
    words: ServerWords
    names: Names
    background: Background
    outbox: Outbox
    places: Places
    scheduler: Scheduler
    courier: Courier
