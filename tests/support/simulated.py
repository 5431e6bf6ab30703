"""A server in SimCord, with a moderator, three members and the real bot."""

import json
import logging
import math
import re
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from typing import ClassVar

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.components import walk_components

from cogs.client import WordplayBot
from cogs.common import replies

TICK, CROSS, STOPWATCH, PENCIL = "✅", "❌", "⏱️", "✏️"
NONCE_SECONDS = 120
APPEAL = "Allow word and restore chain (moderators)"


def parts_of(message):
    """Each component of a message or a form, however deep it lies, as JSON."""
    return list(
        walk_components([each if isinstance(each, dict) else each.to_dict() for each in message.components])
    )


def shown(message):
    """A message's text, which a laid-out message has among its components."""
    return message.content or "\n".join(each["content"] for each in parts_of(message) if "content" in each)


def text_of(result):
    """An interaction's last answer."""
    return shown((result.followups or [result.response])[-1])


def form_text(result):
    """The text that a form shows above its fields."""
    return "\n".join(each["content"] for each in result.modal["components"] if "content" in each)


def on_offer(menu):
    """The games that the menu of /play can start: each one's button id, by its name."""
    lines = (
        each
        for each in parts_of(menu)
        if each.get("accessory", {}).get("custom_id", "").startswith("play-game")
    )
    return {bold(each["components"][0]["content"])[0]: each["accessory"]["custom_id"] for each in lines}


async def choose(who, menu, game):
    """Press the button beside a game's name in the menu of /play."""
    return await who.click(menu, custom_id=on_offer(menu)[game])


async def resign(who, *where):
    """Give up a match by /match resign, in a channel or else in a DM, and answer its question."""
    return await who.click((await who.slash(*where, "match resign")).response, label="Yes, give up")


def links(message):
    """The address of each link button, by its label."""
    return {each["label"]: each["url"] for each in parts_of(message) if "url" in each}


def bold(text):
    """The words, letters and scores that a message sets in bold, without the sentences around them."""
    return re.findall(r"\*\*(.+?)\*\*", text)


def pinged(post):
    """Those whom a message notifies. It may mention others."""
    return [each for each in post.mention_user_ids if each in post.allowed_mentions.users]


def labels(message):
    """Of a message's buttons."""
    return [each["label"] for each in parts_of(message) if "label" in each]


def is_refused(result):
    """True if the bot turned a request down, whatever the wording."""
    return result._interaction.id in _Refusals.ids


class _Refusals(logging.Handler):
    ids: ClassVar[set[int]] = set()

    def emit(self, record):
        if record.msg.startswith("Refused interaction"):
            self.ids.add(record.args[0])


replies.log.addHandler(_Refusals())
replies.log.setLevel(logging.DEBUG)


def refusal(result):
    """The text of an answer that must be a refusal, and so private."""
    assert is_refused(result), text_of(result)
    assert (result.followups or [result.response])[-1].ephemeral
    return text_of(result)


def private(result):
    """The text of an answer that must be private, and no refusal."""
    assert not is_refused(result), text_of(result)
    assert (result.followups or [result.response])[-1].ephemeral
    return text_of(result)


def enter(server, answer):
    """Go to the thread that an answer links to."""
    thread_id = int(re.search(r"<#(\d+)>", answer)[1])
    server.channel = next(each for each in server.home.threads if each.id == thread_id)


class Server:
    def __init__(self, env, settings):
        self.env, self.backend, self.settings = env, env.backend, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        self.mod = self.guild.add_member(env.create_user("mod"), roles=[role])
        self.one, self.two, self.three = (self.member(name) for name in ("one", "two", "three"))

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        return self.env.now().timestamp()

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def reveal(self, command):
        """Show everyone a command that Discord hides from members, as a server's owner can."""
        found = self.backend.find_command(command, self.guild.id)
        if found and found["default_member_permissions"]:
            self.guild.set_command_permissions(int(found["id"]), {self.guild.default_role: True})

    async def slash(self, command, /, who=None, **options):
        """Run a command. One that is hidden from the member who runs it is revealed, so that our own check answers."""
        if who:
            self.reveal(command.split()[0])
        return await (who or self.mod).slash(self.channel, command, **options)

    async def ask(self, command, /, who=None, **options):
        """The answer to a command that must not be refused."""
        result = await self.slash(command, who, **options)
        assert not is_refused(result), text_of(result)
        return text_of(result)

    async def start(self, **options):
        result = await self.slash("shiritori start", **options)
        assert not result.ephemeral, text_of(result)
        return result.response

    def reactions(self, message):
        stored = self.backend.get_message(self.channel.id, message.id)
        return "".join(reaction.emoji for reaction in stored.reactions)

    def marks(self, message):
        """A message's verdicts. Whether it also gets the goal's 🎯 depends on the day."""
        return self.reactions(message).replace("🎯", "")

    async def say(self, text, who=None, pause=11, **options):
        """Type a message, clear of the race window, and return the reactions that it gets."""
        self.backend.advance_clock(pause)
        self.last_said = await (who or self.one).send(self.channel, text, **options)
        return self.marks(self.last_said)

    async def play(self, words, who=None):
        for word in words.split():
            assert await self.say(word, who, pause=1) == TICK, self.notices[-1:]

    def put(self, text, who=None, heard=True):
        """Add a message without waiting for the bot, which never gets it unless it is `heard`."""
        return self.backend.create_message(self.channel.id, (who or self.one).id, text, broadcast=heard)

    @property
    def posts(self):
        """The bot's messages that answer no command."""
        stored = self.backend.messages[self.channel.id].values()
        return [m for m in stored if m.author_id == self.backend.bot_user.id and not m.interaction_metadata]

    @property
    def notices(self):
        return [post.content for post in self.posts]

    def bot_may(self, channel=None, **permissions):
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        overwrite = Overwrite(self.backend.bot_user.id, 1, allow.value, deny.value)
        self.backend.set_overwrite((channel or self.channel).id, overwrite)

    @contextmanager
    def failing(self, method, path="/channels/*/messages", **error):
        """Have Discord answer these requests with an error for a while."""
        self.env.inject_error(method, path, times=None, **error)
        yield
        self.backend.faults.clear()

    def dispatch(self, event, *args):
        """Give the bot an event that SimCord has no way to bring about."""
        with self.env._bot_scope():
            self.bot.dispatch(event, *args)

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.settings.database)) as db, db:
            return db.execute(query, values).fetchall()

    def words(self):
        """The chain in play."""
        query = "SELECT word FROM moves JOIN channels USING (game_id) WHERE id = ? ORDER BY position"
        return [word for (word,) in self.sql(query, self.channel.id)]

    def endings(self):
        """The outcome and the winner of each game that is over."""
        return self.sql("SELECT outcome, winner FROM games WHERE outcome IS NOT NULL ORDER BY id")

    def live(self, columns):
        """These columns of the game in play."""
        query = f"SELECT {columns} FROM games WHERE id = (SELECT game_id FROM channels WHERE id = ?)"
        (row,) = self.sql(query, self.channel.id)
        return row

    def lives(self):
        """Of each seat in the latest party."""
        return [seat[1] for seat in json.loads(self.sql("SELECT seats FROM games ORDER BY id DESC")[0][0])]

    def tally(self, who, columns):
        """These columns of a member's all-time totals."""
        (row,) = self.sql(f"SELECT {columns} FROM tallies WHERE period = 'all' AND user_id = ?", who.id)
        return row

    def download(self, message):
        return self.backend.cdn.get(message.attachments[0].url)

    async def restart(self):
        """Swap in a new bot, which then hears of the server as it would from a fresh identify."""
        old = self.bot
        new = Bot(self.settings)
        new.env = self.env
        await self.env.restart_bot(new)
        await old.close()
        await self.env.settle()


def honour_nonces(bot, env):
    """Answer a repeated nonce with the first message, whatever its channel, as Discord does and SimCord does not."""
    send, first = bot.http.send_message, vars(env).setdefault("sent_by_nonce", {})

    async def send_once(channel_id, *, params):
        nonce = (params.payload or json.loads(params.multipart[0]["value"]))["nonce"]
        message, at = first.get(nonce, (None, -math.inf))
        if env.now().timestamp() - at > NONCE_SECONDS:
            message = await send(channel_id, params=params)
            first[nonce] = message, env.now().timestamp()
        return message

    bot.http.send_message = send_once


class Bot(WordplayBot):
    """SimCord has put its own transport in by the time that this hook runs."""

    async def setup_hook(self):
        honour_nonces(self, self.env)
        await super().setup_hook()


@asynccontextmanager
async def simulated(settings):
    # Not simcord.run, which must end in the context that it began in: a fixture does not.
    _Refusals.ids.clear()  # each environment gives out the same ids
    bot = Bot(settings)
    env = bot.env = simcord.Env(bot)
    await env.start()
    try:
        server = Server(env, settings)
        await env.settle()
        yield server
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()
