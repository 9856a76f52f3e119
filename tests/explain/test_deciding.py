"""What is said to have decided a fight agrees with its log."""

import pytest

from game.explain.deciding import Inquest, what_decided
from game.model.orders import Aim, Fire, HoldUp, Rig
from tests.engine.core.test_outflanking import ROUND, RULES, YARD
from tests.engine.net.test_net import decker, run
from tests.kit import PLAIN_HITS, Bout, crew, foe
from tests.worlds import aboard

GUN = {"skill": "pistol", "damage": "d20", "magazine": 30, "tags": ["silent"]}
ADA = crew(weapon=GUN)
KILL = {"attack": 30, "damage": 20}
BREAKABLE = {"map": YARD, "rules": RULES, "breakable": ["foes"], "seconds": 2}
NAMES = ("Bo", "Di", "Ed", "Flo", "Gus", "Hal")


def gang(size, **keys):
    return [foe(name, (10, y), **keys) for y, name in enumerate(NAMES[:size])]


def decided(bout, yours=None):
    return what_decided(bout.fight.header, bout.fight.steps, yours)


def test_a_count_of_some_of_the_fallen_gives_the_whole():
    bout = Bout(ADA, *gang(5, weapon="Knife"), rules=PLAIN_HITS)
    bout.do("Ada", Aim(1))
    for who in range(1, 6):
        bout.do("Ada", Fire(who), **KILL)
    assert decided(bout, "crew").startswith(
        "5 of the enemy were put out, and 4 of them fell to the fire of Ada, with no gun to answer it."
    )


@pytest.mark.parametrize("aimed", [False, True])
def test_an_unaware_guard_is_caught_off_guard(aimed):
    bout = Bout(ADA, foe(traits=["unaware"]), rules=PLAIN_HITS)
    if aimed:
        bout.do("Ada", Aim(1))
    bout.do("Ada", Fire(1), spot=99, **KILL)
    assert decided(bout) == "Bo fell to Ada, caught off guard."


def test_a_decker_who_is_shot_in_the_net_is_told_so():
    bout = run(decker(), foe(weapon=GUN), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), **KILL)
    assert decided(bout, "crew").startswith("Ada fell to Bo while jacked in. Next time, jack in where")


def test_a_rider_is_not_blamed_for_its_cover():
    bike = {"name": "Bike", "type": "sport motorcycle", "at": (12, 4), "side": "foes"}
    bout = Bout(ADA, aboard(foe(weapon=GUN), "Bike"), vehicle=[bike], rules=PLAIN_HITS)
    bout.do("Ada", Fire(1), attack=10, damage=20, location="head")
    assert decided(bout) == "Bo fell to the fire of Ada while aboard a vehicle."


def test_a_turret_is_not_blamed_for_staying_under_an_aim():
    bout = Bout(ADA, foe(hull=5, traits=["fixed"]), foe("Di", (20, 5)), rules=PLAIN_HITS)
    bout.do("Ada", Aim(1))
    bout.do("Ada", Fire(1), **KILL)
    assert Inquest(bout.fight.header, bout.fight.steps).demises[1].undoing.how == "fixed in place under the aim"


def test_a_fall_to_a_drone_names_the_drone():
    drone = {"name": "Wasp", "type": "gun drone", "at": (6, 4), "side": "foes"}
    bout = Bout(crew(stats={"CON": 3, "SIZ": 3}), decker(foe, at=(40, 0)), vehicle=[drone])
    bout.do("Bo", Rig(bout["Wasp"]))
    bout.do("Bo", Fire(0), attack=1)
    assert decided(bout) == "Ada had no cover from Wasp."
    assert Inquest(bout.fight.header, bout.fight.steps).demises[0].undoing.what.startswith("Bo's shot from Wasp, ")


def test_a_rout_is_put_down_to_the_loss_that_began_it_and_later_breaks_are_told_apart():
    bout = Bout(ADA, *gang(4), breakable=["foes"], rules=PLAIN_HITS, seconds=3)
    bout.do("Ada", Fire(1), **KILL)
    bout.do("Ada", Fire(2), attack=30, damage=5, location="left leg", nerve=[1, 95, 1])
    bout.do("Ada", Fire(4), nerve=95, **KILL)
    bout.until(9)
    inquest = Inquest(bout.fight.header, bout.fight.steps)
    assert inquest.routs["foes"] == (2, "Di was left crawling", "with 2 of their 4 gone or crawling")
    assert "Ed lost heart, as Di did later." in decided(bout)


def test_one_who_only_broke_is_not_said_to_have_fallen():
    bout = Bout(crew(at=(2, 12), stats={"DEX": 18}, weapon="Pistol"), foe(at=(5, 13)), foe("Ed", (0, 0)), **BREAKABLE)
    bout.do("Ada", ROUND, nerve=95)
    bout.until(9)
    assert "After Bo gave up at 0:01, with 1 of their 2 gone, Ed lost heart." in decided(bout)


def test_one_who_gives_up_without_a_test_has_not_lost_heart():
    capture = {"kind": "capture", "who": "Di", "area": (20, 0, 22, 2)}
    bout = Bout(ADA, foe(), foe("Di", (0, 2)), objective=[capture], rules=PLAIN_HITS, seconds=3)
    bout.do("Ada", Fire(1), **KILL)
    bout.do("Ada", HoldUp())
    bout.until(9)
    assert bout.scene.out[2].fate == "surrendered" and not Inquest(bout.fight.header, bout.fight.steps).routs
    assert decided(bout) == "Time ran out after 1 attack by crew."


def test_one_who_crawls_is_not_still_standing():
    bout = Bout(ADA, *gang(2), rules=PLAIN_HITS, seconds=2)
    bout.do("Ada", Fire(1), attack=30, damage=5, location="left leg")
    bout.until(9)
    assert "with 1 still standing" in decided(bout)
