"""Bots among guards with cones."""

from game.ai.profile import PROFILES
from game.ai.situation import Situation
from game.ai.stealth.creeping import Creep
from game.content.scenario import from_text, load
from game.model.events import Noticed
from game.model.orders import Drop
from game.session.fight import Fight
from tests.kit import Bout, crew, deeds, east, events_of, every, scenario
from tests.stealth import SNEAK, guard

YARD = " ".join(["." * 40] * 31)
CORRIDOR = " ".join(["#" * 40, *["." * 40] * 2, "#" * 40])


def raid(*guards, at=(0, 15), goal=(39, 15), ground=YARD, **top):
    ada = crew(at=at, weapon="Pistol", items=["night goggles"], **SNEAK)
    text = scenario(ada, *guards, map=ground, objective=[{"kind": "reach", "at": goal}], seconds=120, **top)
    fight = Fight.start(from_text(text), 0, {"crew": "elite"})
    fight.run()
    assert fight.world.ended.winner == "crew"
    return fight, events_of(fight.steps)


def test_it_goes_round_a_sentrys_cone():
    _, events = raid(guard(at=(24, 15)), guard("Cy", (39, 0), "north"))
    assert every(events, Noticed) == []


def test_it_takes_down_a_sentry_who_looks_over_the_goal():
    _, events = raid(guard(at=(30, 15), facing="east"), guard("Cy", (39, 0), "north"))
    assert (deeds(events), every(events, Noticed)) == (["takes down"], [])


def test_it_hides_a_body_from_a_round():
    walker = guard("Cy", (30, 1), [], patrol=[(30, 1), (34, 1)])
    fight, events = raid(guard(at=(30, 15), facing="east"), walker)
    assert deeds(events) == ["takes down", "takes hold", "lets go"]
    assert fight.world.truth.at(1) != (30, 15)


def test_it_lures_a_sentry_that_it_cannot_get_behind():
    ground = "..........#......... ..........#......... ..........+......... ..........#........."
    sentry, other = guard(at=(14, 2)), guard("Cy", (19, 0), "north")
    _, events = raid(sentry, other, at=(0, 2), goal=(19, 3), ground=ground)
    assert [deed for deed in deeds(events) if deed != "peeks"][:2] == ["tosses a coin", "suspects"]
    assert "wakes" not in deeds(events)


def test_with_no_quiet_way_it_fights():
    turret = guard(at=(30, 1), hull=2, **{"hull-armour": 0})
    fight, events = raid(turret, guard("Cy", (39, 2), "east"), at=(0, 1), goal=(36, 1), ground=CORRIDOR)
    assert "wakes" in deeds(events)
    assert fight.world.truth.clock.second < 54


def test_an_elite_can_get_the_ledger_out_of_the_night_raid_with_no_one_woken():
    def goes_unseen(seed):
        fight = Fight.start(load("night-raid"), seed, {"crew": "elite"})
        fight.run()
        return fight.world.ended.winner == "crew" and "wakes" not in deeds(events_of(fight.steps))

    assert any(map(goes_unseen, range(1, 5)))


def test_one_who_has_dropped_after_a_walk_has_no_move_left_and_stays():
    bout = Bout(crew(at=(6, 4), **SNEAK), guard())
    bout.do("Ada", east((6, 4), 3), Drop())
    assert Creep(Situation(bout.view(), 0, PROFILES["elite"])).best((40, 4)) == ((), 0)
