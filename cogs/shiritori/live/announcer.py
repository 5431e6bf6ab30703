"""Turning the referee's reports into reactions and notices."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import discord

from cogs.common.text import lines
from cogs.delivery.clock import now
from cogs.delivery.messages import attachment
from cogs.delivery.outbox import Reaction
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Digest, Post
from cogs.runtime import history
from cogs.runtime.courier import Debt
from cogs.runtime.history import Backlog
from cogs.runtime.services import Services
from cogs.shiritori.live import celebration, reading
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.offer_buttons import OfferButtons
from cogs.shiritori.text import recap, status, verdicts
from cogs.shiritori.text.notice_buttons import buttons_for
from core.errors import WordplayError
from core.pictures import recap_picture
from core.rules.languages import played_as
from core.rules.players import COMPUTER, is_person
from core.rules.shiritori.state import Outcome, Verdict
from core.rules.vocabulary import HIDDEN, Vocabulary
from core.shiritori import telling
from core.shiritori.referee import prompt_again, untold_result
from core.shiritori.reports import Report
from core.store.shiritori import chains, channels, games
from core.store.shiritori.games import StoredGame
from core.store.shiritori.tries import OpenOffer

EMOJI = {
    Verdict.ACCEPTED: reading.TICK,
    Verdict.MISTAKE: reading.CROSS,
    Verdict.REFUSED: reading.CROSS,
    Verdict.TOO_SLOW: reading.STOPWATCH,
    Verdict.SECOND_TRY: reading.PENCIL,
}
ON_TARGET = "🎯"  # after the ✅, on a word of the kind that the day's goal asks for
BREAKER = "breaker"  # the award for whoever last broke a chain
RECAP_FROM = 10  # words


def has_recap(stored: StoredGame) -> bool:
    """True if a game gets a summary picture when it ends: it has RECAP_FROM words or more, and is no word bomb."""
    return stored.game.length >= RECAP_FROM and status.wording_of(stored.game.rules).has_recap


def _has_reply(report: Report) -> bool:
    """True if the computer played a word in this report."""
    return any(ruling.player == COMPUTER for ruling in report.rulings)


def _to_reply_to(told: Report) -> int | None:
    """The id of the player's message for a notice to reply to, or None if its word is one that we may not say.

    Discord quotes a message above a reply, which would repeat the word.
    """
    return None if told.rulings[0].typed == HIDDEN else told.message_id


def _what_next(stored: StoredGame) -> str:
    """The line that tells players what to do next: whose turn it is, or in a game without turns the next letter."""
    return status.turn(stored) or status.next_word(stored.game)


def _told_late(then: Report, stored_now: Report, vocabulary: Vocabulary) -> str:
    """The text for a game's announcement that is being sent again: what happened, and then what to play now.

    `then` is the original report of the event, and `stored_now` one made from the database as it is now. The original
    is used only if the game is unchanged, since a member named in it may since have used /forget-me.
    """
    is_unchanged = (then.stored.game, then.mistake) == (stored_now.stored.game, stored_now.mistake)
    then, stored_now = (telling.report_as_told(each, vocabulary) for each in (then, stored_now))
    text = verdicts.describe(then._replace(repeated=None) if is_unchanged else stored_now, is_late=True)
    return lines(text, stored_now.live and _what_next(stored_now.live))


class Announcer:
    """Shows players the outcome of each word, timeout or other event in a game, as given by a `Report`.

    Each gets at most one verdict's reaction and one posted message. An ordinary word gets only the reaction.
    """

    def __init__(self, services: Services, live: GameChannels, offers: OfferButtons) -> None:
        self._db, self._names, self._channels = services.db, services.names, live
        self._outbox, self._courier, self._offers = services.outbox, services.courier, offers
        self._words, self._services = services.words, services
        self.verdicts: Counter[Verdict] = Counter()

    async def _game_as_told(self, stored: StoredGame) -> StoredGame:
        """A copy of a game with any word hidden that the bot may not say in its server."""
        return await self._db.read(telling.game_as_told, self._words, stored)

    def as_told(self, report: Report) -> Report:
        """A copy of a report that is safe to show in public, with ••• for each obscene or blocked word.

        The server's own blocked words come from the report's `vocabulary`. A report without one only says how the next
        word must start, so the plain dictionary serves for it.
        """
        lexicon_of = self._words.library.lexicon_or_empty
        return telling.report_as_told(
            report, report.vocabulary or Vocabulary(lexicon_of(report.stored.language))
        )

    async def _say(self, stored: StoredGame, wording: Callable[[StoredGame], str]) -> None:
        """Post `wording(game)` in a game's channel, with any word hidden that the bot may not say. It is tried once."""
        told = await self._game_as_told(stored)
        self._courier.post(Place.of(stored), lambda: Post(wording(told)), stored.spoken_language)

    def _take_note(self, report: Report) -> Reaction | None:
        """Do the bookkeeping for a game's event, and return the reaction that its word should get.

        It updates the game's timer, moves award roles, counts the verdict for /metrics, and announces the daily goal if
        that was just met. Returns None if no message caused the event, or the message has its reaction already.
        """
        self._channels.track(Place.of(report.stored), report.live)
        self._services.roles.review_leader(report.stored.guild_id)
        if report.stored.game.outcome is Outcome.MISTAKE and report.rulings:
            self._services.roles.give(report.stored.guild_id, BREAKER, report.rulings[0].player)
        if report.goal.met:
            celebration.celebrate(self._services, report.stored, report.goal.met)
        if not report.message_id:
            return None
        ruling = report.rulings[0]
        self.verdicts[ruling.verdict] += 1
        return None if report.is_marked else Reaction(report.message_id, ruling.player, EMOJI[ruling.verdict])

    def publish(self, report: Report) -> None:
        """Show the outcome of a word or other event in its channel: react to the word, and post any message about it.

        It also updates the game's timer. This works even for a game that another process runs, as after /forget-me.
        """
        place = Place.of(report.stored)
        if reaction := self._take_note(report):
            # A cross has its notice already, or is due none. So has any other fault that is explained.
            is_explained = report.rulings[0].fault and report.explains
            wording = status.wording_of(report.stored.game.rules)
            if reaction.emoji != reading.CROSS and not is_explained and wording.spells_out_reactions:
                in_words = partial(self._in_words, report, reaction.emoji)
                reaction = reaction._replace(
                    in_words=partial(self._courier.worded, place, in_words, report.stored.spoken_language)
                )
            self._outbox.react(place, reaction)
            if report.goal.is_on_target:  # it can wait, so that no verdict has to
                self._outbox.react_when_idle(place, reaction._replace(emoji=ON_TARGET, in_words=None))
        self._notify(report)

    def publish_late(self, report: Report) -> None:
        """React, at low priority, to a word that was missed and later found in the channel's history.

        A message is posted about it only if it ended the game.
        """
        if reaction := self._take_note(report):
            self._outbox.react_when_idle(Place.of(report.stored), reaction)
        if report.stored.game.outcome:
            self._notify(report)

    def _digest(self, report: Report, text: str, brief: str) -> Digest:
        """Make the `Digest` that lets a queued post be shortened if the chain moves on before it is sent.

        `text` is the post in full. `brief` is the same without what to play next, and is then sent instead, followed by
        where the game stands by then.
        """
        live, channel_id = report.live, report.stored.channel_id

        def is_stale() -> bool:
            channel = self._channels.get(channel_id)
            has_moved_on = bool(live and channel and channel.link != (live.id, live.game.length))
            return has_moved_on and text != brief

        async def where_we_are() -> str:
            stored = await self._db.read(games.live, channel_id)
            return _what_next(await self._game_as_told(stored)) if stored else ""

        return Digest(
            brief, is_stale, where_we_are, report.stored.game.length if report.stored.game.outcome else 0
        )

    def _in_words(self, report: Report, emoji: str) -> Post:
        """Compose the post that gives a word's verdict in text, for when the bot cannot react with `emoji`."""
        report = self.as_told(report)
        ruling = report.rulings[0]
        text, brief = (verdicts.in_words(ruling, emoji, is_late=late) for late in (False, True))
        return Post(text, _to_reply_to(report), digest=self._digest(report, text, brief))

    def _notify(self, report: Report) -> None:
        """Post the message about a game's event, if it needs one. Most words need none.

        A game's result, the call for a player's turn and the computer's word are retried until they arrive, since
        players cannot go on without them.
        """
        stored, debt = report.stored, None
        language = played_as(stored.language)
        if language.uses_kana and self._courier.server_language(Place.of(stored)) == language.base.code:
            report = report._replace(shows_meanings=False)
        if stored.game.outcome:
            debt = self._result_debt(report, stored.ended_at or now())
        elif report.begins_a_turn or _has_reply(report):
            debt = self._prompt_debt(report)
        elif not verdicts.describe(report):  # as for nearly every word
            return
        self._courier.post(Place.of(stored), partial(self._notice, report), stored.spoken_language, debt)

    def _notice(self, report: Report) -> Post:
        """Build the post about a game's event, with its buttons and any picture or ping.

        Its text is empty if there is nothing to say.
        """
        report = self.as_told(report)
        if not (text := verdicts.describe(report)):
            return Post("")
        is_fault = bool(report.rulings and report.rulings[0].fault)
        digest = self._digest(report, text, verdicts.describe(report, is_late=True))
        post = Post(text, _to_reply_to(report) if is_fault else None, view=buttons_for(report), digest=digest)
        if report.stored.game.outcome:
            return post._replace(picture=partial(self.recap, report.stored))
        if report.offer:
            return post._replace(once_sent=partial(self._note_offer, report.stored))
        return post._replace(ping=report.stored.game.on_turn if report.begins_a_turn else None)

    async def _note_offer(self, stored: StoredGame, message_id: int) -> None:
        """Record a notice that was posted with Hint and Skip buttons, and remove them if the chain has moved on."""
        place, link = Place.of(stored), (stored.id, stored.game.length)
        await self._offers.note_posted(place, OpenOffer(place.channel_id, message_id, *link))
        if not (channel := self._channels.get(place.channel_id)) or channel.link != link:
            self._offers.withdraw(place)

    def _prompt_debt(self, report: Report) -> Debt:
        """Describe the call for a player's turn, or the computer's word, as a post to be retried until it arrives.

        Each retry restarts the turn's clock. In a game without turns, this also marks the channel so that mistakes cost
        nothing until the computer's word has arrived.
        """

        async def compose() -> Post | None:
            if (stored := await self._db.write(prompt_again, report.stored, now())) is None:
                return None
            self._channels.track(Place.of(stored), stored)
            vocabulary = await self._db.read(telling.vocabulary_of, self._words, stored)
            return Post(_told_late(report, Report(stored), vocabulary), ping=stored.game.on_turn)

        async def note_seen(_message_id: int) -> None:
            if channel and channel.link == (report.stored.id, report.stored.game.length):
                channel.is_reply_unseen = False
            if channel:
                channel.refused_prompts = 0

        async def note_refused() -> None:
            if channel:
                channel.refused_prompts += 1

        place = Place.of(report.stored)
        channel = self._channels.get(place.channel_id)
        if channel and _has_reply(report) and not report.stored.game.is_party:
            channel.is_reply_unseen = True
        return Debt(
            f"prompt {place.channel_id}",
            place,
            now(),
            compose,
            note_seen,
            report.stored.spoken_language,
            on_giving_up=note_refused,
        )

    def _result_debt(self, report: Report, since: float) -> Debt:
        """Describe a finished game's result as a post to be retried until it arrives. `since` is when it became due.

        Once it has arrived or been refused for good, the database records that the channel has been told.
        """

        async def compose() -> Post | None:
            if (late := await self._db.write(untold_result, stored.id, now())) is None:
                return None
            vocabulary = await self._db.read(telling.vocabulary_of, self._words, stored)
            return Post(
                _told_late(report, late, vocabulary),
                view=buttons_for(telling.report_as_told(late, vocabulary)),
                picture=partial(self.recap, late.stored),
            )

        async def note_told(_message_id: int = 0) -> None:
            await self._db.write(channels.note_told, stored.channel_id, stored.id)

        stored = report.stored
        return Debt(
            f"result {stored.channel_id}",
            Place.of(stored),
            since,
            compose,
            note_told,
            stored.spoken_language,
            about=stored.id,
            on_giving_up=note_told,
        )

    async def take_up_results(self) -> None:
        """At start-up, resume posting the results of games that had not arrived when the bot last stopped."""
        for game_id, since in await self._db.read(channels.untold):
            if stored := await self._db.read(games.by_id, game_id):
                self._courier.take_up(self._result_debt(Report(stored), since))

    async def recap(self, stored: StoredGame) -> discord.File | str:
        """Draw a finished game's summary picture, and return it as a file, or as text if it cannot be drawn.

        Returns "" for a word bomb, and for a chain of fewer than RECAP_FROM words.
        """
        if not has_recap(stored):
            return ""
        summary = await chains.recap(self._db, stored.id, stored.game.length)
        summary = telling.recap_as_told(
            summary, await self._db.read(telling.vocabulary_of, self._words, stored)
        )
        players = [
            share.user_id
            for share in summary.shares[: recap_picture.NAMED_PLAYERS]
            if is_person(share.user_id)
        ]
        names: dict[int, Sequence[str]] = {
            COMPUTER: ["Wordplay"],
            **await self._names.of(stored.guild_id, players),
        }
        if picture := await asyncio.to_thread(recap_picture.draw, summary, names):
            return attachment("recap.png", *picture)
        return await self._names.spelled_out(stored.guild_id, recap.in_words(summary))

    async def caught_up(
        self, stored: StoredGame, found: Counter[Verdict], backlog: Backlog, *, is_reply_lost: bool
    ) -> None:
        """After reading the messages that a channel missed, post one summary of them, and say whose turn it is.

        `found` counts the missed words by verdict. `is_reply_lost` means that the computer's last word was never
        posted, so where the chain stands is given even if nothing was missed. With nothing to say, nothing is posted.
        """
        told = await self._game_as_told(stored)

        def summary() -> Post:
            missed = status.summary(told, found, history.CAP if backlog.capped else None, backlog.failed)
            missed = missed or (status.standing(told) if is_reply_lost else "")
            return Post(lines(missed, status.turn(told)), ping=stored.game.on_turn)

        self._courier.post(
            Place.of(stored), summary, stored.spoken_language, self._prompt_debt(Report(stored))
        )

    async def tampered(self, stored: StoredGame) -> None:
        """Post that a chain's latest word still stands, after its message was edited or deleted."""
        await self._say(stored, status.tampered)

    def copied(self, place: Place, message_id: int) -> None:
        """Put a ✅ on the copy of an accepted word that a bot such as PluralKit has reposted for its player."""
        self._outbox.react(place, Reaction(message_id, None, reading.TICK))

    async def relinked(self, stored: StoredGame) -> None:
        """Post what the next word must now start with, after a moderator's change left no word for the old letter."""
        await self._say(stored, status.relinked)

    def stalled(self, place: Place, error: WordplayError) -> None:
        """Post in a channel that its words must wait to be judged, with the database's `error`."""
        self._courier.post(place, lambda: Post(status.stalled(error)))

    def pardoned(self, place: Place, message_id: int) -> None:
        """Take the ❌ off a message whose word a moderator has since allowed."""
        self._outbox.unreact(place, message_id, reading.CROSS)

    async def say_where_we_are(self, place: Place) -> None:
        """Post where a channel's game stands, after a flood of words has made the outbox drop reactions."""
        if stored := await self._db.read(games.live, place.channel_id):
            await self._say(stored, status.flooded)
