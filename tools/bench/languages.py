"""What Debian's Polish list, of four million words, adds to memory and a move. Linux only."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from core.files import ROOT
from core.lexicon.library import Library
from harness.loopback.stage import staged, until
from tools.bench.process import WATCHED, megabytes
from tools.bench.stored_game import Bench, compare

POLISH = Path("/usr/share/dict/polish")


async def _measure(folder: Path) -> None:
    for name in ("en", "pl"):
        (folder / name).mkdir()
    async with staged(folder / "en") as english, staged(folder / "pl") as polish:
        command = [sys.executable, str(ROOT / "bot.py"), "language", "add", "pl", str(POLISH)]
        subprocess.run(
            command,
            env=os.environ | {"DATA_DIR": str(polish.settings.data_dir)},
            check=True,
            capture_output=True,
        )
        sizes = []
        for stage, language, word in ((english, "en", "cat"), (polish, "pl", "kot")):
            (channel,) = stage.add_games(1, language=language, mode="versus", opponent="hard")
            process = await stage.connected(module=WATCHED)
            await stage.say(channel, word)
            await until(lambda: stage.notices(channel))  # noqa: B023
            sizes.append(megabytes(process.pid))
            process.kill()
            await process.wait()
        print(f"  Memory after a move against the hard opponent: {sizes[1]:.0f} MB against {sizes[0]:.0f} MB")

        library = Library(polish.settings)
        base, other = Bench(folder / "english", library), Bench(folder / "polish", library, "pl")
        pairs = []
        for channel in range(1, 21):
            base.start(channel)
            other.start(channel)
            pairs += [(base.move(channel), other.move(channel)) for _ in range(50)]
        compare("A Polish move against an English one", pairs)


def run(folder: Path) -> None:
    """Print each figure with Polish imported, and without."""
    if POLISH.exists():
        asyncio.run(_measure(folder))
    else:
        print("  Skipped: it needs Debian's wpolish package.")
