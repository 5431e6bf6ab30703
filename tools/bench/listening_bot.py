"""The bot on the loopback Discord, hearing messages through discord.py's ordinary listener."""

import runpy
from typing import Any

import discord

from cogs.client import WordplayBot


def _parse_as_usual(bot: WordplayBot, data: Any) -> None:
    bot._connection.parse_message_create(data)


async def _on_message(bot: WordplayBot, message: discord.Message) -> None:
    author = {"id": message.author.id, "bot": message.author.bot}
    fields = {"id": message.id, "channel_id": message.channel.id, "type": message.type.value}
    bot.services.inbox.on_raw_message(fields | {"author": author, "content": message.content})


if __name__ == "__main__":
    WordplayBot._on_raw_message = _parse_as_usual  # type: ignore[method-assign, assignment]
    WordplayBot.on_message = _on_message  # type: ignore[method-assign]
    runpy.run_module("harness.loopback.launch", run_name="__main__")
