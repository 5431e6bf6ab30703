"""Keeping the simulated server's threads and messages from one run to the next, as Discord would.

SimCord holds them only in memory, while the bot's stored games go on pointing at them by id.
"""

import json
import logging
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from simcord.backend import Backend
from simcord.backend.models import Channel, Message, Reaction, SystemMessageMetadata, ThreadMetadata

from core.files import write_whole
from core.store.schema import OWNER_ONLY

log = logging.getLogger(__name__)

MESSAGES_KEPT = 200  # the latest in each channel, besides those that are pinned
_NOT_KEPT = ("allowed_mentions", "poll", "stickers")  # a message's fields that are no plain JSON


def _worth_keeping(messages: dict[int, Message]) -> list[Message]:
    """A channel's latest and pinned messages. Private ones go, as they do when Discord's app is closed."""
    public = [each for each in messages.values() if not each.is_ephemeral]
    return [each for each in public[:-MESSAGES_KEPT] if each.pinned] + public[-MESSAGES_KEPT:]


def _thread(saved: dict[str, Any]) -> Channel:
    """Make a thread from its saved fields."""
    members = {int(user_id): joined for user_id, joined in saved["thread_members"].items()}
    metadata = ThreadMetadata(**saved["thread_metadata"])
    return replace(Channel(**saved), thread_metadata=metadata, thread_members=members)


def _message(saved: dict[str, Any]) -> Message:
    """Make a message from its saved fields."""
    system = saved["system_metadata"] and SystemMessageMetadata(**saved["system_metadata"])
    reactions = [Reaction(**each) for each in saved["reactions"]]
    return replace(Message(**saved), reactions=reactions, system_metadata=system)


class Memory:
    """Saves a simulated server's threads, messages and attached files in `folder`, and puts them back."""

    def __init__(self, backend: Backend, folder: Path) -> None:
        self._backend, self._index, self._files = backend, folder / "server.json", folder / "attachments"
        self._has_changed = False
        backend.subscribers.append(self._note_change)

    def _note_change(self, *_: object) -> None:
        """Record that something has happened in the server since the last save."""
        self._has_changed = True

    def save(self) -> None:
        """Write the server to disk, if it has changed. A failure is logged, and play goes on."""
        if self._has_changed:
            self._has_changed = False
            try:
                self._write()
            except OSError as error:
                log.warning("Cannot save the playground's threads and messages: %s", error)

    def _write(self) -> None:
        """Write any new attachments, then the threads and messages, and delete the attachments that none has."""
        backend = self._backend
        messages = [each for channel in backend.messages.values() for each in _worth_keeping(channel)]
        urls = {self._file_of(each): each["url"] for message in messages for each in message.attachments}
        for path, url in urls.items():
            if not path.exists() and (data := backend.cdn.get(url)):
                write_whole(path, data, OWNER_ONLY)
        saved = {
            "threads": [asdict(each) for each in backend.channels.values() if each.is_thread],
            "messages": [
                {name: value for name, value in asdict(each).items() if name not in _NOT_KEPT}
                for each in messages
            ],
        }
        write_whole(self._index, json.dumps(saved).encode(), OWNER_ONLY)
        for path in set(self._files.glob("*")) - set(urls):
            path.unlink()

    def _file_of(self, attachment: dict[str, Any]) -> Path:
        """Where an attachment's bytes are kept."""
        return self._files / str(int(attachment["id"]))

    def restore(self) -> None:
        """Put back what was saved, before the bot connects. If that cannot be read, the server starts empty."""
        try:
            saved = json.loads(self._index.read_bytes())
            threads, messages = list(map(_thread, saved["threads"])), list(map(_message, saved["messages"]))
        except FileNotFoundError:
            return
        except (OSError, ValueError, LookupError, TypeError) as error:
            log.warning("Cannot read the playground's earlier threads and messages: %s", error)
            return
        backend = self._backend
        for thread in threads:
            backend.channels[thread.id], backend.messages[thread.id] = thread, {}
            backend.get_guild(thread.guild_id or 0).thread_ids.append(thread.id)
        messages = [each for each in messages if each.channel_id in backend.channels]
        for message in messages:
            backend.messages[message.channel_id][message.id] = message
            backend.channels[message.channel_id].last_message_id = message.id
        attachments = [each for message in messages for each in message.attachments]
        for each in attachments:
            if (path := self._file_of(each)).exists():
                backend.cdn._blobs[each["url"]] = path.read_bytes()
        # New ids come from the clock, so this matters only if it has been set back.
        backend._reserved_ids |= {each.id for each in threads} | {each.id for each in messages}
        backend._reserved_ids |= {int(each["id"]) for each in attachments}
