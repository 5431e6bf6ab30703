"""The message that shows a match's lobby or invitation, and editing it whenever the lobby changes."""

from functools import partial

from cogs.common.buttons import Button, button, view_of
from cogs.common.replies import Message
from cogs.common.text import all_of, lines, member, sentences, small
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.offers import Opening
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from cogs.scrabble.match.buttons import GO, PRIMARY
from cogs.scrabble.match.text import terms_line
from core.phrases import tr
from core.rules.scrabble.match import Challenge
from core.store.database import Connection
from core.store.scrabble import match_messages, matches
from core.store.scrabble.matches import Header


def called_by(lobby: Header) -> tuple[int, ...]:
    """The ids of the members whom a new lobby pings: its invited guest, or the other players of a rematch."""
    return (lobby.invited,) if lobby.invited else lobby.called


def _call(lobby: Header) -> str:
    """The first line of a lobby's message: who is invited or wanted for a rematch, and who has joined."""
    players = all_of(map(member, lobby.players))
    if lobby.invited:
        return tr(
            "{guest}, {host} invites you to a tile match, a Scrabble-style game.",
            guest=member(lobby.invited),
            host=players,
        )
    if lobby.called:
        others = all_of(map(member, lobby.called))
        return tr(
            "{others}: want a rematch? Press **Join**. Joined so far: {players}.",
            others=others,
            players=players,
        )
    return tr(
        "A tile match: a Scrabble-style game for 2 to 4. Press **Join**, then **Start**. Joined so far: "
        "{players}.",
        players=players,
    )


def _hints(lobby: Header) -> str:
    """A lobby's small print about hints: that every player must allow them, and who has so far."""
    consenting = [each for each in (*lobby.players, lobby.invited) if each in lobby.hint_consents]
    so_far = tr("Allowed by: {players}.", players=all_of(map(member, consenting))) if consenting else ""
    return small(sentences(tr("Hints are on only if every player allows them."), so_far))


def _buttons(lobby: Header) -> list[Button]:
    """A lobby's buttons: Accept and Decline for an invitation, or else Join, Leave and Start."""
    # Accepting begins the match, so it must ask about hints too.
    if lobby.invited and lobby.hint_consents == {lobby.players[0]}:
        return [
            button(tr("Accept with hints"), "match-join", lobby.id, True, style=GO),
            button(tr("Accept without hints"), "match-join", lobby.id),
            button(tr("Decline"), "match-leave", lobby.id),
        ]
    if lobby.invited:
        return [
            button(tr("Accept"), "match-join", lobby.id, style=GO),
            button(tr("Decline"), "match-leave", lobby.id),
        ]
    return [
        button(tr("Join"), "match-join", lobby.id, style=PRIMARY),
        button(tr("Leave"), "match-leave", lobby.id),
        button(tr("Start"), "match-begin", lobby.id, style=GO),
    ]


def lobby_message(header: Header | None) -> Message:
    """The text and buttons of a match's lobby or invitation.

    Once the match has begun it only names the players, and with no `header` it says that the match is off.
    """
    if header is None:
        return Message(tr("This match was cancelled. /play starts another."))
    if not header.is_lobby:
        return Message(
            tr("The match between {players} has started.", players=all_of(map(member, header.players)))
        )
    body, offered = lines(_call(header), terms_line(header.terms)), _buttons(header)
    if header.terms.challenge is not Challenge.VOID:
        return Message(body, view_of(*offered))
    return Message(
        lines(body, _hints(header)), view_of(*offered, button(tr("Allow hints"), "match-hints", header.id))
    )


class LobbyMessages:
    """Builds the message of a match's lobby when it is first posted, and edits it later.

    The edits are for changes that come from elsewhere than its own buttons, such as a join through /play.
    """

    def __init__(self, services: Services) -> None:
        self._db, self._names, self._courier = services.db, services.names, services.courier

    def opening(self, db: Connection, match_id: int) -> Opening | None:
        """A match's lobby message as it now is, for the launcher to post. None if the match has begun or is off."""
        if (lobby := matches.header(db, match_id)) is None or not lobby.is_lobby:
            return None
        on_posted = partial(self._note_posted, lobby)
        return Opening(partial(lobby_message, lobby), pings=called_by(lobby), on_posted=on_posted)

    async def _note_posted(self, shown: Header, message_id: int) -> None:
        """Store the id of a lobby's message, and rewrite it if the lobby changed while it was on its way."""
        await self._db.write(match_messages.note_lobby, shown.id, message_id)
        shown = shown._replace(messages=shown.messages._replace(lobby_id=message_id))
        if await self._db.read(matches.header, shown.id) != shown:
            self.refresh(shown)

    def refresh(self, lobby: Header) -> None:
        """Edit a lobby's message in the background to show the match as it is now stored, retrying if need be.

        `lobby` may be a copy from before the change, even of a lobby that has since been deleted.
        """

        async def note(message_id: int) -> None:  # a message that cannot be edited is posted afresh
            await self._db.write(match_messages.note_lobby, lobby.id, message_id)

        self._courier.owe(Debt(f"lobby {lobby.id}", Place.of(lobby), now(), partial(self._edit, lobby), note))

    async def _edit(self, before: Header) -> Post | None:
        """The edit that brings a lobby's message up to date, or None if the message has not been posted yet."""
        header = await self._db.read(matches.header, before.id)
        if (message_id := (header or before).messages.lobby_id) is None:
            return None
        body, buttons = lobby_message(header)
        if header is None and before.ended_by:
            body = tr("{moderator} ended this match, with no result.", moderator=member(before.ended_by))
        return Post(await self._names.spelled_out(before.guild_id, body), view=buttons, edits=message_id)
