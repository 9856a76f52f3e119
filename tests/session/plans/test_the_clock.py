from types import SimpleNamespace

import pytest

from game.analysis.default_action import default_action
from game.analysis.tells import tells
from game.content import scenario
from game.model import events as e
from game.model import orders as o
from game.model.base import replace
from game.session.fight import Fight
from game.session.plans import quick
from game.session.plans import steps as s
from game.session.plans.drafting import Draft
from game.session.plans.planner import Planner
from game.session.plans.timetable import Timetable
from tests.kit import Bout, befall, crew, events_of, every, foe

ROOM = """
..............
...########...
...+......#...
...#......+...
...########...
"""
WALL = "..............................#. " * 5
TOUGH = {"weapon": "Pistol", "stats": {"CON": 30, "SIZ": 30, "DEX": 3}, "script": ["wait"]}


def run(bout, planner):
    """Run the clock to its next stop, and give the reasons."""
    fight = bout.fight
    planner.run()
    while True:
        while not fight.over and (fight.actor is None or fight.view.side != "crew"):
            fight.step() if not fight.awaits_player else fight.give(o.Wait())
        if fight.over or (order := planner.next(fight.view, fight.actor)) is None:
            return planner.reasons
        fight.give(order)


def draft(bout, name):
    bout.turn("Ada")
    return Draft(bout.view(), bout[name], ())


@pytest.mark.parametrize("pace", s.PACES)
def test_a_waypoint_is_reached_in_the_second_that_was_shown(pace):
    bout, planner = Bout(crew(), foe(at=(31, 0), **TOUGH), map=WALL), Planner()
    move = draft(bout, "Ada").move((9, 4), pace, covered=False)
    (slot,) = Timetable(bout.view(), 0, (move,)).slots
    planner.draw(0, (move,))
    assert run(bout, planner) == ["Ada's plan is done"]
    second, arrival = 0, None
    for event in events_of(bout.fight.steps):
        second = event.second if isinstance(event, e.Second) else second
        arrival = second if isinstance(event, e.Moved) else arrival
    assert (bout.at("Ada"), arrival) == ((9, 4), slot.when.second)


def test_a_guard_who_has_noticed_nothing_is_told_of_to_the_scout_and_not_to_those_who_wait():
    guard = foe(at=(58, 3), traits=["unaware"], patrol=[(58, 0)], stats={"DEX": 10})
    scout, waiting = crew(at=(3, 0), stats={"DEX": 16}), crew("Cy", (0, 0), stats={"DEX": 5})
    lane = " ".join(["." * 60, *["#" * 58 + ".."] * 3])
    bout, planner = Bout(scout, waiting, guard, map=lane, breakable=["foes"]), Planner()
    planner.draw(0, (s.GoTo((30, 0), "walk"),))
    bout.fight.commanders = bout.fight.commanders | {"foes": "veteran"}
    assert run(bout, planner) == ["Bo is in sight"]
    assert bout.fight.actor == bout["Ada"]


def test_two_doors_are_stormed_in_one_second_in_dex_order_before_any_stop():
    ada, cy = crew(weapon="Pistol", stats={"DEX": 10}), crew("Cy", (13, 0), weapon="Pistol", stats={"DEX": 15})
    bout, planner = Bout(ada, cy, foe(at=(6, 2), **TOUGH), map=ROOM), Planner()
    for name, door in (("Ada", (3, 2)), ("Cy", (10, 3))):
        planner.draw(bout[name], draft(bout, name).at(door)[0].steps)
    assert run(bout, planner) == ["Cy and Ada are ready for go-code A"]
    start, second = len(bout.fight.steps), bout.scene.clock.second
    planner.release(bout.view(), "A")
    assert run(bout, planner) == ["Bo is in sight"]
    events = events_of(bout.fight.steps[start:])
    assert [did.who for did in every(events, e.Did) if did.deed == "opens"] == [bout["Cy"], bout["Ada"]]
    assert list(dict.fromkeys(shot.who for shot in every(events, e.Fired))) == [bout["Cy"], bout["Ada"]]
    assert bout.scene.clock.second == second + 1


@pytest.mark.parametrize("stops", [True, False])
def test_a_new_enemy_stops_the_crew_once_if_that_is_chosen_and_the_plan_goes_on(stops):
    lane = ".........#.... .........#.... .............."
    bout, planner = Bout(crew(), crew("Cy", (0, 1)), foe(at=(10, 0), **TOUGH), map=lane), Planner()
    planner.stops_for = ("enemy", "end") if stops else ("end",)
    planner.draw(0, (draft(bout, "Ada").move((13, 2), "run", covered=False),))
    if stops:
        assert run(bout, planner) == ["Bo is in sight"]
        assert bout.at("Ada") != (13, 2)
    assert (run(bout, planner), bout.at("Ada")) == (["Ada's plan is done"], (13, 2))


def test_being_noticed_stops_the_clock():
    bout, planner = Bout(crew(), foe(at=(20, 0), traits=["unaware"], **TOUGH)), Planner()
    bout.turn("Ada")
    assert bout.view().nerves[1].unaware
    planner.draw(0, (s.Stay(),))
    planner.next(bout.view(), 0)
    befall(bout, lambda table: table.amend(1, replace(bout.scene.nerves[1], unaware=False)))
    assert run(bout, planner) == ["Bo has noticed"]


def test_a_rise_in_the_enemys_alert_stops_the_clock():
    bout, planner = Bout(crew(), foe(at=(31, 0), traits=["unaware"], **TOUGH), map=WALL), Planner()
    bout.turn("Ada")
    planner.draw(0, (s.Stay(),))
    planner.next(bout.view(), 0)
    befall(bout, lambda table: table.emit(e.Alerted("foes", "searching")))
    assert run(bout, planner) == ["the enemy is searching"]


def test_any_order_on_offer_beside_a_thing_can_be_planned_from_afar():
    bout, planner = Bout(crew(), crew("Cy", (12, 2), weapon="SMG"), foe(at=(31, 0), **TOUGH), map=WALL), Planner()
    bout.do("Cy", o.Discard())
    bout.do("Cy", o.Go(((13, 2), (14, 2))), o.Wait())
    offers = {offer.label: offer.steps for offer in draft(bout, "Ada").at((12, 2))}
    planner.draw(0, offers["Go there and pick up the SMG (d10)"])
    assert run(bout, planner) == ["Ada's plan is done"]
    assert bout.scene.weapon(0).name == "SMG"


def riders(kind, **vehicle):
    aboard = [{"name": name, "side": "crew", "aboard": "Car", "weapon": "Pistol"} for name in ("Ada", "Cy")]
    return Bout(*aboard, foe(at=(69, 0), **TOUGH), vehicle=[{"name": "Car", "type": kind, "at": (4, 4), **vehicle}])


def test_a_drive_never_asks_about_a_passenger():
    bout, planner = riders("Sedan", speed=4), Planner()
    planner.draw(bout["Ada"], (draft(bout, "Ada").move((50, 4), "run", covered=False),))
    assert (run(bout, planner), bout.fight.actor) == (["Ada's plan is done"], bout["Ada"])
    assert abs(bout.at("Ada")[0] - 50) < 6


def test_a_vehicle_that_is_half_gone_stops_the_clock():
    bout, planner = riders("Sedan"), Planner()
    bout.turn("Ada")
    planner.draw(bout["Ada"], (s.Stay(),))
    planner.next(bout.view(), bout["Ada"])
    hull = bout.scene.hull[bout["Car"]]
    befall(bout, lambda table: table.amend(bout["Car"], replace(hull, hp=3)))
    assert run(bout, planner) == [f"Car is down to 3 of {hull.most} hit points"]


def test_a_wreck_stops_the_clock_and_enter_leaves_it_and_never_reloads_its_gun():
    bout, planner = riders("Battle tank"), Planner()
    bout.turn("Ada")
    planner.draw(bout["Ada"], (s.Stay(),))
    planner.next(bout.view(), bout["Ada"])
    bout.do("Cy", o.Man(1))
    car, arms = bout["Car"], bout.scene.arms[bout["Car"]]
    empty = replace(arms, loads=tuple(replace(load, rounds=0) for load in arms.loads))
    befall(bout, lambda table: [table.amend(car, part) for part in (empty, replace(bout.scene.hull[car], hp=0))])
    assert not isinstance(default_action(bout.view(), bout["Cy"]).order, o.Reload)
    assert run(bout, planner) == ["Car is wrecked"]
    befall(bout, lambda table: table.amend(car, replace(bout.scene.hull[car], fuse=3)))
    bout.turn("Ada")
    assert isinstance(default_action(bout.view(), bout["Ada"]).order, o.Alight)


def test_a_decker_is_told_of_a_dead_zone_and_once_out_of_it_searches_the_net():
    fight, planner = Fight.start(scenario.load("black-ice"), 1, {"crew": "player"}), Planner()
    fight.run()
    (wren,) = (who for who in fight.view.squads["crew"] if who in fight.view.deck)
    planner.stops_for = ("end",)
    planner.draw(wren, (s.Seize(),))
    (reason,) = run(SimpleNamespace(fight=fight), planner)
    assert "dead zone" in reason
    planner.draw(wren, (s.GoTo((8, 9)), s.Seize()))
    assert run(SimpleNamespace(fight=fight), planner) == ["Wren's plan is done"]
    assert fight.view.device


def test_an_aim_at_a_vehicle_is_news_to_its_driver():
    driver = {"name": "Ada", "side": "crew", "aboard": "Ride"}
    ride = {"name": "Ride", "type": "Sport motorcycle", "at": (3, 2)}
    bout, planner = Bout(driver, foe(at=(20, 2), weapon="Assault rifle"), map=WALL, vehicle=[ride]), Planner()
    bout.turn("Ada")
    planner.next(bout.view(), bout["Ada"])
    bout.do("Bo", o.Aim(bout["Ride"]))
    assert any("Bo aims at Ride" in reason for reason in run(bout, planner))


@pytest.mark.parametrize(("skill", "told"), [(25, False), (95, True)])
def test_a_charge_stops_the_clock_only_if_it_is_likely_to_hurt(skill, told):
    thug = foe(at=(3, 0), weapon="Katana", skills={"melee": skill}, stats={"DEX": 3}, script=["wait"])
    bout, planner = Bout(crew(), thug), Planner()
    bout.turn("Ada")
    assert any(tell.who == bout["Bo"] and tell.victims[0].hurt > 0.05 for tell in tells(bout.view()))
    planner.draw(0, (s.Stay(),))
    assert ("Bo can charge Ada" in run(bout, planner)) == told


def test_firing_on_ends_without_complaint_when_the_target_is_gone():
    bout, planner = Bout(crew(weapon="Pistol"), foe(at=(31, 0), **TOUGH), map=WALL), Planner()
    bout.turn("Ada")
    planner.note(bout.view(), 0, o.Fire(1), (s.Repeat(o.Fire(1)),))
    assert (planner.next(bout.view(), 0), planner.reasons, planner.plans) == (None, [], {})


def test_a_friends_fall_does_not_interrupt_a_job_half_done():
    friends = crew("Cy", (1, 0)), crew("Di", (5, 3))
    bout, planner = Bout(crew(), *friends, foe(at=(25, 0), weapon="Pistol")), Planner()
    bout.do("Bo", o.Fire(bout["Cy"]), attack=10, damage=2)
    bout.turn("Ada")
    planner.next(bout.view(), 0)
    bout.do("Ada", aid := o.Aid(bout["Cy"]))
    planner.note(bout.view(), 0, aid, quick.finishing(aid))
    befall(bout, lambda table: table.emit(e.Fell(bout["Di"], "dead")))
    bout.turn("Ada")
    assert planner.next(bout.view(), 0) == aid
