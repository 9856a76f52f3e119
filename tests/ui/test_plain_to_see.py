"""What a newcomer must be able to read off the screen: the job, who faces where, the rules in force, the count."""

from game.explain.tally import Party
from game.model.orders import Fire
from game.model.ruleset import shipped
from game.ui.map.marks import FACINGS
from game.ui.teaching.drilling import DrillScreen
from tests.kit import Bout, crew, foe
from tests.stealth import guard
from tests.ui.driver import on_screen, playing
from tests.ui.referee.test_table import opened, table

WALLED = " ".join(["." * 8 + wall + "." * 8 for wall in "####+"])
CAPTURE = {"kind": "capture", "who": "Bo", "area": [0, 0, 1, 2]}


@on_screen
async def test_one_who_is_wanted_is_marked_even_on_top_of_loot():
    loot = [{"name": "vinyl", "at": [12, 2], "value": 600}]
    async with playing(crew(), foe(at=(12, 2)), map=WALLED, objective=[CAPTURE], loot=loot) as player:
        await player.settle()
        assert player.screen.stage.marks()[12, 2].glyph == "◇ "
        await player.press("M")
        await player.pilot.pause()
        assert "$◇" in player.text or "◇$" in player.text
        assert "$ loot" in player.lines[-2] and "in sight" in player.lines[-2]


@on_screen
async def test_in_narrow_cells_a_guards_arrow_is_on_the_ground_before_it():
    async with playing(crew(at=(0, 0)), guard()) as player:
        await player.settle()
        stage, window = player.screen.stage, player.screen.map.window
        x, y = stage.scene.at(1)
        assert FACINGS[stage.scene.vigil[1].facing] == "←"
        narrow, wide = (stage.picture(window, width)[x - 1, y].glyph for width in (1, 2))
        assert (narrow, wide) == ("←", ":")


@on_screen
async def test_the_table_and_the_drills_name_the_rules_in_force():
    async with table(rules={"base": "tabletop"}) as player:
        await player.settle()
        assert "tabletop" in player.lines[0]
    async with table() as player:
        await player.settle()
        assert "to act" in player.lines[0] and "standard" not in player.lines[0]
    async with opened(lambda: DrillScreen(rules=shipped("tabletop"))) as player:
        assert "rules: tabletop" in player.lines[0]


def test_a_group_in_the_debrief_says_how_many_are_out():
    sure = {"skill": "pistol", "damage": "10d10"}
    bout = Bout(crew(weapon=sure), foe("Thug 1"), foe("Thug 2", (10, 3)), foe("Cy", (20, 3)))
    thugs = Party("Thug", [1, 2])
    assert thugs.fate(bout.scene, {}) == "none out"
    for who, said in ((1, "1 out"), (2, "all out")):
        bout.do("Ada", Fire(who), attack=30, damage=10)
        assert thugs.fate(bout.scene, {}) == said
