"""The odds shown take in the target's perks and wounds, and what a burst does to it before it tests Nerve."""

from collections import Counter

import pytest

from game.analysis import answers, attacks, tells, threat
from game.model.events import Damaged
from game.model.orders import Aim, Fire, Spray, Watch
from game.rules.core import odds, rolls, wounds
from game.rules.core.damage import Blow
from game.rules.gunfire import blasts, shooting, suppression
from tests.kit import Bout, befall, crew, every, foe, rolls_for
from tests.rules.test_forecasts import WHERE, every_throw

HIT_OR_MISS = {1: 1, 2: 18, 20: 81}
"""At a chance of 19: a critical, a hit and a miss. No burst then lands more than one."""
SMALL = {"CON": 8, "SIZ": 8, "POW": 14}


def gunner(damage="d3", *tags):
    return crew(weapon={"skill": "rifle", "damage": damage, "tags": ["auto", *tags], "magazine": 30, "range": 50})


def shares(bout, order, **branches):
    """How often the engine leaves Bo hurt, out, pinned or without what it had set up, over every throw of the dice.

    Nerve is made to hold, and the chance at which the engine tests it is taken for that of a pin.
    """
    found = Counter()
    for table, share in every_throw(bout, order, branches | {"nerve": {1: 1}}):
        scene = table.scene
        found["hurt"] += share * any(hit.amount for hit in every(table.events, Damaged) if hit.who == 1)
        found["out"] += share * (1 in scene.out)
        fails = sum(
            1 - rolls.likelihood(scene.rules, roll.chance) / 10_000 for roll in rolls_for(table.events, "nerve")
        )
        found["pinned"] += share * fails
        found["spoilt"] += share * (fails if scene.trigger[1].aim else 1)
    return found


def wound(bout, location, points):
    body, _ = wounds.wound(bout.scene.rules, bout.scene.body[1], location, points)
    befall(bout, lambda table: table.set(1, body))


def check(bout, order, **branches):
    bout.turn("Ada")
    shown, played = odds.forecast(bout.view(), 0, 1, order), shares(bout, order, location=WHERE, **branches)
    assert (shown.wound, shown.out, shown.pinned) == pytest.approx([played[key] for key in ("hurt", "out", "pinned")])
    return played


def at_nineteen(target, order, damage="d3", *tags, **top):
    """A bout in which the order has a chance of 19."""
    shooter = gunner(damage, *tags)
    (chance,) = shooting.shot_chances(Bout(shooter, target, **top).view(), 0, order)
    return Bout(shooter | {"skills": {"rifle": 79 - chance.total}}, target, **top)


@pytest.mark.parametrize(
    "rules", [{}, {"fallen": {"bleeding": False}}, {"wounds": {"fatal_multiple": 1}}, {"wounds": {"last_boxes": 0}}]
)
@pytest.mark.parametrize("tags", [(), ("stun",)])
def test_a_die_hard_is_not_put_out_by_what_it_is_spared(rules, tags):
    bout = at_nineteen(foe(at=(20, 0), traits="die-hard"), Fire(1), "d20", *tags, rules=rules)
    check(bout, Fire(1), attack=HIT_OR_MISS, damage=None)


def test_two_hits_on_a_die_hard():
    bout = Bout(gunner("d6") | {"skills": {"rifle": 90}}, foe(at=(20, 0), traits="die-hard"))
    wound(bout, "abdomen", 2)
    shown = odds.outcome(bout.view(), 1, {(Blow(bout.scene.weapon(0).damage),) * 2: 1.0}, None)
    assert shown.out == pytest.approx(
        shares(bout, Fire(1, "double"), attack={1: 0, 10: 1}, damage=None, location=WHERE)["out"]
    )


@pytest.mark.parametrize(("traits", "location", "points"), [([], "left arm", 6), (["die-hard"], "abdomen", 7)])
def test_a_hit_on_a_place_that_can_take_no_more_does_not_hurt(traits, location, points):
    bout = at_nineteen(foe(at=(20, 0), traits=traits), Fire(1))
    wound(bout, location, points)
    played = check(bout, Fire(1), attack=HIT_OR_MISS, damage=None)
    assert threat.shot_hurts(bout.view(), 0, Fire(1)) == pytest.approx(played["hurt"])


@pytest.mark.parametrize(
    ("keys", "first", "tags", "ground"),
    [
        ({}, None, (), "."),
        ({}, Aim(0), (), "."),
        ({}, Watch(), (), "="),
        ({"perks": "cool head"}, Aim(0), (), "."),
        ({"traits": "die-hard"}, None, (), "."),
        ({"traits": "shield", "items": ["shield"]}, Watch(), (), "."),
        ({"traits": ["shield", "unaware"], "items": ["shield"], "facing": "west"}, None, (), "."),
        ({"armour": "Kevlar vest"}, Aim(0), ("dazing", "stun"), "="),
    ],
)
def test_a_spray_pins_its_target_as_its_hit_leaves_it(keys, first, tags, ground):
    bout = Bout(gunner("d4", *tags), foe(at=(20, 0), weapon="Pistol", stats=SMALL, **keys), map="." * 19 + ground + ".")
    if first:
        bout.do("Bo", first)
    dice = {"damage": None, "armour": None}
    bout.turn("Ada")
    rules = bout.scene.rules
    luck = rolls.likelihood(rules, suppression.luck_chance(bout.scene, 1, 0)) // 100
    resist = rolls.likelihood(rules, blasts.reel_chance(bout.scene, 1)) // 100
    check(
        bout, Spray((20, 0), 10), **dice | {"luck": {1: luck, 99: 100 - luck}, "resist": {1: resist, 99: 100 - resist}}
    )


@pytest.mark.parametrize("perks", [[], ["cool head"]])
def test_the_chance_that_a_burst_spoils_an_aim(perks):
    order = Fire(1, "burst", 3)
    bout = at_nineteen(foe(at=(20, 0), weapon="Pistol", stats=SMALL, perks=perks), order)
    bout.do("Bo", Aim(0))
    played = check(bout, order, attack=HIT_OR_MISS, damage=None)
    option = next(option for option in attacks.options(bout.view(), 0, 1) if option.order == order)
    tell = tells.Tell(1, "aim", None, (), {})
    assert answers.spoil_chance(bout.view(), tell, option) == pytest.approx(played["spoilt"])
