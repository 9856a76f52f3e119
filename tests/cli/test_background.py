"""The commands that start other processes."""

import json
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from game.cli.output import progress_bar
from tests.duels import duel


def test_a_progress_bar_starts_no_thread_for_a_fork_to_meet(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    before = set(threading.enumerate())
    with progress_bar("Fighting") as show:
        show(0.5)
        assert set(threading.enumerate()) <= before
    assert "50%" in capsys.readouterr().err


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    (tmp_path / "signal.py").write_text("raise SystemExit('imported')", encoding="utf-8")
    save = duel(path=tmp_path / "duel.jsonl").writer.path
    game = shutil.which("hairtrigger", path=Path(sys.executable).parent)
    command = [game, "review", save, "--runs", "2", "--jobs", "1", "--json"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert ran.stderr == "" and json.loads(ran.stdout)["complete"]
