"""Discord's limits on one message."""

import io

import discord

MESSAGE_LIMIT = 2000


def clipped(text: str) -> str:
    """Text that fits in a message."""
    return text if len(text) <= MESSAGE_LIMIT else text[: MESSAGE_LIMIT - 1] + "…"


def attachment(name: str, content: bytes, alt_text: str | None = None) -> discord.File:
    """A file to send."""
    return discord.File(io.BytesIO(content), name, description=alt_text)
