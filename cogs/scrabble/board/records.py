"""/board import and export: games as GCG files, and reviewing one."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction, actor_of
from cogs.common.names import Names
from cogs.common.options import TileSetName
from cogs.common.replies import defer, reply
from cogs.common.text import lines, mentioned_id, plain, points
from cogs.delivery.clocks import now
from cogs.delivery.messages import attachment
from cogs.scrabble.board.showing import show_sheet
from cogs.scrabble.text import finding_line, player
from core.errors import WordplayError
from core.phrases import tr, trn
from core.rules.scrabble.scoresheet import ScoreSheet
from core.scrabble import gcg, review, word_source
from core.scrabble.scorekeeping import Scorekeeper
from core.scrabble.search.solver import Scope, Solver
from core.scrabble.search.worker import SearchWorker
from core.servers.words import ServerWords
from core.store.database import Database

FAULTS_SHOWN = 10
PROGRESS_EVERY = 2  # seconds
BAR = 12


def _fault(fault: gcg.Discrepancy) -> str:
    what = tr("the running total") if fault.is_total else plain(fault.word) or tr("the score")
    return tr(
        "⚠️ line {line}: {what} is recorded as {recorded}, but comes to {correct}",
        line=fault.line,
        what=what,
        recorded=fault.recorded,
        correct=fault.correct,
    )


def _faults(record: gcg.Record) -> str:
    faults = [_fault(each) for each in record.discrepancies[:FAULTS_SHOWN]]
    if more := len(record.discrepancies) - len(faults):
        faults.append("… " + tr("{count} more", count=more))
    return lines(*faults) or tr("Every recorded score is right.")


def _progress(done: int, total: int) -> str:
    filled = BAR * done // total
    return tr(
        "Reviewing: {bar} {done} of {total}", bar="▰" * filled + "▱" * (BAR - filled), done=done, total=total
    )


class Records(commands.Cog):
    """Games in and out."""

    def __init__(
        self, db: Database, words: ServerWords, names: Names, keeper: Scorekeeper, search: SearchWorker
    ) -> None:
        self._db, self._words, self._names, self._keeper, self._search = db, words, names, keeper, search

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
        actor = actor_of(interaction)
        gcg.check_size(file.size)
        tiles = await self._db.read(self._words.tileset, actor.guild_id, tileset)
        await defer(interaction)
        record = await asyncio.to_thread(gcg.read, await file.read(), tiles, self._words.library.tilesets)
        tiles = record.sheet.tileset
        scope = (
            await self._db.read(word_source.scope, self._words, actor.guild_id, tiles)
            if with_review
            else None
        )
        sheet = await self._db.write(
            self._keeper.replace, actor, tiles, [each.turn for each in record.sheet.entries]
        )
        text = trn("Imported {count} turn.", "Imported {count} turns.", len(sheet.entries))
        await show_sheet(interaction, self._names, sheet, lines(text, _faults(record)))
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
                review.Finding(number, entry, *await self._search.ask(scope, Solver.compare, *question))
            )
            if now() - shown_at >= PROGRESS_EVERY:
                await message.edit(content=_progress(len(findings), len(turns)))
                shown_at = now()
        summary = [
            tr(
                "{player} found the best play in {best} of {turns} turns, and gave up {points}.",
                player=player(name),
                best=best,
                turns=count,
                points=points(round(lost)),
            )
            for name, (best, count, lost) in review.by_player(findings).items()
        ]
        worst = [f"- {plain(finding_line(each, each.entry.turn.player))}" for each in review.worst(findings)]
        table = "".join(f"{finding_line(each, each.entry.turn.player)}\n" for each in findings)
        await message.edit(
            content=lines(
                tr("**Review**, by equity"), *summary, tr("The costliest turns:") if worst else "", *worst
            ),
            attachments=[attachment("review.txt", table.encode())],
        )

    @command(name="export")
    @cooldown(5, 60)
    async def export_game(self, interaction: Interaction) -> None:
        """Download this board's game as a GCG file."""
        sheet = await self._db.read(self._keeper.sheet, actor_of(interaction).channel_id)
        await defer(interaction)
        members = {user_id: name for name in sheet.totals if (user_id := mentioned_id(name))}
        known = await self._names.of(interaction.guild_id, members)
        names = {
            name: known[user_id].shown if user_id in known else str(user_id)
            for user_id, name in members.items()
        }
        text = trn("The game so far: {count} turn.", "The game so far: {count} turns.", len(sheet.entries))
        await reply(interaction, text, file=attachment("game.gcg", gcg.write(sheet, names).encode()))
