"""A burning wreck counts in the risks, the tells and the advice, as a live grenade does."""

import pytest

from game.analysis import tells
from game.analysis.default_action import default_action
from game.analysis.journey import Journey
from game.analysis.risks import Risks
from game.analysis.threat import Exposure
from game.engine.core.damage import strike
from game.explain import describe
from game.explain.narrator import story
from game.explain.subjects import offered
from game.explain.text import plain
from game.model import orders as o
from game.model.events import Damaged
from game.rules.core import damage
from game.session.plans import safety
from game.session.plans.lookout import threat_words
from game.ui.fight.alarm import alarm_rows
from tests.kit import Bout, befall, crew, every, foe

FUSE = 4
"""The second at whose end it explodes."""


def ablaze(*units, model="Used car", speed=0):
    rider = {"name": "Ada", "side": "crew", "aboard": "Ride", "weapon": "Pistol"}
    ride = {"name": "Ride", "type": model, "at": (10, 4), "speed": speed}
    bout = Bout(rider, *units, foe(at=(40, 4)), vehicle=[ride])
    befall(bout, lambda table: strike(table, bout["Bo"], bout["Ride"], damage.flat("test", 99, "explosive")))
    assert bout.scene.hull[bout["Ride"]].fuse == FUSE
    return bout


def risk(bout, name):
    bout.turn(name)
    return Risks(Exposure(bout.view(), bout[name])).at().hurt


def enter(bout, name):
    bout.turn(name)
    return default_action(bout.view(), bout[name])


@pytest.mark.parametrize("model", ["Used car", "Personnel carrier"])
def test_the_fire_threatens_a_rider_and_enter_gets_out(model):
    bout = ablaze(model=model)
    assert risk(bout, "Ada") > 0.99
    (tell,) = tells.against(tells.tells(bout.view()), bout["Ada"])
    assert threat_words(bout.view(), tell, (bout["Ada"],)) == "Ride is on fire, with Ada in it"
    assert isinstance(enter(bout, "Ada").order, o.Alight)


@pytest.mark.parametrize(("speed", "jumps"), [(8, True), (20, False)])
def test_enter_bails_out_only_if_that_is_no_worse_than_the_fire(speed, jumps):
    assert (enter(ablaze(speed=speed), "Ada").verb == "bails out") == jumps


def test_one_beside_it_is_warned_in_time_and_enter_gets_clear():
    bout = ablaze(crew("Cy", (11, 2), weapon="Pistol"))
    assert risk(bout, "Cy") == 0
    bout.until(FUSE - 1)
    assert risk(bout, "Cy") > 0.9
    assert safety.in_blast(bout.view(), bout["Cy"])
    assert enter(bout, "Cy").verb == "gets clear of the blast"
    bout.do("Cy", enter(bout, "Cy").order)
    assert bout["Cy"] not in {hit.who for hit in every(bout.until(FUSE + 1), Damaged)}
    assert not tells.live_grenades(bout.view())


def test_the_blast_that_is_drawn_is_the_one_that_falls():
    names = {f"N{x}": (x, 2) for x in range(5, 19)}
    bout = ablaze(*(crew(name, at) for name, at in names.items()))
    bout.until(FUSE)
    (tell,) = (tell for tell in tells.tells(bout.view()) if tell.who == bout["Ride"])
    hurt = {hit.who for hit in every(bout.until(FUSE + 1), Damaged)}
    assert hurt == tell.victims.keys()
    assert 3 < len(hurt) < len(names)


def test_a_long_move_counts_the_blast_that_it_will_arrive_in():
    bout = ablaze(crew("Cy", (26, 2)))
    bout.until(FUSE - 2)
    assert risk(bout, "Cy") == 0
    view = bout.view()
    assert Risks(Exposure(view, bout["Cy"])).of_move(Journey(view, bout["Cy"], (12, 2))).hurt > 0.9


def test_one_who_lies_in_it_is_not_given_seconds_to_live():
    bout = ablaze(crew("Cy", (11, 3)))
    befall(bout, lambda table: strike(table, bout["Bo"], bout["Ada"], damage.flat("test", 7)))
    assert bout["Ada"] in bout.scene.bleeding
    assert describe.conditions(bout.view(), bout["Ada"]) == ["in the flames"]
    first = min(offered(bout.view(), bout["Cy"], "use"), key=lambda chore: not chore.urgent)
    assert first.label == "Pull Ada out of the fire"


def test_the_log_gives_no_seconds_to_one_who_falls_in_it():
    gunner = foe(at=(20, 4), weapon={"skill": "heavy", "damage": "5d6"})
    rider = {"name": "Ada", "side": "crew", "aboard": "Ride"}
    bout = Bout(rider, crew("Cy", (12, 8)), gunner, vehicle=[{"name": "Ride", "type": "Used car", "at": (10, 4)}])
    bout.do("Bo", o.Fire(bout["Ride"]), attack=40, damage=6)
    bout.until(2, damage=6)
    lines = [plain(line.spans) for line in story(bout.fight.header, bout.fight.steps, "crew")]
    assert [line for line in lines if "bleeding" in line] == ["Ada is bleeding, in the flames"]


def test_the_panel_counts_down_and_getting_out_comes_first():
    bout = ablaze()
    view, ada = bout.view(), bout["Ada"]
    rows = alarm_rows(view, ada, tells.against(tells.tells(view), ada), 30)
    assert [plain(rows[0]).strip(), plain(rows[2])] == ["! ON FIRE: Ride", "  It explodes in 4 s"]
    assert {type(chore.order) for chore in offered(view, ada, "use") if chore.urgent} == {o.Alight}
