"""What Scrabble does when a member, a channel or a server goes."""

from collections.abc import Iterable, Sequence
from functools import partial

from cogs.scrabble.match.director import Director
from core.scrabble.daily import tries
from core.scrabble.matches import lobbies
from core.scrabble.matches.lobbies import Lobbies
from core.servers.members import FollowUp, Forgetting, Piece
from core.store.database import Connection
from core.store.scrabble import boards, matches, puzzles, reviews
from core.store.scrabble.matches import Header


class ScrabblePart:
    """A `GamePart`."""

    def __init__(self, lobbies: Lobbies, director: Director) -> None:
        self._lobbies, self._director = lobbies, director

    def _followed(self, changed: Iterable[Header]) -> list[FollowUp]:
        return [partial(self._director.after_leaving, header) for header in changed]

    def unseat(self, db: Connection, guild_id: int, user_id: int, now: float) -> Sequence[FollowUp]:
        """Resign a barred member's matches in a server."""
        return self._followed(
            self._lobbies.withdraw(db, user_id, now, lambda each: each.guild_id == guild_id)
        )

    async def prepare_to_forget(self, request: Forgetting) -> None:
        """Nothing of theirs is outside the database."""

    def forget_some(self, db: Connection, request: Forgetting) -> Piece:
        """Resign their matches in servers, remove their id from boards and matches, and delete the rest."""
        resigned = self._lobbies.withdraw(db, request.user_id, request.at, lambda each: bool(each.guild_id))
        boards.forget_member(db, request.user_id)
        tries.forget_member(db, request.user_id, request.at)
        reviews.forget_member(db, request.user_id)
        return Piece(matches.forget_some(db, request.user_id), self._followed(resigned))

    def erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Delete some of a server's matches."""
        return Piece(matches.erase_some(db, guild_id))

    def abandon(self, db: Connection, channel_id: int, now: float) -> Sequence[FollowUp]:
        """Delete a deleted channel's board, and end its matches and its daily post."""
        boards.delete(db, channel_id)
        lobbies.abandon(db, channel_id, now)
        puzzles.stop_posting(db, channel_id)
        return []

    def expire_some(self, db: Connection, before: float) -> Piece:
        """Delete old reviews, and some old matches in DMs."""
        reviews.expire(db, before)
        return Piece(matches.expire_some(db, before))
