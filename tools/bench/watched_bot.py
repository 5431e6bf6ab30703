"""The bot, launched against the loopback Discord, logging each time that its event loop is held up."""

import asyncio
import runpy
import sys
import time

NAP = 0.005  # seconds
WORTH_A_LINE = 0.003


async def _watch() -> None:
    while True:
        started = time.perf_counter()
        await asyncio.sleep(NAP)
        if (late := time.perf_counter() - started - NAP) > WORTH_A_LINE:
            print(f"late {late * 1000:.1f}", file=sys.stderr)


if __name__ == "__main__":
    from cogs.client import WordplayBot

    class _Watched(WordplayBot):
        async def setup_hook(self) -> None:
            await super().setup_hook()
            self.watcher = asyncio.create_task(_watch())

    import cli.serve

    vars(cli.serve)["WordplayBot"] = _Watched
    runpy.run_module("tests.loopback.launch", run_name="__main__")
