"""Rigging, flight and thrown explosives, against the rules that were written for people on foot with guns."""

import pytest

from game.engine.core.resolver import Resolver
from game.engine.refereeing import carry_out
from game.model.core.orders import CoreRefusal
from game.model.events import Damaged
from game.model.magic.orders import MagicRefusal
from game.model.melee.orders import MeleeRefusal
from game.model.orders import Aid, Board, Cast, Drive, Fire, Hurl, JackOut, Lob, Man, Reload, Rig, Take, Wait
from game.model.refusal import Refusal
from game.model.rulings import Amend
from game.rules.gunfire import shooting
from game.rules.vehicles import riding
from tests.kit import Bout, crew, deeds, every, foe
from tests.worlds import PISTOL, aboard

ROAD = " ".join(["." * 70] * 12)
ROOFED = " ".join(["." * 40] * 2 + ["." * 12 + "#" * 7 + "." * 21, *["." * 12 + "#.....#" + "." * 21] * 5])
ROOFED += " " + " ".join(["." * 12 + "#" * 7 + "." * 21, "." * 40])
GNAT = {"name": "Gnat", "type": "gun drone", "side": "crew", "at": (3, 3)}
NIGHT = {"dark": True, "light": {"at": (30, 3), "radius": 2}}
"""Only Bo stands in the light."""
CASTER = {"spells": ["blast", "ward", "heal"], "skills": {"sorcery": 60, "first aid": 60}}


def rigging(*others, drone=(), **top):
    bout = Bout(
        crew(deck={"level": 3}), foe(at=(30, 3), weapon=PISTOL), *others, vehicle=GNAT | dict(drone), map=ROAD, **top
    )
    bout.do("Ada", Rig(bout["Gnat"]))
    return bout


def flying(*others, ada=(), map=ROAD, at=(4, 4)):
    """Ada at the controls of a helicopter."""
    helicopter = {"name": "Kite", "type": "transport helicopter", "at": at, "aloft": True}
    return Bout(aboard(crew(**dict(ada)), "Kite"), foe(at=(35, 0), weapon=PISTOL), *others, vehicle=helicopter, map=map)


def hurt(events):
    return [hit.who for hit in every(events, Damaged)]


def test_the_flash_of_a_rigged_gun_shows_the_drone_and_not_the_rigger():
    bout = rigging(**NIGHT)
    gnat, seen = bout["Gnat"], bout.view("foes").sighted
    assert not seen
    bout.do("Ada", Fire(bout["Bo"]), attack=90)
    assert seen == {gnat}
    assert bout.refusal("Bo", Fire(gnat)) is None
    assert not shooting.shot_chances(bout.view("foes"), bout["Bo"], Fire(gnat))[0].disadvantage
    bout.turn("Ada")
    assert not seen


def test_a_drones_flash_does_not_outlast_its_link():
    bout = rigging(foe("Di", (2, 0), weapon=PISTOL), **NIGHT)
    bout.do("Ada", Fire(bout["Bo"]), attack=90)
    assert bout.scene.motion[bout["Gnat"]].flash
    assert "loses the link" in deeds(bout.do("Di", Fire(bout["Ada"]), attack=30, damage=2, nerve=99))
    assert not bout.scene.motion[bout["Gnat"]].flash


def test_a_fumble_with_a_dangerous_gun_hits_the_drone_that_carries_it():
    bout = rigging(drone={"weapons": ["Flamethrower"]})
    assert hurt(bout.do("Ada", Fire(bout["Bo"]), attack=100)) == [bout["Gnat"]]


def test_a_dead_zone_drops_a_link_though_it_is_crossed_within_a_second():
    bout = rigging(dead_zone={"area": (5, 0, 5, 11)})
    assert "loses the link" in deeds(bout.do("Ada", Drive(4)))
    assert bout.at("Gnat") == (7, 3)
    assert not bout.scene.link


def test_a_gunner_who_takes_to_a_rig_lets_go_of_the_gun():
    truck = {"name": "Truck", "type": "armed utility truck", "at": (10, 8)}
    riders = aboard(crew(deck={"level": 3}), "Truck"), aboard(crew("Cy"), "Truck")
    bout = Bout(*riders, foe(at=(30, 3)), vehicle=[truck, GNAT], map=ROAD)
    bout.do("Ada", Man(0), Rig(bout["Gnat"]))
    bout.do("Cy", Man(0), Wait())
    bout.do("Ada", JackOut())
    assert [bout.scene.seat[bout[name]].gun for name in ("Ada", "Cy")] == [None, 0]


@pytest.mark.parametrize(
    ("tags", "order", "test"),
    [(["grenade", "explosive"], Lob(0, (10, 0)), "throw"), (["thrown", "explosive"], Hurl(0, 1), "attack")],
)
@pytest.mark.parametrize("dangerous", [False, True])
def test_a_fumbled_throw_of_a_dangerous_explosive_hits_the_thrower(tags, order, test, dangerous):
    bout = Bout(crew(weapon={"skill": "throw", "tags": tags + ["dangerous"] * dangerous}), foe())
    assert (bout["Ada"] in hurt(bout.do("Ada", order, **{test: 100}))) == dangerous


def test_no_hand_reaches_between_the_ground_and_the_air():
    x, y = flying().at("Ada")
    bout = flying(crew("Cy", (x + 1, y), **CASTER), ada={"weapon": PISTOL})
    bout.do("Bo", Fire(bout["Ada"]), attack=10, location="left arm", damage=2)
    assert bout.refusal("Cy", Aid(bout["Ada"])) is Refusal.NO_PATIENT
    assert bout.refusal("Cy", Cast("heal", 1, bout["Ada"])) is Refusal.NO_PATIENT
    bout.do("Bo", Fire(bout["Ada"]), attack=10, location="head", damage=6)
    assert bout["Ada"] in bout.scene.out
    assert bout.refusal("Cy", Take(bout["Ada"])) is MeleeRefusal.NOTHING_THERE


def test_no_reload_is_handed_up_to_a_helicopter():
    x, y = flying().at("Ada")
    bout = flying(crew("Cy", (x + 1, y), items=["rotary reload"]), ada={"weapon": "Microgun"})
    bout.do("Ada", Fire(bout["Bo"], "burst", 50), attack=95)
    assert bout.refusal("Ada", Reload()) is CoreRefusal.NO_LOADER


def test_a_spell_from_the_air_passes_over_walls_and_not_through_a_roof():
    inside, beyond = crew("Cy", (15, 5)), crew("Di", (25, 5))
    bout = flying(inside, beyond, ada=CASTER, map=ROOFED, at=(7, 4))
    assert 13 <= bout.at("Ada")[0] <= 17
    assert bout.refusal("Ada", Cast("blast", 1, at=(16, 6))) is Refusal.NO_LINE
    assert bout.refusal("Ada", Cast("ward", 1, bout["Cy"])) is MagicRefusal.NO_FRIEND
    assert bout.refusal("Ada", Cast("blast", 1, at=(26, 6))) is None
    assert bout.refusal("Ada", Cast("ward", 1, bout["Di"])) is None


@pytest.mark.parametrize("ruled", [False, True])
def test_a_pilot_whose_seat_was_taken_comes_round_in_another(ruled):
    bout = flying(aboard(crew("Cy", **CASTER), "Kite"))
    whole = bout.scene.body[bout["Ada"]]
    bout.do("Bo", Fire(bout["Ada"]), attack=10, location="head", damage=4)
    bout.do("Cy", Board(bout["Kite"], 0))
    if ruled:
        carry_out(Resolver(bout.fight.world, bout.dice), Amend(who=bout["Ada"], parts=(whole,), text="mended"))
    else:
        bout.do("Cy", Cast("heal", 1, bout["Ada"]))
    assert bout.scene.fighting(bout["Ada"])
    assert bout.scene.seat[bout["Ada"]].number == 1
    assert bout.at("Ada") == riding.place_of_seat(bout.scene, bout["Kite"], 1)
