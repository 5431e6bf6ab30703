"""Files that are not part of the project. A test that needs one skips without it, except in CI."""

import os
from pathlib import Path

import pytest

from core.files import ROOT


def _need(path, reason):
    if not path.exists():
        (pytest.fail if os.environ.get("WORDPLAY_CI") else pytest.skip)(reason)
    return path


def shared(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"needs ../shared/{name}, which is not part of the project")
    return path


def scrabble(name=""):
    return shared(f"scrabble/{name}")


def debian(package, path):
    return _need(Path(path), f"needs Debian's {package} package, for {path}")
