"""Starting and leaving matches: /match start and resign, the matches in /play, and lobby and Rematch buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_anywhere, actor_of
from cogs.common.options import Text, TileSetName
from cogs.common.presence import require_presence
from cogs.common.replies import Message, conclude, reply, update
from cogs.common.text import all_of, lines, member, small
from cogs.delivery.permissions import Place
from cogs.lobby.buttons import way_to
from cogs.lobby.launcher import Launcher
from cogs.lobby.offers import Begun, Offer, Seating
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.lobby_message import lobby_message
from cogs.scrabble.match.panels import Panels
from core.actor import Actor
from core.errors import WordplayError
from core.phrases import Phrase, tr
from core.rules.players import Level
from core.rules.scrabble.match import Challenge
from core.scrabble.matches import clock
from core.scrabble.matches.lobbies import Lobbies
from core.scrabble.matches.umpire import open_near
from core.store.database import Connection, Database
from core.store.scrabble.matches import Header, Terms

NAME = "tiles"  # of the tile games' module
MOST_TO_CHOOSE_FROM = 10
WITH_PEOPLE, WITH_THE_BOT = Phrase("Tile match"), Phrase("Tiles against the bot")


class _Request(NamedTuple):
    """The match that a member asks for. The defaults are an open lobby, with the server's tiles."""

    level: Level | None = None  # of the computer, if it is the opponent
    invited: int | None = None
    tileset: str | None = None
    challenge: Challenge = Challenge.VOID
    turn_seconds: int = clock.USUAL
    terms: Terms | None = None  # a rematch's, which stand in for the three above
    rematch_of: int | None = None


async def require_playable(interaction: Interaction) -> None:
    """Raise WordplayError unless the bot can view the channel, and post a match's messages and pictures in it."""
    await require_presence(interaction)
    rights, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_speak = rights.send_messages_in_threads if in_thread else rights.send_messages
    if interaction.guild_id and not (rights.view_channel and may_speak and rights.attach_files):
        raise WordplayError(
            "I can't run a match here. Ask a moderator to let me view this channel, send messages and "
            "attach files."
        )


def _which_to_give_up(own: Sequence[Header], user_id: int) -> Message:
    """Word the question of /match resign: a member's `own` matches and lobbies, each with a red button to leave it."""
    rows, choices = [], []
    for number, header in enumerate(own[:MOST_TO_CHOOSE_FROM], 1):
        others = all_of(member(each) for each in header.players if each != user_id)
        what = tr("waiting for players") if header.is_lobby else tr("against {players}", players=others)
        where = f"<#{header.channel_id}> · " if header.guild_id else ""
        rows.append(f"{number}. {where}{what}" if len(own) > 1 else f"{where}{what}")
        label = tr("Give up {number}", number=number) if len(own) > 1 else tr("Yes, give up")
        choices.append(button(label, "match-give-up", header.id, style=discord.ButtonStyle.danger))
    question = tr("Which match do you want to give up?") if len(own) > 1 else tr("Give up this match?")
    cost = (
        ""
        if all(each.is_lobby for each in own)
        else small(tr("Once a match has started, that counts as a loss."))
    )
    return Message(lines(question, *rows, cost), view_of(*choices, button(tr("Cancel"), "cancel")))


class MatchLobby(commands.Cog):
    """The commands and buttons that start a match, fill or leave its lobby, ask for a rematch, and resign."""

    def __init__(self, db: Database, lobbies: Lobbies, director: Director, panels: Panels) -> None:
        self._db, self._lobbies, self._director, self._panels = db, lobbies, director, panels

    def offers(self, *, in_a_server: bool) -> Sequence[Offer]:
        """The matches that /play lists: with people, and with the easy bot. A DM has only the second."""
        with_the_bot = self._offer(_Request(level=Level.EASY))
        if not in_a_server:
            return [with_the_bot._replace(name="match")]
        return [self._offer(_Request()), with_the_bot._replace(is_a_choice=False)]

    def _offer(self, request: _Request) -> Offer:
        """Turn a request for a match into an `Offer`: the checks and the write with which `Launcher` starts it.

        Only a request with no options may be led to another member's open lobby, in place of opening a new one.
        """

        def terms_here(db: Connection, actor: Actor) -> Terms:
            """The requested match's terms in the actor's server. Raises WordplayError if they may not start it."""
            self._lobbies.require_allowed(db, actor)
            terms = request.terms or self._lobbies.terms(
                db, actor, request.tileset, request.challenge, request.turn_seconds, request.level
            )
            self._lobbies.check_start(db, actor, terms, request.invited)
            return terms

        def begin(db: Connection, actor: Actor, channel_id: int) -> Begun:
            """Store the requested match or lobby in the channel that the launcher has chosen."""
            there, terms = actor._replace(channel_id=channel_id), terms_here(db, actor)
            opened = self._lobbies.start(db, there, terms, request.invited, request.rematch_of)
            if len(opened.players) == 1:
                return Begun(opened.id, partial(self._director.after_change, opened))
            # The computer has the other seat, or another player was just quicker to press Rematch.
            return Begun(
                opened.id,
                partial(self._director.after_joining, opened),
                answer=partial(self._lead_to, header=opened),
            )

        if request.level:
            listing = (
                "solo",
                WITH_THE_BOT,
                Phrase("A Scrabble-style game against me, on easy. About 20 minutes."),
            )
        else:
            listing = "match", WITH_PEOPLE, Phrase("A Scrabble-style game for 2 to 4. An hour, or over days.")
        return Offer(
            NAME,
            *listing,
            begin,
            terms_here,
            require_playable,
            Seating.ANYWHERE,
            joins_a_lobby=request == _Request(),
        )

    async def _lead_to(self, interaction: Interaction, header: Header) -> None:
        """Privately answer a member who has started or joined a match without opening a new lobby.

        They get a link if it is in another channel, a confirmation if it has not begun, and otherwise their rack and
        the board.
        """
        if header.channel_id != interaction.channel_id:
            await reply(interaction, partial(way_to, Place.of(header)), private=True)
        elif header.is_lobby:
            await reply(interaction, Phrase("You have joined the rematch."), private=True)
        else:
            await self._panels.show(interaction, header.id)

    @command()
    @app_commands.describe(
        opponent="Play against me, at this level",
        guest="The member to invite; leave it out to let anyone join",
        tileset="The tile set and board to use, such as French",
        challenge="void: I check every word. five-point, double: players challenge wrong words",
        turn_time="Time for each turn, such as 10m, 2h or 3d; 3 days if left out",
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
        """Start a Scrabble-style game, against me or other members."""
        if guest and opponent:
            raise WordplayError("Choose only one: opponent to play against me, or member to invite someone.")
        is_alone_in_a_dm = not interaction.guild_id and not opponent
        if guest == interaction.client.user or is_alone_in_a_dm:
            guest, opponent = None, "normal"
        if guest and guest.bot:
            raise WordplayError("Other bots can't play. Invite a person, or use /play to play against me.")
        seconds = clock.read_turn_time(turn_time) if turn_time else clock.USUAL
        level = Level(opponent) if opponent else None
        request = _Request(level, guest.id if guest else None, tileset, Challenge(challenge), seconds)
        await Launcher.of(interaction).launch(interaction, self._offer(request))

    @on_press("match-rematch")
    @cooldown(5, 60, dms_only=True)
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        """Handle Rematch: start a match on a finished one's terms, or join the lobby that another player opened."""
        await require_playable(interaction)
        actor = actor_anywhere(interaction)
        if lobby := await self._db.read(self._lobbies.rematch_lobby, actor, match_id):
            joined = await self._db.write(self._lobbies.join_rematch, actor, lobby)
            self._director.after_joining(joined)
            await self._lead_to(interaction, joined)
        else:
            terms, invited = await self._db.read(self._lobbies.rematch_terms, actor, match_id)
            request = _Request(terms.opponent, invited, terms=terms, rematch_of=match_id)
            await Launcher.of(interaction).launch(interaction, self._offer(request))

    async def _update_lobby(self, interaction: Interaction, header: Header | None) -> None:
        """Rewrite the lobby message whose button was pressed, and start whatever its match needs next.

        `header` is the match after the press, or None if it has been called off.
        """
        if header:
            self._director.after_change(header)
        await update(interaction, lambda: lobby_message(header))

    @on_press("match-join")
    async def join(self, interaction: Interaction, match_id: int, with_hints: bool = False) -> None:
        """Handle Join or Accept on a lobby: seat the member, who also consents to hints if `with_hints`."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.join, actor_of(interaction), match_id, with_hints)
        )

    @on_press("match-leave")
    async def leave(self, interaction: Interaction, match_id: int) -> None:
        """Handle Leave or Decline on a lobby: give up the member's seat, or call the invitation off."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.leave, interaction.user.id, match_id)
        )

    @on_press("match-hints")
    async def consent_to_hints(self, interaction: Interaction, match_id: int) -> None:
        """Handle Allow hints on a lobby: give the member's consent to hints, or take it back if they had given it."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.consent_to_hints, actor_of(interaction), match_id)
        )

    @on_press("match-begin")
    async def begin(self, interaction: Interaction, match_id: int) -> None:
        """Handle Start on a lobby: begin the match with the members who have joined."""
        await self._update_lobby(
            interaction, await self._db.write(self._lobbies.begin, actor_of(interaction), match_id)
        )

    @command()
    async def resign(self, interaction: Interaction) -> None:
        """Give up your match, or leave one that has not started. I ask first."""
        if not (own := await self._db.read(open_near, interaction.user.id, interaction.channel_id or 0)):
            raise WordplayError("You have no match here. Start one with /play.")
        await reply(interaction, partial(_which_to_give_up, own, interaction.user.id), private=True)

    @on_press("match-give-up")
    async def give_up(self, interaction: Interaction, match_id: int) -> None:
        """Take a member out of the match or lobby that they have chosen, in answer to /match resign."""
        if left := await self._db.write(self._lobbies.resign, actor_anywhere(interaction), match_id):
            self._director.after_leaving(left)
        await conclude(interaction, Phrase("You have left the match."))
