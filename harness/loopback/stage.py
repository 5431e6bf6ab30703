"""The loopback Discord with its bot processes and their data folder."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, suppress

from aiohttp import web

from cogs.shiritori.live.announcer import ON_TARGET
from core.actor import Actor
from core.files import ROOT
from core.lexicon.library import Library
from core.servers.words import ServerWords
from core.settings import Settings
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.store import schema
from core.store.database import connect
from harness.loopback.components import choices_of
from harness.loopback.gateway import Gateway
from harness.loopback.interactions import COMMAND, COMPONENT, FORM, command_data
from harness.loopback.rest import TOKEN, Rest
from harness.loopback.world import BOT_ID, OWNER_ID, PLAYER_ID, WRITTEN, World, sendable

PATIENCE = 60  # seconds; only a failing test waits this long
SELECT, TEXT_INPUT, LABEL, RADIO_GROUP, CHECKBOX_GROUP = 3, 4, 18, 21, 22


async def until(condition, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


def endless_word(number):
    """Distinct words that begin and end with s, so that any one may follow any other."""
    return "s" + "".join("abcdefghij"[int(digit)] for digit in f"{number:03}") + "s"


class Stage:
    def __init__(self, folder):
        self.folder, self.world = folder, World()
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, self.gateway)
        self.settings = Settings(data_dir=folder / "data")
        self.processes, self.locale = [], "en-US"

    def use_words(self, words):
        (self.folder / "words.txt").write_text("\n".join(words), encoding="utf-8")
        self.settings = Settings(data_dir=self.settings.data_dir, word_list=self.folder / "words.txt")

    def add_games(self, count, guild=2, channel=None, **options):
        """Channels whose games were started by an earlier run."""
        channels = self.world.add_channels(count, guild, **channel or {})
        self.settings.prepare_data_dir()
        schema.migrate(self.settings.database)
        lifecycle = Lifecycle(Referee(ServerWords(Library(self.settings))))
        with closing(connect(self.settings.database)) as db:
            db.execute("BEGIN")
            for each in channels:
                actor = Actor(guild << 22, each, OWNER_ID, True, self.world.now(), self.world.snowflake())
                match = lifecycle.start(db, actor, options)
                if options.get("mode") in ("party", "bomb"):
                    lifecycle.join(db, actor._replace(user_id=PLAYER_ID), match.id)
                    lifecycle.begin_party(db, actor, match.id)
            db.execute("COMMIT")
        return channels

    async def launch(self, *args, module="harness.loopback.launch", **env):
        """Start a bot process. Its log is in `.log`."""
        env = {
            "DISCORD_TOKEN": TOKEN,
            "DATA_DIR": self.settings.data_dir,
            "WORD_LIST": self.settings.word_list,
            "CLOCK_OFFSET": self.world.clock_offset,
        } | env
        env = os.environ | {name: str(value) for name, value in env.items()} | {"PYTHONPATH": str(ROOT)}
        # An installed bot has its bytecode, as discord.py does here.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        log = self.folder / f"bot{len(self.processes)}.log"
        with log.open("wb") as file:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                module,
                str(self.port),
                *args,
                stdin=asyncio.subprocess.PIPE,
                env=env,
                cwd=self.folder,
                stdout=file,
                stderr=file,
            )
        process.log = log
        self.processes.append(process)
        return process

    async def connected(self, **env):
        """Start a bot process, and wait until it has identified."""
        before = list(self.gateway.sessions.values())
        process = await self.launch(**env)
        await until(lambda: list(self.gateway.sessions.values()) != before or process.returncode is not None)
        assert process.returncode is None, process.log.read_text()
        return process

    async def ready(self, **env):
        """Start a bot process, and wait until it knows its servers."""
        process = await self.connected(**env)
        await until(lambda: "Ready as" in process.log.read_text())
        return process

    async def say(self, channel_id, text, author_id=PLAYER_ID, **more):
        message = self.world.keep(self.world.message(channel_id, author_id, text) | more)
        if self.world.bot_sees(channel_id):
            await self.gateway.dispatch("MESSAGE_CREATE", message)
        return message

    async def interact(self, channel_id, user_id, kind, data, message=None):
        """Send an interaction, and wait for its first real answer."""
        event = self.world.interaction(channel_id, user_id, kind, data, self.locale)
        exchange = self.rest.interactions.open(event | ({"message": message} if message else {}))
        await self.gateway.dispatch(
            "INTERACTION_CREATE", event | ({"message": sendable(message)} if message else {})
        )
        await until(lambda: exchange.is_answered or self.rest.violations)
        assert self.rest.violations == []
        return exchange

    async def slash(self, channel_id, command, /, who=OWNER_ID, **options):
        data = command_data(self.rest.commands, command, options, self.rest)
        return await self.interact(channel_id, who, COMMAND, data)

    async def press(self, message, label, who=OWNER_ID):
        """Press a button, or pick from a menu, by the start of its label. A game of /play goes by its button's id."""
        for part, choice in choices_of(message):
            if choice["label"].lstrip("⟦").startswith(label) or part.get("custom_id") == label:
                values = {"values": [choice["value"]]} if "value" in choice else {}
                data = {"custom_id": part["custom_id"], "component_type": part["type"], **values}
                return await self.interact(int(message["channel_id"]), who, COMPONENT, data, message)
        raise AssertionError(f"no {label!r} in {message['components']}, under {message['content']!r}")

    async def submit(self, exchange, text, who=OWNER_ID):
        """Fill in a form's text field, or tick the box that `text` labels, and leave the rest as it is."""

        def answered(field):
            chosen = [
                each["value"]
                for each in field.get("options", ())
                if each.get("default") or each["label"] == text
            ]
            value = {
                SELECT: {"values": chosen},
                TEXT_INPUT: {"value": text},
                RADIO_GROUP: {"value": next(iter(chosen), None)},
                CHECKBOX_GROUP: {"values": chosen},
            }[field["type"]]
            return {
                "type": LABEL,
                "component": {"type": field["type"], "custom_id": field["custom_id"], **value},
            }

        fields = [answered(row["component"]) for row in exchange.modal["components"] if row["type"] == LABEL]
        data = {"custom_id": exchange.modal["custom_id"], "components": fields}
        return await self.interact(
            int(exchange.event["channel"]["id"]), who, FORM, data, exchange.event.get("message")
        )

    def posts(self, channel_id):
        """The bot's messages that answer no interaction."""
        ours = (
            each for each in self.world.messages[channel_id].values() if each["author"]["id"] == str(BOT_ID)
        )
        return [each for each in ours if "interaction_metadata" not in each and each["type"] == WRITTEN]

    @staticmethod
    def marks(message):
        return "".join(each["emoji"]["name"] for each in message["reactions"]).replace(ON_TARGET, "")

    def notices(self, channel_id):
        return [each["content"] for each in self.posts(channel_id)]

    def sql(self, query, *values):
        # Read-only, so that looking does not repair or checkpoint what a killed bot left behind.
        with closing(sqlite3.connect(f"{self.settings.database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(query, values).fetchall()

    def words(self, channel_id):
        query = "SELECT word FROM moves JOIN channels USING (game_id) WHERE id = ? ORDER BY position"
        return [word for (word,) in self.sql(query, channel_id)]


@asynccontextmanager
async def staged(folder):
    stage = Stage(folder)
    app = web.Application(client_max_size=10**8)
    app.add_routes([web.get("/gateway", stage.gateway.connect), *stage.rest.routes()])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stage.port = runner.addresses[0][1]
    stage.rest.url = f"http://127.0.0.1:{stage.port}"
    stage.gateway.url = f"ws://127.0.0.1:{stage.port}/gateway"
    try:
        yield stage
    finally:
        for process in stage.processes:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        await runner.cleanup()
