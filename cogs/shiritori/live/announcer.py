"""Turning the referee's reports into reactions and notices."""

import asyncio
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

import discord

from cogs.common.buttons import button, view_of
from cogs.common.feature import display_names
from cogs.common.replies import attachment
from cogs.common.text import lines
from cogs.delivery.outbox import Outbox, Post, Reaction
from cogs.delivery.permissions import Place
from cogs.shiritori.live.history import CROSS, STOPWATCH, TICK, Backlog
from cogs.shiritori.live.roles import Roles
from cogs.shiritori.text import status, verdicts
from core.pictures import recap_picture
from core.rules.shiritori.options import Mode
from core.rules.shiritori.state import COMPUTER, Verdict
from core.shiritori.referee import Report
from core.store import chains, games
from core.store.games import StoredGame

if TYPE_CHECKING:
    from cogs.client import WordplayBot

EMOJI = {Verdict.ACCEPTED: TICK, Verdict.MISTAKE: CROSS, Verdict.REFUSED: CROSS, Verdict.TOO_SLOW: STOPWATCH}
RECAP_FROM = 10  # words
UNTICKED_DEPTH = 100  # one page of history


def _ending_buttons(report: Report) -> discord.ui.View | None:
    stored, buttons = report.stored, []
    if report.can_appeal:
        buttons.append(
            button("Allow word and restore chain (moderators)", "appeal", stored.id, report.message_id)
        )
    if report.ended_by_mistake and stored.ending:
        buttons.append(button("Restore (moderators)", "restore", stored.id, stored.ending))
    if not stored.repeats and (stored.game.turn is not None or stored.game.rules.mode is Mode.VERSUS):
        buttons.append(button("Rematch", "rematch", stored.id, style=discord.ButtonStyle.primary))
    return view_of(*buttons)


class Announcer:
    """An event gets one reaction and at most one notice. An ordinary word gets only the reaction."""

    def __init__(self, bot: "WordplayBot", outbox: Outbox, roles: Roles) -> None:
        self._bot, self._outbox, self._roles = bot, outbox, roles
        self.verdicts: Counter[Verdict] = Counter()

    def _reaction(self, report: Report) -> Reaction | None:
        if not report.message_id:
            return None
        ruling = report.rulings[0]
        self.verdicts[ruling.verdict] += 1
        return Reaction(report.message_id, ruling.player, EMOJI[ruling.verdict])

    def announce(self, report: Report) -> None:
        """Tell the channel what has just happened."""
        if reaction := self._reaction(report):
            ruling = report.rulings[0]
            if reaction.emoji != CROSS:  # a cross has its notice already, or is a stranger's and needs none
                reaction = reaction._replace(in_words=partial(verdicts.in_words, ruling, reaction.emoji))
            self._outbox.react(Place.of(report.stored), reaction)
        self._notify(report)
        self._roles.notice(report)

    def announce_late(self, report: Report) -> None:
        """Mark a word that we missed. The summary speaks for it, unless it ended the game."""
        place = Place.of(report.stored)
        if (reaction := self._reaction(report)) and not report.is_marked:
            self._outbox.when_idle(place, partial(self._outbox.send_reaction, place, reaction))
        if report.stored.game.outcome:
            self._notify(report)
        self._roles.notice(report)

    def _notify(self, report: Report) -> None:
        if not (text := verdicts.on(report)):
            return
        stored = report.stored
        is_fault = bool(report.rulings and report.rulings[0].fault)
        post = Post(text, report.message_id if is_fault else None)
        if stored.game.outcome:
            post = post._replace(view=_ending_buttons(report), picture=partial(self.recap, stored))
        elif verdicts.starts_a_turn(report):
            post = post._replace(ping=stored.game.on_turn)
        self._outbox.post(Place.of(stored), post)

    async def recap(self, stored: StoredGame) -> discord.File | None:
        """The picture of a finished game, if it was long enough to earn one."""
        if stored.game.length < RECAP_FROM:
            return None
        summary = await self._bot.db.read(chains.recap, stored.id, stored.game.length)
        players = [share.user_id for share in summary.shares[: recap_picture.NAMED_PLAYERS] if share.user_id]
        names = await display_names(self._bot.get_guild(stored.guild_id), players) | {COMPUTER: "Wordplay"}
        picture = await asyncio.to_thread(recap_picture.draw, summary, names)
        return attachment("recap.png", *picture) if picture else None

    def caught_up(self, stored: StoredGame, verdicts: Counter[Verdict], backlog: Backlog) -> None:
        """Post one summary if anything was missed, and give a party its turn again."""
        summary = status.summary(stored, verdicts, backlog)
        if text := lines(summary, status.turn(stored)):
            self._outbox.post(Place.of(stored), Post(text, ping=stored.game.on_turn))
        if ids := self._bot.desk.maybe_unticked.pop(stored.channel_id, None):
            self._tick_again(Place.of(stored), ids)

    def _tick_again(self, place: Place, stored: list[int]) -> None:
        """A crash can fall between a word's commit and its reaction."""

        async def find_unticked() -> None:
            after = discord.Object(min(stored) - 1)
            async for message in place.messageable(self._bot).history(after=after, limit=UNTICKED_DEPTH):
                if message.id in stored and not any(reaction.me for reaction in message.reactions):
                    tick = Reaction(message.id, message.author.id, TICK)
                    self._outbox.when_idle(place, partial(self._outbox.send_reaction, place, tick))

        if place.rights(self._bot).react:
            self._outbox.when_idle(place, find_unticked)

    async def say_where_we_are(self, place: Place) -> None:
        """Stand in for the reactions that a flood has shed."""
        if stored := await self._bot.db.read(games.live, place.channel_id):
            self._outbox.post(place, Post(status.flooded(stored)))
