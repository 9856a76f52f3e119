"""A fighter is asked again in a turn only if a choice is left, and what it does unasked gives no choice away."""

import pytest

from game.analysis.journey import Journey
from game.analysis.risks import Risks
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import METRE
from game.rules.space import movement
from game.session.plans import conduct, quick, safety
from game.session.plans.planner import Planner
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, order, unasked
from tests.session.plans.test_discretion import MARKSMAN
from tests.session.plans.test_foregone_turns import WALL

GUN = foe(at=(20, 1), **MARKSMAN)


def take_up(bout, planner, given):
    """As a line of the panel."""
    bout.turn("Ada")
    planner.discretion.entrust(bout.view(), 0)
    order(bout, planner, "Ada", given)


def test_one_who_ducks_and_throws_smoke_gets_up_behind_it_and_is_then_asked():
    bout, planner = Bout(ADA | {"at": (0, 1)}, GUN, map=WALL), Planner()
    order(bout, planner, "Ada", o.Drop())
    bout.dice.force(attack=5)
    take_up(bout, planner, o.Lob(1, (4, 1)))
    assert (unasked(bout, planner, "Ada"), bout.fight.actor) == ([o.Rise()], 0)


def test_one_whose_smoke_hides_nothing_is_left_lying():
    bout, planner = Bout(ADA | {"at": (12, 1)}, GUN, map=" ".join(["." * 13 + "=" + "." * 16] * 3)), Planner()
    order(bout, planner, "Ada", o.Drop())
    bout.dice.force(attack=5)
    take_up(bout, planner, o.Lob(1, (3, 1)))
    assert unasked(bout, planner, "Ada") == []


def test_smoke_that_takes_the_action_ends_the_turn():
    bout, planner = Bout(ADA | {"at": (0, 1)}, GUN), Planner()
    bout.turn("Ada")
    walk = movement.walk_left(bout.view(), 0) // METRE
    order(bout, planner, "Ada", o.Go(tuple((x + 1, 1) for x in range(walk))))
    bout.dice.force(attack=5)
    take_up(bout, planner, o.Lob(1, (walk + 4, 1)))
    assert unasked(bout, planner, "Ada") == [o.Wait()]


def test_one_who_has_crawled_as_far_as_it_can_is_not_asked_to_stay_down():
    bout, planner = Bout(crew(at=(0, 0), weapon="Carbine", stats={"DEX": 16}), GUN, map=WALL), Planner()
    order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Go(tuple((0, y + 1) for y in range(bout.scene.rules.movement.crawl))))
    assert unasked(bout, planner, "Ada") == [o.Wait()]


CORNER = " ".join(["." * 30, "." * 30, "..#" + "." * 27, "..#" + "." * 27, *["..#" + "." * 27] * 6])


@pytest.mark.parametrize(("row", "watches"), [(3, False), (8, True)])
def test_a_walk_from_the_panel_ends_in_a_watch_only_with_no_shot_a_step_away(row, watches):
    ours = crew(at=(0, row), weapon="Assault rifle", skills={"rifle": 90}, stats={"DEX": 16})
    bout, planner = Bout(ours, CY | {"at": (25, 8)}, GUN | {"at": (12, 0)}, map=CORNER), Planner()
    take_up(bout, planner, o.Go(((1, row - 1),)))
    assert [type(each) for each in unasked(bout, planner, "Ada")] == [o.Watch] * watches


def test_a_step_by_hand_after_the_panels_walk_leaves_the_turn_to_the_player():
    bout, planner = (
        Bout(crew(at=(0, 8), weapon="Carbine", stats={"DEX": 16}), CY | {"at": (25, 8)}, GUN, map=CORNER),
        Planner(),
    )
    take_up(bout, planner, o.Go(((1, 8),)))
    order(bout, planner, "Ada", o.Go(((1, 9),)))
    assert unasked(bout, planner, "Ada") == []


@pytest.mark.parametrize(("skill", "drops"), [(95, True), (15, False)])
def test_one_who_has_run_to_cover_gets_down_only_from_a_serious_risk(skill, drops):
    yard = " ".join(["." * 7 + "=" + "." * 42] * 3)
    bout = Bout(ADA | {"at": (0, 1)}, GUN | {"at": (45, 1), "skills": {"rifle": skill}}, map=yard)
    bout.do("Ada", o.Go(tuple((x, 1) for x in range(1, 7))))
    assert (safety.risk(bout.view(), 0) >= safety.SERIOUS) == drops
    assert conduct.after_running(bout.view(), 0) == (o.Drop() if drops else o.Wait())


@pytest.mark.parametrize(("ordered", "stays"), [(True, True), (False, False)])
def test_only_one_who_was_left_lying_stays_down_unasked(ordered, stays):
    ours = crew(at=(0, 1), weapon="Carbine", stats={"DEX": 16})
    bout, planner = Bout(ours, GUN, GUN | {"name": "Ed", "at": (20, 2)}, map=WALL), Planner()
    if ordered:
        order(bout, planner, "Ada", o.Drop())
    order(bout, planner, "Ada", o.Wait())
    befall(bout, lambda table: table.amend(0, replace(bout.scene.stance[0], down=True)))
    assert unasked(bout, planner, "Ada") == [o.Wait()] * stays


@pytest.mark.parametrize(("way", "asks"), [([(12, 3), (12, 2), (12, 1), (12, 0)], True), ([(13, 4)], False)])
def test_a_watch_ends_when_an_enemy_shows_whom_a_walk_would_reach(way, asks):
    ours = crew(at=(1, 2), weapon="Carbine", stats={"DEX": 16})
    wall = " ".join(["." * 30, "." * 30, *["..#" + "." * 27] * 2, *["#" * 11 + "." * 19] * 6])
    wall = wall.replace("..#........", "..#########")
    bout, planner = Bout(ours, CY | {"at": (25, 8)}, BO | {"at": (12, 4), "traits": ["dummy"]}, map=wall), Planner()
    bout.turn("Ada")
    order(bout, planner, "Ada", o.Watch(), quick.watching(bout.view(), 0, o.Watch()))
    befall(bout, lambda table: table.set(bout["Bo"], replace(bout.scene.place[bout["Bo"]], at=way[-1])))
    assert not conduct.targets_in_line(bout.view(), 0)
    assert (unasked(bout, planner, "Ada") == []) == asks


@pytest.mark.parametrize(("metres", "tail"), [(4, ""), (28, " in 1 s")])
def test_a_stop_gives_the_panels_risk_for_a_move_or_says_that_it_is_for_a_part(metres, tail):
    bout = Bout(ADA | {"at": (0, 1)}, GUN | {"at": (29, 4), "skills": {"rifle": 40}})
    bout.do("Bo", o.Watch())
    bout.turn("Ada")
    view, way = bout.view(), tuple((x + 1, 1) for x in range(metres))
    part = Journey(view, 0, way[-1], way).now
    shown = Risks(Exposure(view, 0)).of_move(Journey(view, 0, part[-1], part))
    assert safety.risk_words(view, 0, o.Go(way)) == f"going on would risk {shown.hurt:.0%}{tail}"
