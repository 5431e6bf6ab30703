"""/daily channel, and the post that it asks for."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, view_of
from cogs.common.declare import command
from cogs.common.interactions import Interaction, moderator_of
from cogs.common.options import Text, zone_choices
from cogs.common.presence import require_presence
from cogs.common.replies import drawn, reply
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Debt
from cogs.runtime.scheduler import Deadline
from cogs.runtime.services import Services
from cogs.scrabble.daily import text
from core.errors import WordplayError
from core.phrases import tr
from core.pictures import board_picture
from core.scrabble.daily import schedule
from core.scrabble.daily.tries import Daily
from core.scrabble.search.service import CHORES
from core.servers import zones
from core.store import puzzles
from core.store.database import Connection
from core.store.puzzles import Schedule


class DailyPost(commands.Cog):
    """One deadline for each server that has asked for the post."""

    def __init__(self, services: Services, daily: Daily) -> None:
        self._db, self._names, self._outbox = services.db, services.names, services.outbox
        self._scheduler, self._courier = services.scheduler, services.courier
        self._library, self._daily = services.words.library, daily

    @command()
    @app_commands.describe(
        hour="The hour of the day, from 0 to 23",
        time_zone="The city or time zone that this server's days go by; UTC until it is set",
        post="False stops the daily post",
    )
    @app_commands.autocomplete(time_zone=zone_choices)
    async def channel(
        self,
        interaction: Interaction,
        hour: app_commands.Range[int, 0, 23] | None = None,
        time_zone: Text | None = None,
        post: bool = True,
    ) -> None:
        """Have the puzzle posted here each day (moderators)."""
        actor = moderator_of(interaction)
        if post:
            await require_presence(interaction)
            if not self._outbox.can_speak(Place.of(actor)):
                raise WordplayError("I can't post here. Give me View Channel and Send Messages first.")

        def change(db: Connection) -> tuple[str | None, Schedule | None]:
            zone = time_zone and schedule.choose_zone(db, actor, time_zone)
            if post:
                return zone, schedule.turn_on(db, actor, hour)
            schedule.turn_off(db, actor)
            return zone, None

        zone, planned = await self._db.write(change)
        if planned:
            self.set_clock(planned)
        await reply(interaction, lambda: text.arrangement(planned, zone), private=True)

    async def take_up(self) -> None:
        """Set the clocks, at the start. A post that fell due today while we were down then goes at once."""
        for planned in await self._db.read(puzzles.schedules):
            self._scheduler.take_up(self._deadline(planned))

    def set_clock(self, planned: Schedule) -> None:
        """Go by a schedule that has just been stored."""
        self._scheduler.set(self._deadline(planned))

    def _deadline(self, planned: Schedule) -> Deadline:
        due = schedule.next_due(planned, now())
        return Deadline("daily", Place.of(planned), due, partial(self._post_if_due, planned.guild_id))

    async def _post_if_due(self, guild_id: int, _lost: float) -> None:
        if (planned := await self._db.read(puzzles.schedule, guild_id)) is None:
            return
        if (due := schedule.next_due(planned, at := now())) <= at:
            day = zones.day_in(planned.zone, at)
            debt = Debt(
                "daily post",
                Place.of(planned),
                due,
                partial(self._post, planned, day),
                lambda _message_id: self._db.write(puzzles.note_posted, guild_id, day),
            )
            self._courier.owe(debt, may_have_arrived=True)
            planned = planned._replace(last_date=day)
        self._scheduler.set(self._deadline(planned))

    async def _post(self, planned: Schedule, day: int) -> Post | None:
        if (bulletin := await self._db.write(schedule.bulletin, planned, day, now())) is None:
            return None
        puzzle = await self._daily.puzzle(day, CHORES)
        ends_at = zones.moment(planned.zone, day + 1)
        return Post(
            await self._names.spelled_out(
                planned.guild_id, text.post(day, ends_at, puzzle, bulletin, self._library)
            ),
            view=view_of(button(tr("Try it"), "daily", day, style=discord.ButtonStyle.primary)),
            picture=drawn(board_picture.draw, self._daily.board(puzzle)),
        )
