"""Moves in a stored match."""

import random
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from core.errors import WordplayError
from core.rules.players import COMPUTER, is_person
from core.rules.scrabble import match as rules
from core.rules.scrabble.board import IllegalPlay, Placing, Play
from core.rules.scrabble.match import Challenge, Match
from core.rules.scrabble.placings import IsWord, invalid_words, placings_of
from core.rules.scrabble.scoresheet import Action
from core.rules.vocabulary import Vocabulary
from core.scrabble.matches import clock
from core.scrabble.notation import read_typed_play, read_typed_word
from core.scrabble.search.moves import Move
from core.scrabble.search.rack import without
from core.servers.stars import count_win
from core.servers.words import ServerWords
from core.store import threads
from core.store.database import Connection
from core.store.scrabble import match_messages, match_notes, match_results, matches
from core.store.scrabble.match_results import Result
from core.store.scrabble.matches import Event, Header, News, StoredMatch

UNTOLD_LINES = 8  # the most that one message catches up on
_UNPREDICTABLE = random.SystemRandom()


def shuffled(tiles: str) -> str:
    """Tiles in an order that nobody can foresee."""
    return "".join(_UNPREDICTABLE.sample(tiles, len(tiles)))


class Request(NamedTuple):
    """Who asks for something in a match, in which channel, and at what Unix time.

    A button also gives `match_id`, and `step`, the number of the match's state when the button was made, so that an
    outdated press can be refused. Without them, it means the match that the player is in here.
    """

    user_id: int
    channel_id: int
    at: float
    match_id: int | None = None
    step: int | None = None  # as it was when the button was made
    locale: str = ""


class Tick(NamedTuple):
    """What came of a match's timer: the match now, whether to remind its player, or a lobby that expired."""

    header: Header | None  # None if the match is gone, as a lobby that nobody joined is
    is_reminder_due: bool = False
    expired: Header | None = None  # that lobby


def open_near(db: Connection, user_id: int, channel_id: int) -> list[Header]:
    """A member's lobbies and matches in a channel and in the threads that were opened from it, oldest first."""
    own = sorted(matches.open_for(db, user_id), key=lambda each: each.id)
    return [each for each in own if channel_id in (each.channel_id, threads.home_of(db, each.channel_id))]


def _meant_by_a_command(db: Connection, user_id: int, channel_id: int) -> Header:
    """The match that a member's command means: theirs in its channel, or in a thread of it, or else their last there.

    Raises WordplayError if they have none, or if it could be any of several threads', since a move cannot be undone.
    """
    near = open_near(db, user_id, channel_id)
    found = [each for each in near if each.channel_id == channel_id] or near
    if len(found) > 1:
        raise WordplayError(
            "You have {count} matches going. Open the one you mean from /play, and try again there.",
            count=len(found),
        )
    if (header := found[0] if found else matches.latest_for(db, user_id, channel_id)) is None:
        raise WordplayError("You have no match here. Start one with /play.")
    return header


def _news(before: Match, after: Match, event: Event | None, seat: int) -> News:
    """What the next message must tell of a move: the sheet's new lines, any event, and who has just lost a turn."""
    return News(len(before.sheet.entries), event, seat, skipped=sorted(before.to_skip - after.to_skip))


def _bad_words(match: Match, is_word: IsWord) -> list[str]:
    """The invalid words of the play that can still be challenged. Empty if it is valid, or there is none."""
    last = match.open_play
    return invalid_words(last.placing, is_word) if last and last.placing else []


def _takes_a_reminder(db: Connection, header: Header) -> bool:
    """True if the player on turn may be sent a reminder that their time is short.

    That is always so, except against the computer in a server. Such a match gets only one reminder, and this call
    records it as sent.
    """
    return not (header.guild_id and header.terms.opponent) or match_messages.note_reminded(db, header.id)


def _best_play(match: Match, seat: int) -> tuple[str, int] | None:
    """The word and score of a seat's highest-scoring play that was not challenged off, or None if it has none."""
    entries = match.sheet.entries
    standing = (
        entry.placing
        for entry, following in zip_longest(entries, entries[1:])
        if entry.placing
        and entry.turn.player == str(seat)
        and not (following and following.turn.action is Action.WITHDRAW)
    )
    best = max(standing, key=lambda placing: placing.score, default=None)
    return (match.sheet.tileset.show(best.play.word), best.score) if best else None


def _give_stars(db: Connection, header: Header, match: Match, now: float) -> None:
    """Give stars to a match's sole winner, if it was between people in a server and a tile was laid."""
    if len(match.winners) != 1 or not header.guild_id or header.terms.opponent:
        return
    (seat,) = match.winners
    if is_person(winner := header.players[seat]) and any(entry.placing for entry in match.sheet.entries):
        count_win(db, header.guild_id, winner, now)


class Umpire:
    """The jobs that make moves in stored matches.

    Each loads a match, applies the rules, and stores the result. It keeps no match in memory. A move that the rules
    refuse raises WordplayError.
    """

    def __init__(self, words: ServerWords) -> None:
        self.words = words

    def load(self, db: Connection, header: Header) -> StoredMatch:
        """Load the board, racks and bag of a match that has begun, given its header."""
        return matches.load(db, header, header.tileset or self.words.library.tileset(header.terms.tileset))

    def by_id(self, db: Connection, match_id: int) -> StoredMatch | None:
        """Load a match by its id. None if there is no such match, or it is still a lobby."""
        header = matches.header(db, match_id)
        return self.load(db, header) if header and not header.is_lobby else None

    def find(self, db: Connection, request: Request) -> tuple[StoredMatch, int]:
        """Load the match that a request means, and return it with the index of the player's seat.

        Raises WordplayError if they are in none, it has not begun, or the request is from a button that was made before
        the match last changed.
        """
        if request.match_id is None:
            header: Header | None = _meant_by_a_command(db, request.user_id, request.channel_id)
        else:
            header = matches.header(db, request.match_id)
        if header is None or request.user_id not in header.players:
            raise WordplayError("You're not in this match. Start your own with /play.")
        if header.is_lobby:
            raise WordplayError("Your match hasn't started. Wait for someone to join, then press Start.")
        if request.step not in (None, header.step):
            raise WordplayError(
                "That button is from an earlier turn, so I did nothing. Use the newest buttons."
            )
        return self.load(db, header), header.players.index(request.user_id)

    def for_speech(self, db: Connection, header: Header) -> Vocabulary:
        """The server's present `Vocabulary` for a match, to tell which words are blocked and which the bot may say."""
        return self.words.for_speech(db, header.guild_id or None, header.terms.dictionary)

    def _tile_words(self, db: Connection, header: Header) -> Vocabulary:
        """The words that count in a match: its dictionary, with the server's allowed and blocked words."""
        return self.words.vocabulary(db, header.guild_id or None, header.terms.dictionary).for_tiles()

    def _is_word(self, db: Connection, header: Header) -> IsWord:
        """The test of whether a word is valid in this match."""
        return self._tile_words(db, header).is_valid

    def _played(self, db: Connection, stored: StoredMatch, seat: int, play: Play) -> Match:
        """The match after a seat makes a play, judged by the words that count in it. Nothing is stored."""
        words = self._tile_words(db, stored.header)
        return rules.play(stored.match, seat, play, words.is_valid, words.is_blocked)

    def save(
        self, db: Connection, header: Header, match: Match, news: News, now: float, *, new_turn: bool = True
    ) -> StoredMatch:
        """Store `match` as the new state of the match with this `header`, set its clock, and return it as stored.

        `news` is what its next message must tell. `new_turn` gives the player on turn their whole time. If the match
        has ended, its results and stars are stored too.
        """
        # If the last step's message never arrived, this step's tells of both.
        if header.is_unannounced and not news.event:
            untold_from = max(header.news.first_line, len(match.sheet.entries) - UNTOLD_LINES)
            news = news._replace(
                first_line=min(news.first_line, untold_from),
                bad_words=news.bad_words or header.news.bad_words,
            )
        matches.save(db, header.id, match, news, now)
        if new_turn or match.finish:
            match_notes.clear(db, header.id)
        if match.finish:
            matches.set_clock(db, header.id, 0, None)
        elif new_turn:
            clock.begin_turn(db, header, now)
        else:  # the clock may be standing still, and what it has lost so far is not stored
            clock.restart_slice(db, header, now)
        for seat in range(len(match.racks)) if match.winners else ():
            shared = Result.DRAW if len(match.winners) > 1 else Result.WIN
            result = shared if seat in match.winners else Result.LOSS
            match_results.save(db, header.id, seat, result, match.totals[seat], _best_play(match, seat))
        _give_stars(db, header, match, now)
        saved = matches.header(db, header.id)
        assert saved is not None
        return StoredMatch(saved, match)

    def _move(
        self,
        db: Connection,
        request: Request,
        move: Callable[[StoredMatch, int], Match],
        event: Event | None = None,
    ) -> StoredMatch:
        """Find the request's match, apply `move` to it and the player's seat, and store and return the result."""
        stored, seat = self.find(db, request)
        before, after = stored.match, move(stored, seat)
        if request.locale:
            matches.set_locale(db, stored.header.id, request.locale)
        # A challenge or a resignation from the side does not disturb the player who is thinking.
        new_turn = seat == before.turn or after.turn != before.turn
        news = _news(before, after, event, seat)
        if event is Event.CHALLENGED:
            news = news._replace(bad_words=_bad_words(before, self._is_word(db, stored.header)))
        return self.save(db, stored.header, after, news, request.at, new_turn=new_turn)

    def play(self, db: Connection, request: Request, typed: str) -> StoredMatch:
        """Make a typed play, such as `8D WINDY`, for the player who asks. Stores and returns the match."""

        def move(stored: StoredMatch, seat: int) -> Match:
            play = read_typed_play(typed, stored.match.sheet.tileset)
            return self._played(db, stored, seat, play)

        return self._move(db, request, move)

    def draft(self, db: Connection, request: Request, typed: str) -> tuple[Header, int]:
        """Store what the player on turn has typed, playable or not, for `preview` to read.

        Returns the match's header and the draft's number, which buttons carry in place of its letters.
        """
        (header, match), seat = self.find(db, request)
        rules.require_turn(match, seat)
        return header, match_notes.save_draft(db, header.id, seat, typed)

    def preview(self, db: Connection, request: Request, draft_number: int) -> list[Placing]:
        """The ways to play the word that `draft` stored, best first.

        Raises if a newer draft has replaced it. In a match with challenges the words are not looked up, so this gives
        nothing away.
        """
        (header, match), seat = self.find(db, request)
        rules.require_turn(match, seat)
        notes = match_notes.of(db, header.id, seat)
        if notes.draft_number != draft_number:
            raise WordplayError("You've typed another word since then. Press Play to type your word again.")
        is_word = self._is_word(db, header) if match.challenge is Challenge.VOID else None
        word = read_typed_word(notes.draft, match.sheet.tileset)
        return placings_of(
            match.sheet.board, word, match.racks[seat], is_word, self.for_speech(db, header).is_blocked
        )

    def confirm(self, db: Connection, request: Request, play: Play) -> StoredMatch:
        """Make the play that the player has chosen from a preview. Stores and returns the match."""
        return self._move(db, request, lambda stored, seat: self._played(db, stored, seat, play))

    def exchange(self, db: Connection, request: Request, tiles: str) -> StoredMatch:
        """Swap these tiles of the player's rack for new ones. Stores and returns the match."""
        return self._move(
            db, request, lambda stored, seat: rules.exchange(stored.match, seat, tiles, shuffled)
        )

    def exchange_typed(self, db: Connection, request: Request, typed: str) -> StoredMatch:
        """Swap the tiles that a player has typed, such as `qv?`, for new ones. Stores and returns the match."""
        stored, _ = self.find(db, request)
        return self.exchange(db, request, stored.match.sheet.tileset.read_rack(typed))

    def pass_turn(self, db: Connection, request: Request) -> StoredMatch:
        """Pass the player's turn, and store and return the match.

        If someone has just played their last tile, this accepts that play in place of challenging it.
        """
        return self._move(db, request, lambda stored, seat: rules.pass_turn(stored.match, seat))

    def challenge(self, db: Connection, request: Request) -> StoredMatch:
        """Challenge the last play for the player who asks. Stores and returns the match."""

        def move(stored: StoredMatch, seat: int) -> Match:
            return rules.challenge(stored.match, seat, self._is_word(db, stored.header), shuffled)

        return self._move(db, request, move, Event.CHALLENGED)

    def resign(self, db: Connection, request: Request) -> StoredMatch:
        """Take the player who asks out of their match. Stores and returns the match."""
        return self._move(db, request, lambda stored, seat: rules.resign(stored.match, seat), Event.RESIGNED)

    def computer_answers_play(self, db: Connection, match_id: int, now: float) -> StoredMatch | None:
        """If the computer is on turn, have it challenge the last play if that is invalid.

        If the play is valid and used its player's last tile, the computer accepts it. Returns the match, changed or
        not; or None if it is gone or still a lobby.
        """
        if (stored := self.by_id(db, match_id)) is None or stored.header.on_turn != COMPUTER:
            return stored
        header, match = stored
        is_word = self._is_word(db, header)
        if bad_words := _bad_words(match, is_word):
            news = header.news._replace(bad_words=bad_words)
            return self.save(db, header, rules.challenge(match, match.turn, is_word, shuffled), news, now)
        if match.awaits_challenge:
            return self.save(db, header, rules.pass_turn(match, match.turn), header.news, now)
        return stored

    def computer_moves(
        self, db: Connection, before: StoredMatch, move: Move | None, now: float
    ) -> StoredMatch | None:
        """Store the move that the search chose for the computer, passing if that is None or no longer legal.

        It is announced with the move before it. Returns None, and stores nothing, if the match has changed since
        `before`.
        """
        header, match = before
        current = matches.header(db, header.id)
        if current is None or current.step != header.step or current.finish:
            return None
        after = None
        with suppress(IllegalPlay):  # a word may have been blocked during the search
            if move and move.play:
                after = self._played(db, before, match.turn, move.play)
            elif move:
                after = rules.exchange(
                    match, match.turn, without(match.racks[match.turn], move.leave), shuffled
                )
        return self.save(db, header, after or rules.pass_turn(match, match.turn), header.news, now)

    def tick(self, db: Connection, match_id: int, now: float, lost: float) -> Tick:
        """Handle a match's timer, which fires after each twelfth of a turn, and return what came of it.

        It counts that twelfth as spent, times the player out after the last, or deletes an expired lobby. If a begun
        match has `lost` seconds in which nobody could play, those are given back instead. Nothing changes if the timer
        is early, or the latest move has yet to be announced.
        """
        header = matches.header(db, match_id)
        if header and lost and not header.is_lobby:
            return Tick(clock.give_back(db, header, now, lost))
        if header is None or header.next_tick is None:
            return Tick(header)
        if now < header.next_tick or header.is_unannounced:
            return Tick(header)
        if header.is_lobby:
            matches.delete(db, match_id)
            return Tick(None, expired=header)
        if header.slices_left > 1:
            matches.set_clock(db, match_id, header.slices_left - 1, header.next_tick + clock.slice_of(header))
            is_due = header.slices_left - 1 == clock.REMIND_AT and _takes_a_reminder(db, header)
            return Tick(matches.header(db, match_id), is_due)
        match = self.load(db, header).match
        after, event = rules.time_out(match), None if match.awaits_challenge else Event.FORFEITED
        return Tick(self.save(db, header, after, _news(match, after, event, match.turn), now).header)
