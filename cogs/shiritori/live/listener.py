"""The gateway events that a game must know about."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.ext import commands

from cogs.common.names import Name
from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.runtime.services import Services
from cogs.shiritori.live import history
from cogs.shiritori.live.catch_up import CatchUp, State
from cogs.shiritori.live.channels import GameChannel, GameChannels
from cogs.shiritori.live.inbox import Inboxes
from cogs.shiritori.live.proxies import Proxies
from cogs.shiritori.live.queue import Seen, Tampering
from core.lexicon.talk import shorthand
from core.rules.shiritori.chat import spoken_word
from core.rules.shiritori.false_links import ANY_START, near_moves
from core.rules.typed import has_hyphen
from core.settings import shard_of
from core.shiritori.reports import Said

NOTE_CHAT_EVERY = 200  # messages, so that a catch-up never has to read far back through chat that we saw
QUIET_SECONDS = 60  # after a word, in which our posts are taken for answers to it
PROXY_SECONDS = 3  # in which PluralKit and its like delete a message and post it again
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
# Discord also names us as the author of its own notices, such as "pinned a message".
_WRITTEN_BY_US = [
    discord.MessageType[name].value
    for name in ("default", "reply", "chat_input_command", "context_menu_command")
]


class Listener(commands.Cog):
    """Turns them into a channel's events. It uses the raw ones, because the bot caches no messages."""

    def __init__(
        self, services: Services, channels: GameChannels, catch_up: CatchUp, inboxes: Inboxes
    ) -> None:
        self._client, self._background, self._outbox = services.client, services.background, services.outbox
        self._channels, self._catch_up, self._inboxes = channels, catch_up, inboxes
        self._names, self._proxies = services.names, Proxies()

    def on_raw_message(self, message: Mapping[str, Any]) -> None:
        """A new message, as the gateway sends it. This does not await, so words keep their order."""
        channel = self._channels.get(int(message["channel_id"]))
        if not channel or message.get("flags", 0) & EPHEMERAL:  # Discord sends us our private answers too
            return
        if self._client.user and int(message["author"]["id"]) == self._client.user.id:
            if message["type"] in _WRITTEN_BY_US:
                channel.latest_notice = int(message["id"])
            self._note_own_post(channel, int(message["id"]))
        elif said := self._word_in(message, channel):
            if "member" in message:
                self._names.note_player(
                    channel.place.guild_id, said.attempt.player, Name.of_author(message), said.attempt.at
                )
            self._submit_word(channel, said)
            return
        else:
            self._note_chat(message, channel)
        if "webhook_id" in message:  # it may yet turn out to be a member's word, so it must not count as seen
            return
        channel.chat += 1
        if channel.chat % NOTE_CHAT_EVERY == 0:
            self._inboxes.submit(channel.place.channel_id, Seen(int(message["id"])))

    def _note_own_post(self, channel: GameChannel, message_id: int) -> None:
        """Count a post of ours in a quiet channel as seen.

        Otherwise the daily post would look like news at the next start, and every server's history would be read.
        An answer to a word is left out, as it would double a party's writes.
        """
        if now() > channel.last_word_at + QUIET_SECONDS and not self._catch_up.is_behind(channel.place):
            self._inboxes.submit(channel.place.channel_id, Seen(message_id))

    def _word_in(self, message: Mapping[str, Any], channel: GameChannel) -> Said | None:
        """A member's attempt, whether they sent it themselves or through a proxy's webhook."""
        channel_id = channel.place.channel_id
        said = history.said_live(message, channel.latest_notice, self._channels.language_in(channel_id))
        if "webhook_id" in message:
            channel.echo = said or channel.echo
            if said:
                return self._proxies.note_copy(channel_id, said)
            self._proxies.note_copied_chat(channel_id, message["content"])
        if not said or message["author"].get("bot"):
            return None
        if has_hyphen(said.attempt.typed):  # k-goat reads as one word, and may be a proxy's tag and another
            self._proxies.note_message(
                channel_id, said.message_id, said.attempt.player, said.attempt.typed, was_judged=True
            )
        return said

    def _note_chat(self, message: Mapping[str, Any], channel: GameChannel) -> None:
        """A message that is no move may look like one to others, or be about to come back through a proxy."""
        channel_id, author = channel.place.channel_id, message["author"]
        channel.note_near_moves(
            near_moves(history.shown_text(message), self._channels.language_in(channel_id))
        )
        if not author.get("bot"):
            self._proxies.note_message(channel_id, int(message["id"]), int(author["id"]), message["content"])

    def _submit_word(self, channel: GameChannel, said: Said) -> None:
        """Queue a word, with the near moves that its player may have seen before it."""
        channel.last_word_at = said.attempt.at
        if channel.near_moves:
            said, channel.near_moves = said._replace(near_moves=channel.near_moves), ()
        self._inboxes.submit(channel.place.channel_id, said)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """An edit. A pin or an unfurled link is an update too, but has no edit time."""
        channel, message = self._channels.get(event.channel_id), event.message
        if not channel or not message.edited_at or message.author.bot:
            return
        language = self._channels.language_in(event.channel_id)
        now_reads = spoken_word(message.content, shorthand(), language)
        seen = near_moves(message.content, language)
        # An edited word may answer the link that stood when it was sent, so it need not fit the present one.
        channel.note_near_moves(each._replace(start=ANY_START) if now_reads else each for each in seen)
        self._inboxes.submit(
            event.channel_id, Tampering(frozenset([message.id]), now_reads.word if now_reads else None)
        )

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """A deletion. One that comes at once may be a proxy's, which is about to post the word again."""
        if not (channel := self._channels.get(event.channel_id)):
            return
        if said := self._proxies.note_deletion(event.message_id):
            self._submit_word(channel, said)
            return
        deleted = frozenset([event.message_id])
        if now() - discord.utils.snowflake_time(event.message_id).timestamp() > PROXY_SECONDS:
            self._inboxes.submit(event.channel_id, Tampering(deleted))
        else:
            self._background.later(
                deleted,
                PROXY_SECONDS,
                lambda: self._inboxes.submit(event.channel_id, Tampering(deleted, copy=channel.echo)),
            )

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """A thread that was archived when we started has waited until now to catch up."""
        if channel := self._channels.get(event.thread_id):
            self._inboxes.catch_up([channel.place])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        """A purge."""
        self._inboxes.submit(event.channel_id, Tampering(frozenset(event.message_ids)))

    def _places_on(self, shard_id: int) -> list[Place]:
        count = self._client.shard_count
        return [place for place in self._channels.places() if shard_of(place.guild_id, count) == shard_id]

    def on_identify(self, shard_id: int) -> None:
        """A shard has a fresh session, which replays nothing."""
        self._catch_up.note_gap(self._places_on(shard_id), State.MAYBE_BEHIND)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """discord.py drops the event of a server that arrives just as it stops waiting for them."""
        self._inboxes.catch_up(self._places_on(shard_id))

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_lost(self, guild: discord.Guild) -> None:
        """An outage or a removal. The games wait, in case the server comes back."""
        places = self._channels.places_in(guild.id)
        self._catch_up.note_gap(places, State.MAYBE_BEHIND)
        for place in places:
            self._outbox.drop(place)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_found(self, guild: discord.Guild) -> None:
        """A server's channels are known, so those that are behind can catch up."""
        self._inboxes.catch_up(self._channels.places_in(guild.id))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(self, _: object, changed: discord.Role | discord.Member) -> None:
        """Discord sends nothing from a channel that we cannot view, so it has to be read when we can again."""
        places = self._channels.places_in(changed.guild.id)
        self._inboxes.catch_up(places)
        self._catch_up.note_gap(
            [place for place in places if not place.rights(self._client).see], State.BEHIND
        )
