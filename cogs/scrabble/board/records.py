"""/board import and export: games as GCG files, and reviewing one."""

import asyncio

import discord
from discord import app_commands

from cogs.common.declare import command, cooldown
from cogs.common.feature import Interaction, actor_of, display_names, now
from cogs.common.options import TileSetName
from cogs.common.replies import attachment, defer, reply
from cogs.common.text import counted, lines, mentioned_id, plain
from cogs.scrabble.board import sheet_text
from cogs.scrabble.board.scorekeeping import Keeping
from core.errors import WordplayError
from core.rules.scrabble.scoresheet import ScoreSheet
from core.scrabble import gcg, review
from core.scrabble.search.solver import Scope, Solver

FAULTS_SHOWN = 10
PROGRESS_EVERY = 2  # seconds
BAR = 12


def _faults(record: gcg.Record) -> str:
    faults = [f"⚠️ {plain(str(each))}" for each in record.discrepancies[:FAULTS_SHOWN]]
    more = len(record.discrepancies) - len(faults)
    return lines(*faults, f"…and {more} more." * bool(more)) or "Every recorded score is right."


def _progress(done: int, total: int) -> str:
    filled = BAR * done // total
    return f"Reviewing: {'▰' * filled}{'▱' * (BAR - filled)} {done} of {total} turns"


class Records(Keeping):
    """Games in and out."""

    @command(name="import")
    @cooldown(5, 60)
    @app_commands.describe(
        file="A .gcg file from Quackle, Macondo or Woogles",
        with_review="Compare each turn with the best play",
        tileset="The set that the game used, if the file does not say",
    )
    @app_commands.rename(with_review="review")
    async def import_game(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        with_review: bool = False,
        tileset: TileSetName | None = None,
    ) -> None:
        """Put a recorded game on the board, and check its scores."""
        actor, keeper = actor_of(interaction), self.bot.scorekeeper
        gcg.check_size(file.size)
        tiles = await self.db.read(keeper.tileset, actor.guild_id, tileset)
        await defer(interaction)
        record = await asyncio.to_thread(gcg.read, await file.read(), tiles, self.library.tilesets)
        tiles = record.sheet.tileset
        scope = await self.db.read(self.referee.words.scope, actor.guild_id, tiles) if with_review else None
        sheet = await self.db.write(
            keeper.replace, actor, tiles, [each.turn for each in record.sheet.entries]
        )
        await self.show_sheet(
            interaction, sheet, lines(f"Imported {counted(len(sheet.entries), 'turn')}.", _faults(record))
        )
        if scope:
            await self._review(interaction, sheet, scope)

    async def _review(self, interaction: Interaction, sheet: ScoreSheet, scope: Scope) -> None:
        if not (turns := review.reviewable(sheet)):
            raise WordplayError("The file records no racks, so I cannot review it.")
        message = await interaction.followup.send(_progress(0, len(turns)), wait=True)
        findings, shown_at = [], now()
        for number, entry in turns:
            question = (entry.before.rows, entry.turn.rack, review.tiles_spent(entry), entry.score)
            findings.append(
                review.Finding(number, entry, *await self.bot.search.ask(scope, Solver.compare, *question))
            )
            if now() - shown_at >= PROGRESS_EVERY:
                await message.edit(content=_progress(len(findings), len(turns)))
                shown_at = now()
        summary = [
            f"{sheet_text.player(name)} found the best play in {best} of {count} turns, and gave up {lost:.0f} points."
            for name, (best, count, lost) in review.by_player(findings).items()
        ]
        worst = [f"- {plain(each.describe())}" for each in review.worst(findings)]
        table = "".join(f"{each.describe()}\n" for each in findings)
        await message.edit(
            content=lines("**Review**, by equity", *summary, "The costliest turns:" * bool(worst), *worst),
            attachments=[attachment("review.txt", table.encode())],
        )

    @command(name="export")
    @cooldown(5, 60)
    async def export_game(self, interaction: Interaction) -> None:
        """Download this board's game as a GCG file."""
        sheet = await self.db.read(self.bot.scorekeeper.sheet, actor_of(interaction).channel_id)
        await defer(interaction)
        members = {user_id: name for name in sheet.totals if (user_id := mentioned_id(name))}
        known = await display_names(interaction.guild, members)
        names = {name: known.get(user_id, str(user_id)) for user_id, name in members.items()}
        file = attachment("game.gcg", gcg.write(sheet, names).encode())
        await reply(interaction, f"The game so far: {counted(len(sheet.entries), 'turn')}.", file=file)
