"""One order is one decision, no prompt is empty, and the clock leaves no one in a blast."""

import pytest

from game.model import events as e
from game.model import orders as o
from game.model.base import replace
from game.rules.core.wounds import crawling
from game.session.plans import quick, safety
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from tests.kit import Bout, befall, crew, events_of, every, foe
from tests.session.plans.test_the_clock import TOUGH, run

ADA = crew(at=(0, 2), weapons=["Carbine", "Smoke grenade"], stats={"DEX": 16})
CY = crew("Cy", (0, 6), weapon="Pistol", stats={"DEX": 12})
BO = foe(at=(20, 2), **TOUGH)


def order(bout, planner, name, given, steps=()):
    """As the screen gives it."""
    bout.turn(name)
    planner.next(bout.view(), bout[name])
    steps = quick.seeing_through(bout.view(), bout[name], given, steps)
    bout.do(name, given)
    planner.note(bout.view(), bout[name], given, steps)


def unasked(bout, planner, name):
    """The orders that a fighter gives itself in its next turn, up to any prompt."""
    bout.turn(name)
    given = []
    while bout.fight.actor == bout[name] and (found := planner.next(bout.view(), bout[name])):
        given.append(found)
        bout.fight.give(found)
    return given


def pin(bout, name):
    who = bout[name]
    parts = replace(bout.scene.nerves[who], pinned=True), replace(bout.scene.stance[who], down=True)
    befall(bout, lambda table: [table.amend(who, part) for part in parts])


def lame(bout, name):
    who, body = bout[name], bout.scene.body[bout[name]]
    leg = replace(body.parts[0], real=body.parts[0].boxes)
    parts = replace(body, parts=(leg, *body.parts[1:])), replace(bout.scene.stance[who], down=True)
    befall(bout, lambda table: [table.amend(who, part) for part in parts])
    assert crawling(bout.scene.body[who])


def test_an_aim_is_fired_unasked_and_then_the_player_is_asked():
    bout, planner = Bout(ADA, BO), Planner()
    order(bout, planner, "Ada", o.Aim(1))
    assert unasked(bout, planner, "Ada") == [o.Fire(1)]
    assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], [])


@pytest.mark.parametrize("how", ["lesson", "one second", "taken back"])
def test_an_aim_can_leave_its_shot_to_the_player(how):
    bout, planner = Bout(ADA, BO), Planner(spares_prompts=how != "lesson")
    order(bout, planner, "Ada", o.Aim(1), quick.for_a_second() if how == "one second" else ())
    if how == "taken back":
        planner.halt()
    assert unasked(bout, planner, "Ada") == []


def test_an_aim_is_handed_back_when_a_friend_steps_into_its_line():
    bout, planner = Bout(ADA, CY | {"at": (22, 3)}, BO), Planner()
    order(bout, planner, "Ada", o.Aim(bout["Bo"]))
    bout.do("Cy", o.Go(((22, 2),)), o.Wait())
    assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], ["Ada asks: Cy is in the way"])


@pytest.mark.parametrize("victim", ["Ada", "Cy"])
def test_an_aim_is_handed_back_for_a_new_threat_and_can_be_carried_on(victim):
    bout, planner = Bout(ADA, CY, BO, foe("Ed", (15, 5), weapon="Assault rifle", stats={"DEX": 5})), Planner()
    order(bout, planner, "Ada", o.Aim(bout["Bo"]))
    bout.do("Ed", o.Aim(bout[victim]))
    assert unasked(bout, planner, "Ada") == [] and "Ed" in planner.reasons[0]
    planner.resume(0)
    assert unasked(bout, planner, "Ada") == [o.Fire(bout["Bo"])]


def test_a_friends_death_does_not_take_back_an_aim():
    bout, planner = Bout(ADA, CY, BO), Planner()
    order(bout, planner, "Ada", o.Aim(bout["Bo"]))
    befall(bout, lambda table: table.emit(e.Fell(bout["Cy"], "dead")))
    assert unasked(bout, planner, "Ada") == [o.Fire(bout["Bo"])]


def test_a_hit_on_a_pinned_friend_does_not_interrupt_an_aim():
    bout, planner = Bout(ADA, CY, BO), Planner()
    order(bout, planner, "Ada", o.Aim(bout["Bo"]))
    order(bout, planner, "Cy", o.Wait(), quick.holding())
    bout.do("Bo", o.Fire(bout["Cy"]), attack=5, damage=2)
    pin(bout, "Cy")
    assert unasked(bout, planner, "Ada") == [o.Fire(bout["Bo"])]


def test_a_run_at_an_enemy_with_a_blade_lasts_until_it_is_down():
    blade = crew(weapon="Katana", skills={"melee": 90}, stats={"DEX": 16})
    bout, planner = Bout(blade, foe(at=(25, 0), script=["wait"]), foe("Ed", (60, 8), traits=["dummy"])), Planner()
    way = tuple((x, 0) for x in range(1, 25))
    order(bout, planner, "Ada", o.Go(way), quick.going(bout.view(), 0, (25, 0), way))
    while unasked(bout, planner, "Ada"):
        pass
    assert (planner.reasons, bout["Bo"] in bout.scene.out, planner.plans) == ([], True, {})


def test_a_watch_in_smoke_lasts_until_the_last_turn_in_which_that_covers_a_move():
    bout, planner = Bout(ADA, BO), Planner()
    bout.do("Ada", o.Lob(1, (3, 2)), attack=5)
    order(bout, planner, "Ada", o.Watch())
    assert unasked(bout, planner, "Ada")
    while unasked(bout, planner, "Ada"):
        pass
    assert [cloud.until for cloud in bout.scene.cloud.values()] == [bout.scene.clock.second]
    assert planner.reasons == ["the smoke that hides Ada clears this second"]


def grenade_between(*ours):
    thrower = foe(at=(14, 4), weapon="Frag grenade", skills={"throw": 99}, stats={"DEX": 3})
    bout, planner = Bout(*ours, thrower), Planner()
    bout.turn("Ada")
    for who in bout.view().squads["crew"]:
        planner.draw(who, (s.Stay(),))
    planner.next(bout.view(), 0)
    bout.do("Bo", o.Lob(0, (2, 4)), attack=5)
    return bout, planner


def test_each_under_a_grenade_gets_its_own_stop_and_gets_itself_out_if_the_clock_is_run():
    bout, planner = grenade_between(ADA | {"at": (2, 3)}, CY | {"at": (2, 5)})
    bout.do("Ada", o.Drop())
    for name in ("Ada", "Cy"):
        assert "an enemy's live grenade" in run(bout, planner)[0] and bout.fight.actor == bout[name]
    run(bout, planner)
    assert not bout.scene.fuse and not every(events_of(bout.fight.steps), e.Damaged)


@pytest.mark.parametrize(("x", "done"), [(2, "lay pinned under a grenade"), (5, "crawled clear of a grenade")])
def test_one_who_is_pinned_by_a_grenade_is_not_asked_if_a_crawl_is_useless_or_plainly_right(x, done):
    bout, planner = grenade_between(ADA | {"at": (x, 4)}, CY | {"at": (30, 8)})
    pin(bout, "Ada")
    planner.plans.clear()
    assert unasked(bout, planner, "Ada") and planner.discretion.done == {0: done}


def test_no_news_stops_a_run_inside_a_blast():
    bout, planner = grenade_between(ADA | {"at": (2, 3)}, CY | {"at": (30, 8)})
    way = tuple((x, 3) for x in range(3, 11))
    order(bout, planner, "Ada", o.Go(way[:1]), (s.GoTo(way[-1], way=way),))
    assert safety.in_blast(bout.view(), 0)
    befall(bout, lambda table: table.emit(e.Fell(bout["Cy"], "dead")))
    assert unasked(bout, planner, "Ada")[0] == o.Go(way[1:])


WALLED = " ".join(["." * 30] * 4 + ["#" * 30] + ["." * 30] * 3)


@pytest.mark.parametrize(("name", "asked"), [("Ada", True), ("Cy", False)])
def test_a_crawler_is_asked_only_if_it_has_a_shot(name, asked):
    bout, planner = Bout(ADA, CY, BO | {"at": (8, 2)}, map=WALLED), Planner()
    lame(bout, name)
    assert (unasked(bout, planner, name) == []) == asked


def test_the_last_of_the_crew_is_asked_even_if_it_can_only_crawl():
    bout, planner = Bout(CY, BO, map=WALLED), Planner()
    lame(bout, "Cy")
    assert unasked(bout, planner, "Cy") == []


@pytest.mark.parametrize(("traits", "halted"), [([], True), (["dummy"], False)])
def test_a_contact_halts_a_run_only_if_it_is_a_danger(traits, halted):
    lane = " ".join(["." * 12, "#" * 2 + "." * 10, *["." * 12] * 3])
    lurker = foe(at=(0, 4), weapon="Assault rifle", traits=traits, stats={"DEX": 3}, skills={"rifle": 90})
    bout, planner = Bout(crew(stats={"DEX": 16}), lurker, map=lane), Planner()
    way = tuple((x, 0) for x in range(1, 7))
    order(bout, planner, "Ada", o.Go(way), (s.GoTo(way[-1], way=way),))
    assert bout.at("Ada") != way[-1]
    unasked(bout, planner, "Ada")
    assert (planner.is_halted(0), bout.at("Ada") == way[-1]) == (halted, not halted)


def test_the_end_of_a_run_is_told_in_the_next_turn():
    bout, planner = Bout(ADA, BO | {"at": (60, 2), "traits": ["dummy"]}), Planner()
    way = tuple((x, 2) for x in range(1, 6))
    order(bout, planner, "Ada", o.Go(way[:1]), (s.GoTo(way[-1], way=way),))
    assert (run(bout, planner), bout.scene.stance[0].spent) == (["Ada's plan is done"], 0)


def test_a_crawler_under_a_grenade_is_asked_though_it_has_an_order():
    bout, planner = grenade_between(ADA | {"at": (2, 4)}, CY | {"at": (30, 8)})
    lame(bout, "Ada")
    planner.draw(0, (s.FireAtWill(),))
    assert unasked(bout, planner, "Ada") == []
    assert "Ada is under a grenade, and cannot crawl to safety" in planner.reasons
