"""The parts of one Discord message: its length, its file, and whom it may ping."""

import io

import discord

MESSAGE_LIMIT = 2000
UPLOADS_OFF = 400001


def clipped(text: str) -> str:
    """Cut text to Discord's limit of 2,000 characters, ending it with an ellipsis if it was longer."""
    return text if len(text) <= MESSAGE_LIMIT else text[: MESSAGE_LIMIT - 1] + "…"


def attachment(name: str, content: bytes, alt_text: str | None = None) -> discord.File:
    """Wrap bytes as a file to attach to a message. `alt_text` describes a picture for screen readers."""
    return discord.File(io.BytesIO(content), name, description=alt_text)


def uploads_are_off(error: Exception) -> bool:
    """True if a message failed only because this server takes no files."""
    return isinstance(error, discord.HTTPException) and error.code == UPLOADS_OFF


def pinging(*user_ids: int | None) -> discord.AllowedMentions:
    """The `allowed_mentions` that let a message ping these users and no one else. None and 0 are skipped."""
    users = [discord.Object(each) for each in user_ids if each]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
