"""Every role shows itself, whichever bot plays it."""

import pytest

from game.model.components import Intent
from game.model.orders import Aim, Fire, Go, Lob, Prime, Spray
from game.session.fight import Fight
from tests.kit import PLAIN_HITS, crew, deeds, events_of, foe, setup_of

pytestmark = pytest.mark.parametrize("bot", ["rookie", "veteran", "elite"])
YARD = " ".join(["." * 40] * 7 + ["...=" + "." * 17 + "=" + "." * 18] * 7 + ["." * 40] * 7)
STILL = {"script": ["wait"], "weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30}, "traits": ["fearless"]}


def enemy(kind, name="Bo", at=(22, 10), **keys):
    return {"name": name, "side": "foes", "at": at, "type": kind, **keys}


def played(bot, *units, seconds=4, **top):
    fight = Fight.start(setup_of(*units, map=YARD, seconds=seconds, **top), 1, {"foes": bot})
    fight.run()
    return fight


def orders(fight, *kinds):
    return [step.decision.order for step in fight.steps if step.decision and isinstance(step.decision.order, kinds)]


def test_a_marksman_aims_and_then_fires_a_single(bot):
    fight = played(bot, crew(at=(2, 10), **STILL), enemy("marksman"))
    first, second, *_ = orders(fight, Aim, Fire)
    assert (first, second.mode) == (Aim(0), "single")


def test_a_grenadier_cooks_for_one_in_cover(bot):
    first, second, *_ = orders(played(bot, crew(at=(2, 10), **STILL), enemy("grenadier")), Prime, Lob)
    assert first.at == second.at == (2, 10)
    assert (type(first), type(second)) == (Prime, Lob)


def test_a_grenadier_whom_no_one_can_see_throws_without_cooking(bot):
    ducker = crew(at=(2, 10), **STILL | {"script": ["down"], "stats": {"DEX": 19, "CON": 30, "SIZ": 30}})
    assert isinstance(orders(played(bot, ducker, enemy("grenadier")), Prime, Lob)[0], Lob)


def test_a_shield_walks_in_firing(bot):
    fight = played(bot, crew(at=(2, 2), **STILL), enemy("shield bearer", at=(22, 2)), rules=PLAIN_HITS)
    assert len(orders(fight, Go)) == len(orders(fight, Fire)) == 4
    assert fight.world.truth.at(1)[0] <= 14


def test_a_gunner_keeps_its_gun_turning(bot):
    fight = played(bot, crew(at=(2, 10), **STILL), enemy("heavy gunner"), seconds=3)
    assert len(orders(fight, Fire, Spray)) >= 2


def test_a_rusher_passes_a_loaded_gun_for_an_empty_one(bot):
    single = {"skill": "pistol", "magazine": 1, "damage": "d2"}
    emptied = crew("Cy", (10, 4), weapon=single, script=["single Bo"], stats={"DEX": 20, "CON": 30})
    fight = played(bot, crew(at=(16, 0), **STILL), emptied, enemy("slasher", at=(20, 3)), seconds=1, rules=PLAIN_HITS)
    assert any(step.decision and step.decision.why == "charging an empty gun" for step in fight.steps)


def test_a_leader_calls_the_flank(bot):
    troops = [foe(name, (22, y), weapon="SMG") for name, y in (("Cy", 8), ("Di", 9), ("Ed", 12))]
    fight = played(bot, crew(at=(2, 10), **STILL), enemy("leader"), *troops, seconds=5)
    assert "calls the flank" in deeds(events_of(fight.steps))
    assert fight.world.truth.plan.get(1, Intent()).aim != "flank"


def test_a_mindless_crowd_comes_from_several_sides(bot):
    fight = played(bot, crew(at=(10, 10), **STILL), enemy("rusher", at=(37, 10), count=10), seconds=5)
    rows = [fight.world.truth.at(who)[1] for who in range(1, 11)]
    assert min(rows) <= 6 and max(rows) >= 14


def test_the_mindless_do_not_sidestep_a_grenade(bot):
    thrower = crew(at=(10, 2), weapon="Frag grenade", script=["lob 20 2 Frag grenade"], skills={"throw": 200})
    fights = [played(bot, thrower, enemy(kind, at=(20, 2), stats={"DEX": 5})) for kind in ("slasher", "rusher")]
    reasons = [{step.decision.why for step in fight.steps if step.decision} for fight in fights]
    assert ["getting clear of the blast" in whys for whys in reasons] == [True, False]
