"""Wordplay away from its checkout."""

import os
import re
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
@pytest.mark.timeout(900)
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
        player.sees("uses all tiles")


def test_the_files_that_the_docker_image_copies_are_enough():
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            (shutil.copytree if (ROOT / line[1:]).is_dir() else shutil.copy)(ROOT / line[1:], line[1:])
    assert {"pyproject.toml", "README.md", "LICENSE", "licenses"} <= {each.name for each in Path().iterdir()}
    assert "FAIL" not in output_of(sys.executable, "-E", "bot.py", "doctor")


@pytest.mark.skipif(os.name == "nt", reason="it makes a POSIX script")
@pytest.mark.parametrize(
    ("started_as", "on_path", "advised"),
    [
        ("{python} bot.py", "", r".*python[\d.]* bot\.py"),
        ("{python} bot.py", "{pythons_folder}", r"python[\d.]* bot\.py"),
        ("{python} 'my bot/bot.py'", "{pythons_folder}", r'python[\d.]* "my bot/bot\.py"'),
        ("wordplay", "{here}/bin", "wordplay"),
        ("{here}/bin/wordplay", "", "bin/wordplay"),
    ],
)
def test_the_command_that_is_advised_works_however_the_bot_was_started(
    tmp_path, started_as, on_path, advised
):
    for folder in (Path(), Path("my bot"), Path("bin")):
        folder.mkdir(exist_ok=True)
        (folder / "bot.py").symlink_to(ROOT / "bot.py")
    Path("bin/wordplay").write_text(f"#!{sys.executable}\nimport sys, bot\nsys.exit(bot.main())\n")
    Path("bin/wordplay").chmod(0o755)
    names = {"python": sys.executable, "pythons_folder": Path(sys.executable).parent, "here": tmp_path}
    env = os.environ | {"PATH": on_path.format(**names) or "/nowhere", "PYTHONPATH": str(ROOT)}

    def shell(line):
        return subprocess.run(line, shell=True, env=env, capture_output=True, text=True)

    (command,) = re.findall("Run (.+) setup,", shell(started_as.format(**names)).stderr)
    assert re.fullmatch(advised, command)
    assert f"Add another with: {command} language add" in shell(f"{command} language list").stdout


@pytest.mark.skipif(os.name == "nt", reason="it runs a POSIX shell")
def test_the_manuals_line_carries_imported_languages_into_a_container(wordplay, monkeypatch):
    """A folder stands in for the container's volume, and tar runs here."""
    Path("list.txt").write_text("chat\ntable\n")
    wordplay("language", "add", "fr", "list.txt")
    # A Mac's tar adds one of these for each file.
    Path("data/languages/._fr.marisa").touch()
    Path("volume").mkdir()
    monkeypatch.setenv("DATA_DIR", "volume")
    wordplay("language", "add", "it", "list.txt")
    (line,) = re.findall(r"^tar .*", (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), re.M)
    line = line.replace("docker compose -f deploy/compose.yaml exec -T wordplay ", "")
    output_of(line.replace("-C /data", "-C volume"), shell=True)
    assert wordplay("language", "list")[1].startswith("en    English\nfr    French\nit    Italian\n\n")


def test_systemd_accepts_the_unit():
    analyze = outside.debian("systemd", "/usr/bin/systemd-analyze")
    unit = (ROOT / "deploy" / "wordplay.service").read_text()
    Path("wordplay.service").write_text(unit.replace("/opt/wordplay/bin/wordplay", sys.executable))
    done = subprocess.run([analyze, "verify", "./wordplay.service"], capture_output=True, text=True)
    assert (done.returncode, "wordplay.service" in done.stderr) == (0, False), done.stderr
