import gc
from itertools import count

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(50_000, 10, 10)  # Drawing a screen makes so many objects that searching them every 700 is slow.


def pytest_collection_finish():
    """The modules and the tests last to the end, so the garbage collector need not search them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own files."""
    monkeypatch.setenv("HAIRTRIGGER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """To the guard against drumming, every key comes a minute after the last."""
    monkeypatch.setattr("game.ui.toolkit.drumming.monotonic", count(60, 60).__next__)
