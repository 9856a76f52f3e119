"""The shipped weapons, armour and fighter types."""

import pytest

from game.content.shipped import shelf
from game.content.stock import stock
from game.model.components import Hull, Swarm
from game.model.gear import Armour, Weapon
from game.model.net import Deck
from game.rules.core import gear
from tests.kit import crew, setup_of

WEAPONS = {thing.name: thing for thing in stock() if isinstance(thing, Weapon)}
ARMOURS = {thing.name: thing for thing in stock() if isinstance(thing, Armour)}


@pytest.mark.parametrize(
    ("name", "die", "tags"),
    [
        ("Broadsword", "d8", ""),
        ("Three-section staff", "d8", "chain blunt"),
        ("Machine pistol", "d10", "auto versatile"),
        ("Monofilament whip", "d10", "chain precision dangerous powered reaching"),
        ("Knife", "d6", "stabbing thrown"),
        ("Punch dagger", "d6", "punching stabbing"),
        ("Bladed hand", "d6", "punching slashing"),
        ("Knuckles", "d6", "punching crushing blunt"),
        ("Tonfa", "d6", "punching reaching blunt"),
        ("Razor ring", "d6", "returning slashing thrown"),
        ("Rapier", "d6", "reaching stabbing"),
        ("Whip", "d6", "whip reaching"),
        ("Axe", "d10", ""),
        ("Infantry rifle", "d12", "auto bayonet"),
        ("Hollow-point pistol", "d8", "slashing"),
        ("Armour-piercing revolver", "d10", "crushing"),
    ],
)
def test_the_example_weapons(name, die, tags):
    assert (str(WEAPONS[name].damage), WEAPONS[name].tags) == (die, tuple(tags.split()))


@pytest.mark.parametrize(
    ("name", "die"),
    [
        ("Kevlar vest", "d3"),
        ("Patchwork leather and mail", "d4"),
        ("Army kit", "d5"),
        ("Stripped-down army kit", "d4"),
        ("Spider-silk suit", "d5"),
        ("Powered armour", "d10"),
        ("Unpowered armour", "d10"),
        ("Bomb suit", "d5"),
    ],
)
def test_the_example_armours(name, die):
    assert str(ARMOURS[name].die) == die


def test_only_the_bomb_suit_states_its_die():
    tables = {**shelf("weapon"), **shelf("armour")}
    assert [name for name, table in tables.items() if "damage" in table or "die" in table] == ["Bomb suit"]


def test_the_range_of_the_catalogue():
    assert len(WEAPONS) >= 60
    assert len(ARMOURS) >= 20
    assert {weapon.tech for weapon in WEAPONS.values() if weapon.gun} == set(gear.TECHS)
    assert {weapon.tech for weapon in WEAPONS.values() if weapon.skill == "melee"} == set(gear.TECHS)
    assert {armour.material for armour in ARMOURS.values()} == set(gear.MATERIALS)
    assert {armour.coverage for armour in ARMOURS.values()} == set(gear.COVERAGES)


def test_every_tag_is_in_use():
    mounted = [weapon for table in shelf("vehicle").values() for weapon in table.get("weapons", ())]
    used = {tag for weapon in WEAPONS.values() for tag in weapon.tags}
    used.update(tag for weapon in mounted if isinstance(weapon, dict) for tag in weapon.get("tags", ()))
    assert used == set(gear.WEAPON_TAGS)
    assert {tag for armour in ARMOURS.values() for tag in armour.tags} == set(gear.ARMOUR_TAGS)


def test_everything_has_a_price():
    prices = {name: table["price"] for name, table in {**shelf("weapon"), **shelf("armour")}.items()}
    assert [name for name, price in prices.items() if not price] == ["Teeth"]
    assert prices["Rapier"] == 2 * prices["Knife"]
    assert (prices["Microgun"], prices["Minigun"]) == (20_000, 200_000)


def test_every_fighter_type_can_be_fielded():
    types = list(shelf("fighter"))
    setup = setup_of(*(crew(name, (x, 0), type=name) for x, name in enumerate(types)))
    fielded = dict(zip(types, setup.recruits, strict=False))
    assert fielded["decker"].part(Deck).level == 3
    assert fielded["turret"].part(Hull).hp == 12
    assert fielded["rat swarm"].part(Swarm).members == 12
