"""/daily channel, and the post that it asks for."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, view_of
from cogs.common.declare import command
from cogs.common.interactions import Interaction, moderator_of
from cogs.common.options import MAX_CHOICES, Text
from cogs.common.replies import drawn, reply
from cogs.common.services import Services
from cogs.common.text import lines, plain, small
from cogs.delivery.clocks import Clocks, now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.scrabble.daily import text
from core.errors import WordplayError
from core.phrases import Phrase, speak_in, tr
from core.pictures import board_picture
from core.rules.players import COMPUTER
from core.scrabble.daily import schedule
from core.scrabble.daily.tries import Daily, day_of
from core.store import puzzles
from core.store.puzzles import Schedule

log = logging.getLogger(__name__)

RETRY_SECONDS = 600
USUAL_HOUR = 9


async def _zone_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = [
        zone
        for zone in schedule.zones()
        if typed.lower().replace(" ", "_") in zone.lower() and "Etc/" not in zone
    ]
    return [app_commands.Choice(name=zone, value=zone) for zone in found[:MAX_CHOICES]]


class DailyPost(commands.Cog):
    """One clock for each server that has asked for the post."""

    def __init__(self, services: Services, daily: Daily) -> None:
        self._db, self._names, self._outbox = services.db, services.names, services.outbox
        self._library, self._voices, self._daily = services.words.library, services.voices, daily
        self._serves = services.settings.serves
        self._clocks = Clocks(
            services.background, lambda guild_id: services.background.run(self._post(guild_id))
        )

    @command()
    @app_commands.describe(
        hour="The hour of the day, from 0 to 23",
        time_zone="Your city or time zone; UTC if left out",
        post="False stops the daily post",
    )
    @app_commands.autocomplete(time_zone=_zone_choices)
    async def channel(
        self,
        interaction: Interaction,
        hour: app_commands.Range[int, 0, 23] | None = None,
        time_zone: Text | None = None,
        post: bool = True,
    ) -> None:
        """Have the puzzle posted here each day (moderators)."""
        actor = moderator_of(interaction)
        if not post:
            await self._db.write(schedule.turn_off, actor)
            await reply(
                interaction,
                Phrase("I will not post the puzzle. `/daily puzzle` still shows it."),
                private=True,
            )
            return
        if not self._outbox.can_speak(Place.of(actor)):
            raise WordplayError("I can't post here. Give me View Channel and Send Messages first.")
        before = await self._db.read(puzzles.schedule, actor.guild_id)
        zone = schedule.read_zone(time_zone) if time_zone else before.zone if before else "UTC"
        hour = hour if hour is not None else before.hour if before else USUAL_HOUR
        await self._db.write(schedule.turn_on, actor, hour, zone)
        promise = Phrase(
            "I will post the puzzle here each day at {time}, {zone}.", time=f"{hour:02}:00", zone=plain(zone)
        )
        footnote = Phrase("It pauses after a week in which no one plays. `post:false` stops it.")
        await reply(interaction, lambda: lines(promise, small(footnote)), private=True)
        self._watch(await self._db.read(puzzles.schedule, actor.guild_id))

    def _watch(self, planned: Schedule | None) -> None:
        if planned and self._serves(planned.guild_id):
            self._clocks.set(planned.guild_id, schedule.next_due(planned, now()))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Set the clocks. One that ran out today while we were down rings at once."""
        for each in await self._db.read(puzzles.schedules):
            self._watch(each)

    async def _post(self, guild_id: int) -> None:
        try:
            puzzle = await self._daily.puzzle(day := day_of(at := now()), COMPUTER)
            bulletin = await self._db.write(schedule.claim, guild_id, at)
            self._watch(await self._db.read(puzzles.schedule, guild_id))
        except WordplayError as error:
            log.warning("Could not post the puzzle in server %d, and will try again: %s", guild_id, error)
            self._clocks.set(guild_id, now() + RETRY_SECONDS)
            return
        if bulletin:
            speak_in(self._voices.public(guild_id))
            post = Post(
                await self._names.spelled_out(guild_id, text.post(day, puzzle, bulletin, self._library)),
                view=view_of(button(tr("Try it"), "daily", style=discord.ButtonStyle.primary)),
                picture=drawn(board_picture.draw, self._daily.board(puzzle)),
            )
            self._outbox.post(Place(guild_id, bulletin.channel_id), post)
