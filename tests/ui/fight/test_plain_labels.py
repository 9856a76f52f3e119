"""The screen's words promise only what then happens."""

from game.engine.core.morale import give_way, leave_fight
from game.explain.deciding import what_decided
from game.explain.names import side_name
from game.explain.narrator import Narrator
from game.explain.text import plain
from game.explain.verdict import verdict
from game.model.events import Ended
from game.model.orders import Fire
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, CY
from tests.session.plans.test_discretion import MARKSMAN
from tests.ui.driver import on_screen, playing

WAY_OUT = {"kind": "extract", "area": [50, 0, 53, 8]}
WALLED = " ".join(["." * 60] * 9 + ["#" * 60, "." * 60])


@on_screen
async def test_one_who_is_asked_on_the_way_out_runs_on_with_one_key():
    async with playing(ADA, CY, foe(at=(30, 8), script=["wait"] * 9, **MARKSMAN), objective=[WAY_OUT]) as player:
        await player.press("E", "Y")
        assert (player.actor, "Cy asks: going on would risk" in player.text) == ("Cy", True)
        await player.press("@")
        assert player.scene.at(1)[0] > 5


@on_screen
async def test_enter_names_the_way_out_in_whole_words():
    async with playing(ADA, foe(at=(0, 10), weapon="Knife"), map=WALLED, objective=[WAY_OUT]) as player:
        rows = player.screen.mode.turn.enter_rows(26)
        assert "".join(span.text for span in rows[0]).startswith("Enter to the way out ")


@on_screen
async def test_a_walk_to_cover_says_that_a_watch_may_follow():
    yard = " ".join(["." * 30, "." * 30, ".%" + "." * 28, "." * 30])
    async with playing(ADA | {"at": (0, 0)}, foe(at=(20, 2), **MARKSMAN), map=yard, size=(120, 40)) as player:
        await player.press("g", "tab")
        assert "watches unasked" in player.text


@on_screen
async def test_a_spray_opens_on_the_near_and_says_why_others_are_untouched():
    crowd = [foe(f"Far {n}", (60, 1 + n), weapon="Knife", traits=["fearless"]) for n in range(3)]
    near = [foe(name, (x, 8), weapon="Knife", traits=["fearless"]) for name, x in (("Near", 14), ("Next", 30))]
    async with playing(crew(at=(0, 8), weapon="Assault rifle", stats={"DEX": 18}), *crowd, *near) as player:
        await player.press("s")
        assert player.screen.mode.cursor == (14, 8)
        player.screen.mode.point_at((30, 8))
        panel = " ".join("".join(span.text for span in row) for row in player.screen.mode.panel(80))
        assert "1 untouched: not exposed in the square, and fearless." in panel


def test_a_rout_is_the_first_line_of_the_debrief():
    sides = [crew(side="red"), *(foe(name, (25, y), side="blue") for y, name in enumerate(("Bo", "Ed", "Flo")))]
    bout = Bout(*sides)
    befall(bout, lambda table: [leave_fight(table, 1, "fled"), give_way(table, 2), give_way(table, 3)])
    assert verdict(bout.scene, bout.fight.world.ended, "red") == (
        "Victory to your side: the other side is routed, with 2 on the run, 1 already fled."
    )
    assert verdict(bout.scene, Ended("red", "time"), "red") == "Victory to your side: time ran out."
    assert side_name(bout.scene, "blue", "red") == "the enemy"
    narrator = Narrator("red", "red")
    narrator.tell(bout.scene, Ended("blue", "time"))
    assert plain(narrator.lines[-1].spans) == "Victory to the enemy: time ran out."
    assert side_name(Bout(*sides, foe("Gus", side="green")).scene, "blue", "red") == "enemy (blue)"


def test_a_crowd_that_fell_is_counted():
    frail = {"stats": {"CON": 3, "SIZ": 3}}
    bout = Bout(crew(weapon="Assault rifle"), *(foe(f"Bo {n}", (10, 2 * n), **frail) for n in range(4)))
    for target in range(1, 5):
        bout.do("Ada", Fire(target), attack=20, damage=8)
    assert "4 of the enemy had no cover from Ada." in what_decided(bout.fight.header, bout.fight.steps, "crew")
    assert "4 of foes had no cover from Ada." in what_decided(bout.fight.header, bout.fight.steps)
