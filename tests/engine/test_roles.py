"""Tall shields and leaders."""

import pytest

from game.model.orders import Fire, Lob, Strike
from game.rules.core.fighters import nerve
from game.rules.gunfire import shields, shooting
from game.rules.melee.striking import strike_chance
from tests.kit import Bout, crew, deeds, foe, rolls_for

BEARER = foe(at=(10, 0), traits=["shield"])
TABLETOP = {"base": "tabletop"}


def shot_terms(bout, name):
    return shooting.shot_chances(bout.scene, bout[name], Fire(bout["Bo"]))[0].terms


def test_a_tall_shield_covers_its_front_and_not_its_flank():
    bout = Bout(crew(at=(5, 0), weapon="SMG"), crew("Cy", (10, 8), weapon="SMG"), BEARER)
    worth = bout.scene.rules.roles.shield_steps * bout.scene.rules.tests.step
    assert shot_terms(bout, "Ada")[shields.TERM] == -worth
    assert shot_terms(bout, "Cy").keys().isdisjoint((shields.TERM, "shield"))
    (roll,) = rolls_for(bout.do("Ada", Fire(bout["Bo"], "burst", 3), attack=99), "nerve")
    assert roll.chance.terms[shields.TERM] == worth


def test_a_flash_lowers_it():
    bout = Bout(crew(weapons=["Pistol", "Stun grenade"]), BEARER)
    bout.do("Ada", Lob(1, (10, 0)), throw=1, resist=99)
    assert shields.TERM not in shot_terms(bout, "Ada")


@pytest.mark.parametrize(("weapon", "faced"), [("Bike chain", False), ("Machete", True)])
def test_a_chain_ignores_it(weapon, faced):
    bout = Bout(crew(at=(9, 0), weapon=weapon), BEARER)
    assert (shields.TERM in strike_chance(bout.scene, bout["Ada"], Strike(bout["Bo"])).terms) is faced


def test_at_the_tabletop_it_is_a_plain_shield():
    terms = shot_terms(Bout(crew(weapon="Pistol"), BEARER, rules=TABLETOP), "Ada")
    assert ("shield" in terms, shields.TERM in terms) == (True, False)


def squad(**top):
    others = foe("Cy", (12, 4)), foe("Di", (60, 4)), foe("Ed", (60, 6))
    gun = {"skill": "pistol", "damage": "10d10"}
    return Bout(crew(weapon=gun), foe(traits=["leader"]), *others, breakable=["foes"], **top)


def test_a_leader_steadies_only_friends_near_it():
    bout = squad()
    steadied = [name for name in ("Ada", "Bo", "Cy", "Di") if "leader near" in nerve(bout.scene, bout[name]).terms]
    assert steadied == ["Cy"]


@pytest.mark.parametrize(("top", "breaks"), [({}, 3), ({"rules": TABLETOP}, 0)])
def test_putting_a_leader_out_shakes_the_rest_at_once(top, breaks):
    bout = squad(**top)
    assert deeds(bout.do("Ada", Fire(bout["Bo"]), attack=20, damage=9, nerve=99)).count("breaks") == breaks
