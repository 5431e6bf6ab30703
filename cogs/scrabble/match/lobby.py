"""/match start, resign, end and channel, and the buttons of lobbies and rematches."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_anywhere, actor_of
from cogs.common.options import Text, TileSetName
from cogs.common.presence import require_presence
from cogs.common.replies import defer, reply, update
from cogs.lobby.protocol import Venues
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.lobby_message import lobby_message
from cogs.scrabble.match.panels import Panels
from core.errors import WordplayError
from core.phrases import Phrase
from core.rules.players import Level
from core.rules.scrabble.match import Challenge
from core.scrabble.matches import clock
from core.scrabble.matches.lobbies import Lobbies
from core.servers.threads import at_home
from core.store.database import Connection, Database
from core.store.scrabble import match_messages
from core.store.scrabble.matches import Header, Terms

WITH_PEOPLE, WITH_THE_BOT = Phrase("Tile match"), Phrase("Tiles against the bot")


async def require_playable(interaction: Interaction) -> None:
    """Turns are posted in the channel, so we must be able to post there."""
    await require_presence(interaction)
    rights, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_speak = rights.send_messages_in_threads if in_thread else rights.send_messages
    if interaction.guild_id and not (rights.view_channel and may_speak and rights.attach_files):
        raise WordplayError(
            "For a match I need to view this channel, and to send messages and attach files in it."
        )


class MatchLobby(commands.Cog):
    """How matches begin and are broken off."""

    def __init__(
        self, db: Database, lobbies: Lobbies, director: Director, panels: Panels, venues: Venues
    ) -> None:
        self._db, self._lobbies, self._director = db, lobbies, director
        self._panels, self._venues = panels, venues

    async def _open(
        self, interaction: Interaction, terms: Terms, invited: int | None, rematch_of: int | None = None
    ) -> None:
        """Open a match here, or in a thread if a word that is typed here would go to another game."""

        def start(db: Connection, channel_id: int) -> Header:
            return self._lobbies.start(db, actor._replace(channel_id=channel_id), terms, invited, rematch_of)

        actor = actor_anywhere(interaction)
        is_taken = await self._venues.is_taken(actor.channel_id)
        if is_taken and self._venues.can_open(interaction):
            await self._db.read(self._lobbies.check_start, actor, terms, invited)
            await defer(interaction, private=True)
            label = WITH_THE_BOT if terms.opponent else WITH_PEOPLE
            _, opened = await self._venues.open(
                interaction, await self._db.read(at_home, actor), label, start
            )
        else:
            opened = await self._db.write(start, actor.channel_id)
        self._director.after_change(opened)
        if len(opened.players) == 1 and opened.channel_id == interaction.channel_id:
            await self._director.lobby_messages.answer_with(interaction, opened)
        else:
            await self._lead_to(interaction, opened)
        if is_taken and opened.channel_id == interaction.channel_id:
            caution = Phrase(
                "Play this match with its buttons: a word typed here goes to the chain. In a text channel where "
                "I have Create Public Threads, a match gets a thread of its own."
            )
            await reply(interaction, caution, private=True)

    async def _lead_to(self, interaction: Interaction, header: Header) -> None:
        """Answer a member who has opened or joined a match whose lobby, if it has one, is another message."""
        if not header.terms.opponent:
            self._director.lobby_messages.refresh(header)
        if header.channel_id != interaction.channel_id:
            await reply(
                interaction,
                Phrase("Your game is in {thread}.", thread=f"<#{header.channel_id}>"),
                private=True,
            )
        elif header.is_lobby:
            await reply(interaction, Phrase("You have joined the rematch."), private=True)
        else:
            await self._panels.show(interaction, header.id)

    @command()
    @app_commands.describe(
        opponent="Play me at once, at this level",
        guest="Invite one member; with neither, anyone may join",
        tileset="The tiles and board to use",
        challenge="void refuses invalid plays; the others let any play stand until it is challenged",
        turn_time="From 1m to 7d; 3d unless given",
    )
    @app_commands.rename(guest="member")
    @cooldown(5, 60, dms_only=True)
    async def start(
        self,
        interaction: Interaction,
        opponent: Literal["easy", "normal", "hard"] | None = None,
        guest: discord.User | None = None,
        tileset: TileSetName | None = None,
        challenge: Literal["void", "five-point", "double"] = "void",
        turn_time: Text | None = None,
    ) -> None:
        """Start a whole game of tiles, against me or other members."""
        if guest and opponent:
            raise WordplayError("Choose an opponent or a member, not both.")
        if guest == interaction.client.user or not (opponent or interaction.guild_id):
            guest, opponent = None, "normal"
        if guest and guest.bot:
            raise WordplayError("Other bots cannot play. To play me, choose an opponent.")
        seconds = clock.read_turn_time(turn_time) if turn_time else clock.USUAL
        await require_playable(interaction)
        actor, level = actor_anywhere(interaction), Level(opponent) if opponent else None
        terms = await self._db.read(self._lobbies.terms, actor, tileset, Challenge(challenge), seconds, level)
        await self._open(interaction, terms, guest.id if guest else None)

    @on_press("match-rematch")
    @cooldown(5, 60, dms_only=True)
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        """Play again by the same terms. The first to press calls the others, and their presses join."""
        await require_playable(interaction)
        actor = actor_anywhere(interaction)
        if lobby := await self._db.read(self._lobbies.rematch_lobby, actor, match_id):
            joined = await self._db.write(self._lobbies.join_rematch, actor, lobby)
            self._director.after_change(joined)
            await self._lead_to(interaction, joined)
        else:
            terms, invited = await self._db.read(self._lobbies.rematch_terms, actor, match_id)
            await self._open(interaction, terms, invited, match_id)

    async def _update_lobby(self, interaction: Interaction, header: Header | None) -> None:
        if header:
            self._director.after_change(header)
        await update(interaction, lambda: lobby_message(header))
        if (
            header and interaction.message and not header.messages.lobby_id
        ):  # an older release did not store it
            await self._db.write(match_messages.note_lobby, header.id, interaction.message.id)

    @on_press("match-join")
    async def join(self, interaction: Interaction, match_id: int, with_hints: bool = False) -> None:
        """Take a seat, or accept an invitation."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.join, actor_of(interaction), match_id, with_hints)
        )

    @on_press("match-leave")
    async def leave(self, interaction: Interaction, match_id: int) -> None:
        """Give up a seat, or decline."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.leave, interaction.user.id, match_id)
        )

    @on_press("match-hints")
    async def consent_to_hints(self, interaction: Interaction, match_id: int) -> None:
        """Allow hints, or take that back."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.consent_to_hints, actor_of(interaction), match_id)
        )

    @on_press("match-begin")
    async def begin(self, interaction: Interaction, match_id: int) -> None:
        """Close the lobby."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.begin, actor_of(interaction), match_id)
        )

    @command()
    async def resign(self, interaction: Interaction) -> None:
        """Give up your match in this channel, or leave its lobby."""
        if left := await self._db.write(self._lobbies.resign, actor_anywhere(interaction)):
            self._director.after_leaving(left)
        await reply(interaction, Phrase("You have left the match."), private=True)

    @command()
    @app_commands.describe(player="One of its players, if there are several matches here")
    @app_commands.rename(player="member")
    async def end(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """End a match in this channel, with no result (moderators)."""
        if ended := await self._db.write(
            self._lobbies.end, actor_of(interaction), player.id if player else None
        ):
            self._director.after_leaving(ended)
        await reply(interaction, Phrase("The match is ended."), private=True)

    @command()
    @app_commands.describe(allowed="Whether members may start matches here")
    async def channel(self, interaction: Interaction, allowed: bool) -> None:
        """Keep matches out of this channel, or let them back (moderators)."""
        await self._db.write(self._lobbies.allow, actor_of(interaction), allowed)
        outcome = (
            Phrase("Matches are allowed here.")
            if allowed
            else Phrase("No new match can start here. /match end ends one that is running.")
        )
        await reply(interaction, outcome, private=True)
