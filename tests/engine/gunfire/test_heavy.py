import pytest

from game.model.chance import Die
from game.model.core.orders import CoreRefusal
from game.model.errors import BadInput
from game.model.events import Blasted, Damaged
from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import Alight, Fire, Lob, Man, Prime, Reload, Rig, Spray, Wait
from game.model.refusal import Refusal
from game.rules.core import fighters
from game.rules.gunfire import rotary, shooting
from game.rules.space import movement
from game.rules.stealth import noticing
from tests.kit import Bout, crew, deeds, east, every, foe, only, rolls_for
from tests.worlds import FLASH, FRAG, ROCKET, SMOKE, aboard

BURST = Fire(1, "burst", 50)
MICROGUN = {"rotary": "medium", "damage": "d10"}


def gunner(weapon=MICROGUN, *others, target=None, **keys):
    return Bout(crew(weapon=weapon, **keys), foe(**(target or {"traits": "dummy"})), *others)


def hurt(events):
    return {hit.who: hit.amount for hit in every(events, Damaged)}


def test_a_rotary_gun_fires_fifty_rounds_or_none():
    bout = gunner()
    refusals = [bout.refusal("Ada", order) for order in (Fire(1), Fire(1, "burst", 20), BURST)]
    assert refusals == [Refusal.NO_SINGLE, GunfireRefusal.BURST_SIZE, None]
    bout.do("Ada", BURST)
    assert bout.scene.load(0).rounds == 450


def test_it_doubles_while_it_spins_and_a_pause_spins_it_down():
    bout = gunner()
    seconds = [bout.do("Ada", order, attack=55, damage=4, torque=1) for order in (BURST, BURST, BURST, Wait(), BURST)]
    assert [hurt(second).get(1) for second in seconds] == [4, 8, 8, None, 4]


def test_the_gunner_may_take_accuracy_instead():
    bout = gunner()
    seconds = [bout.do("Ada", Fire(1, "burst", 50, steady=True), attack=59, damage=4, torque=1) for _ in range(2)]
    assert [(rolls_for(second, "attack")[0].chance.total, hurt(second)[1]) for second in seconds] == [(60, 4), (75, 4)]


@pytest.mark.parametrize(
    ("kind", "keys", "level", "bonus", "skill", "unwieldy"),
    [
        ("light", {}, 2, 0, "rifle", 0),
        ("medium", {}, 4, 0, "heavy", 0),
        ("heavy", {}, 6, 0, "heavy", -15),
        ("extra-heavy", {"down": True}, 8, 0, "heavy", -15),
        ("extra-heavy", {}, 10, 0, "heavy", -15),
        ("super-heavy", {"down": True}, 10, 0, "heavy", -15),
        ("heavy", {"items": "weapon harness"}, 3, 0, "heavy", -15),
        ("heavy", {"items": "robotic harness"}, 3, 15, "heavy", -15),
    ],
)
def test_each_class_of_rotary_gun(kind, keys, level, bonus, skill, unwieldy):
    scene = gunner({"rotary": kind}, **keys).scene
    assert rotary.torque_chance(scene, 0).total == 55 - 15 * (level - 3) + bonus
    assert scene.weapon(0).skill == skill
    assert shooting.shot_chances(scene, 0, BURST)[0].terms.get("unwieldy", 0) == unwieldy


def test_a_failed_str_test_dazes_for_the_next_second():
    bout = gunner()
    chances = [rolls_for(bout.do("Ada", BURST, torque=roll), "attack")[0].chance.total for roll in (90, 1, 1)]
    assert chances == [60, 45, 60]


@pytest.mark.parametrize(("name", "kind", "die"), [("Microgun", "medium", "d10"), ("Minigun", "heavy", "2d8")])
def test_the_catalogues_rotary_guns_hold_ten_seconds_of_fire(name, kind, die):
    gun = gunner(name).scene.weapon(0)
    assert (gun.rotary, str(gun.damage), gun.magazine, gun.range) == (kind, die, 500, 50)


def test_a_reload_is_carried_within_three_metres_and_used_up():
    near, far = (gunner(MICROGUN, crew("Cy", (0, y), items="rotary reload")) for y in (3, 4))
    for bout in (near, far):
        bout.do("Ada", BURST)
    assert far.refusal("Ada", Reload()) is CoreRefusal.NO_LOADER
    near.do("Ada", Reload())
    near.do("Ada", Reload())
    assert (near.scene.load(0).rounds, near.scene.kit[2].items) == (500, ())


@pytest.mark.parametrize(("belt", "seconds"), [("double belt", 2), ("fabric belt", 4)])
def test_a_belt_doubles_the_rounds_and_hampers_until_spent(belt, seconds):
    bout = gunner(MICROGUN | {"magazine": 100, "tags": [belt]}, skills={"dodge": 50})
    assert bout.scene.load(0).rounds == 200
    for _ in range(seconds):
        assert movement.full_move(bout.scene, 0) == 467
        assert fighters.dodge_chance(bout.scene, 0).terms["double belt"] == -15
        bout.do("Ada", BURST, torque=1)
    assert (movement.full_move(bout.scene, 0), fighters.dodge_chance(bout.scene, 0).total) == (550, 50)


@pytest.mark.parametrize(
    ("weapon", "order", "killed"),
    [
        ({"skill": "rifle"}, Fire(1), 1),
        ({"skill": "rifle", "tags": ["fire"]}, Fire(1), 1),
        ({"skill": "rifle", "tags": ["shot"]}, Fire(1), 6),
        (MICROGUN, Fire(1, "burst", 50), 6),
        ({"skill": "rifle", "tags": ["explosive"]}, Fire(1), 6),
    ],
)
def test_spare_damage_is_lost_on_a_swarm_except_from_some_guns(weapon, order, killed):
    bout = gunner(weapon, target={"swarm": 20})
    bout.do("Ada", order, attack=50, damage=6)
    assert bout.scene.swarm[1].members == 20 - killed


@pytest.mark.parametrize(("roll", "amounts"), [(50, {1: 2, 2: 2}), (90, {})])
def test_an_explosive_reaches_three_metres_and_a_miss_does_nothing(roll, amounts):
    bout = gunner(ROCKET, foe("In", (13, 0), armour="Army kit"), foe("Out", (14, 0)))
    assert hurt(bout.do("Ada", Fire(1), attack=roll)) == amounts


def test_a_vehicles_pushed_miss_adds_its_size_but_hurts_only_its_target():
    pod = {"name": "Pod", "mount": "medium", "tags": ["explosive"], "radius": 30}
    car = {"name": "Car", "at": (0, 0), "size": 6, "weapon": pod}
    bout = Bout(aboard(crew(), "Car"), foe(at=(40, 0), traits="dummy"), foe("Cy", (50, 0)), vehicle=car)
    assert hurt(bout.do("Ada", Man(0), Fire(1, push=True), attack=90)) == {1: 7}
    assert hurt(bout.do("Ada", Fire(1))) == {1: 8, 2: 8}


def test_a_wall_stops_a_blast_which_breaks_doors_and_flimsy_cover():
    bout = Bout(crew(weapon=ROCKET), foe(at=(6, 0)), foe("Cy", (8, 0)), map=".......#. .....o+#.")
    assert set(hurt(bout.do("Ada", Fire(1)))) == {1}
    assert bout.scene.ground.rows[1] == ".....,/#."


@pytest.mark.parametrize(("metres", "term"), [(3, -15), (4, None), (14, None), (15, 15)])
def test_guided_weapons_are_poor_close_and_good_far(metres, term):
    scene = gunner({"skill": "heavy", "tags": ["guided"]}, target={"at": (metres, 0)}).scene
    assert shooting.shot_chances(scene, 0, Fire(1))[0].terms.get("guided") == term


def test_explosives_are_not_sprayed():
    bout = gunner({"skill": "heavy", "tags": ["auto", "explosive"]})
    assert bout.refusal("Ada", Spray((9, 0), 5)) is GunfireRefusal.NO_SPRAY


def test_everyone_has_a_turn_before_a_grenade_goes_off():
    bout = gunner(FRAG, target={"at": (11, 0)})
    assert not every(bout.do("Ada", Lob(0, (9, 0))) + bout.do("Bo", Wait()), Blasted)
    assert hurt(bout.turn("Ada", damage=3)) == {1: 3}


def test_a_grenade_held_for_a_second_goes_off_as_it_lands():
    bout = gunner(FRAG)
    bout.do("Ada", Prime())
    assert only(bout.do("Ada", Lob(0, (9, 0))), Blasted).at == (9, 0)


def test_a_missed_throw_scatters():
    bout = gunner(FRAG)
    assert [bout.refusal("Ada", Lob(0, (metres, 0))) for metres in (28, 29)] == [None, Refusal.TOO_FAR]
    bout.do("Ada", Lob(0, (9, 0)), throw=95, scatter=5, bounce=3)
    assert only(bout.turn("Ada"), Blasted).at == (9, 3)


def test_a_stun_grenade_costs_a_turn():
    bout = gunner(FLASH, target={"at": (9, 0)})
    assert only(bout.do("Ada", Lob(0, (9, 0))), Damaged).stun
    assert deeds(bout.turn("Bo")) == ["stunned"]
    assert fighters.is_dazed(bout.scene, 1)


@pytest.mark.parametrize(
    ("weapon", "order"),
    [
        (SMOKE, Lob(0, (9, 0))),
        ({"skill": "heavy", "tags": "smoke"}, Fire(1)),
        ({"skill": "heavy", "tags": ["smoke", "auto"]}, Spray((9, 0), 3)),
    ],
)
def test_smoke_hides_until_it_clears(weapon, order):
    bout = gunner(weapon)
    bout.do("Ada", order)
    bout.until(bout.scene.rules.blasts.smoke_seconds)
    assert 1 not in bout.view().sighted
    bout.until(bout.scene.rules.blasts.smoke_seconds + 3)
    assert 1 in bout.view().sighted


def test_a_walker_doubles_the_dice_and_then_adds_its_size():
    walker = {"name": "Walker", "at": (0, 0), "size": 3, "might": 9, "weapon": MICROGUN}
    bout = Bout(aboard(crew(), "Walker"), foe(traits="dummy"), aboard(crew("Cy"), "Walker"), vehicle=walker)
    first = bout.do("Ada", Man(0), BURST, attack=55, damage=4, torque=1)
    second = bout.do("Ada", BURST, attack=55, damage=4, torque=90)
    assert (hurt(first), hurt(second), only(second, Damaged).die) == ({1: 7}, {1: 11}, Die(1, 10))
    assert rolls_for(second, "torque")[0].chance.terms == {"Might x 5": 45, "level 4": -15}
    assert fighters.is_dazed(bout.scene, 0) and fighters.is_dazed(bout.scene, 2)


def rigged_walker(*others):
    """Ada, with a reload in her pack, has fired once through a walker that stands 20 m from her."""
    walker = {"name": "Walker", "type": "walker", "at": (20, 4), "side": "crew", "receiver": 5}
    bout = Bout(
        crew(deck={"level": 5}, items="rotary reload"), foe(at=(40, 4), traits="dummy"), *others, vehicle=walker
    )
    bout.do("Ada", Rig(bout["Walker"]))
    bout.do("Ada", BURST, torque=99)
    return bout


def test_a_rigged_rotary_gun_is_loaded_from_beside_the_gun_and_not_the_rigger():
    assert rigged_walker().refusal("Ada", Reload()) is CoreRefusal.NO_LOADER
    assert rigged_walker(crew("Cy", (18, 4), items="rotary reload")).refusal("Ada", Reload()) is None


def test_a_rigged_rotary_gun_dazes_its_rigger_as_well_as_those_aboard():
    walker = {"name": "Walker", "type": "walker", "at": (20, 4), "receiver": 5, "seats": 2}
    riders = aboard(crew("Cy"), "Walker"), aboard(crew("Di"), "Walker")
    bout = Bout(crew(deck={"level": 5}), foe(at=(40, 4), traits="dummy"), *riders, vehicle=walker)
    bout.do("Cy", Alight((19, 4)))
    bout.do("Ada", Rig(bout["Walker"]))
    bout.do("Ada", BURST, torque=99)
    assert [fighters.is_dazed(bout.scene, bout[name]) for name in ("Ada", "Cy", "Di")] == [True, False, True]


def test_no_one_carries_more_than_one_reload():
    with pytest.raises(BadInput, match="a fighter carries one rotary reload"):
        gunner(items=["rotary reload"] * 2)


def test_no_rotary_gun_is_also_auto():
    with pytest.raises(BadInput, match="no rotary gun is also 'auto'"):
        gunner(MICROGUN | {"tags": ["auto"]})


def test_a_gatling_built_into_a_vehicle_is_just_an_automatic():
    craft = {"name": "Craft", "type": "transport helicopter", "at": (0, 2), "options": ["Gatling gun"]}
    bout = Bout(aboard(crew(), "Craft"), foe(at=(30, 2), traits="dummy"), vehicle=craft)
    bout.do("Ada", Man(0))
    seconds = [bout.do("Ada", Fire(1), damage=3) for _ in range(2)]
    assert [(hurt(second), rolls_for(second, "torque")) for second in seconds] == [({1: 16}, [])] * 2


def test_a_spray_doubles_once_the_gun_is_spun_up():
    bout = gunner()
    assert [hurt(bout.do("Ada", Spray((10, 0), 50), luck=99, damage=4))[1] for _ in range(2)] == [4, 8]


def test_going_over_to_another_rotary_gun_starts_from_rest():
    walker = {"name": "Walker", "type": "walker", "at": (2, 4), "weapons": [MICROGUN, MICROGUN]}
    bout = Bout(aboard(crew(), "Walker"), foe(traits="dummy"), vehicle=walker)
    bout.do("Ada", Man(0), BURST)
    bout.turn("Ada")
    assert rotary.spun_up(bout.scene, 0)
    bout.do("Ada", Man(1))
    assert not rotary.spun_up(bout.scene, 0)


def test_a_double_belt_is_a_step_against_going_unnoticed():
    scenes = [gunner(MICROGUN | {"tags": tags}).scene for tags in ([], ["double belt"])]
    plain, belted = (noticing.spot_chance(scene, 1, 0).total for scene in scenes)
    assert belted - plain == 15


def test_a_riders_own_rocket_that_misses_does_only_one_which_no_worn_armour_stops():
    car = {"name": "Car", "type": "sedan", "at": (2, 4)}
    bout = Bout(aboard(crew(weapon=ROCKET), "Car"), foe(at=(20, 4), armour="Army kit"), vehicle=car)
    assert hurt(bout.do("Ada", Fire(1, push=True), attack=90, armour=5)) == {1: 1}


def test_spare_damage_must_fill_each_further_member_of_a_swarm():
    bout = gunner("Shotgun", target={"swarm": 10, "member hp": 3})
    bout.do("Ada", Fire(1), damage=8)
    assert bout.scene.swarm[1].members == 8


def test_a_tripod_braces_a_rotary_gun_until_it_is_moved():
    bout = gunner({"rotary": "extra-heavy", "tags": ["tripod"]})
    assert "level 8" in rotary.torque_chance(bout.scene, 0).terms
    bout.do("Ada", east((0, 0), 1))
    assert "level 10" in rotary.torque_chance(bout.scene, 0).terms
