import shlex
import sys
from pathlib import Path

import pytest

from game.model.shell import command
from game.ui.toolkit.typed_path import typed_path


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("file:///C:/My%20fights/a.jsonl", "C:/My fights/a.jsonl"),
        ('"FILE:///c%3A/a.jsonl"', "c:/a.jsonl"),
        ("file://localhost/C:/a.jsonl", "C:/a.jsonl"),
        ("file://C:/a.jsonl", "C:/a.jsonl"),
        ("file://server/share/a.jsonl", "//server/share/a.jsonl"),
        ("file:///fights/a%20b.jsonl", "/fights/a b.jsonl"),
        ("file:/fights/a.jsonl", "/fights/a.jsonl"),
    ],
)
def test_a_dropped_url_is_its_path(url, path):
    assert typed_path(url) == Path(path)


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"maps\job.toml", r"maps\job.toml"),
        (r"C:\My maps\Kay's.toml", '"C:\\My maps\\Kay\'s.toml"'),
        ("a&b(1).toml", '"a&b(1).toml"'),
        ("my maps\\", '"my maps\\\\"'),
    ],
)
def test_a_command_is_quoted_for_the_platform(word, quoted, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command("play", word) == f"hairtrigger play {quoted}"
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(command("play", word)) == ["hairtrigger", "play", word]
