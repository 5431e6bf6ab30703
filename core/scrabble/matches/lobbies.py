"""Starting and ending matches: lobbies, invitations, and what moderators can do."""

import random
from collections.abc import Callable, Sequence

from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.phrases import Phrase
from core.rules.players import COMPUTER, Level, is_person
from core.rules.scrabble import match as rules
from core.rules.scrabble.match import Challenge
from core.rules.scrabble.scoresheet import MAX_PLAYERS
from core.rules.vocabulary import check_may_volunteer
from core.scrabble import word_source
from core.scrabble.deeds import TileDeed
from core.scrabble.matches import clock
from core.scrabble.matches.umpire import Request, Umpire, shuffled
from core.servers.members import require_unbarred
from core.store import audit
from core.store.database import Connection
from core.store.scrabble import matches
from core.store.scrabble.matches import Event, Header, News, Terms

MIN_PLAYERS = 2


class Lobbies:
    """The database jobs that open a match's lobby, seat its players, deal the tiles, and end a match early.

    Each takes the connection of the transaction that it runs in, and raises WordplayError to refuse a member.
    """

    def __init__(self, umpire: Umpire) -> None:
        self._umpire, self._words = umpire, umpire.words

    def terms(
        self,
        db: Connection,
        actor: Actor,
        tileset: str | None,
        challenge: Challenge,
        turn_seconds: int,
        opponent: Level | None,
    ) -> Terms:
        """The `Terms` for a new match: these choices, with the dictionary that the actor's server uses for the tiles.

        With no `tileset` it is the server's own. `opponent` is the computer's level, or None for a match of people.
        """
        source = word_source.here(db, self._words, actor.guild_id or None, tileset)
        return Terms(source.tileset.name, source.code, challenge, turn_seconds, opponent)

    def require_allowed(self, db: Connection, actor: Actor) -> None:
        """Raise WordplayError if the actor is barred, or moderators keep matches out of their channel.

        A thread goes by the channel from which it was opened.
        """
        require_unbarred(db, actor)
        if not matches.are_allowed(db, actor.channel_id):
            raise WordplayError(
                "Tile matches are turned off in this channel. Try another channel, or play me in a DM."
            )

    def _require_free(self, db: Connection, actor: Actor) -> None:
        """Raise WordplayError if the actor may not play in their channel, or is in a match or lobby there already."""
        self.require_allowed(db, actor)
        if any(each.channel_id == actor.channel_id for each in matches.open_for(db, actor.user_id)):
            raise WordplayError(
                "You're already in a match here. /match show shows it, and /match resign leaves it."
            )

    def check_start(self, db: Connection, actor: Actor, terms: Terms, invited: int | None) -> None:
        """Raise WordplayError if the actor may not ask for a match on these terms. Nothing is stored.

        They may not if they are barred, matches are off in their channel, they invite themselves, or the computer would
        have to play in a language whose obscene words it does not know.
        """
        self.require_allowed(db, actor)
        lexicon = self._words.library.lexicon(terms.dictionary)
        if terms.opponent:
            check_may_volunteer(lexicon)
        if invited == actor.user_id:
            raise WordplayError("You can't invite yourself. To play against me, use /play.")

    def start(
        self, db: Connection, actor: Actor, terms: Terms, invited: int | None, rematch_of: int | None = None
    ) -> Header:
        """Store a new match and return its header. It begins at once against the computer, or else is a lobby.

        `invited` is the only member who may join, if any. `rematch_of` is the id of the match that it repeats, and if
        that has a rematch lobby already the actor joins it instead. Raises WordplayError if they may not start one.
        """
        if rematch_of and (lobby := self.rematch_lobby(db, actor, rematch_of)):  # another was just quicker
            return self.join_rematch(db, actor, lobby)
        self.check_start(db, actor, terms, invited)
        self._require_free(db, actor)
        match_id = matches.create(db, actor, terms, invited, rematch_of)
        matches.give_tileset(db, self._words.library.tileset(terms.tileset))
        matches.set_locale(db, match_id, actor.locale)
        if terms.opponent:
            return self._begin(db, self._seated(db, match_id, [actor.user_id, COMPUTER]), actor.at)
        if rematch_of and self._played_by(db, actor, rematch_of).allows_hints:
            matches.set_hint_consents(db, match_id, frozenset([actor.user_id]))
        matches.set_clock(db, match_id, 0, actor.at + clock.LOBBY_SECONDS)
        return self._seated(db, match_id, [actor.user_id])

    def _played_by(self, db: Connection, actor: Actor, match_id: int) -> Header:
        """The header of a match in which the actor has a seat. Raises WordplayError if they have none."""
        old = matches.header(db, match_id)
        if old is None or actor.user_id not in old.players:
            raise WordplayError("You're not in this match. Start your own with /play.")
        return old

    def rematch_terms(self, db: Connection, actor: Actor, match_id: int) -> tuple[Terms, int | None]:
        """The terms of a match that the actor played, and the member to invite to its rematch.

        That is the other person if just two played, or else None. Raises WordplayError if the actor was not in it.
        """
        old = self._played_by(db, actor, match_id)
        others = [each for each in old.players if each != actor.user_id and is_person(each)]
        return old.terms, others[0] if len(others) == 1 else None

    def rematch_lobby(self, db: Connection, actor: Actor, match_id: int) -> Header | None:
        """The open lobby for a rematch of this match, or None. Raises WordplayError if the actor did not play in it."""
        players = filter(is_person, self._played_by(db, actor, match_id).players)
        theirs = (each for user_id in players for each in matches.open_for(db, user_id))
        return next((each for each in theirs if each.is_lobby and each.rematch_of == match_id), None)

    def _seated(self, db: Connection, match_id: int, players: Sequence[int | None]) -> Header:
        """Store a lobby's players, in the order of their seats, and return its new header."""
        matches.seat_players(db, match_id, players)
        return self._lobby(db, match_id)

    def _lobby(self, db: Connection, match_id: int) -> Header:
        """The header of an open lobby. Raises WordplayError if its match has begun or is gone."""
        header = matches.header(db, match_id)
        if header is None or not header.is_lobby:
            raise WordplayError("That match has already started or closed. Start another with /play.")
        return header

    def _begin(self, db: Connection, lobby: Header, now: float) -> Header:
        """Turn a lobby into a running match: settle whether it has hints, deal the tiles, and return its header.

        People take their turns in a random order. Against the computer, the person goes first.
        """
        people = set(filter(is_person, lobby.players))
        consenting = len(people & lobby.hint_consents)
        matches.settle_hints(db, lobby.id, rules.allows_hints(lobby.terms.challenge, consenting, len(people)))
        if not lobby.terms.opponent:
            lobby = self._seated(db, lobby.id, random.sample(lobby.players, len(lobby.players)))
        tileset = lobby.tileset or self._words.library.tileset(lobby.terms.tileset)
        match = rules.deal(tileset, len(lobby.players), lobby.terms.challenge, shuffled)
        return self._umpire.save(db, lobby, match, News(event=Event.BEGAN), now).header

    def join(self, db: Connection, actor: Actor, match_id: int, with_hints: bool = False) -> Header:
        """Seat the actor in a lobby, with their consent to hints if `with_hints`, and return the new header.

        The match begins if that accepts an invitation, or completes a lobby whose players agree about hints. Raises
        WordplayError if the lobby is closed, full or for someone else, or the actor may not play in its channel.
        """
        lobby = self._lobby(db, match_id)
        if actor.user_id in lobby.players:
            raise WordplayError("You have already joined.")
        if lobby.invited not in (None, actor.user_id):
            raise WordplayError("That invitation is for someone else. Start your own match with /play.")
        if len(lobby.players) == MAX_PLAYERS:
            raise WordplayError("That match is full. Start your own with /play.")
        self._require_free(db, actor._replace(channel_id=lobby.channel_id))
        if with_hints:
            matches.set_hint_consents(db, match_id, lobby.hint_consents | {actor.user_id})
        lobby = self._seated(db, match_id, [*lobby.players, actor.user_id])
        are_all_back = bool(lobby.rematch_of) and not lobby.called
        is_complete = len(lobby.players) == MAX_PLAYERS or are_all_back
        # If only some have allowed hints, the lobby stays open so that the last to join can have their say.
        are_agreed = len(lobby.hint_consents) in (0, len(lobby.players))
        if lobby.invited or (is_complete and are_agreed):
            return self._begin(db, lobby, actor.at)
        return lobby

    def join_rematch(self, db: Connection, actor: Actor, lobby: Header) -> Header:
        """Seat the actor in a rematch's lobby, consenting to hints if the last match had them. Returns its header."""
        return self.join(db, actor, lobby.id, self._played_by(db, actor, lobby.rematch_of or 0).allows_hints)

    def consent_to_hints(self, db: Connection, actor: Actor, match_id: int) -> Header:
        """Switch the actor's consent to hints in a lobby on or off, and return the new header.

        Raises WordplayError unless they have joined it or are its invited guest.
        """
        lobby = self._lobby(db, match_id)
        if actor.user_id not in (*lobby.players, lobby.invited):
            raise WordplayError("Press Join first. Only the players choose whether to have hints.")
        matches.set_hint_consents(db, match_id, lobby.hint_consents ^ {actor.user_id})
        return self._lobby(db, match_id)

    def begin(self, db: Connection, actor: Actor, match_id: int) -> Header:
        """Start a lobby's match with the players that it has, and return its header.

        Raises WordplayError if the actor has not joined, may not play here, or is the only player.
        """
        lobby = self._lobby(db, match_id)
        if actor.user_id not in lobby.players:
            raise WordplayError("Press Join first. Only a player can start the match.")
        self.require_allowed(db, actor)
        if len(lobby.players) < MIN_PLAYERS:
            raise WordplayError("A match needs two players. Ask someone to press Join.")
        return self._begin(db, lobby, actor.at)

    def leave(self, db: Connection, user_id: int, match_id: int) -> Header | None:
        """Take a member out of a lobby, and return its new header, or None if that deletes it.

        An invitation is deleted when either member leaves, and an open lobby when its last player does. Raises
        WordplayError if the lobby is closed, or they are not in it.
        """
        lobby = self._lobby(db, match_id)
        if user_id not in (*lobby.players, lobby.invited):
            raise WordplayError("You're not in this match. Start your own with /play.")
        if not lobby.invited and (others := [each for each in lobby.players if each != user_id]):
            matches.set_hint_consents(db, match_id, lobby.hint_consents - {user_id})
            return self._seated(db, match_id, others)
        matches.delete(db, match_id)
        return None

    def _is_readable(self, db: Connection, header: Header) -> bool:
        """True if a match can be loaded. One stored without its tile set cannot, if that set has changed or gone."""
        try:
            return bool(self._umpire.load(db, header))
        except WordplayError:
            return False

    def _leave_any(self, db: Connection, user_id: int, header: Header, now: float) -> Header | None:
        """Take a member out of a lobby, or resign them from a running match, and return the header to announce.

        That is a match as it now is, or a lobby as it was before, since it may have been deleted. A match that cannot
        be loaded is closed unannounced, and gives None.
        """
        if header.is_lobby:
            self.leave(db, user_id, header.id)
            return header
        if self._is_readable(db, header):
            return self._umpire.resign(db, Request(user_id, header.channel_id, now, header.id)).header
        matches.close_unread(db, header.id, now)
        return None

    def resign(self, db: Connection, actor: Actor, match_id: int) -> Header | None:
        """Take the actor out of a lobby or a match. Raises WordplayError if they are no longer in it.

        Returns the match as it now is, the lobby as it was before, or None if there is nothing to announce.
        """
        header = next((each for each in matches.open_for(db, actor.user_id) if each.id == match_id), None)
        if header is None:
            raise WordplayError("You aren't in that match any more. /play shows your games.")
        return self._leave_any(db, actor.user_id, header, actor.at)

    def withdraw(
        self, db: Connection, user_id: int, now: float, where: Callable[[Header], bool]
    ) -> list[Header]:
        """Take a member out of each of their matches, lobbies and invitations whose header passes the test `where`.

        Returns the headers to announce: each match as it now is, and each lobby as it was before.
        """
        theirs = filter(where, (*matches.open_for(db, user_id), *matches.invitations_to(db, user_id)))
        return [left for header in theirs if (left := self._leave_any(db, user_id, header, now))]

    def end(self, db: Connection, actor: Actor, user_id: int | None) -> Header | None:
        """End a match or a lobby in a moderator's channel or its threads, with no result, and log that.

        `user_id` is one of its players, and may be None if there is only one match. Returns the header to announce, or
        None for a match that cannot be loaded. Raises WordplayError if the actor is not a moderator, or it is not clear
        which match they mean.
        """
        require_moderator(actor, Phrase("You can leave your own match with /match resign."))
        here = matches.open_in(db, actor.channel_id) or matches.open_in_threads_of(
            db, actor.guild_id, actor.channel_id
        )
        found = [each for each in here if user_id is None or user_id in each.players]
        if not found:
            raise WordplayError(
                "I found no such match here. Run the command in the match's channel or thread."
            )
        if user_id is None and len(found) > 1:
            raise WordplayError(
                "There are several matches here. Run the command again, with member set to one of the players."
            )
        header = found[-1]
        audit.log_action(db, actor, TileDeed.ENDED_MATCH, target_id=user_id or header.players[0])
        if header.is_lobby:
            matches.delete(db, header.id)
            return header._replace(ended_by=actor.user_id)
        if not self._is_readable(db, header):
            matches.close_unread(db, header.id, actor.at)
            return None
        matches.note_ended_by(db, header.id, actor.user_id)
        match = self._umpire.load(db, header).match
        return self._umpire.save(
            db, header, rules.stop(match), News(len(match.sheet.entries)), actor.at
        ).header

    def allow(self, db: Connection, actor: Actor, allowed: bool) -> None:
        """Allow or forbid new matches in the actor's channel, and log that. Raises unless they are a moderator."""
        require_moderator(actor)
        matches.set_allowed(db, actor.guild_id, actor.channel_id, allowed)
        audit.log_action(db, actor, TileDeed.ALLOWED_MATCHES if allowed else TileDeed.FORBADE_MATCHES)


def abandon(db: Connection, channel_id: int, now: float) -> None:
    """Delete the lobbies of a channel that no longer exists, and close its matches with nothing to announce."""
    for header in matches.open_in(db, channel_id):
        if header.is_lobby:
            matches.delete(db, header.id)
        else:
            matches.close_unread(db, header.id, now)
