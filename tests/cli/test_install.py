"""Wordplay away from its checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core.files import ROOT
from harness import browser
from tests.support import outside


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(
    not os.environ.get("WORDPLAY_CI"), reason="it downloads packages; set WORDPLAY_CI=1 to run it"
)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_wordplay_runs_everything(tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    output_of(sys.executable, "-m", "venv", "env")
    pip, wordplay = (tmp_path / "env" / "bin" / name for name in ("pip", "wordplay"))
    if source == "wheel":
        output_of(pip, "wheel", "--no-deps", ROOT)
    target = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    output_of(pip, "install", "--constraint", ROOT / "requirements.txt", target)

    assert "PIZZA: 15" in output_of(wordplay, "score", "pizza", "--blanks", "z")
    assert "found in word_list.txt" in output_of(wordplay, "shiritori", input="pear\nrar\n")
    assert str(tmp_path / "env") in output_of(wordplay, "doctor")
    with (
        browser.running_playground([wordplay, "playground"], tmp_path) as url,
        browser.player_at(url) as player,
    ):
        player.slash("score", word="quiz")
        player.sees("22 points")
        player.slash("rack", letters="retain?")
        player.sees("bingo")


def test_the_files_that_the_docker_image_copies_are_enough():
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            (shutil.copytree if (ROOT / line[1:]).is_dir() else shutil.copy)(ROOT / line[1:], line[1:])
    assert {"pyproject.toml", "README.md", "LICENSE", "licenses"} <= {each.name for each in Path().iterdir()}
    assert "FAIL" not in output_of(sys.executable, "-E", "bot.py", "doctor")


def test_systemd_accepts_the_unit():
    analyze = outside.debian("systemd", "/usr/bin/systemd-analyze")
    unit = (ROOT / "deploy" / "wordplay.service").read_text()
    Path("wordplay.service").write_text(unit.replace("/opt/wordplay/bin/wordplay", sys.executable))
    done = subprocess.run([analyze, "verify", "./wordplay.service"], capture_output=True, text=True)
    assert (done.returncode, "wordplay.service" in done.stderr) == (0, False), done.stderr
