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
from core.scrabble.matches.umpire import Request, Umpire, open_here, shuffled
from core.servers.members import require_unbarred
from core.store import audit
from core.store.database import Connection
from core.store.scrabble import matches
from core.store.scrabble.matches import Event, Header, News, Terms

MIN_PLAYERS = 2


class Lobbies:
    """The jobs that open, fill, start and break off a match."""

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
        """The terms of a new match here."""
        source = word_source.here(db, self._words, actor.guild_id or None, tileset)
        return Terms(source.tileset.name, source.code, challenge, turn_seconds, opponent)

    def require_allowed(self, db: Connection, actor: Actor) -> None:
        """Refuse a barred member, and a channel that is kept free of matches, with the threads opened from it."""
        require_unbarred(db, actor)
        if not matches.are_allowed(db, actor.channel_id):
            raise WordplayError(
                "Moderators keep matches out of this channel. Try another, or play me in a DM."
            )

    def _require_free(self, db: Connection, actor: Actor) -> None:
        self.require_allowed(db, actor)
        if any(each.channel_id == actor.channel_id for each in matches.open_for(db, actor.user_id)):
            raise WordplayError(
                "You are in a match here already. /match show brings it up, and /match resign leaves it."
            )

    def check_start(self, db: Connection, actor: Actor, terms: Terms, invited: int | None) -> None:
        """Refuse a match that the actor may not ask for in their channel, or that these terms would not allow."""
        self.require_allowed(db, actor)
        lexicon = self._words.library.lexicon(terms.dictionary)
        if terms.opponent:
            check_may_volunteer(lexicon)
        if invited == actor.user_id:
            raise WordplayError("You cannot invite yourself. To play alone, choose an opponent.")

    def start(
        self, db: Connection, actor: Actor, terms: Terms, invited: int | None, rematch_of: int | None = None
    ) -> Header:
        """Begin against the computer at once, or else open a lobby."""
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
        old = matches.header(db, match_id)
        if old is None or actor.user_id not in old.players:
            raise WordplayError("You are not in this match. Begin your own with /match start.")
        return old

    def rematch_terms(self, db: Connection, actor: Actor, match_id: int) -> tuple[Terms, int | None]:
        """A finished match's terms, and whom to invite: of two people, the other."""
        old = self._played_by(db, actor, match_id)
        others = [each for each in old.players if each != actor.user_id and is_person(each)]
        return old.terms, others[0] if len(others) == 1 else None

    def rematch_lobby(self, db: Connection, actor: Actor, match_id: int) -> Header | None:
        """The lobby that one of a finished match's players has opened with Rematch."""
        players = filter(is_person, self._played_by(db, actor, match_id).players)
        theirs = (each for user_id in players for each in matches.open_for(db, user_id))
        return next((each for each in theirs if each.is_lobby and each.rematch_of == match_id), None)

    def _seated(self, db: Connection, match_id: int, players: Sequence[int | None]) -> Header:
        matches.seat_players(db, match_id, players)
        return self._lobby(db, match_id)

    def _lobby(self, db: Connection, match_id: int) -> Header:
        header = matches.header(db, match_id)
        if header is None or not header.is_lobby:
            raise WordplayError("That lobby is closed. Open another with /match start.")
        return header

    def _begin(self, db: Connection, lobby: Header, now: float) -> Header:
        """People go in an order drawn by lot, and before the computer."""
        people = set(filter(is_person, lobby.players))
        consenting = len(people & lobby.hint_consents)
        matches.settle_hints(db, lobby.id, rules.allows_hints(lobby.terms.challenge, consenting, len(people)))
        if not lobby.terms.opponent:
            lobby = self._seated(db, lobby.id, random.sample(lobby.players, len(lobby.players)))
        tileset = lobby.tileset or self._words.library.tileset(lobby.terms.tileset)
        match = rules.deal(tileset, len(lobby.players), lobby.terms.challenge, shuffled)
        return self._umpire.save(db, lobby, match, News(event=Event.BEGAN), now).header

    def join(self, db: Connection, actor: Actor, match_id: int, with_hints: bool = False) -> Header:
        """Take a seat. The match begins if that accepts an invitation, or completes a lobby."""
        lobby = self._lobby(db, match_id)
        if actor.user_id in lobby.players:
            raise WordplayError("You have already joined.")
        if lobby.invited not in (None, actor.user_id):
            raise WordplayError("That invitation is for someone else. Begin your own with /match start.")
        if len(lobby.players) == MAX_PLAYERS:
            raise WordplayError("That match is full. Begin your own with /match start.")
        self._require_free(db, actor._replace(channel_id=lobby.channel_id))
        if with_hints:
            matches.set_hint_consents(db, match_id, lobby.hint_consents | {actor.user_id})
        lobby = self._seated(db, match_id, [*lobby.players, actor.user_id])
        is_complete = len(lobby.players) == MAX_PLAYERS or bool(lobby.rematch_of and not lobby.called)
        are_agreed = len(lobby.hint_consents) in (
            0,
            len(lobby.players),
        )  # or the last to join must have their say
        if lobby.invited or (is_complete and are_agreed):
            return self._begin(db, lobby, actor.at)
        return lobby

    def join_rematch(self, db: Connection, actor: Actor, lobby: Header) -> Header:
        """Take a seat by pressing Rematch, which asks for hints again if the last match had them."""
        return self.join(db, actor, lobby.id, self._played_by(db, actor, lobby.rematch_of or 0).allows_hints)

    def consent_to_hints(self, db: Connection, actor: Actor, match_id: int) -> Header:
        """Give a player's or a guest's consent, or take it back."""
        lobby = self._lobby(db, match_id)
        if actor.user_id not in (*lobby.players, lobby.invited):
            raise WordplayError("Join first: only the players have a say on hints.")
        matches.set_hint_consents(db, match_id, lobby.hint_consents ^ {actor.user_id})
        return self._lobby(db, match_id)

    def begin(self, db: Connection, actor: Actor, match_id: int) -> Header:
        """Close a lobby, and deal."""
        lobby = self._lobby(db, match_id)
        if actor.user_id not in lobby.players:
            raise WordplayError("Join first: only a player can start the match.")
        self.require_allowed(db, actor)
        if len(lobby.players) < MIN_PLAYERS:
            raise WordplayError("A match needs two players. Ask someone to press Join.")
        return self._begin(db, lobby, actor.at)

    def leave(self, db: Connection, user_id: int, match_id: int) -> Header | None:
        """Leave a lobby, or decline an invitation. None if that closes it."""
        lobby = self._lobby(db, match_id)
        if user_id not in (*lobby.players, lobby.invited):
            raise WordplayError("You are not in this match. Begin your own with /match start.")
        if not lobby.invited and (others := [each for each in lobby.players if each != user_id]):
            matches.set_hint_consents(db, match_id, lobby.hint_consents - {user_id})
            return self._seated(db, match_id, others)
        matches.delete(db, match_id)
        return None

    def _is_readable(self, db: Connection, header: Header) -> bool:
        """False only for an older release's match, whose tile set was edited or removed before it could be stored."""
        try:
            return bool(self._umpire.load(db, header))
        except WordplayError:
            return False

    def _leave_any(self, db: Connection, user_id: int, header: Header, now: float) -> Header | None:
        """Gives a match as it now is, a lobby as it was, and nothing for a match that ends in silence."""
        if header.is_lobby:
            self.leave(db, user_id, header.id)
            return header
        if self._is_readable(db, header):
            return self._umpire.resign(db, Request(user_id, header.channel_id, now, header.id)).header
        matches.close_unread(db, header.id, now)
        return None

    def resign(self, db: Connection, actor: Actor) -> Header | None:
        """Take a member out of their lobby or match here."""
        if (header := open_here(db, actor.user_id, actor.channel_id)) is None:
            raise WordplayError("You are in no match here. Begin one with /match start.")
        return self._leave_any(db, actor.user_id, header, actor.at)

    def withdraw(
        self, db: Connection, user_id: int, now: float, where: Callable[[Header], bool]
    ) -> list[Header]:
        """Take a member out of some of their matches, lobbies and invitations."""
        theirs = filter(where, (*matches.open_for(db, user_id), *matches.invitations_to(db, user_id)))
        return [left for header in theirs if (left := self._leave_any(db, user_id, header, now))]

    def end(self, db: Connection, actor: Actor, user_id: int | None) -> Header | None:
        """End a member's match here, or the only one, with no result. It gives what `_leave_any` does."""
        require_moderator(actor, Phrase("You can leave your own match with /match resign."))
        here = matches.open_in(db, actor.channel_id) or matches.open_in_threads_of(
            db, actor.guild_id, actor.channel_id
        )
        found = [each for each in here if user_id is None or user_id in each.players]
        if not found:
            raise WordplayError("There is no such match in this channel.")
        if user_id is None and len(found) > 1:
            raise WordplayError("There are several matches here. Name a member of the one to end.")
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
        """Keep new matches out of a channel, or let them back."""
        require_moderator(actor)
        matches.set_allowed(db, actor.guild_id, actor.channel_id, allowed)
        audit.log_action(db, actor, TileDeed.ALLOWED_MATCHES if allowed else TileDeed.FORBADE_MATCHES)


def abandon(db: Connection, channel_id: int, now: float) -> None:
    """End the matches of a channel that no longer exists."""
    for header in matches.open_in(db, channel_id):
        if header.is_lobby:
            matches.delete(db, header.id)
        else:
            matches.close_unread(db, header.id, now)
