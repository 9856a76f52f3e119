"""Every lesson is played to its goal with the keys that its prompts name."""

from contextlib import asynccontextmanager

import pytest

from game.content import lessons
from game.session import syllabus
from game.session.plans.steps import AwaitCode
from game.session.practice import Headway, Phase, Practice
from game.ui.app import Hairtrigger
from game.ui.teaching import coach
from game.ui.teaching.lesson_screen import LessonScreen
from game.ui.teaching.school import School
from tests.ui.driver import Player, on_screen

WAYS = {
    "second": ["right f f", "right*7 . right*7 . right*7 . right*8"],
    "cover": ["right right down down", ".", "d"],
    "recoil": ["f =double f", ".", "t", "f =double f"],
    "bursts": ["f @Target =burst f", "f @Rookie =burst f"],
    "spray": ["s s", "s s", "s - s"],
    "watch": ["w", "down"],
    "aim": ["f @Target a f f", "f @Ducker a", "down down .", "d", "o o d down down"],
    "flank": [{"Brick": "f =burst f", "Ada": "."}, {"Ada": "right", "Brick": "."}, {"Ada": "f f .", "Brick": "."}],
    "armour": ["f @Vest f", "f @Plate f", "t | f @Plate f"],
    "wounds": ["f f", "t | f f", "f f"],
    "melee": ["f f", "right", "f =to f"],
    "rotary": ["f f", "f =doubled f", "f =steady f"],
    "driving": ["> enter", "> enter > enter > enter < enter < enter", "> enter enter right enter enter"],
    "decking": ["J", "^Door enter", "^Vault enter | ^Ledger enter", "J"],
    "drain": ["C C", "C + C", "C - C"],
    "fallen": [".", "right right | e", "e,enter | left .", "e,enter"],
    "plans": [
        "P shift+up shift+right right right enter G",
        "P tab enter,enter P tab enter,enter G # | G",
        "G",
    ],
    "walls": ["f =burst f", "down O enter", "down"],
    "sneaking": [
        "right right e,enter",
        "e,down,enter $ tab enter",
        "left left left . left left up . enter",
        "g shift+right right right down enter | $ shift+right right enter",
    ],
    "job": ["e,enter", "left left left left left left . left left left left left . | e,enter", "e", "right"],
}
"""For each step, keys to press over and over; those before a `|` only once. `@` goes to a target, `=` to a way of
attacking and `^` to a line in the net's list. Commas join the keys that go through a box."""


@asynccontextmanager
async def learning(name=None, seed=1, size=(80, 24)):
    first = (lambda: LessonScreen(syllabus.find(name), seed)) if name else School
    async with Hairtrigger(first, pace=0).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)


def coaching(player):
    return " ".join(" ".join("".join(span.text for span in row) for row in player.screen.coach.rows).split())


async def press(player, word):
    key, chosen = {"@": ("tab", " {} "), "=": ("m", "▸{}"), "^": ("down", "{}")}.get(word[0], (None, None))
    if key is None:
        name, _, times = word.partition("*")
        for _ in range(int(times or 1)):
            if not player.fight.halted:
                await player.press(*name.split(","))
        return
    for _ in range(8):
        rows = ["".join(span.text for span in row) for row in player.screen.side.rows]
        marked = [row for row in rows if ("──" in row if word[0] == "@" else row.startswith("▸"))]
        if getattr(player.screen.mode, "takes_orders", False) is (word[0] == "^"):
            return
        if any(chosen.format(word[1:]) in row for row in marked):
            return
        await player.press(key)


async def play_step(player, way):
    practice = player.fight
    for attempt in range(30):
        if practice.headway.phase is Phase.MET:
            return
        if practice.headway.phase is Phase.FAILED:
            await player.press("enter")
            await play_step(player, way)
            return
        if "jammed" in coaching(player):
            await player.press("r")
        actor = player.actor
        opening, _, rest = (way[actor] if isinstance(way, dict) else way).rpartition("|")
        for word in (opening * (attempt == 0) + rest).split():
            if not practice.halted and player.actor == actor:
                await press(player, word)
    pytest.fail(f"the goal was not met:\n{player.text}")


def test_there_is_a_way_through_every_lesson_in_order():
    assert [lesson.name for lesson in syllabus.gather()[0]] == list(WAYS)


@pytest.mark.parametrize("name", WAYS)
@on_screen
async def test_a_lesson_is_played_to_its_goal_by_keys(name):
    async with learning(name) as player:
        for task, way in zip(player.fight.lesson.tasks, WAYS[name], strict=True):
            assert f"◇ {task.goal}" in player.text
            assert name not in syllabus.learnt()
            await play_step(player, way)
            assert f"✓ {task.goal}" in player.text
            if not player.fight.finished:
                await player.press("enter")
        assert syllabus.learnt() == {name}


@pytest.mark.parametrize("path", lessons.shipped(), ids=lambda path: path.stem)
def test_the_demonstrations_reach_the_goal_under_other_dice(path):
    for seed in (100, 200, 300):
        practice = Practice(syllabus.load(path), seed)
        for _ in range(12):
            practice.show()
            practice.run()
            while not practice.halted:
                practice.play(practice.advice())
                practice.run()
            if practice.finished:
                break
            if practice.headway.phase is Phase.MET:
                practice.next_task()
        assert practice.finished


@on_screen
async def test_a_wrong_move_is_answered_and_any_order_can_be_taken_back():
    async with learning("second") as player:
        await player.press("f", "f")
        assert "That was from a standstill" in coaching(player)
        assert player.scene.load(0).rounds < 99
        await player.press("z")
        assert (player.scene.load(0).rounds, player.scene.clock.second) == (99, 1)
        assert "standstill" not in coaching(player)
        assert "fires" not in player.text


@on_screen
async def test_show_me_plays_the_step_and_undo_hands_it_back():
    async with learning("cover") as player:
        await player.click_on("show me")
        assert player.scene.at(0) == (5, 3)
        assert "✓ Get behind" in player.text
        await player.press("right", "f", ".")
        assert (player.scene.at(0), player.scene.clock.second) == ((5, 3), 1)
        await player.press("z")
        assert player.scene.at(0) == (3, 1)
        assert "◇ Get behind" in player.text


@on_screen
async def test_show_me_draws_the_plans_and_gives_the_go_code(monkeypatch):
    async with learning("plans") as player:
        drawn, draw = [], player.screen.planner.draw
        monkeypatch.setattr(player.screen.planner, "draw", lambda *plan: (drawn.append(plan), draw(*plan)))
        await player.press("D")
        assert "✓ Plan Ada's way" in player.text and [who for who, _ in drawn] == [0]
        await player.press("enter", "D")
        assert "✓ Open both doors" in player.text
        assert [steps.count(AwaitCode()) for _, steps in drawn[1:]] == [1, 1]


@on_screen
async def test_a_step_that_runs_out_of_time_starts_again():
    async with learning("driving") as player:
        await player.press("up", "enter", "enter")
        assert "The 2 s are up" in coaching(player)
        await player.press("enter")
        assert (player.scene.clock.second, player.fight.halted) == (1, False)


@on_screen
async def test_the_list_shows_progress_and_own_lessons_and_nothing_is_saved(home):
    (home / "lessons").mkdir(parents=True)
    text = next(path for path in lessons.shipped() if path.stem == "cover").read_text(encoding="utf-8")
    (home / "lessons" / "cover.toml").write_text(text.replace('"Cover"', '"[/ 李雷"'), encoding="utf-8")
    (home / "lessons" / "torn.toml").write_text(text.replace('is = "down"', 'is = "dwon"'), encoding="utf-8")
    async with learning(size=(80, 40)) as player:
        assert f"{len(WAYS) + 1} · [/ 李雷" in player.text
        await player.press("enter", "D", "enter", "D", "enter")
        assert "COVER" in player.text
        await player.press("q")
        assert "1 ✓ The second" in player.text
        assert "▸ 2 · Cover" in player.text
        await player.click_on("cannot be read")
        assert "did you mean 'down'" in " ".join(player.text.replace("│", " ").split())
    assert not (home / "saves").exists()


@pytest.mark.parametrize("path", lessons.shipped(), ids=lambda path: path.stem)
def test_every_prompt_and_reply_leaves_room_for_the_map_in_the_smallest_window(path):
    lesson = syllabus.load(path)
    for index, task in enumerate(lesson.tasks):
        for reply in ("", *(reply.say for reply in task.replies if not reply.again)):
            assert len(coach.rows(lesson, Headway(index, reply=reply), 47, showing=False)) <= 18 - 9, reply
