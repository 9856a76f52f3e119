"""Whatever harms an area reaches those who are out of the fight, and can kill them."""

import pytest

from game.engine.core.morale import leave_fight
from game.engine.refereeing import carry_out
from game.model.events import Damaged
from game.model.orders import Cast, Drive, Fire, Lob
from game.model.rulings import Amend
from game.rules.core import wounds
from game.rules.vehicles import course
from tests.kit import Bout, befall, crew, every, foe

FRAIL = {"stats": {"CON": 3, "SIZ": 3}}
FAR = foe("Di", (60, 8))
RIDER = {"name": "Bo", "side": "foes", "aboard": "Car", **FRAIL}
DRIVER = {"name": "Cy", "side": "crew", "aboard": "Car", "skills": {"drive": 90}}
CAR = {"name": "Car", "type": "sedan", "at": (10, 4)}
CANNON = {"skill": "heavy", "damage": "10d10"}


def with_bo(fate, *units, **top):
    bout = Bout(*units, FAR, **top)
    befall(bout, lambda table: leave_fight(table, bout["Bo"], fate))
    return bout


def shell(fate):
    bout = with_bo(fate, crew(weapon="Grenade launcher"), foe(**FRAIL), foe("Eve", (11, 0)))
    return bout, bout.do("Ada", Fire(bout["Eve"]), attack=30, damage=6)


def grenade(fate):
    bout = with_bo(fate, crew(weapon="Frag grenade"), foe(**FRAIL))
    return bout, bout.do("Ada", Lob(0, (10, 0)), throw=5) + bout.until(3, damage=6)


def spell(fate):
    bout = with_bo(fate, crew(spells=["blast"], skills={"sorcery": 90}), foe(**FRAIL))
    return bout, bout.do("Ada", Cast("blast", 1, at=(10, 0)), damage=6)


def wreck(fate, bo=RIDER, **car):
    bout = with_bo(fate, crew(weapon=CANNON), bo, vehicle=CAR | car)
    return bout, bout.do("Ada", Fire(bout["Car"]), attack=30, damage=10) + bout.until(9, damage=6)


def beside_a_wreck(fate):
    return wreck(fate, foe(at=(11, 6), **FRAIL))


def in_a_hull(fate):
    return wreck(fate, cabin="hull")


def downed(fate):
    return wreck(fate, type="transport helicopter", aloft=True)


def crash(fate):
    bout = with_bo(fate, DRIVER, RIDER | {"side": "crew"}, vehicle=CAR | {"at": (60, 4), "speed": 16})
    return bout, bout.do("Cy", Drive(16), collision=6)


def wheels(fate):
    bout = with_bo(fate, DRIVER, foe(at=(18, 4), **FRAIL), vehicle=CAR | {"speed": 12})
    assert course.trace(bout.scene, bout["Car"], Drive(12)).people == [bout["Bo"]] * (fate != "dead")
    return bout, bout.do("Cy", Drive(12), damage=6)


HARMS = (shell, grenade, spell, wreck, beside_a_wreck, in_a_hull, downed, crash, wheels)


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("fate", ["out", "surrendered", "dead"])
def test_the_living_are_killed_and_the_dead_left_alone(harm, fate):
    bout, events = harm(fate)
    hits = [hit for hit in every(events, Damaged) if hit.who == bout["Bo"]]
    assert (bool(hits), bout.scene.out[bout["Bo"]].fate) == (fate != "dead", "dead")


@pytest.mark.parametrize("fate", ["surrendered", "captive"])
def test_a_wound_from_the_referee_does_not_set_a_prisoner_free(fate):
    bout = with_bo(fate, crew(), foe())
    hurt, _ = wounds.wound(bout.scene.rules, bout.scene.body[bout["Bo"]], "left arm", 1)
    befall(bout, lambda table: carry_out(table, Amend(who=bout["Bo"], parts=(hurt,), text="a cut")))
    assert (bout.scene.body[bout["Bo"]], bout.scene.out[bout["Bo"]].fate) == (hurt, fate)
