"""/shiritori, put together from its four parts."""

from discord.ext import commands

from cogs.shiritori.following import Following
from cogs.shiritori.moderation import Moderation
from cogs.shiritori.running import Running
from cogs.shiritori.standings import Standings


class ShiritoriCommands(Moderation, Standings, Following, Running, commands.GroupCog, group_name="shiritori"):
    """Play Shiritori, the word-chain game."""
