"""Take the README's picture again, from the playground in Chromium: python -m tools.screenshots"""

import io
import sys
import tempfile
from typing import Any

from PIL import Image

from core.files import ROOT
from harness.browser import player_at, running_playground

WIDTH, HEIGHT, GAP = 520, 1070, 8


def _chain(player: Any) -> None:
    player.say("/setup preset:classic")
    for name, words in (("Two", "apple"), ("Three", "egg"), ("Two", "gaot goat")):
        player.become(f"Player {name}")
        player.say(*words.split())


def _scoring(player: Any) -> None:
    player.slash("score", word="pizza", blanks="z", letter_bonus="z:TL")
    player.slash("score", word="quizzed", blanks="z", word_bonus="×2", bingo="True")


def _play(player: Any) -> None:
    player.say("/setup preset:classic")
    player.become("Player Three")
    player.say("/play")
    player.press("Play", beside="Tiles against the bot")
    player.follow_link()
    for label in ("Play", "More", "Hint: where?", "Hint: how long?", "Hint: the word", "Confirm"):
        player.press(label)
    player.sees("Wordplay plays")


def main() -> None:
    """Play each scene in a fresh playground, and put them side by side."""
    shots = []
    for scene in (_scoring, _chain, _play):
        with (
            tempfile.TemporaryDirectory() as data,
            running_playground([sys.executable, ROOT / "bot.py", "playground"], data) as url,
            player_at(url, WIDTH, HEIGHT) as player,
        ):
            scene(player)
            player.page.wait_for_timeout(1000)
            player.scroll_down()
            player.page.mouse.move(0, 0)
            shots.append(Image.open(io.BytesIO(player.log.screenshot())))
    sheet = Image.new("RGB", (sum(shot.width + GAP for shot in shots) - GAP, shots[0].height), "#1e1f22")
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number * (shot.width + GAP), 0))
    sheet.save(ROOT / "docs" / "playground.png", optimize=True)


if __name__ == "__main__":
    main()
