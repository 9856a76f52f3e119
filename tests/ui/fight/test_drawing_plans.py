import pytest
from textual import events

from game.session.plans import steps as s
from game.session.plans.timetable import Timetable
from game.ui.fight.plan_marks import marks_of
from game.ui.map.danger_marks import BEYOND, IN_REACH
from tests.kit import PLAIN_HITS, Bout, crew, foe
from tests.ui.driver import on_screen, playing

ROOM = """
....................
......########......
......+......#......
......#......+......
......########......
"""
ADA, CY = crew(weapon="SMG", stats={"DEX": 15}), crew("Cy", (19, 0), weapon="Pistol")


def lurker(at=(9, 2)):
    return foe(at=at, weapon="Pistol", stats={"CON": 30, "SIZ": 30, "DEX": 3}, script=["wait"])


@on_screen
async def test_a_room_is_stormed_by_mouse_alone():
    async with playing(ADA, CY, lurker(), map=ROOM, rules=PLAIN_HITS) as player:
        await player.click_on("Enter begin")
        for fighter, door in (((19, 0), (13, 3)), ((0, 0), (6, 2))):
            await player.click(fighter)
            await player.click(door)
            await player.click_on("open it and fire")
        assert player.text.count("›A") == 2
        await player.click_on("G clock")
        assert "Ada and Cy are ready for go-code A" in player.text
        await player.click_on("gives it")
        assert "Bo is in sight" in player.text
        assert player.scene.load(0).rounds < 30
        assert player.scene.ground[13, 3].shuts_to


@on_screen
async def test_a_waypoint_is_dragged_and_the_plan_outlasts_quitting():
    async with playing(ADA, CY, lurker(), map=ROOM) as player:
        await player.press(".", "P", "P")
        await player.click((4, 0))
        await player.press("#", "f", "+")
        left, top = player.screen.map.region.offset
        for kind, cell in ((events.MouseDown, (4, 0)), (events.MouseMove, (4, 3)), (events.MouseUp, (4, 3))):
            x, y = player._offset(cell)
            player.app.post_message(kind(None, left + x, top + y, 0, 0, 1, False, False, False))
            await player.settle()
        move, *rest = steps = player.screen.planner.steps(0)
        assert (move.goal, rest) == ((4, 3), [s.AwaitCode("A"), s.FireAtWill(20)])
        await player.press("q")
        await player.pilot.pause()
        await player.click_on("Continue")
        await player.pilot.pause()
        assert player.screen.planner.steps(0) == steps
        assert "›A" in player.text


@on_screen
async def test_a_plan_drawn_through_a_hidden_enemy_looks_like_any_other():
    screens = []
    for at in ((9, 2), (12, 3)):
        async with playing(ADA, CY, lurker(at), map=ROOM) as player:
            await player.press("P")
            await player.click((9, 2))
            await player.hover((12, 3))
            screens.append(player.text)
    assert "◆" in screens[0]
    assert screens[0] == screens[1]


@pytest.mark.parametrize(("released", "label"), [(None, "›A"), (2, "")])
def test_a_wait_on_the_spot_is_labelled_until_its_code_is_given(released, label):
    bout = Bout(crew(at=(4, 4)), foe())
    bout.turn("Ada")
    slots = Timetable(bout.view(), 0, (s.AwaitCode("A", released),)).slots
    assert "".join(mark.glyph for mark in marks_of(bout.view(), 0, slots, 1, "violet").values()) == label


@on_screen
async def test_the_danger_overlay_is_for_the_fighter_whose_plan_is_drawn():
    ada, cy = crew(stats={"DEX": 18}), crew("Cy", (30, 0))
    async with playing(ada, cy, foe(at=(15, 0), weapon="Pistol", stats={"DEX": 3})) as player:
        await player.press("!", "P")
        assert [player.screen.danger()[x, 1].strength for x in (1, 29)] == [IN_REACH, BEYOND]
        await player.press("P")
        assert [player.screen.danger()[x, 1].strength for x in (1, 29)] == [BEYOND, IN_REACH]


@on_screen
async def test_tab_finds_a_drivers_objective_after_one_with_no_place_is_met():
    driver, car = {"name": "Ada", "side": "crew", "aboard": "Car"}, {"name": "Car", "type": "Sedan", "at": (2, 3)}
    goals = [{"kind": "hold", "seconds": 1}, {"kind": "extract", "area": [50, 3, 52, 5]}]
    async with playing(driver, foe(at=(60, 8), traits=["dummy"]), vehicle=[car], objective=goals) as player:
        await player.press(".", ".", "P", "tab")
        assert player.scene.progress[0].met and player.screen.mode.cursor == (51, 4)
