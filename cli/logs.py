"""The bot's log, on standard error."""

import logging

import discord

from core.settings import Settings


class _WithoutToken(logging.Formatter):
    """Redacts the finished line, so that a traceback cannot show the token either."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(settings: Settings) -> None:
    """Log at LOG_LEVEL."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(settings.token))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    # At DEBUG, discord.py logs people's chat, and the others log every step that they take.
    for library in ("discord", "aiosqlite", "asyncio", "filelock", "PIL"):
        logging.getLogger(library).setLevel(max(settings.log_level, logging.INFO))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no voice features
