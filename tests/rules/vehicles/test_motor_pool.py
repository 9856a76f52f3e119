"""The vehicle table, and what each kind of weapon does to it, from the exact odds."""

import pytest

from game.content.shipped import shelf
from game.content.stock import stock
from game.model.chance import Die
from game.model.components import Machine
from game.model.gear import Weapon
from game.model.ruleset import STANDARD
from game.rules.core import damage, odds
from tests.kit import Bout, crew


@pytest.fixture(scope="module")
def things():
    return stock()


@pytest.fixture(scope="module")
def pool(things):
    return {thing.chassis.model: thing for thing in things if isinstance(thing, Machine)}


@pytest.fixture(scope="module")
def guns(things):
    return {thing.name: thing for thing in things if isinstance(thing, Weapon) and thing.gun}


@pytest.mark.parametrize(
    ("name", "figures", "might", "mph"),
    [
        ("Sedan", (4, 24, 2, 1), 12, 80),
        ("Pickup", (4, 24, 2, 1), 16, 75),
        ("Sports car", (4, 24, 2, 1), 8, 90),
        ("Used car", (3, 18, 2, 1), 9, 60),
        ("Luxury sedan", (5, 30, 2, 1), 15, 60),
        ("Supercar", (6, 36, 2, 0), 6, None),
        ("Cruiser motorcycle", (4, 24, 1, 0), 12, 100),
        ("Sport motorcycle", (4, 24, 1, 0), 12, 200),
        ("Speedboat", (4, 24, 2, 0), 12, 80),
        ("Yacht", (5, 30, 4, 1), 15, 60),
        ("Research submarine", (5, 30, 4, 2), 15, 2),
        ("Private jet", (5, 20, 5, 0), 10, 540),
        ("Narrow-body airliner", (4, 16, 7, 0), 8, 540),
        ("Wide-body airliner", (4, 16, 9, 0), 8, 580),
        ("Battle tank", (6, 36, 4, 4), 18, 60),
        ("Personnel carrier", (5, 30, 3, 3), 15, 60),
        ("Armed utility truck", (5, 30, 2, 2), 15, 60),
        ("Transport helicopter", (5, 10, 6, 1), None, 220),
        ("Attack helicopter", (6, 12, 6, 1), None, 220),
    ],
)
def test_the_vehicle_table(pool, name, figures, might, mph):
    hull, chassis, _ = pool[name]
    assert (chassis.level, hull.most, hull.size, hull.armour) == figures
    assert chassis.might + chassis.speed == hull.most and might in (None, chassis.might)
    assert mph is None or chassis.top == round(mph * 0.447)


@pytest.mark.parametrize(
    ("name", "arms"),
    [
        ("Battle tank", ["5d6+10 300", "d6+6 300 auto"]),
        ("Personnel carrier", ["2d6+7 90 auto", "5d6+10 90 crushing guided"]),
        ("Armed utility truck", ["2d6+6 60 auto"]),
        ("Transport helicopter", []),
        (
            "Attack helicopter",
            ["2d6+10 300 auto", "5d6+13 300 explosive guided", *["5d6+13 300 crushing guided"] * 2,
             "2d6+10 300 auto crushing explosive", "2d6+10 300 auto explosive slashing"],
        ),
    ],
)  # fmt: skip
def test_what_each_vehicle_mounts(pool, name, arms):
    def described(gun):
        tags = sorted(set(gun.tags) - {"mounted", "slow", "salvo"})
        return " ".join([f"{gun.damage}+{gun.rating} {gun.range}", *tags])

    assert list(map(described, pool[name].kit.weapons)) == arms


@pytest.mark.parametrize(
    ("name", "option", "figures", "tags"),
    [
        ("Battle tank", "Missiles", ("5d6", 12, 300), {"crushing", "guided"}),
        ("Battle tank", "Remote gun", ("d6", 6, 300), {"auto"}),
        ("Armed utility truck", "Anti-air missiles", ("5d6", 8, 60), {"guided", "explosive"}),
        ("Transport helicopter", "Machine gun", ("d6", 8, 150), {"auto"}),
        ("Transport helicopter", "Gatling gun", ("2d6", 10, 150), {"auto"}),
        ("Transport helicopter", "Missiles", ("5d6", 13, 300), {"crushing", "guided"}),
        ("Transport helicopter", "Crushing rocket pod", ("2d6", 10, 300), {"auto", "explosive", "crushing"}),
        ("Transport helicopter", "Slashing rocket pod", ("2d6", 10, 300), {"auto", "explosive", "slashing"}),
    ],
)
def test_what_each_vehicle_can_be_fitted_with(name, option, figures, tags):
    gun = Bout(crew(), vehicle={"type": name, "at": (5, 2), "options": [option]}).scene.kit[1].weapons[-1]
    assert ((str(gun.damage), gun.rating, gun.range), set(gun.tags) - {"mounted", "slow", "salvo"}) == (figures, tags)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("Battle tank", [2]),
        ("Personnel carrier", [6]),
        ("Armed utility truck", [6]),
        ("Transport helicopter", [6]),
        ("Attack helicopter", [2, 6, 6]),
    ],
)
def test_how_many_missiles_each_carries(name, counts):
    guns = [gun for key in ("weapons", "offers") for gun in shelf("vehicle")[name].get(key, ())]
    assert [gun["magazine"] + gun["spare"] for gun in guns if "guided" in gun["tags"]] == counts


def test_a_research_submarine_seats_three(pool):
    assert pool["Research submarine"].chassis.seats == 3


@pytest.mark.parametrize(
    ("least", "most", "names"),
    [
        (201, 2000, ["Cruiser motorcycle", "Sport motorcycle"]),
        (2001, 20_000, ["Used car", "Speedboat"]),
        (20_001, 200_000, ["Sedan", "Pickup", "Sports car", "Luxury sedan", "Supercar", "Yacht"]),
        (10**6, 10**8, ["Battle tank", "Personnel carrier", "Armed utility truck"]),
        (10**6, 10**8, ["Transport helicopter", "Attack helicopter"]),
    ],
)
def test_what_vehicles_cost(least, most, names):
    assert [name for name in names if not least <= shelf("vehicle")[name]["price"] <= most] == []


def ways(weapon, machine, **how):
    return odds.damage_ways(STANDARD, damage.blow_of(STANDARD, weapon, **how), odds.Guard(hull=machine.hull), False)


def hits_to_wreck(weapon, machine):
    """How many hits it takes on average."""
    spread, needed = ways(weapon, machine), [0.0]
    for hp in range(1, machine.hull.most + 1):
        onward = sum(count * needed[max(0, hp - points)] for points, count in spread.items() if points)
        needed.append((spread.total() + onward) / (spread.total() - spread[0]))
    return needed[-1]


def test_pistols_barely_dent_a_car_and_rifles_wreck_it(pool, guns):
    assert hits_to_wreck(guns["Pistol"], pool["Sedan"]) > 30
    assert hits_to_wreck(guns["Assault rifle"], pool["Sedan"]) < 12


@pytest.mark.parametrize("name", ["Personnel carrier", "Battle tank"])
def test_no_rifle_hurts_armour_even_with_a_critical(pool, guns, name):
    rifles = [gun for gun in guns.values() if gun.skill == "rifle" and not gun.radius]
    rifles.append(Weapon("The worst there could be", "rifle", Die(3, 10), tags=("crushing",)))
    assert {points for gun in rifles for points in ways(gun, pool[name], critical=True, doubled=True)} == {0}


def test_a_rocket_wrecks_a_car_in_two_hits(pool, guns):
    assert round(hits_to_wreck(guns["Rocket launcher"], pool["Sedan"])) == 2


def test_a_tank_kills_a_tank_in_about_four(pool):
    assert round(hits_to_wreck(pool["Battle tank"].kit.weapons[0], pool["Battle tank"])) == 4


def test_a_critical_meets_the_protection_and_a_rotary_gun_doubles_only_what_gets_through(pool, guns):
    assert ways(guns["Microgun"], pool["Sedan"], critical=True) == {5: 1}
    assert ways(guns["Microgun"], pool["Sedan"], doubled=True) == {0: 5, 2: 1, 4: 1, 6: 1, 8: 1, 10: 1}


@pytest.mark.parametrize(
    ("tag", "name", "points"),
    [("slashing", "Speedboat", 9), ("crushing", "Speedboat", 7), ("slashing", "Sedan", 6), ("crushing", "Sedan", 4)],
)
def test_slashing_and_crushing_count_against_vehicles(pool, tag, name, points):
    assert ways(Weapon("Gun", "rifle", Die(1, 10), tags=(tag,)), pool[name], critical=True) == {points: 1}
