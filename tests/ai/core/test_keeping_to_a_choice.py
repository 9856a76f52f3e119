"""A bot does not undo what it has just done."""

import pytest

from game.model.orders import Fire, Go, Ready
from game.session.fight import Fight
from tests.kit import Bout, crew, foe, setup_of

STILL = {"script": ["wait"], "traits": ["fearless"], "stats": {"CON": 30, "SIZ": 30}}
TANK = {"name": "Tank", "type": "battle tank", "side": "foes", "at": (30, 4)}
DRIVER = {"name": "Di", "side": "foes", "aboard": "Tank", **STILL}


def kinds(*units, seconds=10, **top):
    """Of the orders that a bot gives the first unit."""
    fight, found = Fight.start(setup_of(*units, seconds=seconds, **top), 1, {"crew": "veteran", "foes": "stand"}), []
    while not fight.over:
        who, step = fight.actor, fight.step()
        if who == 0 and step.decision:
            found.append(type(step.decision.order))
    return found


def swaps_back(found):
    return (Ready, Ready, Ready) in zip(found, found[1:], found[2:], strict=False)


def test_an_empty_stun_gun_is_reloaded_where_no_one_may_die():
    ada = crew(weapons=[{"name": "Stun pistol", "magazine": 1}, "Pistol"], skills={"pistol": 40})
    found = kinds(ada, foe(at=(5, 0), **STILL), objective=[{"kind": "defeat", "side": "crew", "bloodless": True}])
    assert Fire in found and Ready not in found


@pytest.mark.parametrize(("at", "perks"), [((5, 5), []), ((15, 8), ["quick draw"])])
def test_an_empty_launcher_that_was_put_away_in_haste_stays_away(at, perks):
    ada = crew(weapons=["Rocket launcher", "Pistol"], skills={"heavy": 5, "pistol": 60}, perks=perks)
    found = kinds(ada, DRIVER, foe(at=at, **STILL), vehicle=TANK)
    assert found.count(Fire) > 1 and not swaps_back(found)


def test_an_ambusher_with_an_empty_launcher_fights_with_its_other_gun():
    ada = crew(weapons=["Rocket launcher", "Pistol"])
    job, walled = [{"kind": "defeat", "side": "crew", "who": ["Tank"]}], ("." * 20 + "#" + "." * 20 + " ") * 9
    parked = {"name": "Car", "type": "sedan", "at": (8, 6)}
    bout = Bout(ada, DRIVER, foe(at=(18, 0), **STILL), vehicle=[TANK, parked], objective=job, map=walled)
    bout.do("Ada", Fire(bout["Bo"]), attack=90)
    found = []
    for _ in range(5):
        bout.turn("Ada")
        found.append(type(bout.fight.play(bout.fight.advice()).decision.order))
    assert found.count(Ready) == 1


def test_one_who_contests_an_area_stands_in_it():
    walled, hold = ("." * 20 + "#..... ") * 9, {"kind": "hold", "side": "foes", "area": [2, 2, 6, 6], "seconds": 3}
    assert kinds(crew(at=(0, 4)), foe(at=(24, 0), **STILL), objective=[hold], map=walled, seconds=3).count(Go) == 1
