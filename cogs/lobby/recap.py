"""The weekly recap: a post on Monday morning with last week's leaders, each game's highlights, and how many played."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

import discord
from discord.ext import commands

from cogs.common.buttons import button, view_of
from cogs.common.interactions import Interaction, is_moderator
from cogs.common.text import bold, lines, member, members, rank, stars
from cogs.delivery.clock import now
from cogs.delivery.messages import attachment
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.game_module import Games, Highlight
from cogs.runtime.courier import Debt
from cogs.runtime.scheduler import Deadline
from cogs.runtime.services import Services
from core.phrases import spoken, tr, trn, voice
from core.pictures import week_picture
from core.servers import zones
from core.servers.setup import next_recap
from core.servers.stars import leaders_of, week_of
from core.store import hubs
from core.store.database import Connection
from core.store.hubs import RecapPost
from core.store.leaderboards import Standing

PLACES = 5
MOST_NAMED = 25  # of those who share one place, so that the post fits in a message


class _Week(NamedTuple):
    """What one recap shows: the week's dates, its leaders by stars, the games' highlights, and how many played."""

    days: range
    leaders: list[Standing]
    highlights: list[Highlight]
    players: int
    players_before: int  # in the week before it


def _heading(week: _Week) -> str:
    """The title of a recap, which names the Monday on which its week began."""
    return tr("Results for the week of {date}", date=voice().date(date.fromordinal(week.days.start)))


def _leaders(leaders: Sequence[Standing]) -> Iterator[str]:
    """Yield a line for each place in the week's ranking, which names everyone who shares it."""
    for (place, amount), tied in groupby(leaders, lambda each: (each.place, each.amount)):
        yield f"{rank(place)} {members([each.user_id for each in tied], MOST_NAMED)} · {stars(amount)}"


def _turnout(week: _Week) -> str:
    """The line that says how many people played any game in the week, beside the number for the week before."""
    return trn(
        "👥 {count} person played. The week before: {before}.",
        "👥 {count} people played. The week before: {before}.",
        week.players,
        before=week.players_before,
    )


def _text(week: _Week) -> str:
    """Word a recap: its heading, a line for each place and each highlight, and how many played."""
    highlights = (
        f"{spoken(label)}: {bold(spoken(value))}" + (f" · {member(user_id)}" if user_id else "")
        for label, value, user_id in week.highlights
    )
    return lines(f"## {_heading(week)}", *_leaders(week.leaders), *highlights, _turnout(week))


def _is_owed(db: Connection, planned: RecapPost, monday: int, at: float) -> bool:
    """True if the `planned` recap should still be posted at the time `at`.

    False once it has been dealt with, moved or turned off, or the day `monday` is over.
    """
    current = hubs.recap(db, planned.guild_id)
    if not current or current.channel_id != planned.channel_id:
        return False
    return current.last_monday != monday and zones.day_in(current.zone, at) == monday


class WeeklyRecap(commands.Cog):
    """Posts the recap of last week each Monday, in every server that has asked for it."""

    def __init__(self, services: Services, games: Games) -> None:
        self._db, self._names, self._games = services.db, services.names, games
        self._scheduler, self._courier = services.scheduler, services.courier

    async def take_up(self) -> None:
        """At start-up, schedule each server's next recap. One that fell due earlier this Monday goes at once."""
        for planned in await self._db.read(hubs.every_recap):
            self._scheduler.take_up(self._deadline(planned))

    async def set_clock(self, guild_id: int) -> None:
        """Schedule a server's next recap by its present channel and time zone, if it has the recap turned on."""
        if planned := await self._db.read(hubs.recap, guild_id):
            self._scheduler.set(self._deadline(planned))

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """Reschedule a server's recap after a moderator's command or press, which may have changed the time zone."""
        if interaction.guild_id and is_moderator(interaction):
            await self.set_clock(interaction.guild_id)

    def _deadline(self, planned: RecapPost) -> Deadline:
        """The low-priority `Deadline` that posts a server's next recap."""
        _, due = next_recap(planned, now())
        action = partial(self._post_if_due, planned.guild_id)
        return Deadline("recap", Place.of(planned), due, action, is_chore=True)

    async def _post_if_due(self, guild_id: int, _lost: float) -> None:
        """Post a server's recap if its time has come, and in either case schedule the next."""
        if (planned := await self._db.read(hubs.recap, guild_id)) is None:
            return
        monday, due = next_recap(planned, now())
        if due > now():
            self._scheduler.set(self._deadline(planned))
            return

        async def dealt_with(_message_id: int = 0) -> None:
            await self._db.write(hubs.note_recapped, guild_id, monday)

        self._scheduler.set(self._deadline(planned._replace(last_monday=monday)))
        post = partial(self._post, planned, monday)
        await self._courier.deliver(
            Debt(
                "recap post", Place.of(planned), due, post, dealt_with, about=monday, on_giving_up=dealt_with
            )
        )

    def _count_players(self, db: Connection, guild_id: int, days: range) -> int:
        """How many different people played any of the games in a server in the week of these `days`."""
        return len({each for game in self._games.on for each in game.players_in(db, guild_id, days)})

    async def _post(self, planned: RecapPost, monday: int) -> Post | None:
        """Compose the recap of the week before `monday`. None if it is no longer due, or there is nothing to show."""
        if not await self._db.read(_is_owed, planned, monday, now()):
            return None
        days = week_of(monday - 1)
        week = _Week(
            days,
            await self._db.read(leaders_of, planned.guild_id, days, PLACES),
            [each for game in self._games.on for each in await game.highlights(planned.guild_id, days)],
            await self._db.read(self._count_players, planned.guild_id, days),
            await self._db.read(self._count_players, planned.guild_id, week_of(days.start - 1)),
        )
        if not week.leaders and not week.highlights:
            await self._db.write(hubs.note_recapped, planned.guild_id, monday)
            return None
        again = button(tr("Play"), "play", monday, style=discord.ButtonStyle.primary)
        return Post(
            await self._names.spelled_out(planned.guild_id, _text(week)),
            view=view_of(again),
            picture=partial(self._picture, planned.guild_id, week),
        )

    async def _picture(self, guild_id: int, week: _Week) -> discord.File | str:
        """Draw a recap's picture in a thread, as a file to attach. Gives "" if it cannot show all the leaders."""
        names = await self._names.of(guild_id, (each.user_id for each in week.leaders[:MOST_NAMED]))
        highlights = [(spoken(each.label), spoken(each.value)) for each in week.highlights]
        picture = await asyncio.to_thread(week_picture.draw, _heading(week), week.leaders, names, highlights)
        return attachment("week.png", *picture) if picture else ""
