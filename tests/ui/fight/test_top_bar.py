"""In a narrow window, the top bar's other words give way to the turn queue."""

import pytest

from game.content import scenario
from game.explain.text import plain
from game.session.fight import Fight
from game.ui.fight.top_bar import top_row
from game.ui.map.stage import Stage
from tests.kit import crew, foe
from tests.ui.driver import on_screen, playing

HOLD = {"kind": "hold", "area": [0, 0, 1, 8], "seconds": 30, "text": "Hold the loading bay until the van comes back"}
ROOK = crew("Rook", weapon={"skill": "pistol", "damage": "9d10"}, skills={"pistol": 150}, stats={"DEX": 18})
GANG = [foe(name, (9, y), stats={"DEX": 5}) for y, name in enumerate(("Knuckles", "Gravel", "Tallow", "Sable"))]
UNITS = (ROOK, crew("Juno", (0, 5), stats={"DEX": 15}), *GANG)


@pytest.mark.parametrize(("width", "words"), [(80, "Enemy wavering "), (160, "Enemy wavering, 1 gone of 4 seen")])
@on_screen
async def test_a_wavering_enemy_leaves_room_for_three_names(width, words):
    async with playing(*UNITS, objective=[HOLD], size=(width, 24)) as player:
        await player.press("f", "f")
        scene, bar = player.scene, player.lines[0]
        to_come = [scene.identity[who].name for who in scene.clock.order[scene.clock.turn :] if who not in scene.out]
        assert " › ".join(to_come[:3]) in bar and words in bar and "◇ Hold the" in bar


@on_screen
async def test_a_long_objective_is_cut_short_of_its_count():
    async with playing(*UNITS, objective=[HOLD]) as player:
        assert "… 0/30" in player.lines[0]


@on_screen
async def test_a_side_that_is_named_for_a_colour_is_one_of_several_enemies():
    reds = [each | {"side": "red"} for each in GANG]
    async with playing(*UNITS[:2], *reds, foe("Far", (69, 8), traits=["dummy"]), size=(160, 40)) as player:
        await player.press("f", "f")
        assert "Enemy (red) wavering" in player.lines[0]


@pytest.mark.parametrize("name", ["last-orders", "convoy", "harbour"])
def test_the_end_of_the_queue_gives_way_to_the_whole_objective(name):
    stage = Stage(Fight.start(setup := scenario.load(name), 1, dict.fromkeys(setup.sides, "stand"), None).header, None)
    stage.jump([Fight(stage.header).step()])
    current = stage.scene.objective(stage.home)
    bar = plain(top_row(stage, [], 78, overview=True))
    assert current[1].text in bar


@on_screen
async def test_an_objective_that_is_cut_keeps_its_ban_on_killing():
    goal = {
        "kind": "defeat",
        "bloodless": True,
        "text": "Lay out every one of the regulars in the back bar, with no one dead",
    }
    async with playing(*UNITS, objective=[goal]) as player:
        assert "… no deaths" in player.lines[0]
