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
from cogs.common.replies import reply, update
from cogs.common.text import all_of, member
from cogs.scrabble.match import text
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.requests import acknowledge
from core.errors import WordplayError
from core.phrases import Phrase, tr
from core.rules.players import Level
from core.rules.scrabble.match import Challenge
from core.scrabble.matches import clock
from core.scrabble.matches.lobbies import Lobbies
from core.store.database import Database
from core.store.matches import Header, StoredMatch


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

    def __init__(self, db: Database, lobbies: Lobbies, director: Director) -> None:
        self._db, self._lobbies, self._director = db, lobbies, director

    async def _present(self, interaction: Interaction, opened: Header | StoredMatch) -> None:
        if isinstance(opened, Header):
            self._director.after_change(opened)
            await reply(interaction, lambda: text.lobby(opened), ping=opened.invited)
        else:
            self._director.after_change(opened.header)
            await acknowledge(interaction, opened, Phrase("The match is on."))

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
        await self._present(
            interaction, await self._db.write(self._lobbies.start, actor, terms, guest.id if guest else None)
        )

    @on_press("match-rematch")
    @cooldown(5, 60, dms_only=True)
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        """Play again by the same terms."""
        await require_playable(interaction)
        await self._present(
            interaction,
            await self._db.write(self._lobbies.rematch, actor_anywhere(interaction), match_id),
        )

    async def _update_lobby(self, interaction: Interaction, lobby: Header | StoredMatch | None) -> None:
        if isinstance(lobby, Header):
            await update(interaction, lambda: text.lobby(lobby))
        elif lobby is None:
            await update(interaction, Phrase("This match is off."))
        else:
            self._director.after_change(lobby.header)
            await update(
                interaction,
                lambda: tr("A match between {players}.", players=all_of(map(member, lobby.header.players))),
            )

    @on_press("match-join")
    async def join(self, interaction: Interaction, match_id: int) -> None:
        """Take a seat, or accept an invitation."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.join, actor_of(interaction), match_id)
        )

    @on_press("match-leave")
    async def leave(self, interaction: Interaction, match_id: int) -> None:
        """Give up a seat, or decline."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.leave, interaction.user.id, match_id)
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
        actor = actor_anywhere(interaction)
        left = await self._db.write(
            self._lobbies.withdraw, actor.user_id, actor.at, lambda each: each.channel_id == actor.channel_id
        )
        if not left:
            raise WordplayError("You are in no match here. Begin one with /match start.")
        for stored in filter(None, left):
            self._director.after_change(stored.header)
        await reply(interaction, Phrase("You have left the match."), private=True)

    @command()
    @app_commands.describe(player="One of its players, if there are several matches here")
    @app_commands.rename(player="member")
    async def end(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """End a match in this channel, with no result (moderators)."""
        if stored := await self._db.write(
            self._lobbies.end, actor_of(interaction), player.id if player else None
        ):
            self._director.after_change(stored.header)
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
