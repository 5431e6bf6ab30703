"""Turning the referee's reports into reactions and notices."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

import discord

from cogs.common.buttons import button, view_of
from cogs.common.names import Names
from cogs.common.text import lines
from cogs.common.voices import Voices
from cogs.delivery.messages import attachment
from cogs.delivery.outbox import Outbox, Reaction
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Digest, Post
from cogs.shiritori.live import history
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.roles import Roles
from cogs.shiritori.text import recap, rulebook, status, verdicts
from core.errors import WordplayError
from core.phrases import speaking, tr
from core.pictures import recap_picture
from core.rules.players import COMPUTER, is_person
from core.rules.shiritori.state import Verdict
from core.shiritori.referee import Report
from core.store import chains, games
from core.store.database import Database
from core.store.games import StoredGame

EMOJI = {
    Verdict.ACCEPTED: history.TICK,
    Verdict.MISTAKE: history.CROSS,
    Verdict.REFUSED: history.CROSS,
    Verdict.TOO_SLOW: history.STOPWATCH,
}
RECAP_FROM = 10  # words


def _ending_buttons(report: Report) -> discord.ui.View | None:
    stored, buttons = report.stored, []
    if report.ended_by_mistake and stored.ending:
        buttons.append(rulebook.restore_button(stored))
    if report.can_appeal:
        buttons.append(
            button(tr("Allow word and restore chain (moderators)"), "appeal", stored.id, report.message_id)
        )
    if not stored.repeats and not stored.game.is_lobby:
        buttons.append(button(tr("Rematch"), "rematch", stored.id, style=discord.ButtonStyle.primary))
    return view_of(*buttons)


class Announcer:
    """An event gets one reaction and at most one notice. An ordinary word gets only the reaction."""

    def __init__(
        self, db: Database, outbox: Outbox, names: Names, channels: GameChannels, roles: Roles, voices: Voices
    ) -> None:
        self._voices = voices
        self._db, self._outbox, self._names, self._channels, self._roles = db, outbox, names, channels, roles
        self.verdicts: Counter[Verdict] = Counter()

    def _speaking_for(self, stored: StoredGame) -> AbstractContextManager[None]:
        return speaking(self._voices.public(stored.guild_id, stored.game.rules.language))

    def _say(self, stored: StoredGame, wording: Callable[[StoredGame], str]) -> None:
        with self._speaking_for(stored):
            self._outbox.post(Place.of(stored), Post(wording(stored)))

    def _take_note(self, report: Report) -> Reaction | None:
        """Follow a game that has just changed. Returns the reaction that its word is due."""
        self._channels.track(Place.of(report.stored), report.live)
        self._roles.on_report(report)
        if not report.message_id:
            return None
        ruling = report.rulings[0]
        self.verdicts[ruling.verdict] += 1
        return None if report.is_marked else Reaction(report.message_id, ruling.player, EMOJI[ruling.verdict])

    def publish(self, report: Report) -> None:
        """Tell the channel what has just happened, even if another process referees it, as after /forget-me."""
        if reaction := self._take_note(report):
            if (
                reaction.emoji != history.CROSS
            ):  # a cross has its notice already, or is a stranger's and needs none
                reaction = reaction._replace(in_words=partial(self._in_words, report, reaction.emoji))
            self._outbox.react(Place.of(report.stored), reaction)
        self._notify(report)

    def publish_late(self, report: Report) -> None:
        """Mark a word that we missed. The summary speaks for it, unless it ended the game."""
        if reaction := self._take_note(report):
            self._outbox.react_when_idle(Place.of(report.stored), reaction)
        if report.stored.game.outcome:
            self._notify(report)

    def _digest(self, report: Report, text: str, brief: str) -> Digest:
        """What it takes to send a notice late without naming an old letter."""
        live, channel_id = report.live, report.stored.channel_id

        def is_stale() -> bool:
            channel = self._channels.get(channel_id)
            return text != brief and bool(live and channel and channel.link != (live.id, live.game.length))

        async def where_we_are() -> str:
            stored = await self._db.read(games.live, channel_id)
            with self._speaking_for(report.stored):
                return (status.turn(stored) or status.next_word(stored.game)) if stored else ""

        return Digest(
            brief, is_stale, where_we_are, report.stored.game.length if report.stored.game.outcome else 0
        )

    def _in_words(self, report: Report, emoji: str) -> Post:
        with self._speaking_for(report.stored):
            text, brief = (
                verdicts.in_words(report.rulings[0], emoji, is_late=late) for late in (False, True)
            )
        return Post(text, report.message_id, digest=self._digest(report, text, brief))

    def _notify(self, report: Report) -> None:
        with self._speaking_for(report.stored):
            self._post_notice(report)

    def _post_notice(self, report: Report) -> None:
        if not (text := verdicts.describe(report)):
            return
        stored = report.stored
        is_fault = bool(report.rulings and report.rulings[0].fault)
        digest = self._digest(report, text, verdicts.describe(report, is_late=True))
        post = Post(text, report.message_id if is_fault else None, digest=digest)
        if stored.game.outcome:
            post = post._replace(view=_ending_buttons(report), picture=partial(self.recap, stored))
        elif report.begins_a_turn:
            post = post._replace(ping=stored.game.on_turn)
        self._outbox.post(Place.of(stored), post)

    async def recap(self, stored: StoredGame) -> discord.File | str:
        """The picture of a finished game, or text where it cannot be drawn. A short game earns neither."""
        if stored.game.length < RECAP_FROM:
            return ""
        summary = await self._db.read(chains.recap, stored.id, stored.game.length)
        players = [
            share.user_id
            for share in summary.shares[: recap_picture.NAMED_PLAYERS]
            if is_person(share.user_id)
        ]
        names: dict[int, Sequence[str]] = {
            COMPUTER: ["Wordplay"],
            **await self._names.of(stored.guild_id, players),
        }
        with self._speaking_for(stored):
            if picture := await asyncio.to_thread(recap_picture.draw, summary, names):
                return attachment("recap.png", *picture)
            return await self._names.spelled_out(stored.guild_id, recap.in_words(summary))

    def caught_up(self, stored: StoredGame, found: Counter[Verdict], *, capped: bool, failed: bool) -> None:
        """Post one summary if anything was missed, and give a party its turn again."""
        with self._speaking_for(stored):
            text = lines(
                status.summary(stored, found, history.CAP if capped else None, failed), status.turn(stored)
            )
        if text:
            self._outbox.post(Place.of(stored), Post(text, ping=stored.game.on_turn))

    def tampered(self, stored: StoredGame) -> None:
        """Repeat a latest word that was edited or deleted."""
        self._say(stored, status.tampered)

    def relinked(self, stored: StoredGame) -> None:
        """Give the new letter, after a moderator has emptied the old one."""
        self._say(stored, status.relinked)

    def stalled(self, place: Place, error: WordplayError) -> None:
        """Say why words have to wait."""
        with speaking(self._voices.public(place.guild_id)):
            self._outbox.post(place, Post(status.stalled(error)))

    def pardoned(self, place: Place, message_id: int) -> None:
        """Take the ❌ off a word that now counts."""
        self._outbox.unreact(place, message_id, history.CROSS)

    async def say_where_we_are(self, place: Place) -> None:
        """Stand in for the reactions that a flood has shed."""
        if stored := await self._db.read(games.live, place.channel_id):
            self._say(stored, status.flooded)
