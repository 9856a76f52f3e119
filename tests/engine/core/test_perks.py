import pytest

from game.ai.bots import BOTS
from game.explain.glossary import meaning
from game.model import orders as o
from game.model.core.orders import CoreRefusal
from game.model.events import Blasted, Damaged, Fired
from game.model.ruleset import STANDARD
from game.rules.core import fallen, fighters, tasks
from game.rules.gunfire import recoil, suppression
from game.rules.magic import spells
from game.rules.net import decking
from game.rules.space import movement
from game.rules.stealth import noticing
from tests.kit import Bout, crew, deeds, east, every, foe, only, rolls_for

TOUGH = {"stats": {"CON": 30, "SIZ": 30}}


def terms_of(events):
    return rolls_for(events, "attack")[0].chance.terms


@pytest.mark.parametrize(
    ("perk", "at", "first", "points"),
    [("run and gun", 10, [east((0, 0), 1)], 15), ("long shot", 20, [], 15), ("room clearer", 6, [], 15)],
)
def test_a_perk_shows_by_name_in_the_roll(perk, at, first, points):
    bout = Bout(crew(weapon="Pistol", perks=[perk]), foe(at=(at, 0)))
    assert terms_of(bout.do("Ada", *first, o.Fire(bout["Bo"])))[perk] == points
    assert meaning(STANDARD, perk).startswith("a perk")


def test_perks_do_nothing_under_the_tabletop_rules():
    bout = Bout(
        crew(weapon="Pistol", perks="room clearer", quirks="bad eye"), foe(at=(6, 0)), rules={"base": "tabletop"}
    )
    assert terms_of(bout.do("Ada", o.Fire(bout["Bo"]))) == {"skill": 60}


@pytest.mark.parametrize(
    ("keys", "figure", "change"),
    [
        ({"perks": "iron grip"}, lambda scene: recoil.control(scene, 0, scene.weapon(0)), 10),
        ({"perks": "withering fire"}, lambda scene: suppression.nerve_chance(scene, 1, 3, 0, 0).total, -30),
        ({"perks": "speed loader"}, lambda scene: tasks.reload_seconds(scene, 0), -1),
        ({"perks": "field surgeon"}, lambda scene: tasks.aid_seconds(scene, 0), -4),
        ({"perks": "stretcher bearer"}, lambda scene: fallen.pace(scene, 0, 1), 40),
        ({"perks": "soft step"}, lambda scene: noticing.spot_chance(scene, 1, 0).total, -30),
        ({"perks": "overclock"}, lambda scene: decking.edge(scene, 0), 1),
        ({"perks": "deep well"}, lambda scene: spells.save_chance(scene, 0).total, 30),
        ({"perks": "cool head"}, lambda scene: bool(suppression.shaken_until(scene, 0)), -1),
        ({"quirks": "green"}, lambda scene: fighters.nerve(scene, 0).total, -15),
        ({"quirks": "limp"}, lambda scene: movement.full_move(scene, 0), -138),
    ],
)
def test_what_a_perk_or_quirk_changes(keys, figure, change):
    with_it, without = (Bout(crew(weapon="SMG", **own), foe()).scene for own in (keys, {}))
    assert figure(with_it) - figure(without) == change


def test_a_deadeye_aims_twice_as_fast():
    bout = Bout(crew(weapon="Pistol", perks="deadeye"), foe())
    bout.do("Ada", o.Aim(bout["Bo"]))
    assert terms_of(bout.do("Ada", o.Fire(bout["Bo"])))["aim"] == 30


def test_a_hair_trigger_fires_twice_on_watch_and_no_more():
    bout = Bout(crew(weapon="Pistol", perks="hair trigger"), foe())
    bout.do("Ada", o.Watch())
    assert len(every(bout.do("Bo", east((10, 0), 4), attack=90, nerve=1), Fired)) == 2


def test_a_weaver_is_harder_to_hit_after_a_run():
    bout = Bout(crew(perks="weaver"), foe(weapon="Pistol"))
    bout.do("Ada", east((0, 0), 5))
    assert terms_of(bout.do("Bo", o.Fire(bout["Ada"])))["weaver"] == -15


def test_an_ambusher_and_a_charger_hit_harder():
    bout = Bout(crew(weapon="Pistol", perks="ambusher"), foe(traits="unaware", **TOUGH))
    assert only(bout.do("Ada", o.Fire(bout["Bo"]), attack=30), Damaged).bonus["ambusher"] == 2
    bout = Bout(crew(weapon="Machete", perks="charger"), foe(at=(5, 0), **TOUGH))
    events = bout.do("Ada", east((0, 0), 4), o.Strike(bout["Bo"]), attack=20, dodge=90)
    assert (terms_of(events)["charger"], only(events, Damaged).bonus["charger"]) == (15, 2)


def test_a_quick_draw_is_free_once_a_turn():
    bout = Bout(crew(weapons=["SMG", "Pistol"], perks="quick draw"), foe())
    bout.do("Ada", o.Ready(1))
    assert bout.fight.actor == bout["Ada"]
    bout.do("Ada", o.Ready(0))
    assert bout.fight.actor != bout["Ada"]


def test_a_follow_through_gives_one_more_action():
    bout = Bout(crew(weapon="Shotgun", perks="follow through"), *(foe(name, (4, y)) for y, name in enumerate("BCD")))
    assert "acts again" in deeds(bout.do("Ada", o.Fire(bout["B"]), attack=30, damage=6))
    assert bout.fight.actor == bout["Ada"]
    bout.do("Ada", o.Fire(bout["C"]), attack=30, damage=6)
    assert bout["C"] in bout.scene.out and bout.fight.actor != bout["Ada"]


def test_a_short_fuse_goes_off_as_it_lands():
    bout = Bout(crew(weapon="Frag grenade", perks="short fuse"), foe())
    assert every(bout.do("Ada", o.Lob(0, (9, 0)), throw=20), Blasted)


def test_a_second_wind_comes_once_and_a_bot_takes_it():
    bout = Bout(crew(perks="second wind", **TOUGH), foe(at=(20, 0), weapon="Hunting rifle"))
    assert bout.refusal("Ada", o.SecondWind()) is CoreRefusal.UNHURT
    bout.do("Bo", o.Fire(bout["Ada"]), attack=30, damage=6)
    bout.turn("Ada")
    assert BOTS["veteran"](bout.view(), bout["Ada"]).order == o.SecondWind()
    bout.do("Ada", o.SecondWind())
    assert (bout.scene.body[bout["Ada"]].total.marked, bout.fight.actor) == (2, bout["Ada"])
    assert bout.refusal("Ada", o.SecondWind()) is CoreRefusal.NO_PERK


def test_a_steady_voice_frees_a_pinned_friend():
    bout = Bout(crew(at=(0, 8), perks="steady voice"), crew("Cy", (0, 0)), foe(weapon="SMG"))
    bout.do("Bo", o.Fire(bout["Cy"], "burst", 10), attack=90, nerve=94)
    bout.turn("Ada")
    assert bout.scene.nerves[bout["Cy"]].pinned
    assert BOTS["veteran"](bout.view(), bout["Ada"]).order == o.Hearten()
    bout.do("Ada", o.Hearten())
    assert not bout.scene.nerves[bout["Cy"]].pinned


def test_a_spotter_helps_until_its_next_turn():
    friends = (crew(name, (0, y), weapon="Pistol") for name, y in (("Cy", 3), ("Di", 6)))
    bout = Bout(crew(perks="spotter", weapon="Pistol", skills={"pistol": 20}), *friends, foe(at=(14, 0), **TOUGH))
    bout.turn("Ada")
    assert BOTS["veteran"](bout.view(), bout["Ada"]).order == o.PointOut(bout["Bo"])
    bout.do("Ada", o.PointOut(bout["Bo"]))
    assert terms_of(bout.do("Cy", o.Fire(bout["Bo"])))["spotter"] == 30
    assert "spotter" not in terms_of(bout.do("Cy", o.Fire(bout["Bo"])))


def test_a_bond_steadies_and_then_avenges():
    bout = Bout(crew(weapon="Pistol", bonds="Cy"), crew("Cy", (0, 3)), foe(weapon="Hunting rifle"))
    assert fighters.nerve(bout.scene, bout["Ada"]).terms["bond"] == 15
    bout.do("Bo", o.Fire(bout["Cy"]), attack=30, damage=7)
    assert "bond" not in fighters.nerve(bout.scene, bout["Ada"]).terms
    assert terms_of(bout.do("Ada", o.Fire(bout["Bo"])))["avenging"] == 15
