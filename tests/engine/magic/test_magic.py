import pytest

from game.model.events import Damaged, Fell
from game.model.magic.orders import MagicRefusal
from game.model.orders import Cast, Fire
from game.model.refusal import Refusal
from game.rules.core import fighters
from game.rules.magic import spells
from tests.kit import PLAIN_HITS, Bout, crew, deeds, every, foe
from tests.worlds import PISTOL, aboard

FAILED = 90


def witch(**keys):
    return crew(**{"spells": list(spells.SPELLS), "level": 5, "skills": {"sorcery": 70}, **keys})


def seance(**keys):
    return Bout(witch(**keys), foe(weapon=PISTOL), crew("Cy", (1, 1)), rules=PLAIN_HITS)


def hurt(events):
    return [(hit.who, hit.location, hit.amount) for hit in every(events, Damaged)]


@pytest.mark.parametrize(("level", "safe", "most"), [(0, 1, 2), (1, 1, 2), (2, 1, 2), (3, 2, 4), (5, 3, 5), (12, 5, 5)])
def test_force_follows_the_casters_level(level, safe, most):
    bout = seance(level=level)
    possible = [force for force in range(8) if bout.refusal("Ada", Cast("bolt", force, 1)) is None]
    assert possible == list(range(1, most + 1))
    assert [force for force in possible if spells.drained_stat(bout.scene, 0, force) == "POW"] == possible[:safe]


@pytest.mark.parametrize(
    ("force", "sides", "stat"), [(1, 4, "POW"), (2, 6, "POW"), (3, 8, "POW"), (4, 10, "CON"), (5, 12, "CON")]
)
def test_drain_by_force(force, sides, stat):
    bout = seance()
    drain = every(bout.do("Ada", Cast("ward", force, 0), drain=FAILED, drain_die=3), Damaged)[-1]
    assert (drain.die.sides, drain.location, bout.scene.sheet[0].stats[stat]) == (sides, stat, 8)


@pytest.mark.parametrize(("save", "left"), [(56, 6), (55, 9), (3, 11)])
def test_a_save_halves_drain_and_a_critical_one_stops_it(save, left):
    bout = seance()
    bout.do("Ada", Cast("ward", 2, 0), drain=save, drain_die=5)
    assert (bout.scene.sheet[0].stats["POW"], fighters.nerve(bout.scene, 0).total) == (left, 5 * left)
    assert fighters.luck(bout.scene, 0).total == 5 * left


def test_hit_points_drop_with_con():
    bout = seance()
    bout.do("Ada", Cast("ward", 4, 0), drain=FAILED, drain_die=6)
    assert (bout.scene.body[0].total.boxes, bout.scene.body[0].part("chest").boxes) == (8, 4)


@pytest.mark.parametrize(("force", "fate"), [(3, "out"), (4, "dead")])
def test_the_spell_lands_before_the_drain_that_fells_its_caster(force, fate):
    bout = seance(stats={"POW": 4, "CON": 4, "DEX": 12})
    events = bout.do("Ada", Cast("bolt", force, 1), damage=3, drain=FAILED, drain_die=4)
    assert [hit[0] for hit in hurt(events)] == [1, 0]
    assert every(events, Fell)[-1] == Fell(0, fate)


def test_a_failed_spell_drains_too():
    assert hurt(seance().do("Ada", Cast("bolt", 1, 1), attack=90, drain=FAILED)) == [(0, "POW", 1)]


def test_a_bolt_passes_cover():
    bout = Bout(witch(), foe(at=(6, 0)), map=".....%.")
    assert hurt(bout.do("Ada", Cast("bolt", 1, 1), damage=4))[0] == (1, "chest", 4)


@pytest.mark.parametrize(("force", "caught"), [(2, False), (3, True)])
def test_a_blast_widens_with_force(force, caught):
    assert ((1, "chest", 1) in hurt(seance().do("Ada", Cast("blast", force, at=(13, 0))))) == caught


def test_a_ward_takes_points_off_until_it_fades():
    bout = seance()
    bout.do("Ada", Cast("ward", 2, 0))
    assert hurt(bout.do("Bo", Fire(0), damage=4)) == [(0, "chest", 1)]
    bout.until(17)
    assert hurt(bout.do("Bo", Fire(0), damage=2)) == [(0, "chest", 2)]


def test_healing_brings_a_friend_round():
    bout = seance()
    assert bout.refusal("Ada", Cast("heal", 1, 2)) is Refusal.NO_WOUND
    bout.do("Bo", Fire(2), attack=10, damage=5)
    assert deeds(bout.do("Ada", Cast("heal", 1, 2))) == ["revives"]
    assert bout.scene.body[2].total.marked == 2


def test_fear_pins_people_but_not_machines():
    bout = Bout(witch(), foe(), foe("Turret", (11, 0), hull=10), foe("Cy", (12, 0), traits="fearless"))
    bout.do("Ada", Cast("fear", 1, at=(11, 0)), nerve=41)
    assert [bout.scene.nerves[who].pinned for who in (1, 2, 3)] == [True, False, False]


def test_a_veil_hides_until_its_wearer_attacks():
    bout = seance()
    bout.do("Ada", Cast("veil", 1, 0))
    assert bout.refusal("Bo", Fire(0)) is Refusal.NO_TARGET
    bout.do("Ada", Cast("bolt", 1, 1))
    assert bout.refusal("Bo", Fire(0)) is None


def test_no_spell_is_cast_out_of_a_hull_or_by_one_who_lacks_it():
    bout = Bout(aboard(witch(), "Tank"), foe(), vehicle={"name": "Tank", "at": (0, 0), "cabin": "hull"})
    assert bout.refusal("Ada", Cast("bolt", 1, 1)) is Refusal.IN_HULL
    assert bout.refusal("Bo", Cast("bolt", 1, 2)) is MagicRefusal.NO_SPELL


@pytest.mark.parametrize(("trained", "sorcery", "pistol"), [(0, 70, 31), (9, 67, 37), (11, 65, 37)])
def test_a_trained_bonus_falls_to_what_the_drained_stat_allows(trained, sorcery, pistol):
    bout = seance(training={"magic": trained, "shooting": trained})
    bout.do("Ada", Cast("ward", 2, 0), drain=FAILED, drain_die=5)
    assert [bout.scene.sheet[0].skills[skill] for skill in ("sorcery", "pistol")] == [sorcery, pistol]


def test_boxes_lost_with_con_can_put_a_wounded_caster_out():
    bout = seance()
    bout.do("Bo", Fire(0), attack=10, damage=4)
    assert every(bout.do("Ada", Cast("ward", 4, 0), drain=FAILED, drain_die=6), Fell) == [Fell(0, "out")]


def test_mending_its_wounds_does_not_bring_round_a_caster_with_no_pow():
    bout = Bout(witch(stats={"POW": 4}), foe(weapon=PISTOL), witch(name="Cy", at=(1, 1)), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), attack=10, damage=2)
    bout.do("Ada", Cast("ward", 1, 0), drain=FAILED, drain_die=4)
    bout.do("Cy", Cast("heal", 1, 0))
    assert (bout.scene.body[0].total.marked, bout.scene.out[0].fate) == (0, "out")
