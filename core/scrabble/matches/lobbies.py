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
from core.rules.words import check_may_volunteer
from core.scrabble import word_source
from core.scrabble.matches import clock
from core.scrabble.matches.umpire import Request, Umpire, shuffled
from core.servers.members import require_unbarred
from core.store import audit, matches
from core.store.audit import Deed
from core.store.database import Connection
from core.store.matches import Event, Header, News, StoredMatch, Terms

MIN_PLAYERS = 2


class Lobbies:
    """Each job gives a `Header` while the match is a lobby, and a `StoredMatch` once it has begun."""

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
        """Refuse a barred member, and a channel that is kept free of matches."""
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

    def start(self, db: Connection, actor: Actor, terms: Terms, invited: int | None) -> Header | StoredMatch:
        """Begin against the computer at once, or else open a lobby."""
        self._require_free(db, actor)
        lexicon = self._words.library.lexicon(terms.dictionary)
        if terms.opponent:
            check_may_volunteer(lexicon)
        if invited == actor.user_id:
            raise WordplayError("You cannot invite yourself. To play alone, choose an opponent.")
        match_id = matches.create(db, actor, terms, invited)
        matches.give_tileset(db, self._words.library.tileset(terms.tileset))
        matches.set_locale(db, match_id, actor.locale)
        if terms.opponent:
            return self._begin(db, self._seated(db, match_id, [actor.user_id, COMPUTER]), actor.at)
        matches.set_clock(db, match_id, 0, actor.at + clock.LOBBY_SECONDS)
        return self._seated(db, match_id, [actor.user_id])

    def rematch(self, db: Connection, actor: Actor, match_id: int) -> Header | StoredMatch:
        """Start a finished match's terms again. Of two people, the other is invited."""
        old = matches.header(db, match_id)
        if old is None or actor.user_id not in old.players:
            raise WordplayError("You are not in this match. Begin your own with /match start.")
        others = [each for each in old.players if each != actor.user_id and is_person(each)]
        for lobby in matches.open_in(db, actor.channel_id):
            if (
                lobby.is_lobby
                and lobby.terms == old.terms
                and lobby.players[0] in others
                and lobby.invited in (None, actor.user_id)
            ):
                return self.join(db, actor, lobby.id)  # they pressed Rematch first
        return self.start(db, actor, old.terms, others[0] if len(others) == 1 else None)

    def _seated(self, db: Connection, match_id: int, players: Sequence[int | None]) -> Header:
        matches.seat_players(db, match_id, players)
        return self._lobby(db, match_id)

    def _lobby(self, db: Connection, match_id: int) -> Header:
        header = matches.header(db, match_id)
        if header is None or not header.is_lobby:
            raise WordplayError("That lobby is closed. Open another with /match start.")
        return header

    def _begin(self, db: Connection, lobby: Header, now: float) -> StoredMatch:
        """People go in an order drawn by lot, and before the computer."""
        if not lobby.terms.opponent:
            lobby = self._seated(db, lobby.id, random.sample(lobby.players, len(lobby.players)))
        tileset = lobby.tileset or self._words.library.tileset(lobby.terms.tileset)
        match = rules.deal(tileset, len(lobby.players), lobby.terms.challenge, shuffled)
        return self._umpire.save(db, lobby, match, News(event=Event.BEGAN), now)

    def join(self, db: Connection, actor: Actor, match_id: int) -> Header | StoredMatch:
        """Take a seat. A full lobby, or an invitation that is accepted, begins at once."""
        lobby = self._lobby(db, match_id)
        if actor.user_id in lobby.players:
            raise WordplayError("You have already joined.")
        if lobby.invited not in (None, actor.user_id):
            raise WordplayError("That invitation is for someone else. Begin your own with /match start.")
        self._require_free(db, actor)
        lobby = self._seated(db, match_id, [*lobby.players, actor.user_id])
        return (
            self._begin(db, lobby, actor.at) if lobby.invited or len(lobby.players) == MAX_PLAYERS else lobby
        )

    def begin(self, db: Connection, actor: Actor, match_id: int) -> StoredMatch:
        """Close a lobby, and deal."""
        lobby = self._lobby(db, match_id)
        if actor.user_id not in lobby.players:
            raise WordplayError("Join first: only a player can start the match.")
        if len(lobby.players) < MIN_PLAYERS:
            raise WordplayError("A match needs two players. Ask someone to press Join.")
        return self._begin(db, lobby, actor.at)

    def leave(self, db: Connection, user_id: int, match_id: int) -> Header | None:
        """Leave a lobby, or decline an invitation. None if that closes it."""
        lobby = self._lobby(db, match_id)
        if user_id not in (*lobby.players, lobby.invited):
            raise WordplayError("You are not in this match. Begin your own with /match start.")
        if not lobby.invited and (others := [each for each in lobby.players if each != user_id]):
            return self._seated(db, match_id, others)
        matches.delete(db, match_id)
        return None

    def _is_readable(self, db: Connection, header: Header) -> bool:
        """False only for an older release's match, whose tile set was edited or removed before it could be stored."""
        try:
            return bool(self._umpire.load(db, header))
        except WordplayError:
            return False

    def withdraw(
        self, db: Connection, user_id: int, now: float, where: Callable[[Header], bool]
    ) -> list[StoredMatch | None]:
        """Take a member out of some of their open matches. Gives each afterwards, with None for a lobby."""
        changed: list[StoredMatch | None] = []
        for header in filter(where, matches.open_for(db, user_id)):
            if header.is_lobby:
                self.leave(db, user_id, header.id)
                changed.append(None)
            elif self._is_readable(db, header):
                changed.append(self._umpire.resign(db, Request(user_id, header.channel_id, now, header.id)))
            else:
                matches.close_unread(db, header.id, now)
                changed.append(None)
        return changed

    def end(self, db: Connection, actor: Actor, user_id: int | None) -> StoredMatch | None:
        """End a member's match here, or the only one, with no result. None if it was a lobby."""
        require_moderator(actor, Phrase("You can leave your own match with /match resign."))
        found = [
            each
            for each in matches.open_in(db, actor.channel_id)
            if user_id is None or user_id in each.players
        ]
        if not found:
            raise WordplayError("There is no such match in this channel.")
        if user_id is None and len(found) > 1:
            raise WordplayError("There are several matches here. Name a member of the one to end.")
        header = found[-1]
        audit.log_action(db, actor, Deed.ENDED_MATCH, target_id=user_id or header.players[0])
        if header.is_lobby:
            matches.delete(db, header.id)
            return None
        if not self._is_readable(db, header):
            matches.close_unread(db, header.id, actor.at)
            return None
        match = self._umpire.load(db, header).match
        return self._umpire.save(db, header, rules.stop(match), News(len(match.sheet.entries)), actor.at)

    def allow(self, db: Connection, actor: Actor, allowed: bool) -> None:
        """Keep new matches out of a channel, or let them back."""
        require_moderator(actor)
        matches.set_allowed(db, actor.guild_id, actor.channel_id, allowed)
        audit.log_action(db, actor, Deed.ALLOWED_MATCHES if allowed else Deed.FORBADE_MATCHES)


def abandon(db: Connection, channel_id: int, now: float) -> None:
    """End the matches of a channel that no longer exists."""
    for header in matches.open_in(db, channel_id):
        if header.is_lobby:
            matches.delete(db, header.id)
        else:
            matches.close_unread(db, header.id, now)
