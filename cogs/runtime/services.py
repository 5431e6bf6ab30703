"""What the bot opens once, and shares among its games and its other cogs."""

from typing import NamedTuple

import discord

from cogs.common.names import Names
from cogs.delivery.background import Background
from cogs.delivery.outbox import Outbox
from cogs.runtime.courier import Courier
from cogs.runtime.inbox import Inbox
from cogs.runtime.roles import Roles
from cogs.runtime.scheduler import Scheduler
from core.servers.words import ServerWords
from core.settings import Settings
from core.store.database import Database


class Services(NamedTuple):
    """The bot's shared parts, in one bundle. A class that needs several takes it whole, and keeps those it uses."""

    client: discord.Client
    settings: Settings
    db: Database
    words: ServerWords  # the dictionaries, with each server's allowed and blocked words
    names: Names  # members' names, for text and pictures
    background: Background  # tasks, timers and chores
    outbox: Outbox  # reactions and posts that are tried once
    courier: Courier  # posts in a place's language, and posts that must arrive
    scheduler: Scheduler  # deadlines
    inbox: Inbox  # the messages of the channels that games listen to
    roles: Roles  # the Discord roles that go with awards
