"""The chronicle and the debrief tell a crash, a fire and a blast as what they were."""

import pytest

from game.campaign import story
from game.explain.deciding import Inquest
from game.explain.names import bare
from game.explain.subjects import offered
from game.model import orders as o
from tests.kit import Bout, crew, foe

CAR = "The crew's used car"


def rammed(*others, speed=20):
    riders = crew(aboard=CAR), foe(aboard="Block")
    cars = [
        {"name": CAR, "type": "Used car", "at": (30, 4)},
        {"name": "Block", "type": "Battle tank", "at": (14, 4), "speed": speed},
    ]
    units = [{key: value for key, value in unit.items() if key != "at"} for unit in riders]
    return Bout(*units, *others, crew("Di", (60, 0)), vehicle=cars)


def falls(bout):
    return [moment.text for moment in story.read(bout.fight).moments if moment.tone in ("bad", "foe bold")]


def test_a_ramming_is_not_a_hit_by_the_driver():
    bout = rammed()
    bout.do("Bo", o.Drive(20), collision=6, location="head")
    assert falls(bout)[0] == f"Ada was killed, thrown about when Block rammed {CAR} at 20 m/s."


def test_a_fire_and_its_blast_are_not_hits_by_the_car():
    bout = rammed(crew("Cy", (32, 2)), foe("Ed", (40, 4), weapon={"skill": "heavy", "damage": "5d6"}))
    bout.do("Ed", o.Fire(bout[CAR]), attack=40, damage=6)
    bout.until(6, damage=6, location="head")
    fire = f"caught in the fire aboard {CAR} (wrecked by Ed)"
    assert f"Ada was killed, {fire}." in falls(bout)
    assert f"Cy was killed, 2 m from {CAR} (wrecked by Ed) when it blew up." in falls(bout)
    assert Inquest(bout.fight.header, bout.fight.steps).demises[bout["Ada"]].undoing.words == fire


def test_a_blast_is_put_down_to_what_went_off():
    rows = ["....#....."] * 3
    bout = Bout(
        crew(at=(5, 1)), crew("Di", (9, 0)), foe(at=(3, 1), weapons=["Pistol", "Wall charge"]), map="\n".join(rows)
    )
    bout.do("Bo", o.Breach((4, 1)))
    bout.until(4, damage=6, location="head")
    assert falls(bout)[0].endswith("hit in the head by Bo's wall charge.")


@pytest.mark.parametrize(
    ("name", "after_an_article"),
    [
        ("The Judge", "Judge"),
        ("A red case", "red case"),
        ("Theodolite", "Theodolite"),
        ("Frag grenade", "frag grenade"),
    ],
)
def test_a_name_brings_no_second_article(name, after_an_article):
    assert bare(name) == after_an_article
    bout = Bout(crew(weapons=["Pistol", {"name": name, "skill": "rifle", "damage": "d6"}]), foe())
    assert [chore.label for chore in offered(bout.view(), 0, "switch")] == [f"Take up the {after_an_article} (d6)"]
