"""The language that a command about words means."""

from cogs.common.interactions import Interaction
from core.lexicon.library import Library
from core.rules.languages import Language
from core.shiritori import trials
from core.store.database import Database


async def language_of(interaction: Interaction, name: str | None, db: Database, library: Library) -> Language:
    """The language that was asked for, or else that of the channel's Shiritori."""
    return library.language(name or await db.read(trials.channel_language, interaction.channel_id or 0))
