import re
import sys

import pytest

from harness.loopback.stage import endless_word, staged


@pytest.fixture
async def stage(tmp_path):
    if sys.platform == "win32":
        pytest.skip("these tests send POSIX signals")
    async with staged(tmp_path) as stage:
        stage.use_words([*"apple egg goat tiger rabbit tent zebra".split(), *map(endless_word, range(5000))])
        yield stage
    assert stage.rest.violations == []
    for process in stage.processes:
        # Python itself prints one, from "<string>", if the bot is killed just as it starts the search's process.
        assert not re.search(r'Traceback.*\n(?!.*"<string>")', process.log.read_text()), (
            process.log.read_text()
        )
