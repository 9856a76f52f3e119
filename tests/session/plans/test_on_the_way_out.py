"""A crew that has been sent still takes orders by hand, and no fall goes untold."""

import pytest

from game.engine.core.morale import leave_fight
from game.model import orders as o
from game.model.base import replace
from game.session.plans import quick
from game.session.plans.planner import CAUSES, Planner
from game.ui.fight.clock import stop_row
from tests.kit import Bout, befall, crew, east, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, order, unasked
from tests.session.plans.test_discretion import BRAWLER
from tests.session.plans.test_foregone_turns import DOWN_BEHIND, WALL, sent_home
from tests.session.plans.test_no_surprises import said

DI = crew("Di", (0, 8), stats={"DEX": 8})
FAR_OFF = BRAWLER | {"at": (60, 8)}


def fall(bout, name, fate):
    befall(bout, lambda table: leave_fight(table, bout[name], fate))


def test_a_step_by_hand_leaves_the_rest_of_the_turn_to_the_player():
    bout, planner = sent_home(FAR_OFF)
    planner.discretion.entrust(bout.view(), 0)
    order(bout, planner, "Ada", east((0, 2), 1))
    assert (unasked(bout, planner, "Ada"), bout.fight.actor) == ([], 0)


@pytest.mark.parametrize(("enemy", "asked"), [((25, 8), True), ((60, 4), False)])
def test_one_who_was_moved_by_hand_to_a_shot_is_asked_before_it_runs_on(enemy, asked):
    bout, planner = sent_home(BRAWLER | {"at": enemy}, map=" ".join(["." * 50 + "#" + "." * 19] * 9))
    run = east((0, 2), 10)
    order(bout, planner, "Ada", run, quick.going(bout.view(), 0, (10, 2), run.path))
    for _ in range(3):
        unasked(bout, planner, "Ada")
    assert (bout.at("Ada") == (10, 2)) == asked
    assert planner.reasons == ["Ada asks: it has a shot from here"] * asked


@pytest.mark.parametrize("fate", ["out", "dead"])
def test_a_fall_stops_those_who_were_sent(fate):
    bout, planner = sent_home(DI, FAR_OFF)
    unasked(bout, planner, "Ada")
    fall(bout, "Di", fate)
    assert (unasked(bout, planner, "Cy"), planner.reasons[0]) == ([], f"Di is {fate}")


def test_one_who_was_sent_is_asked_when_it_is_hit():
    bout, planner = sent_home(foe(at=(0, 8), weapon="Pistol", skills={"pistol": 10}, stats={"DEX": 3}))
    unasked(bout, planner, "Ada")
    body = bout.scene.body[0]
    befall(bout, lambda table: table.amend(0, replace(body, total=replace(body.total, real=1))))
    assert (unasked(bout, planner, "Ada"), planner.reasons[0]) == ([], "Ada is hit")


def test_with_wounds_switched_off_a_fall_stops_no_one_but_is_told_at_the_next_prompt():
    bout, planner = sent_home(DI, FAR_OFF)
    planner.stops_for = [cause for cause in CAUSES if cause != "wound"]
    unasked(bout, planner, "Ada")
    fall(bout, "Di", "dead")
    assert unasked(bout, planner, "Cy") and unasked(bout, planner, "Ada")
    planner.halt()
    assert unasked(bout, planner, "Cy") == []
    assert "Di is dead" in said(stop_row(planner, bout.view()))


def test_a_death_is_told_of_one_who_was_already_out_and_each_only_once():
    bout, planner = Bout(ADA, CY, BO), Planner()
    unasked(bout, planner, "Ada")
    for fate in ("out", "dead"):
        fall(bout, "Cy", fate)
        assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], [f"Cy is {fate}"])
        assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], [])


def test_a_fall_is_told_before_older_news():
    bout, planner = Bout(ADA, CY, DI, BO), Planner()
    unasked(bout, planner, "Ada")
    planner.run()
    body = bout.scene.body[1]
    befall(bout, lambda table: table.amend(1, replace(body, total=replace(body.total, real=1))))
    assert planner.next(bout.view(), 0) is not None
    bout.turn("Cy")
    fall(bout, "Di", "dead")
    assert (unasked(bout, planner, "Cy"), planner.reasons) == ([], ["Di is dead", "Cy is hit"])


def test_one_who_crawled_as_the_panel_offered_does_not_get_up_unasked_in_that_turn():
    bout, planner = Bout(DOWN_BEHIND, BRAWLER | {"at": (28, 1)}, map=WALL), Planner()
    bout.do("Ada", o.Drop(), o.Wait())
    bout.turn("Ada")
    planner.discretion.entrust(bout.view(), 0)
    order(bout, planner, "Ada", o.Go(((0, 2),)))
    assert (unasked(bout, planner, "Ada"), bout.fight.actor) == ([], 0)
