"""No explosive is thrown where it would catch a friend, nor a deadly one where no one may die."""

import pytest

from game.model.orders import Hurl, Lob, Prime
from game.session.fight import Fight
from tests.kit import crew, foe, setup_of

STILL = {"script": ["wait"], "traits": ["fearless"], "stats": {"CON": 30, "SIZ": 30}}


def throws(*units, seconds=1, **top):
    fight = Fight.start(setup_of(*units, seconds=seconds, **top), 1, {"crew": "veteran", "foes": "stand"})
    fight.run()
    return any(step.decision and isinstance(step.decision.order, Hurl | Lob | Prime) for step in fight.steps)


@pytest.mark.parametrize(("friend", "thrown"), [((16, 4), False), ((0, 0), True)])
def test_a_grenade_ahead_of_a_crowd(friend, thrown):
    ada = crew(at=(0, 4), weapons=["Pistol", "Frag grenade"], stats={"STR": 18})
    crowd = [foe(f"Bo {n}", (24 + n % 3, 3 + n // 3), weapons=[], **STILL) for n in range(9)]
    assert throws(ada, crew("Cy", friend, **STILL), *crowd) is thrown


@pytest.mark.parametrize(("friend", "thrown"), [((6, 1), False), ((0, 8), True)])
def test_a_bomb_that_is_hurled(friend, thrown):
    bomb = {"name": "Bomb", "skill": "throw", "tags": ["thrown", "explosive"], "range": 10}
    ada = crew(weapons=[bomb], skills={"throw": 80})
    assert throws(ada, crew("Cy", friend, **STILL), foe(at=(6, 0), **STILL)) is thrown


@pytest.mark.parametrize("traits", [[], ["grenadier"]])
@pytest.mark.parametrize("bloodless", [False, True])
def test_a_frag_grenade_where_no_one_may_die(traits, bloodless):
    ada = crew(at=(0, 2), weapons=["Stun pistol", "Frag grenade"], skills={"pistol": 5, "throw": 80}, traits=traits)
    job, yard = [{"kind": "defeat", "side": "crew", "bloodless": bloodless}], "..............=.... " * 5
    assert throws(ada, foe(at=(15, 2), **STILL), objective=job, map=yard, seconds=3) is not bloodless
