"""A player's own scenarios, gear and squads, in the data folder."""

import json
import re

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.content import squads
from game.content.own_gear import own_gear
from game.content.scenario import from_text, load, shipped
from game.content.shipped import shelf
from game.model.components import Body, Hull, Identity, Kit, Sheet
from game.model.errors import BadInput
from game.model.net import Deck
from tests.kit import crew, foe, scenario

PEOPLE = """
[[fighter]]
name = "Bouncer"
type = "guard"
stats = { STR = 17 }
weapon = "Nailer"
armor = "Apron"
deck = "Brick"
"""
THINGS = """
[[Weapon]]
name = "Nailer"
skill = "pistol"
size = "large"
tech = "improvised"

[[weapon]]
name = "Long nailer"
type = "nailer"
range = 40

[[armour]]
name = "Apron"
material = "heavy-modern"
coverage = "majority"

[[deck]]
name = "Brick"
level = 2

[[vehicle]]
name = "Float"
type = "van"
hp = 19
"""
SQUAD = """
format = 1
name = "Night Shift"

[[unit]]
name = "Oak"
speciality = "Gunner"
type = "trooper"

[[Unit]]
Name = "Ash"
stats = { dex = 18 }
weapon = "SMG"
"""


@pytest.fixture
def put(home):
    def write(name, text):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
        return home / name

    return write


def run(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def test_own_gear_of_every_kind_is_used_by_name_whichever_file_it_is_in(put):
    put("gear/a.toml", PEOPLE), put("gear/b.toml", THINGS)
    text = scenario(
        crew(type="bouncer"),
        foe(gear=["long-nailer"]),
        vehicle=[{"type": "float", "at": (1, 2)}],
        map="............ " * 5,
    )
    bouncer, other, van = from_text(text).recruits[:3]
    kit = bouncer.part(Kit)
    assert ([str(weapon.damage) for weapon in kit.weapons], str(kit.armour.die)) == (["d8"], "d5")
    assert (bouncer.part(Sheet).stats["STR"], bouncer.part(Sheet).stats["SIZ"], bouncer.part(Deck).level) == (17, 13, 2)
    assert [(weapon.name, weapon.range) for weapon in other.part(Kit).weapons] == [("Long nailer", 40)]
    assert (van.part(Identity).name, van.part(Hull).most) == ("Float", 19)


def test_gear_lists_it_and_names_the_broken_without_stopping(put):
    put("gear/b.toml", THINGS), put("gear/torn.toml", "[[weapon")
    put(
        "gear/odd.toml",
        '[[weapon]]\nname = "Dud"\nskill = "pistol"\nrang = 3\n[[weapon]]\nname = "smg"\ntype = "Pistol"',
    )
    result = run("gear", "--json")
    kinds = {entry["name"]: entry["kind"] for entry in json.loads(result.stdout)}
    assert [kinds.get(name) for name in ("Nailer", "Apron", "Brick", "Float", "SMG", "Dud")] == [
        *("weapon", "armour", "deck", "vehicle", "weapon", None)
    ]
    for cause in ("torn.toml: ", "odd.toml: weapon 1 (Dud): unknown key 'rang'", "'smg' is in the catalogue already"):
        assert cause in result.stderr
    assert result.exit_code == 0 and load("crossfire").title == "Crossfire"
    with pytest.raises(BadInput, match=r"'Dud' has a mistake: .*odd.toml.*did you mean 'range'"):
        from_text(scenario(crew(weapon="Dud")))


def test_own_gear_is_read_again_when_it_changes_and_stays_off_the_shipped_shelf(put):
    put("gear/b.toml", THINGS)
    assert "nailer" in own_gear().shelves["weapon"] and "Nailer" not in shelf("weapon")
    put("gear/b.toml", "")
    assert own_gear().things == []


def test_an_own_scenario_goes_by_name_and_cannot_hide_a_shipped_one(put):
    put("scenarios/back-yard.toml", scenario(crew(), foe(), title="Mine")), put("scenarios/mirror.toml", "[")
    put("scenarios/torn.toml", "[")
    assert json.loads(run("check", "Back yard", "--json").stdout)["title"] == "Mine"
    assert load("mirror") == load(shipped()["mirror"])
    with pytest.raises(BadInput, match=r"torn.toml: .*not valid TOML"):
        load("torn")
    with pytest.raises(BadInput, match="did you mean 'back-yard'"):
        load("back-yrd")


def test_check_takes_a_squad_or_a_file_of_gear(put):
    units = json.loads(run("check", str(put("night.toml", SQUAD)), "--json").stdout)["units"]
    assert [(unit["name"], unit["move"]) for unit in units] == [("Oak", 6.5), ("Ash", 7.25)]
    listed = json.loads(run("check", str(put("things.toml", THINGS + PEOPLE)), "--json").stdout)
    assert [entry["name"] for entry in listed] == ["Nailer", "Long nailer", "Apron", "Brick", "Float", "Bouncer"]


@pytest.mark.parametrize("name", shipped())
def test_a_squad_can_be_taken_into_every_shipped_scenario(name, put):
    setup = squads.take_into(shipped()[name], squads.load_squad(put("squads/night.toml", SQUAD)))
    first = [recruit.part(Identity) for recruit in setup.recruits if recruit.has(Body)][:2]
    assert [(who.name[:3], who.side) for who in first] == [("Oak", load(name).sides[0]), ("Ash", setup.sides[0])]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format: this squad is from a newer version"),
        ("Gunner", "Guner", r"unit 1 \(Oak\), speciality: .*did you mean 'gunner'"),
        ('"Ash"', '"oak"', r"unit 2 \(oak\), name: .*earlier unit"),
        ("dex = 18", "dex = 31", r"unit 2 \(Ash\), stats, DEX: .*1 to 30"),
        ('weapon = "SMG"', "at = [1, 1]", r"unit 2 \(Ash\): unknown key 'at'"),
    ],
)
def test_a_squads_mistake_is_named(old, new, message, put):
    with pytest.raises(BadInput, match=f"night.toml: {message}"):
        squads.load_squad(put("squads/night.toml", SQUAD.replace(old, new)))


def test_the_guides_examples_are_sound(put, request):
    gear, squad = re.findall(
        r"```toml\n(.*?)```", (request.config.rootpath / "docs/workshop.md").read_text("utf-8"), re.S
    )
    assert "bouncer" in run("check", str(put("gear/mine.toml", gear))).stdout
    assert "Assault rifle (d12, 71)" in run("check", str(put("squads/mine.toml", squad))).stdout
