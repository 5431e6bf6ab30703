"""/board, put together from its parts."""

from discord.ext import commands

from cogs.scrabble.board.analysis import Analysis
from cogs.scrabble.board.records import Records


class BoardCommands(Analysis, Records, commands.GroupCog, group_name="board"):
    """Keep score on a Scrabble board, and find the best plays."""
