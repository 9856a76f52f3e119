"""The gun of an enemy drone or vehicle counts in a risk by the rules of the shot that it would fire."""

from math import sqrt
from random import Random

import pytest

from game.analysis.risks import Doubt, Risks
from game.analysis.threat import Exposure
from game.engine.core.resolver import Resolver
from game.engine.gunfire import shooting as firing
from game.model import orders as o
from game.model.base import replace
from game.model.components import Load
from game.model.events import Damaged, Rolled
from game.rules.gunfire.shooting import Pose
from tests.kit import Bout, befall, crew, every, foe

YARD = " ".join(["." * 30, "...=" + "." * 26, *["." * 30] * 3, "#" * 30, "." * 30])
ADA = crew(at=(2, 1), weapon="Carbine", armour="Kevlar vest")
DRONE = {"name": "Shrike", "type": "Gun drone", "side": "foes", "at": (16, 1)}
TRUCK = {"name": "Truck", "type": "Armed utility truck", "side": "foes", "at": (20, 2)}
IN_SIGHT, HIDDEN = (28, 4), (28, 6)
STRONG = dict.fromkeys(("STR", "CON", "SIZ", "DEX", "INT", "POW", "CHA"), 15)


def rigged(at, rifle=56, **keys):
    rigger = foe("Magpie", at, deck="Drone controller", skills={"rifle": rifle}, **keys)
    bout = Bout(ADA, rigger, vehicle=DRONE, map=YARD)
    bout.do("Magpie", o.Rig(bout["Shrike"]))
    bout.turn("Ada")
    return bout


def riders(*names):
    aboard = [{"name": name, "side": "foes", "aboard": "Truck", "skills": {"heavy": 45}} for name in names]
    return Bout(ADA, *aboard, vehicle=TRUCK, map=YARD)


def risk(bout, pose=None):
    return Risks(Exposure(bout.view(), bout["Ada"])).at(pose)


def found(bout):
    exposure = Exposure(bout.view(), bout["Ada"])
    return exposure.at(exposure.staying)


class Thrown(Random):
    def roll(self, sides, throw):
        return self.randint(1, sides)


def rolled(bout, gunner, order, times):
    """The share of so many attacks that wound Ada."""
    bout.turn(gunner)
    dice, wounds = Thrown(1), 0
    for _ in range(times):
        table = Resolver(bout.fight.world.copy(), dice, bout.scene.squads)
        firing.fire(table, bout[gunner], order)
        wounds += any(each.who == bout["Ada"] and each.amount for each in every(table.events, Damaged))
    return wounds / times


def test_a_rigger_in_sight_gives_the_drone_the_chance_that_is_then_rolled():
    bout = rigged(IN_SIGHT)
    (threat,) = found(bout)
    (roll, *_) = every(bout.do("Magpie", o.Fire(0), attack=95), Rolled)
    assert (threat.who, threat.chance) == (bout["Shrike"], roll.chance)


@pytest.mark.parametrize("keys", [{"at": IN_SIGHT}, {"at": HIDDEN, "rifle": 75, "stats": STRONG}])
def test_the_figure_is_the_share_of_the_best_attacks_that_wound(keys):
    bout, times = rigged(**keys), 600
    shown = risk(bout).hurt
    ways = o.Fire(0), o.Fire(0, "double"), o.Fire(0, "burst", bout.scene.rules.shooting.aimed_burst)
    best = max(rolled(bout, "Magpie", order, times) for order in ways)
    assert shown > 0.3 and best == pytest.approx(shown, abs=3 * sqrt(0.25 / times))


def test_an_unseen_rigger_is_taken_to_be_a_good_shot_whoever_it_is():
    poor, good = risk(rigged(HIDDEN, 30)), risk(rigged(HIDDEN, 70))
    assert poor == good and good.hurt > risk(rigged(IN_SIGHT, 70)).hurt


def test_the_doubt_names_the_machine_however_high_the_figure():
    bout = rigged(HIDDEN)
    assert risk(bout).hurt > 0.5 and risk(bout).doubt == Doubt("gunner", bout["Shrike"])
    assert risk(bout, Pose((2, 1), down=True)).hurt == 0


def test_a_drone_still_counts_for_one_who_has_ducked_out_of_its_sight():
    bout = rigged(HIDDEN)
    standing = risk(bout).hurt
    bout.do("Ada", o.Drop())
    assert bout["Shrike"] not in bout.view().sighted
    assert risk(bout, Pose((2, 1))).hurt == standing > 0


def test_a_drone_that_stops_for_want_of_driving_is_not_taken_to_fire_on_the_move():
    bout = rigged(IN_SIGHT, stats={"DEX": 18})
    bout.do("Magpie", o.Drive(1))
    bout.turn("Ada")
    assert "on the move" in found(bout)[0].chance.terms
    bout.do("Magpie", o.Wait())
    bout.turn("Ada")
    assert bout.scene.motion[bout["Shrike"]].speed and "on the move" not in found(bout)[0].chance.terms


@pytest.mark.parametrize("load", [Load(0), Load(9, jammed=True)])
def test_a_gun_that_cannot_fire_is_no_threat(load):
    bout = rigged(HIDDEN)
    befall(bout, lambda table: table.amend(bout["Shrike"], replace(bout.scene.arms[bout["Shrike"]], loads=(load,))))
    assert found(bout) == []


def test_a_free_gun_counts_once_with_the_figures_of_a_rider_who_could_take_it():
    bout = riders("Bo", "Cy")
    for name in ("Bo", "Cy"):
        if bout.scene.seat[bout[name]].gun is not None:
            bout.do(name, o.Man(None))
    bout.turn("Ada")
    (threat,), shown = found(bout), risk(bout)
    gunner = bout.scene.identity[threat.who].name
    (roll, *_) = every(bout.do(gunner, o.Man(0), o.Fire(0), attack=95), Rolled)
    assert threat.chance == roll.chance and shown.hurt == pytest.approx(threat.hurt) and not shown.doubt


def test_a_machine_with_two_guns_is_taken_to_slow_no_more_than_one_with_one():
    def terms(guns):
        tank = TRUCK | {"at": (16, 2), "receiver": 3, "weapons": ["SMG"] * guns}
        speed = Bout(ADA, foe(at=HIDDEN)).scene.rules.driving.coasting_loss + 1
        bout = Bout(ADA, foe(at=HIDDEN), vehicle=tank | {"speed": speed}, map=YARD)
        bout.turn("Ada")
        return found(bout)[0].chance.terms

    assert "on the move" in terms(1) and terms(2) == terms(1)
