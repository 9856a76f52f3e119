import json
import os

import pytest

from game.model.errors import BadInput
from game.model.events import Rolled
from game.model.log import PLAYER
from game.record import folder, library
from game.record.glance import glance
from game.record.reader import read
from game.record.writer import Writer
from game.session.fight import Fight
from game.session.verify import verify
from tests.kit import PLAIN_HITS, crew, foe, setup_of

TOUGH = {"weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30}}


def saved(steps=None, name="fight", setup=None, seed=1):
    setup = setup or setup_of(crew(**TOUGH), foe(**TOUGH), seconds=6, rules=PLAIN_HITS)
    fight = Fight.start(setup, seed, dict.fromkeys(setup.sides, "stand"), folder.home() / "saves" / f"{name}.jsonl")
    while not fight.over and len(fight.steps) != steps:
        fight.step()
    fight.close()
    return fight


def played_out(fight):
    while not fight.over:
        fight.play(fight.advice("stand")) if fight.awaits_player else fight.step()
    fight.close()
    return fight


def test_what_repeats_is_written_once_and_dice_always():
    fight = saved()
    lines = [json.loads(line) for line in fight.writer.path.read_text().splitlines()[1:]]
    written = [event for line in lines for event in line["events"]]
    rolls = sum(isinstance(event, Rolled) for step in fight.steps for event in step.events)
    assert written.count({"e": "done"}) == 1
    assert sum(isinstance(event, dict) and event["e"] == "rolled" for event in written) == rolls > 0
    assert read(fight.writer.path).whole().steps == fight.steps


def test_a_number_that_stands_for_nothing_is_damage():
    path = saved(3).writer.path
    path.write_text(path.read_text() + '{"events":[999]}\n')
    assert "line 5: it repeats something that was never written" in read(path).damage


def test_notes_are_appended_and_spoil_neither_carrying_on_nor_verify():
    path = saved(5).writer.path
    before, date = path.read_bytes(), path.stat().st_mtime_ns
    for at, text in ((1, "first"), (3, "gone"), (1, "李雷 [/"), (3, "")):
        library.pin(path, at, text)
    assert path.read_bytes().startswith(before) and path.stat().st_mtime_ns == date
    assert not glance(path).finished
    played_out(Fight.resume(path))
    library.pin(path, 2, 'it "ended"')
    save, whole = read(path).whole(), saved(name="twin")
    assert (save.notes, save.steps, verify(save)) == ({1: "李雷 [/", 2: 'it "ended"'}, whole.steps, None)
    assert glance(path)[2:] == (whole.world.ended, whole.world.truth.clock.second)


def test_a_note_takes_the_place_of_a_torn_line():
    path = saved(5).writer.path
    path.write_bytes(path.read_bytes()[:-5])
    library.pin(path, 1, "here")
    save = read(path).whole()
    assert (save.notes, len(save.steps), save.notice) == ({1: "here"}, 4, None)


@pytest.mark.parametrize("name", ["[/", "[bold]Kay", "李雷", "a|b <i>", "../up", "100%2F", "."])
def test_any_name_is_kept_as_typed_and_finds_its_save(name):
    path = saved(2).writer.path
    renamed = library.rename(path, name)
    assert folder.own_saves() == [renamed]
    assert folder.name_of(renamed) == name
    assert folder.find_save(name) == renamed


@pytest.mark.parametrize("name", ["CON", "nul.old", "Com1 .x"])
def test_a_save_named_as_a_device_gets_a_file_that_windows_allows(name):
    renamed = library.rename(saved(2).writer.path, name)
    assert renamed.name.startswith("%") and folder.name_of(renamed) == name and folder.find_save(name) == renamed


def test_renaming_replaces_nothing():
    first, _ = saved(2, "one").writer.path, saved(3, "two")
    with pytest.raises(BadInput, match="already a save named two"):
        library.rename(first, "two")
    assert len(folder.own_saves()) == 2


@pytest.mark.parametrize(
    "change", [lambda path: library.pin(path, 1, "x"), lambda path: library.rename(path, "x"), library.delete]
)
def test_a_save_that_is_being_played_or_is_shipped_is_left_alone(change, monkeypatch):
    path = saved(3).writer.path
    before, writer = path.read_bytes(), Writer.reopen(path)
    with pytest.raises(BadInput, match="open in another copy"):
        change(path)
    writer.close()
    monkeypatch.setattr(folder, "shipped_folder", lambda: path.parent)
    with pytest.raises(BadInput, match="ships with the game"):
        change(path)
    assert path.read_bytes() == before


def test_a_fight_taken_over_meets_the_same_luck_and_finds_its_renamed_original():
    original = saved()
    source = original.writer.path
    before = source.read_bytes()
    fork = played_out(Fight.take_over(original.header, original.steps[:4], "foes", source, source))
    assert fork.header.commanders == {"crew": "stand", "foes": PLAYER}
    assert fork.steps == original.steps and source.read_bytes() == before
    assert verify(read(fork.writer.path)) is None
    renamed = library.rename(source, "other")
    assert library.original_of(fork.header, fork.steps).path == renamed
    library.delete(renamed)
    with pytest.raises(BadInput, match="not among the saves"):
        library.original_of(fork.header, fork.steps)


def sent(tmp_path, name, steps=None):
    fight = saved(steps)
    return fight, fight.writer.path.rename(tmp_path / f"{name}.jsonl")


def taken_over(fight, path):
    return played_out(Fight.take_over(fight.header, fight.steps[:2], "foes", path, path))


def test_each_of_several_sent_fights_with_one_start_is_the_original_of_its_own_take_over(tmp_path):
    forks = {name: taken_over(*sent(tmp_path, name, steps)) for name, steps in (("sam", 4), ("kim", 6), ("own", 8))}
    for name, fork in forks.items():
        assert library.original_of(fork.header, fork.steps).path.stem == name


def test_a_fight_that_is_sent_again_is_compared_as_it_last_came(tmp_path):
    for steps in range(3, 9):
        fight, path = sent(tmp_path, "sam", steps)
        fork = taken_over(fight, path)
        assert len(library.original_of(fork.header, fork.steps).steps) == steps
        for copy in folder.originals_folder().glob("*/*"):
            os.utime(copy, (copy.stat().st_mtime - 60,) * 2)


def test_a_copy_of_an_original_outlives_a_second_take_over_on_a_full_disk(tmp_path, monkeypatch):
    def full(path, _):
        path.write_text("")
        raise OSError

    fight, path = sent(tmp_path, "sam")
    fork = taken_over(fight, path)
    monkeypatch.setattr(type(path), "write_bytes", full)
    library.keep_original(path)
    assert library.original_of(fork.header, fork.steps).steps == fight.steps


def test_a_side_that_broke_under_a_bot_still_verifies_once_a_person_takes_it_over():
    timid = [foe(f"Bo {y}", (2, y), stats={"CON": 3, "SIZ": 3, "POW": 1}) for y in range(4)]
    original = saved(setup=setup_of(crew(weapon="Pistol"), *timid, seconds=9))
    assert original.world.ended.reason == "broken"
    path = original.writer.path
    fork = Fight.take_over(original.header, original.steps, "foes", path, path)
    again = Fight.take_over(fork.header, fork.steps, "crew", path, fork.writer.path)
    for fight in (fork, again):
        fight.close()
        assert verify(read(fight.writer.path)) is None


@pytest.mark.parametrize("name", ["gunfight", "chase", "net-run", "horde"])
def test_the_shipped_fights_are_whole_and_annotated(name):
    save = read(folder.find_save(name)).whole()
    assert save.world.ended and len(save.notes) >= 5
    assert not any("{who}" in note or "{target}" in note for note in save.notes.values())


def test_a_locked_save_is_read_through_its_own_handle_as_windows_demands(monkeypatch):
    path = saved(steps=4).writer.path
    path.write_bytes(path.read_bytes().rstrip())

    def barred(_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as windows:
        windows.setattr(type(path), "read_bytes", barred)
        library.pin(path, 2, "Look")
        fight = Fight.resume(path)
        played_out(fight)
    assert (read(path).whole().steps, read(path).notes) == (fight.steps, {2: "Look"})
