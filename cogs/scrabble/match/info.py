"""/match rack, show, export and stats, and the review."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import button, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_of
from cogs.common.options import whose_figures
from cogs.common.replies import Message, defer, drawn, reply, update
from cogs.common.text import bold, lines, member
from cogs.delivery.messages import attachment
from cogs.scrabble.match import text
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.requests import request_of
from cogs.scrabble.previews import rack_text
from cogs.scrabble.review.coach import Coach
from cogs.scrabble.text import unseen_tiles
from core.errors import WordplayError
from core.phrases import Phrase, tr
from core.pictures import board_picture, rack_picture
from core.rules.players import COMPUTER
from core.rules.scrabble import match as rules
from core.scrabble import gcg
from core.scrabble.matches.umpire import Umpire, shuffled
from core.store import match_results
from core.store.database import Database
from core.store.match_results import MatchStats
from core.store.matches import StoredMatch


def _figures(stats: MatchStats) -> str:
    return lines(
        tr(
            "Matches {matches} · won {wins} · drawn {draws} · lost {losses}",
            matches=stats.matches,
            wins=stats.wins,
            draws=stats.draws,
            losses=stats.losses,
        ),
        tr("Average score: {score}", score=round(stats.average)),
        stats.best_word
        and tr(
            "Best play: {word} for {score}, by {player}",
            word=bold(stats.best_word),
            score=stats.best_score,
            player=member(stats.best_by),
        ),
    )


class MatchInfo(commands.Cog):
    """What a player can see without moving."""

    def __init__(self, db: Database, umpire: Umpire, director: Director, coach: Coach) -> None:
        self._db, self._umpire, self._director, self._coach = db, umpire, director, coach

    async def _rack(
        self, interaction: Interaction, match_id: int | None, arrange: Callable[[str], str]
    ) -> None:
        (header, match), seat = await self._db.read(self._umpire.find, request_of(interaction, match_id))
        rules.require_playing(match, seat)
        rack, tileset = arrange(match.racks[seat]), match.sheet.tileset

        def message() -> Message:
            tiles = tr("Your tiles: {tiles}", tiles=bold(rack_text(rack, tileset)))
            view = view_of(text.play_button(header.id), button(tr("Shuffle"), "match-shuffle", header.id))
            return Message(lines(tiles, unseen_tiles(match.sheet.board.unseen(rack), tileset)), view)

        await update(interaction, message, file=drawn(rack_picture.draw, rack, tileset))

    @command()
    async def rack(self, interaction: Interaction) -> None:
        """See your tiles and the unseen ones, privately."""
        await self.rack_pressed(interaction, None)

    @on_press("match-rack")
    async def rack_pressed(self, interaction: Interaction, match_id: int | None) -> None:
        """Show the rack of whoever pressed."""
        await defer(interaction, private=True)
        await self._rack(interaction, match_id, str)

    @on_press("match-shuffle")
    async def shuffle(self, interaction: Interaction, match_id: int) -> None:
        """Show it in another order."""
        await self._rack(interaction, match_id, shuffled)

    @command()
    @app_commands.describe(player="Whose match to show; yours if left out")
    @app_commands.rename(player="member")
    async def show(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show the board of a match here, with its buttons."""
        request = request_of(interaction)._replace(user_id=(player or interaction.user).id)
        stored, _ = await self._db.read(self._umpire.find, request)
        await defer(interaction)
        sheet, names = stored.match.sheet, await self._director.names_in(stored.header)
        picture = drawn(board_picture.draw, sheet.board, sheet.last_play)
        await reply(
            interaction,
            lambda: Message(text.turn_message(stored, names), text.turn_buttons(stored)),
            file=picture,
        )

    async def _finished(self, interaction: Interaction, match_id: int | None) -> tuple[StoredMatch, int]:
        stored, seat = await self._db.read(self._umpire.find, request_of(interaction, match_id))
        if not stored.match.finish:
            raise WordplayError("The racks are secret until the match is over. Ask again then.")
        await defer(interaction, private=True)
        return stored, seat

    @command()
    async def export(self, interaction: Interaction) -> None:
        """Download your last match here as a GCG file, with every rack."""
        await self.export_pressed(interaction, None)

    @on_press("match-export")
    @cooldown(5, 60)
    async def export_pressed(self, interaction: Interaction, match_id: int | None) -> None:
        """Send the file."""
        (header, match), _ = await self._finished(interaction, match_id)
        known = await self._director.names_in(header)
        called = {user_id: name.shown for user_id, name in known.items()}
        called |= {interaction.user.id: interaction.user.display_name, COMPUTER: member(COMPUTER)}
        names = {
            str(seat): called[each] if each in called else f"Player {seat + 1}"
            for seat, each in enumerate(header.players)
        }
        record = gcg.write(match.sheet, names)
        await reply(
            interaction,
            Phrase("The whole match, with every rack."),
            file=attachment("match.gcg", record.encode()),
        )

    @on_press("match-review")
    @cooldown(3, 60)
    async def review(self, interaction: Interaction, match_id: int) -> None:
        """Compare each of a player's turns with the best."""
        stored, seat = await self._finished(interaction, match_id)
        scope = await self._director.scope_of(stored)
        await self._coach.review(interaction, scope, stored.match.sheet, own_seat=str(seat))

    @command()
    @whose_figures
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, server: bool = False
    ) -> None:
        """Show wins, losses, average score and best play."""
        guild_id = actor_of(interaction).guild_id if server or player else interaction.guild_id or 0
        user = player or interaction.user
        if (found := await self._db.read(match_results.stats, guild_id, None if server else user.id)) is None:
            raise WordplayError("There is no finished match to count yet. Begin one with /match start.")
        await reply(
            interaction,
            lambda: lines(bold(tr("This server") if server else user.display_name), _figures(found)),
        )
