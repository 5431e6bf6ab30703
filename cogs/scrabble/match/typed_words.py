"""Telling a player who types a word in a match's thread to use the buttons, since messages are not moves."""

import re
from collections.abc import Mapping
from typing import Any

import discord
from cachetools import LRUCache

from cogs.common.buttons import view_of
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.runtime.services import Services
from cogs.scrabble.match import buttons
from core.lexicon.talk import shorthand
from core.phrases import tr
from core.store.scrabble import matches
from core.store.scrabble.matches import Header

REMEMBERED = 5000
_SQUARE = r"(?:\d\d?[a-z]|[a-z]\d\d?)"
_A_PLAY = re.compile(rf"(?:{_SQUARE} )?([^\W\d_]{{2,21}})(?: {_SQUARE})?", re.I)


def _pointer(header: Header, message_id: int) -> Post:
    """The reply to a typed word that says to use the buttons, with those under it."""
    how = tr(
        "I don't read moves from messages here. Press **Type a word** to play, or **My tiles** to see "
        "them first."
    )
    return Post(how, reply_to=message_id, view=view_of(*buttons.under_a_ping(header._replace(step=0))))


class TypedWords:
    """Notices a player who types their word as a message, and replies once to point them to the buttons.

    It looks only in threads that the bot has opened.
    """

    def __init__(self, services: Services) -> None:
        self._client, self._db, self._library = services.client, services.db, services.words.library
        self._background, self._courier = services.background, services.courier
        self._dealt_with = LRUCache[tuple[int, int], None](REMEMBERED)  # by thread and member

    def on_raw_message(self, message: Mapping[str, Any]) -> None:
        """Look at a new message, as the gateway sends it, and point its author to the buttons if it reads like a move.

        That is one word that is not chat, with or without a square, in one of the bot's threads. Each member is told
        once in a thread.
        """
        guild = self._client.get_guild(int(message.get("guild_id") or 0))
        thread = guild.get_thread(int(message["channel_id"])) if guild else None
        if thread is None or not self._is_ours(thread) or message["author"].get("bot"):
            return
        author_id, typed = int(message["author"]["id"]), _A_PLAY.fullmatch(message["content"].strip())
        if typed and (thread.id, author_id) not in self._dealt_with and not self._is_talk(typed[1].lower()):
            self._dealt_with[thread.id, author_id] = None
            self._background.run(
                self._point(Place(thread.guild.id, thread.id), author_id, int(message["id"]))
            )

    def _is_ours(self, thread: discord.Thread) -> bool:
        """True if the bot opened this thread."""
        return self._client.user is not None and thread.owner_id == self._client.user.id

    def _is_talk(self, word: str) -> bool:
        """True if a lower-case word is chat, such as `lol`, and so is not taken for a move."""
        return shorthand().has(word) or self._library.english.talk.has(word)

    async def _point(self, place: Place, author_id: int, message_id: int) -> None:
        """Reply to a typed word with the match's buttons, if its author is in a running match in this thread."""
        here = await self._db.read(matches.open_in, place.channel_id)
        if own := next((each for each in here if author_id in each.players and not each.is_lobby), None):
            self._courier.post(place, lambda: _pointer(own, message_id))
        elif here:  # their match may yet begin
            self._dealt_with.pop((place.channel_id, author_id), None)
