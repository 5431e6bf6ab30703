"""/shiritori, put together from its four parts."""

from discord.ext import commands

from cogs.shiritori.commands.info import Following
from cogs.shiritori.commands.moderation import Moderation
from cogs.shiritori.commands.play import Running
from cogs.shiritori.commands.rankings import Standings


class ShiritoriCommands(Moderation, Standings, Following, Running, commands.GroupCog, group_name="shiritori"):
    """Play Shiritori, the word-chain game."""
