"""Discord's limits on one message."""

import io

import discord

MESSAGE_LIMIT = 2000
UPLOADS_OFF = 400001


def clipped(text: str) -> str:
    """Text that fits in a message."""
    return text if len(text) <= MESSAGE_LIMIT else text[: MESSAGE_LIMIT - 1] + "…"


def attachment(name: str, content: bytes, alt_text: str | None = None) -> discord.File:
    """A file to send."""
    return discord.File(io.BytesIO(content), name, description=alt_text)


def uploads_are_off(error: Exception) -> bool:
    """True if a message failed only because this server takes no files."""
    return isinstance(error, discord.HTTPException) and error.code == UPLOADS_OFF


def pinging(*user_ids: int | None) -> discord.AllowedMentions:
    """Leave to notify these members, and no one else."""
    users = [discord.Object(each) for each in user_ids if each]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
