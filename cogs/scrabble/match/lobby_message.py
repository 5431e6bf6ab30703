"""A match's lobby is one message, which is kept true whatever changes it."""

from functools import partial

from cogs.common.buttons import Button, button, view_of
from cogs.common.interactions import Interaction
from cogs.common.replies import Message, reply
from cogs.common.text import all_of, lines, member, sentences, small
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from cogs.scrabble.match.buttons import GO, PRIMARY
from cogs.scrabble.match.text import terms_line
from core.phrases import tr
from core.rules.scrabble.match import Challenge
from core.store.scrabble import match_messages, matches
from core.store.scrabble.matches import Header


def called_by(lobby: Header) -> tuple[int, ...]:
    """Whom a lobby pings when it opens."""
    return (lobby.invited,) if lobby.invited else lobby.called


def _call(lobby: Header) -> str:
    players = all_of(map(member, lobby.players))
    if lobby.invited:
        return tr("{guest}, {host} invites you to a match.", guest=member(lobby.invited), host=players)
    if lobby.called:
        others = all_of(map(member, lobby.called))
        return tr("{others}: a rematch? Joined so far: {players}.", others=others, players=players)
    return tr("A match for two to four. Joined so far: {players}.", players=players)


def _hints(lobby: Header) -> str:
    consenting = [each for each in (*lobby.players, lobby.invited) if each in lobby.hint_consents]
    so_far = tr("So far: {players}.", players=all_of(map(member, consenting))) if consenting else ""
    return small(sentences(tr("There are hints only if every player allows them."), so_far))


def _buttons(lobby: Header) -> list[Button]:
    if lobby.invited and lobby.hint_consents == {
        lobby.players[0]
    }:  # accepting begins the match, so it must ask
        return [
            button(tr("Accept with hints"), "match-join", lobby.id, True, style=GO),
            button(tr("Accept without"), "match-join", lobby.id),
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
    """A lobby or an invitation, or what became of it."""
    if header is None:
        return Message(tr("This match is off."))
    if not header.is_lobby:
        return Message(tr("A match between {players}.", players=all_of(map(member, header.players))))
    body, offered = lines(_call(header), terms_line(header.terms)), _buttons(header)
    if header.terms.challenge is not Challenge.VOID:
        return Message(body, view_of(*offered))
    return Message(
        lines(body, _hints(header)), view_of(*offered, button(tr("Allow hints"), "match-hints", header.id))
    )


class LobbyMessages:
    """Posts a lobby, and rewrites it after a change that was not a press on the lobby itself."""

    def __init__(self, services: Services) -> None:
        self._db, self._names, self._courier = services.db, services.names, services.courier
        # Lobbies whose message is on its way, so that its id is not yet known, and any change that waits for it.
        self._on_the_way: dict[int, Header | None] = {}

    async def answer_with(self, interaction: Interaction, lobby: Header) -> None:
        """Make a new lobby the answer to whatever opened it."""
        self._on_the_way[lobby.id] = None
        try:
            await reply(interaction, lambda: lobby_message(lobby), pings=called_by(lobby))
            await self._arrived(lobby.id, (await interaction.original_response()).id)
        finally:
            self._on_the_way.pop(lobby.id, None)

    def refresh(self, lobby: Header) -> None:
        """Bring a lobby's message up to date. `lobby` may be from before the change, which may have deleted it."""
        if lobby.id in self._on_the_way:
            self._on_the_way[lobby.id] = lobby
            return
        compose, arrived = partial(self._post, lobby), partial(self._arrived, lobby.id)
        self._courier.owe(Debt(f"lobby {lobby.id}", Place.of(lobby), now(), compose, arrived))

    async def _arrived(self, match_id: int, message_id: int) -> None:
        await self._db.write(match_messages.note_lobby, match_id, message_id)
        if changed := self._on_the_way.pop(match_id, None):
            self.refresh(changed._replace(messages=changed.messages._replace(lobby_id=message_id)))

    async def _post(self, before: Header) -> Post | None:
        header = await self._db.read(matches.header, before.id)
        message_id, pings = (header or before).messages.lobby_id, tuple[int, ...]()
        if message_id is None:
            if header is None or not header.is_lobby:
                self._on_the_way.pop(before.id, None)
                return None
            self._on_the_way.setdefault(before.id)
            pings = called_by(header)
        body, buttons = lobby_message(header)
        if header is None and before.ended_by:
            body = tr("{moderator} ended this match, with no result.", moderator=member(before.ended_by))
        body = await self._names.spelled_out(before.guild_id, body, pings)
        return Post(body, view=buttons, edits=message_id, also_pings=pings)
