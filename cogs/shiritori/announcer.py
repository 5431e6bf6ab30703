"""Turning the referee's reports into reactions and notices."""

import asyncio
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

import discord

from cogs.kit.access import Place
from cogs.kit.buttons import button, view_of
from cogs.kit.feature import display_names
from cogs.kit.replies import attachment
from cogs.kit.text import lines
from cogs.shiritori import commentary, wording
from cogs.shiritori.history import CROSS, STOPWATCH, TICK, Backlog
from cogs.shiritori.outbox import Outbox, Post, Reaction
from cogs.shiritori.roles import Roles
from core.games.referee import Report
from core.pictures import recap
from core.rules.options import Mode
from core.rules.state import COMPUTER, Verdict
from core.store import chains, games
from core.store.games import Match

if TYPE_CHECKING:
    from cogs.client import WordplayBot

EMOJI = {Verdict.ACCEPTED: TICK, Verdict.MISTAKE: CROSS, Verdict.REFUSED: CROSS, Verdict.TOO_SLOW: STOPWATCH}
RECAP_FROM = 10  # words
UNTICKED_DEPTH = 100  # one page of history


def _ending_buttons(report: Report) -> discord.ui.View | None:
    match, buttons = report.match, []
    if report.can_appeal:
        buttons.append(
            button("Allow word and restore chain (moderators)", "appeal", match.id, report.message_id)
        )
    if report.ended_by_mistake and match.ending:
        buttons.append(button("Restore (moderators)", "restore", match.id, match.ending))
    if not match.repeats and (match.game.turn is not None or match.game.rules.mode is Mode.VERSUS):
        buttons.append(button("Rematch", "rematch", match.id, style=discord.ButtonStyle.primary))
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
                reaction = reaction._replace(in_words=partial(commentary.in_words, ruling, reaction.emoji))
            self._outbox.react(Place.of(report.match), reaction)
        self._notify(report)
        self._roles.notice(report)

    def announce_late(self, report: Report) -> None:
        """Mark a word that we missed. The summary speaks for it, unless it ended the game."""
        place = Place.of(report.match)
        if (reaction := self._reaction(report)) and not report.is_marked:
            self._outbox.when_idle(place, partial(self._outbox.send_reaction, place, reaction))
        if report.match.game.outcome:
            self._notify(report)
        self._roles.notice(report)

    def _notify(self, report: Report) -> None:
        if not (text := commentary.on(report)):
            return
        match = report.match
        is_fault = bool(report.rulings and report.rulings[0].fault)
        post = Post(text, report.message_id if is_fault else None)
        if match.game.outcome:
            post = post._replace(view=_ending_buttons(report), picture=partial(self.recap, match))
        elif commentary.starts_a_turn(report):
            post = post._replace(ping=match.game.on_turn)
        self._outbox.post(Place.of(match), post)

    async def recap(self, match: Match) -> discord.File | None:
        """The picture of a finished game, if it was long enough to earn one."""
        if match.game.length < RECAP_FROM:
            return None
        summary = await self._bot.db.read(chains.recap, match.id, match.game.length)
        players = [share.user_id for share in summary.shares[: recap.NAMED_PLAYERS] if share.user_id]
        names = await display_names(self._bot.get_guild(match.guild_id), players) | {COMPUTER: "Wordplay"}
        picture = await asyncio.to_thread(recap.draw, summary, names)
        return attachment("recap.png", *picture) if picture else None

    def caught_up(self, match: Match, verdicts: Counter[Verdict], backlog: Backlog) -> None:
        """Post one summary if anything was missed, and give a party its turn again."""
        summary = wording.summary(match, verdicts, backlog)
        if text := lines(summary, wording.turn(match)):
            self._outbox.post(Place.of(match), Post(text, ping=match.game.on_turn))
        if stored := self._bot.desk.maybe_unticked.pop(match.channel_id, None):
            self._tick_again(Place.of(match), stored)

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
        if match := await self._bot.db.read(games.live, place.channel_id):
            self._outbox.post(place, Post(wording.flooded(match)))
