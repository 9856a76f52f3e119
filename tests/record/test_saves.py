import errno
import json
from contextlib import suppress
from pathlib import Path

import portalocker
import pytest

from game.model.errors import BadInput
from game.record import library, reader
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from tests.edits import edits
from tests.kit import crew, foe, setup_of


@pytest.fixture
def setup():
    gunner = crew(weapon="SMG", stats={"CON": 30, "SIZ": 30, "DEX": 12}, script=["burst 3 Bo", "go 2 0"])
    return setup_of(
        gunner,
        foe(at=(5, 0), weapon="Pistol", armour="Army kit", stats={"CON": 30, "SIZ": 30}),
        map="......",
        seconds=2,
        objective={"kind": "reach", "at": (4, 0), "who": "Ada"},
    )


@pytest.fixture
def save(setup, tmp_path):
    fight = Fight.start(setup, 1, {"foes": "stand"}, tmp_path / "fight.jsonl")
    for _ in range(3):
        fight.step()
    fight.close()
    return fight.writer.path


def finish(path):
    fight = Fight.resume(path)
    try:
        fight.run()
    finally:
        fight.close()
    return fight


def test_a_torn_last_line_is_dropped_and_written_over(save):
    save.write_bytes(save.read_bytes()[:-9])
    fight = finish(save)
    assert "line 4 was cut short" in fight.notice
    assert read(save).whole().steps == fight.steps


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        (3, "{oops", "JSON"),
        (3, '{"events":[{"e":"moved","who":0,"path":[[99,0]]}]}', "off the map"),
        (1, '{"format":99}', "newer"),
        (1, "hello", "not a Hairtrigger save"),
        (1, '{"a":' + "[" * 5000, "not a Hairtrigger save"),
    ],
    ids=range(5),
)
def test_damage_is_named_by_line(save, line, text, cause):
    rows = save.read_text().split("\n")
    rows[line - 1] = text
    save.write_text("\n".join(rows))
    with pytest.raises(BadInput, match=f"fight.jsonl: line {line}: .*{cause}"):
        Fight.resume(save)


def test_a_save_from_a_windows_editor_carries_on(save):
    steps = read(save).steps
    save.write_bytes(b"\xef\xbb\xbf" + save.read_bytes().replace(b"\n", b"\r\n").rstrip())
    fight = finish(save)
    assert fight.steps[:3] == steps
    assert read(save).whole().steps == fight.steps


def test_two_copies_never_share_a_file(save, setup):
    first = Fight.resume(save)
    with pytest.raises(BadInput, match="open in another copy"):
        Fight.resume(save)
    second = Fight.start(setup, 1, {}, save)
    second.close()
    first.close()
    assert second.writer.path.name == "fight-2.jsonl"


def test_verify_finds_a_changed_seed(save):
    assert verify(read(save)) is None
    save.write_text(save.read_text().replace('"seed":1', '"seed":2'))
    assert verify(read(save)).line == 2


def test_a_read_only_disk_is_told_and_caught_up_with(setup, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    fight = Fight.start(setup, 1, {}, tmp_path / "fight.jsonl")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        fight.run()
    assert (fight.over, fight.writer.trouble) == (True, "Read-only file system")
    fight.close()
    assert (fight.writer.trouble, read(fight.writer.path).steps) == (None, fight.steps)


def test_a_disk_that_fills_in_mid_line_is_caught_up_with(save):
    resource = pytest.importorskip("resource")
    fight, limits = Fight.resume(save), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (save.stat().st_size + 10, limits[1]))
    try:
        fight.run()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert fight.over and fight.writer.trouble
    fight.close()
    assert read(save).whole().steps == fight.steps


def test_an_edited_save_plays_or_is_refused(save):
    """One section of the rules stands for the rest, which are read in the same way."""
    lines, finished = [json.loads(line) for line in save.read_text().splitlines()], []
    rules = lines[0]["setup"]["stored_rules"]
    alike = [section for name, section in rules.items() if isinstance(section, dict) and name != "recoil"]
    for rows in edits(lines, (-1, 99, "x"), whole=alike):
        save.unlink()  # Some file systems wait for the disk when a file is written over.
        save.write_text("".join(json.dumps(row) + "\n" for row in rows))
        with suppress(BadInput):
            verify(read(save))
            finished.append(finish(save).over)
    assert finished and all(finished)


@pytest.mark.parametrize("cause", [errno.ENOLCK, errno.ENOSYS, errno.EINVAL])
def test_a_file_system_without_locks_saves_all_the_same(setup, tmp_path, monkeypatch, cause):
    def refuse(*_):
        raise portalocker.LockException(OSError(cause, "No locks"))

    monkeypatch.setattr(portalocker, "lock", refuse)
    fight = Fight.start(setup, 1, {}, tmp_path / "saves" / "fight.jsonl")
    fight.step()
    fight.step()
    fight.close()
    assert (fight.writer.trouble, list(fight.writer.path.parent.iterdir())) == (None, [fight.writer.path])
    steps = finish(fight.writer.path).steps
    library.pin(fight.writer.path, 1, "Here")
    renamed = library.rename(fight.writer.path, "kept")
    assert (read(renamed).whole().steps, read(renamed).notes) == (steps, {1: "Here"})
    library.delete(renamed)
    assert not renamed.exists()


@pytest.mark.parametrize("room", [0, 10])
def test_a_full_disk_is_left_no_stub_of_a_save(setup, tmp_path, room):
    resource = pytest.importorskip("resource")
    fight = Fight.start(setup, 1, {}, tmp_path / "saves" / "fight.jsonl")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        fight.run()
        fight.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert fight.writer.trouble and not list((tmp_path / "saves").iterdir())
    fight.close()
    assert read(tmp_path / "saves" / "fight.jsonl").whole().steps == fight.steps


def test_a_save_is_read_however_long_it_is(save, monkeypatch):
    steps = finish(save).steps
    longest = max(map(len, save.read_bytes().splitlines()))
    monkeypatch.setattr(reader, "BLOCK", 100)
    monkeypatch.setattr(reader, "MOST_LINE_BYTES", longest)
    assert save.stat().st_size > longest
    assert (read(save).whole().steps, read(save).ending.length) == (steps, save.stat().st_size)
    with save.open("ab") as file:
        file.write(b"x" * 2 * longest)
    assert read(save).steps == steps and f"line {len(steps) + 2}: a line may be at most" in read(save).damage


def test_a_late_retry_never_writes_over_another_copys_turns(save):
    stale = Fight.resume(save)
    stale.close()
    steps = finish(save).steps
    stale.step()
    assert (stale.save(), read(save).whole().steps) == ("Changed by another copy of the game", steps)
