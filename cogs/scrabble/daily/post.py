"""/manage daily, and posting the puzzle in a server's chosen channel each day."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, view_of
from cogs.common.declare import command
from cogs.common.interactions import Interaction, moderator_of
from cogs.common.options import Text, zone_choices
from cogs.common.presence import require_presence
from cogs.common.replies import reply
from cogs.common.text import lines
from cogs.delivery.clock import now
from cogs.delivery.messages import attachment
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.game_module import Games
from cogs.runtime.courier import Debt
from cogs.runtime.scheduler import Deadline
from cogs.runtime.services import Services
from cogs.scrabble.daily import text
from core.errors import WordplayError
from core.phrases import tr
from core.pictures import board_picture
from core.pictures.canvas import ALT_TEXT_LIMIT
from core.rules.languages import ENGLISH
from core.rules.scrabble.board import Board
from core.scrabble.daily import schedule
from core.scrabble.daily.tries import Daily
from core.scrabble.search.service import CHORES
from core.servers import zones
from core.store.database import Connection
from core.store.scrabble import puzzles
from core.store.scrabble.puzzles import Schedule

PREPARE_SECONDS = 600  # making a puzzle takes seconds, and every server's post would wait for it
PICTURES_KEPT = 8


class DailyPost(commands.Cog):
    """Posts the puzzle each day, keeping one timer for each server that has asked for that with /manage daily."""

    def __init__(self, services: Services, daily: Daily) -> None:
        self._db, self._names, self._outbox = services.db, services.names, services.outbox
        self._scheduler, self._courier = services.scheduler, services.courier
        self._client, self._words, self._daily = services.client, services.words, daily
        self._drawing, self._pictures = asyncio.Lock(), LRUCache[Hashable, bytes](PICTURES_KEPT)

    @command(name="daily")
    @app_commands.describe(
        hour="The hour to post it, from 0 to 23; 21 is 9 pm",
        time_zone="Your city or time zone, such as Paris. Days start at midnight there",
        post="False stops the daily post, and True starts it in this channel",
    )
    @app_commands.autocomplete(time_zone=zone_choices)
    async def schedule_post(
        self,
        interaction: Interaction,
        hour: app_commands.Range[int, 0, 23] | None = None,
        time_zone: Text | None = None,
        post: bool | None = None,
    ) -> None:
        """Post the daily puzzle in this channel every day, or stop posting it."""
        actor = moderator_of(interaction)
        is_only_the_zone = time_zone and hour is None and post is None
        turns_it_on = post is not False and not is_only_the_zone
        if turns_it_on:
            await require_presence(interaction)
            if not self._outbox.can_speak(Place.of(actor)):
                raise WordplayError("I can't post here. Give me View Channel and Send Messages first.")

        def change(db: Connection) -> tuple[str | None, Schedule | None]:
            """Store any new time zone, and turn the post on or off if asked. Returns that zone, and the schedule."""
            zone = time_zone and Games.of(self._client).choose_zone(db, actor, time_zone)
            if turns_it_on:
                schedule.turn_on(db, actor, hour)
            elif post is False:
                schedule.turn_off(db, actor)
            return zone, puzzles.schedule(db, actor.guild_id)

        zone, planned = await self._db.write(change)
        if planned:
            self.set_clock(planned)
        await reply(interaction, lambda: text.arrangement(planned, zone), private=True)

    async def take_up(self) -> None:
        """Set every server's timer as the bot starts. A post that fell due earlier today then goes at once."""
        for planned in await self._db.read(puzzles.schedules):
            self._scheduler.take_up(self._deadline(planned))

    def set_clock(self, planned: Schedule) -> None:
        """Set the timer for a server's next daily post by this schedule, in place of any that it had."""
        self._scheduler.set(self._deadline(planned))

    def _deadline(self, planned: Schedule) -> Deadline:
        """Make the next timer for a server's daily puzzle post.

        It fires PREPARE_SECONDS before the post is due, so that the puzzle can be made first. If that moment has
        passed, it fires when the post is due.
        """
        due = schedule.next_due(planned, now())
        at = due - PREPARE_SECONDS if now() < due - PREPARE_SECONDS else due
        return Deadline(
            "daily", Place.of(planned), at, partial(self._attend, planned.guild_id), is_chore=True
        )

    async def _attend(self, guild_id: int, _lost: float) -> None:
        """Handle a server's timer: send its daily post if that is due, or make the puzzle if it soon will be.

        The next timer is set either way, unless the post has been turned off.
        """
        if (planned := await self._db.read(puzzles.schedule, guild_id)) is None:
            return
        due = schedule.next_due(planned, now())
        day = zones.day_in(planned.zone, due)
        if due <= now():
            self.set_clock(planned._replace(last_date=day))
            await self._courier.deliver(self._debt(planned, day, due))
            return
        self.set_clock(planned)
        if due - now() <= PREPARE_SECONDS and not await self._db.read(schedule.is_paused, planned, day):
            with suppress(WordplayError):  # the post will try again, and log the cause
                await self._daily.puzzle(day, CHORES)

    def _debt(self, planned: Schedule, day: int, due: float) -> Debt:
        """A server's post for a day as a `Debt`: a post that the courier retries until it arrives.

        Once it has arrived or been refused for good, the day is stored as dealt with.
        """

        async def dealt_with(_message_id: int = 0) -> None:
            """Store that this day's post has been sent or given up, so that a restart does not send it again."""
            await self._db.write(puzzles.note_posted, planned.guild_id, day)

        post = partial(self._post, planned, day)
        return Debt(
            "daily post", Place.of(planned), due, post, dealt_with, about=day, on_giving_up=dealt_with
        )

    async def _post(self, planned: Schedule, day: int) -> Post | None:
        """Build a server's public post for a day: the puzzle, who solved yesterday's, and each game's news of the day.

        Returns None if it should no longer be sent.
        """
        games = Games.of(self._client).on
        asked = [await self._db.read(game.news_of_the_day, planned.guild_id, now()) for game in games]
        news = list(filter(None, asked))
        is_awaited = any(each.is_awaited for each in news)
        if (bulletin := await self._db.write(schedule.bulletin, planned, day, now(), is_awaited)) is None:
            return None
        others = lines(*(each.text() for each in news))
        if not bulletin.has_puzzle:
            return Post(others, view=view_of(button(tr("Daily puzzle"), "daily", day)))
        puzzle = await self._daily.puzzle(day, CHORES)
        own = text.post(day, zones.moment(planned.zone, day + 1), puzzle, bulletin, self._words.library)
        return Post(
            await self._names.spelled_out(planned.guild_id, lines(own, others)),
            view=view_of(button(tr("Try it"), "daily", day, style=discord.ButtonStyle.primary)),
            picture=partial(self._picture, planned.guild_id, day, self._daily.board(puzzle)),
        )

    async def _picture(self, guild_id: int, day: int, board: Board) -> discord.File:
        """A day's board as an attachment, with the words hidden that the bot may not say in this server.

        The picture is cached, so it is drawn once for all the servers that hide the same squares.
        """
        vocabulary = await self._db.read(self._words.for_speech, guild_id, ENGLISH.code)
        key = day, board_picture.hidden_squares(board, vocabulary.masked)
        async with self._drawing:
            if key not in self._pictures:
                picture = await asyncio.to_thread(board_picture.draw, board, None, vocabulary.masked)
                self._pictures[key] = picture.png
            png = self._pictures[key]
        alt_text = board_picture.describe(board, None, vocabulary.masked)
        return attachment("wordplay.png", png, alt_text[:ALT_TEXT_LIMIT])
