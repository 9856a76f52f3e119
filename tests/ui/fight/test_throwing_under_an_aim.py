"""What is shown before a throw that draws an aimed shot, and the smoke that a friend is offered."""

import re

import pytest

from game.analysis import held_aims
from game.analysis.threat import Exposure
from game.explain.text import percent
from game.model import orders as o
from game.model.events import Fired
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from tests.kit import Bout, crew, events_of, every, rolls_for
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_alternatives import offers
from tests.ui.fight.test_held_aims import ADA, YARD, enemy, held_down
from tests.ui.fight.test_risks import lines

SURE = ADA | {"skills": {"rifle": 60, "throw": 90}}
CY = crew("Cy", (2, 0), script=["wait"])


def test_the_smoke_answer_is_priced_by_the_shot_that_it_draws():
    bout = held_down()
    smoke, view = offers(bout)["smoke"], bout.view()
    (drawn,) = held_aims.drawn_by(view, 0, smoke.throw).values()
    assert 0 < drawn <= smoke.risk.hurt and smoke.chance <= 1 - drawn and not smoke.ducks
    assert smoke.risk.doubt is None or smoke.risk.doubt.why != "gap"


def test_the_risk_of_a_grenade_is_the_drawn_shot_and_then_the_aimers_own_turn():
    bout = Bout(ADA | {"weapons": ["Knife", "Frag grenade"], "at": (8, 1)}, enemy("aim Ada"), map=YARD)
    grenade = offers(bout)["grenade"]
    (drawn,) = held_aims.drawn_by(bout.view(), 0, grenade.throw).values()
    assert any("it draws the shot" in line for line in lines(bout))
    bout.dice.force(attack=95, throw=5)
    bout.fight.give(grenade.throw)
    after = Exposure(bout.view(), 0)
    assert grenade.risk.hurt == pytest.approx(1 - (1 - drawn) * (1 - after.hurt(after.staying)), abs=0.01)


@pytest.mark.parametrize("mouse", [False, True])
@on_screen
async def test_one_who_is_up_behind_cover_ducks_and_then_smokes(mouse):
    async with playing(SURE, enemy("aim Ada"), map=YARD) as player:
        down = held_aims.lowered(player.fight.view, 0)
        (hurt,) = held_aims.drawn_by(down, 0, o.Lob(1, (4, 1))).values()
        await (player.click_on("o duck, smoke") if mouse else player.press("o"))
        assert "Draws the shot of Bo" in player.text and not player.scene.stance[0].down
        assert f"{percent(hurt)} hurt, {percent(1 - hurt)} thrown" in player.text
        await (player.click(player.screen.mode.cursor) if mouse else player.press("o"))
        assert "target down" in rolls_for(events_of(player.fight.steps), "attack")[0].chance.terms


@on_screen
async def test_the_duck_can_be_left_out():
    async with playing(SURE, enemy("aim Ada"), map=YARD) as player:
        (hurt,) = held_aims.drawn_by(player.fight.view, 0, o.Lob(1, (4, 1))).values()
        await player.press("o", "d")
        assert f"{percent(hurt)} hurt" in player.text and "duck first" in player.text
        await player.press("o")
        assert "target down" not in rolls_for(events_of(player.fight.steps), "attack")[0].chance.terms


def test_in_the_open_there_is_no_duck_before_the_smoke():
    assert not offers(Bout(SURE | {"at": (8, 0)}, enemy("aim Ada"), map=YARD))["smoke"].ducks


@pytest.mark.parametrize("mouse", [False, True])
@on_screen
async def test_a_friend_is_offered_to_smoke_the_line(mouse):
    async with playing(SURE, enemy("aim Cy"), CY, map=YARD) as player:
        odds = re.search(r"o smoke line +(\d+%) works", player.text)[1]
        assert "hides Cy" in player.text and "spoil" in player.text
        await (player.click_on("o smoke line") if mouse else player.press("o"))
        assert f"{odds} to cut the line to Cy" in player.text and "Draws" not in player.text
        await (player.click(player.screen.mode.cursor) if mouse else player.press("o"))
        assert every(events_of(player.fight.steps), Fired)[0].mode == "lob"


def test_the_offered_smoke_frees_a_friend_who_is_held_down():
    bout = Bout(SURE | {"at": (2, 0)}, enemy(*["aim Cy"] * 3), crew("Cy", (2, 1), stats={"DEX": 9}), map=YARD)
    bout.do("Cy", o.Drop(), o.Wait())
    screen = offers(bout)["screen"]
    assert (screen.tell.act, screen.others[0]) == ("held aim", 2)
    bout.do("Ada", screen.throw, throw=1)
    assert not held_aims.drawn(bout.scene, 2, rising=True)


@pytest.mark.parametrize("change", [{"weapons": ["Carbine"]}, {"at": (69, 8)}], ids=["no smoke", "too far"])
def test_no_smoke_is_offered_that_cannot_work(change):
    assert "screen" not in offers(Bout(SURE | change, enemy("aim Cy"), CY))


def test_a_plan_stops_before_it_throws_into_an_aim():
    bout, planner, throw = held_down(), Planner(), o.Lob(1, (5, 1))
    planner.stops_for = ()
    planner.draw(0, (s.Perform(throw),))
    planner.run()
    assert (planner.next(bout.view(), 0), planner.reasons) == (None, ["Ada would throw into the aim of Bo"])
    planner.run()
    assert planner.next(bout.view(), 0) == throw


def test_the_spoiler_names_a_friend_who_is_behind_the_target():
    bout = Bout(ADA | {"at": (2, 0)}, enemy("aim Ada") | {"at": (16, 0)}, CY | {"at": (20, 0)}, map=YARD)
    assert any("may hit Cy" in line for line in lines(bout, room=3))
