from itertools import count

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own files."""
    monkeypatch.setenv("HAIRTRIGGER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """To the guard against drumming, every key comes a minute after the last."""
    monkeypatch.setattr("game.ui.toolkit.drumming.monotonic", count(60, 60).__next__)
