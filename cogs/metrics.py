"""/healthz and /metrics, for a supervisor and for Prometheus."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from cogs.common.feature import now
from core.errors import SetupError, StorageError
from core.rules.shiritori.state import Verdict
from core.store import meta

if TYPE_CHECKING:
    from cogs.client import WordplayBot


class _Figures(Collector):
    """Reads the bot's own counts when asked, so a move pays nothing for metrics."""

    def __init__(self, bot: "WordplayBot") -> None:
        self._bot = bot

    def collect(self) -> Iterator[Metric]:
        bot, desk = self._bot, self._bot.desk
        verdicts = CounterMetricFamily("wordplay_verdicts", "Words judged", labels=["verdict"])
        for verdict in Verdict:
            if verdict is not Verdict.CHAT:
                verdicts.add_metric([verdict.name.lower()], desk.announcer.verdicts[verdict])
        yield verdicts
        yield CounterMetricFamily(
            "wordplay_shed", "Reactions and notices dropped in floods", desk.outbox.shed
        )
        yield GaugeMetricFamily("wordplay_pending", "Reactions and notices waiting", desk.outbox.pending)
        yield GaugeMetricFamily("wordplay_games", "Games in play", len(desk.watched))
        yield GaugeMetricFamily("wordplay_servers", "Servers on these shards", len(bot.guilds))
        yield GaugeMetricFamily("wordplay_database_up", "Whether the last commit worked", bot.db.healthy)
        if math.isfinite(bot.latency):
            yield GaugeMetricFamily("wordplay_gateway_latency_seconds", "Heartbeat round trip", bot.latency)


def _track_dropped_shards(bot: "WordplayBot") -> set[int]:
    """A set that stays up to date. An open socket is not enough: its session may not be back yet."""
    dropped: set[int] = set()

    async def down(shard_id: int) -> None:
        dropped.add(shard_id)

    async def up(shard_id: int) -> None:
        dropped.discard(shard_id)

    bot.add_listener(down, "on_shard_disconnect")
    bot.add_listener(up, "on_shard_ready")
    bot.add_listener(up, "on_shard_resumed")
    return dropped


async def _trouble(bot: "WordplayBot", dropped_shards: set[int]) -> str | None:
    if not bot.is_ready() or dropped_shards:
        return "not connected to Discord"
    if not bot.db.healthy:
        with suppress(StorageError):  # on a quiet bot, nothing else would notice the recovery
            await bot.db.write(meta.put, "probed", str(now()))
    return None if bot.db.healthy else "cannot write to the database"


async def serve(bot: "WordplayBot") -> web.AppRunner:
    """Start the server."""
    dropped_shards = _track_dropped_shards(bot)
    registry = CollectorRegistry()
    registry.register(_Figures(bot))
    ProcessCollector(registry=registry)

    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(bot, dropped_shards)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def figures(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", figures)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    host, port = bot.settings.metrics_host, bot.settings.metrics_port
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        raise SetupError(
            f"Cannot serve metrics on {host}:{port}: {error.strerror}. Change METRICS_PORT or METRICS_HOST."
        ) from None
    return runner
