"""Matches and the daily puzzle, as the lobby sees them."""

from collections.abc import Sequence
from functools import partial

from cogs.common.replies import Message
from cogs.common.text import lines, plain
from cogs.delivery.permissions import Place
from cogs.lobby.protocol import Applied, Highlight, Offer, OwnGame, PrivateOffer, Summary, Use
from cogs.scrabble.daily.post import DailyPost
from cogs.scrabble.daily.puzzle import DailyPuzzle
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.lobby import WITH_PEOPLE, WITH_THE_BOT, require_playable
from core.actor import Actor
from core.phrases import Phrase, tr, trn
from core.rules.players import Level
from core.rules.scrabble.match import Challenge
from core.scrabble.daily import schedule, tables
from core.scrabble.matches import clock
from core.scrabble.matches.lobbies import Lobbies
from core.servers.members import FollowUp, require_unbarred
from core.servers.setup import Choices
from core.store.database import Connection, Database
from core.store.scrabble import matches, puzzles
from core.store.scrabble.matches import Header, Terms
from core.store.scrabble.puzzles import Schedule

STREAKS_SHOWN = 3


def _arrangement(planned: Schedule | None, choices: Choices) -> Message:
    time = f"{planned.hour:02}:00" if planned and choices.daily else ""
    return Message(
        lines(
            tr("- Days and weeks go by {zone}.", zone=plain(choices.zone)),
            time and tr("- The daily puzzle comes here at {time}.", time=time),
        )
    )


def _days(count: int) -> str:
    return trn("{count} day", "{count} days", count)


class ScrabbleHost:
    """A `Host`."""

    def __init__(
        self, db: Database, lobbies: Lobbies, director: Director, puzzle: DailyPuzzle, post: DailyPost
    ) -> None:
        self._db, self._lobbies, self._director = db, lobbies, director
        self._puzzle, self._post = puzzle, post

    def offers(self, *, in_a_server: bool) -> Sequence[Offer | PrivateOffer]:
        """A match with people or with the bot, and the puzzle. In a DM, the only match is with the bot."""
        with_people = self._offer(
            "match", WITH_PEOPLE, Phrase("a whole game on the board, for two to four"), None
        )
        with_the_bot = self._offer(
            "solo", WITH_THE_BOT, Phrase("a whole game on the board, at the easy level"), Level.EASY
        )
        blurb = Phrase("find the best play on today's board")
        puzzle = PrivateOffer(
            "daily", Phrase("Daily puzzle"), blurb, self._puzzle.open_today, require_unbarred
        )
        return (
            [with_people, with_the_bot, puzzle]
            if in_a_server
            else [with_the_bot._replace(name="match"), puzzle]
        )

    def _offer(self, name: str, label: Phrase, blurb: Phrase, level: Level | None) -> Offer:
        return Offer(
            name, label, blurb, require_playable, partial(self._terms, level), partial(self._begin, level)
        )

    def _terms(self, level: Level | None, db: Connection, actor: Actor) -> Terms:
        self._lobbies.require_allowed(db, actor)
        return self._lobbies.terms(db, actor, None, Challenge.VOID, clock.USUAL, level)

    def _begin(self, level: Level | None, db: Connection, actor: Actor, channel_id: int) -> FollowUp:
        opened = self._lobbies.start(
            db, actor._replace(channel_id=channel_id), self._terms(level, db, actor), None
        )
        return partial(self._announce, opened)

    def _announce(self, opened: Header) -> None:
        self._director.after_change(opened)
        if opened.is_lobby:
            self._director.lobby_messages.refresh(opened)

    def own_games(self, db: Connection, actor: Actor) -> Sequence[OwnGame]:
        """A member's matches and invitations, anywhere."""
        return [
            OwnGame(
                WITH_THE_BOT if each.terms.opponent else WITH_PEOPLE,
                Place.of(each),
                waits_for_them=actor.user_id in (each.on_turn, each.invited),
                is_lobby=each.is_lobby,
            )
            for each in (*matches.open_for(db, actor.user_id), *matches.invitations_to(db, actor.user_id))
        ]

    def use_of(self, db: Connection, channel_id: int) -> Use:
        """Matches are played with buttons, so they share a channel."""
        return Use.SHARED if matches.any_in(db, channel_id) else Use.NOTHING

    def summary(self, db: Connection, place: Place, now: float) -> Summary | None:
        """None of its games is joined by typing."""
        return None

    def present_choices(self, db: Connection, actor: Actor, choices: Choices) -> Choices:
        """Whether the puzzle is posted here, if the server has it posted at all."""
        planned = puzzles.schedule(db, actor.guild_id)
        return choices._replace(daily=planned.channel_id == actor.channel_id) if planned else choices

    def set_up(self, db: Connection, actor: Actor, choices: Choices) -> Applied:
        """The daily post, and the time zone, since a change of that must end no streak."""
        planned = schedule.set_up(db, actor, choices)

        def follow_up() -> None:
            if planned:
                self._post.set_clock(planned)

        return Applied(follow_up, partial(_arrangement, planned, choices))

    async def highlights(self, guild_id: int, days: range) -> Sequence[Highlight]:
        """The puzzle's longest streaks."""
        return [
            Highlight(Phrase("Puzzle streak"), partial(_days, length), user_id)
            for user_id, length in await tables.best_streaks(self._db, guild_id, days, STREAKS_SHOWN)
        ]
