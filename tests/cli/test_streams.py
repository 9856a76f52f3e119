"""Every command, with output that is redirected, unwritable or made from a hostile name; and Ctrl+C."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from game.cli.output import print_json
from tests.kit import crew, foe, scenario

ORDERS = "\x1b]0;owned\x07\x1b[2J\x9b\r"
COMMANDS = [
    "odds --skill 60",
    "gear",
    "gear --json",
    "rules",
    "rules all",
    "check crossfire",
    "learn --list",
    "replay gunfight --text",
    "replay gunfight --markdown",
    "sheets crossfire",
    "simulate crossfire --runs 1 --seconds 1",
    "--help",
]


@pytest.fixture
def run(monkeypatch):
    """Gives a command's exit status, and the bytes of its output and errors."""

    def run(*words, encoding="utf-8", out=None):
        streams = [out or io.TextIOWrapper(io.BytesIO(), encoding), io.TextIOWrapper(io.BytesIO(), encoding)]
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
            patch.setattr(sys, "argv", ["hairtrigger", *map(str, words)])
            patch.setattr(sys, "stdout", streams[0])
            patch.setattr(sys, "stderr", streams[1])
            main()
        return stop.value.code, b"" if out else streams[0].buffer.getvalue(), streams[1].buffer.getvalue()

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_redirected_output_is_the_same_in_a_windows_code_page(run, command):
    status, out, _ = run(*command.split(), encoding="cp1252")
    assert (status, out) == (0, run(*command.split())[1])
    assert out.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_device_is_told_and_is_no_fault(run, home, command):
    with io.TextIOWrapper(io.FileIO("/dev/full", "w"), "utf-8", write_through=True) as full:
        status, _, errors = run(*command.split(), out=full)
    assert status == 2
    assert errors.endswith(b"the output cannot be written: No space left on device\n")
    assert not (home / "crashes").exists()


@pytest.mark.parametrize(
    "command", ["check", "simulate", "replay", "verify", "learn", "gear", "rules", "rules --", "--"]
)
def test_no_control_character_in_a_name_is_printed(run, tmp_path, command):
    status, out, errors = run(*command.split(), tmp_path / f"a{ORDERS}\udcff.toml")
    assert status == 2
    assert all(line.isprintable() for line in (out + errors).decode().split("\n"))


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_file_with_such_a_name_is_used_and_its_name_is_made_harmless(run, tmp_path):
    path = tmp_path / f"a{ORDERS}.toml"
    path.write_text(scenario(crew(), foe(), seconds=1))
    run("simulate", path, "--runs", 1, "--record", tmp_path / "saves")
    (save,) = (tmp_path / "saves").iterdir()
    status, out, _ = run("verify", save.rename(path.with_suffix(save.suffix)))
    assert status == 0
    assert "a?]0;owned?" in out.decode()
    assert out.decode().rstrip().isprintable()


def test_json_keeps_a_control_character_as_an_escape(capsys):
    print_json(ORDERS + "\x7f")
    line = capsys.readouterr().out.strip()
    assert (line.isprintable(), json.loads(line)) == (True, ORDERS + "\x7f")


def press_ctrl_c(*_, **__):
    signal.raise_signal(signal.SIGINT)


def fail_to_import(*_):
    try:
        press_ctrl_c()
    except KeyboardInterrupt:
        raise ImportError("what an extension makes of it") from None


@pytest.mark.parametrize(
    ("command", "where", "how"),
    [
        ("campaign --auto", "game.campaign.auto.play", press_ctrl_c),
        ("simulate crossfire --jobs 1", "game.session.trials.Trial.run", press_ctrl_c),
        ("play crossfire", "game.content.scenario.load", press_ctrl_c),
        ("play crossfire", "game.content.scenario.load", fail_to_import),
    ],
)
def test_ctrl_c_exits_130(run, monkeypatch, home, request, command, where, how):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    monkeypatch.setattr(where, how)
    status, _, errors = run(*command.split())
    assert status == 130
    assert b"Aborted" not in errors
    assert not (home / "crashes").exists()


def test_ctrl_c_during_the_first_imports_exits_130_quietly():
    program = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "import" and args[0] == "click" and signal.raise_signal(signal.SIGINT))
runpy.run_module("game", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")
