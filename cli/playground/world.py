"""The playground's server, on a clock that keeps real time."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

import discord
import simcord
from simcord.builders import RoleHandle

MODERATORS, MEMBER = ("Player One", "Player Two"), "Player Three"
TOPIC = "Use “Viewing as” to switch player. Player Three isn't a moderator."
SERVER_ID = 1456074443980800019  # which stored games hold; the ids of its channel and members follow from it
PATIENCE_SECONDS = 60  # for a deferred command, which Discord too would wait for
GLANCE_SECONDS = 0.3


class LiveEnv(simcord.Env):
    """SimCord ends an action once the bot has nothing left to do within its timeout, and that includes timers.

    A long timeout would sit out every turn's clock, and a short one would fail a slow command. So this one waits
    for a short time, again and again.
    """

    async def _settle_internal(self, **options: Any) -> None:
        if not options.get("_deadline"):  # with one, SimCord is itself running a timer
            options["timeout"], give_up_at = GLANCE_SECONDS, time.monotonic() + PATIENCE_SECONDS
            while time.monotonic() < give_up_at:
                with suppress(TimeoutError):
                    return await super()._settle_internal(**options)
        await super()._settle_internal(**options)

    def catch_up_clock(self) -> None:
        """SimCord's clock moves only when it is told to."""
        self.backend.advance_clock(max(time.time() - self.now().timestamp(), 0))


class World(NamedTuple):
    """Where the playground's visitors play, and as whom."""

    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    roles: list[RoleHandle]


def furnish(env: simcord.Env) -> World:
    """Make the server. SimCord's clock must still stand at its start, so that the ids are those of last time."""
    env.backend.edit_bot_profile("Wordplay")
    while env.backend.snowflake() < SERVER_ID - 1:
        continue
    guild = env.create_guild("Wordplay playground")
    channel = guild.create_text_channel("word-games", topic=TOPIC)
    champion = guild.create_role("Champion")  # something to try /manage roles with
    moderator = guild.create_role(
        "Moderator", permissions=discord.Permissions(manage_messages=True, manage_roles=True)
    )
    env.backend.edit_role(guild.id, moderator.id, {"position": len(guild.roles)})
    players = [guild.add_member(env.create_user(name), roles=[moderator]) for name in MODERATORS]
    players.append(guild.add_member(env.create_user(MEMBER)))
    return World(channel, players, [champion, moderator])
