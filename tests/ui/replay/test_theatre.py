import errno
import random
from contextlib import asynccontextmanager

import pytest
from rich.cells import cell_len
from textual import events

from game.cli import saves
from game.explain.narrator import story
from game.record import folder, library
from game.record.reader import Save, read, rebuild
from game.session.fight import Fight
from game.session.reel import Reel
from game.session.verify import verify
from game.ui.app import Hairtrigger
from game.ui.fight.debrief import Debrief
from game.ui.fight.screen import FightScreen
from game.ui.replay import browser
from game.ui.replay.browser import Browser
from game.ui.replay.projector import stage_at
from game.ui.replay.screen import ReplayScreen
from tests.kit import PLAIN_HITS, crew, foe, setup_of
from tests.ui.driver import Player, on_screen

NAMES = ("[/", "[bold]Kay", "李雷", "a|b <i>")
TOUGH = {"weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30}}


def saved(name="fight", steps=None, units=None, bots="stand", **top):
    units = units or [(foe if y % 2 else crew)(who, (9 * (y % 2), y), **TOUGH) for y, who in enumerate(NAMES)]
    setup = setup_of(*units, **{"seconds": 4, "rules": PLAIN_HITS, "title": "[bold]李雷", **top})
    fight = Fight.start(setup, 1, dict.fromkeys(setup.sides, bots), folder.home() / "saves" / f"{name}.jsonl")
    while not fight.over and len(fight.steps) != steps:
        fight.step()
    fight.close()
    return fight


@asynccontextmanager
async def showing(first, size=(80, 24)):
    async with Hairtrigger(first, pace=0).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
        assert pilot.app.fault is None


def watching(path, size=(80, 24)):
    return showing(lambda: ReplayScreen.of_file(path), size)


def test_a_seek_gives_the_world_and_the_log_that_playing_from_the_start_gives():
    save = Save(folder.find_save("net-run"))
    reel = Reel(save.header, save)
    reel.finish()
    for stop in random.Random(1).sample(range(len(reel.stops)), 6):
        steps = reel.steps[: reel.stops[stop].steps]
        for side in reel.angles:
            stage = stage_at(reel, stop, side)
            assert stage.world == rebuild(save.header, steps)
            assert stage.narrator.lines == story(save.header, steps, side)
            stage.jump(reel.steps[len(steps) :][:30])


@on_screen
async def test_stepping_by_turn_second_mark_and_click():
    async with watching(saved().writer.path) as player:
        viewer = player.screen
        await player.press("right")
        after_one = player.text
        assert viewer.reel.steps[1].decision.why in " ".join(" ".join(line[49:] for line in player.lines).split())
        assert "saw [bold]Kay, a|b <i>" in after_one or "saw [/, 李雷" in after_one
        await player.press("right", "left")
        assert player.text == after_one
        await player.press("down", "down")
        assert viewer.reel.stops[viewer.position][1] == 2 and viewer.position == 8
        await player.press("up")
        assert viewer.position == 4
        await player.press("home", "]")
        assert viewer.position == next(
            mark.stop for mark in viewer.reel.angles[None].highlights if mark.kind == "wound"
        )
        await player.pilot.click("#timeline", (40, 1))
        await player.settle()
        assert viewer.position in (8, 9)
        await player.press("home", "tab", "right", "right")
        assert viewer.reel.stops[viewer.position][1:] == (2, 0)


@on_screen
async def test_an_unfinished_fight_shows_only_what_its_player_knows():
    hidden = [foe("Secret", (6, 0), **TOUGH), foe("Victim", (8, 0), side="others", **TOUGH)]
    fight = saved(steps=16, units=[crew(), *hidden], map="..#......", seconds=9)
    assert fight.world.truth.body[2].total.marked
    async with watching(fight.writer.path) as player:
        for key in ("v", "right", "right", "tab", "tab", "]", "d", "end", "left"):
            await player.press(key)
            assert "Secret" not in player.text and "Victim" not in player.text and "•" not in player.text
        await player.press("t")
        assert "Command foes: a fight still being played" in player.text


@on_screen
async def test_a_note_is_typed_travels_in_the_file_and_is_not_stepped_over():
    path = saved().writer.path
    async with watching(path) as player:
        await player.press("right", "right", "n", *"[/李雷", "enter")
        assert "◆" in player.text
    async with watching(path) as player:
        assert "[/李雷" not in player.text
        await player.press("}")
        assert player.screen.position == 2 and "[/李雷" in player.text
        await player.press("n", "ctrl+u", "enter")
    assert read(path).notes == {} and verify(read(path)) is None


@on_screen
async def test_taking_over_ends_in_a_comparison_and_leaves_the_original():
    path = saved().writer.path
    before = path.read_bytes()
    async with watching(path) as player:
        await player.press("down", "t")
        assert "Take over at 0:02" in player.text
        await player.press("down", "enter")
        assert isinstance(player.screen, FightScreen) and player.fight.view.side == "foes"
        fight = player.fight
        while not fight.over:
            await player.press(".")
        await player.settle()
        assert isinstance(player.screen, Debrief)
        assert all(name in player.text for name in NAMES)
        await player.press("C")
        assert "As it was: fight" in player.text and "two outcomes from 0:02" in player.text
        rows = [line for line in player.lines if any(f"│  {name}" in line for name in NAMES)]
        assert len(rows) == 4 and len({cell_len(line[: line.index("│", 3)]) for line in rows}) == 1
    assert path.read_bytes() == before and verify(read(fight.writer.path)) is None


@on_screen
async def test_damage_is_named_and_what_comes_before_it_is_watched():
    path = saved().writer.path
    rows = path.read_text().split("\n")
    rows[9] = '{"events":[{"e":"fell","who":0,"fate":"dead"},{"e":"fell","who":77,"fate":"dead"}]}'
    path.write_text("\n".join(rows))
    async with watching(path, (120, 40)) as player:
        await player.pilot.pause(0.1)
        assert "line 10" in " ".join(player.text.split())
        await player.press("end")
        assert "rolls" in player.text and "is dead" not in player.text and "†" not in player.text


@on_screen
async def test_the_debrief_of_a_horde_fits_the_smallest_screen():
    async with watching(folder.find_save("horde")) as player:
        await player.press("d")
        assert "more" not in player.text and " × " in player.text and "Luck is" in player.text
        await player.press("tab")
        assert "↓ more" in player.text


@on_screen
async def test_the_browser_lists_renames_deletes_and_carries_on():
    saved("open", 5)
    saved("done")
    async with showing(Browser) as player:
        await player.press("/", *"done", "enter", "r", "ctrl+u", *"[/李雷", "enter", "escape")
        done, unfinished = (next(line for line in player.lines if word in line) for word in ("draw", "unfinished"))
        assert "[/李雷" in done and "0:04" in done
        assert len({cell_len(line[: line.index("[bold]李雷")]) for line in (done, unfinished)}) == 1
        await player.press("/", "李", "enter", "d", "enter")
        assert len(folder.own_saves()) == 2
        await player.press("d", "down", "enter", "escape")
        assert [path.stem for path in folder.own_saves()] == ["open"]
        await player.press("enter", "q")
        assert isinstance(player.screen, Browser)
        await player.press("p")
        assert len(player.screen.fight.steps) >= 5


@on_screen
async def test_the_browser_reads_only_the_saves_on_the_screen(monkeypatch):
    path, glanced = saved().writer.path, []
    for number in range(100):
        path.with_stem(str(number)).write_text("not a save")
    monkeypatch.setattr(browser, "glance", glanced.append)
    async with showing(Browser) as player:
        assert len(glanced) == player.text.count("unreadable") == 18


@pytest.mark.parametrize("name", ["chase", "net-run"])
@on_screen
async def test_random_keys_break_nothing(name):
    dice = random.Random(1)
    pool = ["right", "left", "up", "down", "down", "tab", "end", *"[]]{}}vfw"]
    async with watching(folder.find_save(name)) as player:
        await player.press(*dice.choices(pool, k=25))
        assert "REPLAY" in player.text


@pytest.mark.parametrize(
    "spell", [str, lambda path: f"'{path}'", lambda path: str(path).replace(" ", "\\ "), lambda path: path.as_uri()]
)
@on_screen
async def test_the_browser_opens_a_file_however_it_is_dropped(tmp_path, spell):
    saved()
    sent = folder.own_saves()[0].rename(tmp_path / "from a friend.jsonl")
    async with showing(Browser) as player:
        await player.click_on("o open")
        await player.press(*"nowhere", "enter")
        assert "nowhere: " in player.text
        await player.press("ctrl+u")
        player.screen.post_message(events.Paste(spell(sent)))
        await player.press("enter")
        assert player.screen.path == sent
        await player.press("q")
        assert isinstance(player.screen, Browser)


@on_screen
async def test_the_narrow_browser_shows_what_follows_an_automatic_names_date_and_every_key():
    saved("2034-05-06-070809-night-market", 5)
    async with showing(Browser) as player:
        assert "…night-market " in player.lines[2]
        assert all(key in player.lines[-1] for key in ("p carry on", "d delete", "o open", "/ find"))
        await player.resize(160, 48)
        assert "2034-05-06-070809-night-market" in player.lines[2]


@pytest.mark.parametrize(
    ("choice", "suffix", "form"),
    [
        ("A web page", ".html", "html"),
        ("A handout", ".md", "markdown"),
        ("The log", ".txt", "text"),
        ("The events", ".ndjson", "json"),
    ],
)
@on_screen
async def test_an_export_is_what_the_command_prints_and_replaces_no_file(choice, suffix, form, capsys):
    path = saved().writer.path
    library.pin(path, 2, "Look here")
    saves.export(str(path), form)
    printed = capsys.readouterr().out
    async with watching(path, (160, 48)) as player:
        for name in ("fight", "fight-2"):
            await player.click_on("x export")
            await player.click_on(choice)
            await player.finish_work()
            written = folder.home() / "exports" / f"{name}{suffix}"
            assert written.read_text(encoding="utf-8") == printed
            assert "Written to" in player.text and written.name in player.text


@pytest.mark.parametrize(
    ("choice", "form"), [("A web page", "html"), ("A handout", "markdown"), ("The log", "text"), ("The events", "json")]
)
@on_screen
async def test_an_export_is_of_the_view_chosen(choice, form, capsys):
    path = saved(units=[crew(), foe("Secret", (6, 0))], map="..#......").writer.path
    saves.export(str(path), form, "crew")
    printed = capsys.readouterr().out
    async with watching(path, (160, 48)) as player:
        await player.press("v", "x")
        await player.click_on(choice)
        await player.finish_work()
    (written,) = (folder.home() / "exports").iterdir()
    assert written.read_text(encoding="utf-8") == printed and "Secret" not in printed


@on_screen
async def test_a_viewer_limited_to_a_side_shows_no_other():
    path = saved(units=[crew("Secret"), foe("Bo", (6, 0))], map="..#......").writer.path
    library.pin(path, 2, "Secret waits")
    save = Save(path)
    async with showing(lambda: ReplayScreen(save.header, save, side="foes")) as player:
        for key in ("v", "right", "right", "}", "n", "v", "end", "d", "home"):
            await player.press(key)
            assert player.screen.stage.side == "foes" and "Secret" not in player.text
        await player.press("t")
        assert "Command crew: this replay shows only what foes knew" in player.text


@on_screen
async def test_an_export_that_cannot_be_written_says_why():
    path = saved().writer.path
    (folder.home() / "exports").write_text("in the way")
    async with watching(path, (160, 48)) as player:
        await player.press("x")
        await player.click_on("A handout")
        await player.finish_work()
        assert "cannot be written" in " ".join(player.text.split())


@on_screen
async def test_an_unfinished_fight_is_not_exported():
    async with watching(saved(steps=5).writer.path) as player:
        await player.press("x")
        assert "shows only the player's view" in player.text and "A handout" not in player.text


@on_screen
async def test_an_export_to_a_full_disk_leaves_no_part_of_a_file(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with watching(saved().writer.path, (160, 48)) as player:
        monkeypatch.setattr("os.fsync", full)
        await player.press("x")
        await player.click_on("A handout")
        await player.finish_work()
        assert "No space left" in " ".join(player.text.split())
        assert list((folder.home() / "exports").iterdir()) == []


@pytest.mark.parametrize("key", ["home", "end"])
@on_screen
async def test_a_picture_holds_the_seconds_that_it_offers(key, tmp_path):
    fight = saved(units=[crew(), foe("Bo", (6, 0))], map="..#......", seconds=8)
    first = {"home": 1, "end": 4}[key]
    saves.picture(str(fight.writer.path), tmp_path / "wanted.gif", None, first, first + 4)
    async with watching(fight.writer.path) as player:
        await player.press(key, "x")
        await player.click_on(f"An animated picture of 5 seconds, from 0:0{first}")
        await player.finish_work()
    (written,) = (folder.home() / "exports").iterdir()
    assert written.read_bytes() == (tmp_path / "wanted.gif").read_bytes()
