"""Among guards who have noticed nothing, a stop is one stop, and those who wait are left to wait."""

import pytest

from game.model import orders as o
from game.model.base import replace
from game.session.plans import quick
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.ui.fight.clock import waiting_row
from tests.kit import Bout, befall, crew, east
from tests.session.plans.test_asking_only_to_decide import order, unasked
from tests.session.plans.test_decisions_kept import keep_watching
from tests.session.plans.test_no_surprises import said
from tests.stealth import SNEAK, guard

ADA = crew(at=(0, 4), weapon="Pistol", **SNEAK)
CY = crew("Cy", (0, 8), weapon="Pistol", stats={"DEX": 12})
BO = guard(at=(24, 4), stats={"DEX": 3})


def creeping():
    """Ada is on a long walk at Bo, and Cy keeps watch."""
    bout, planner = Bout(ADA, CY, BO), Planner(follows=False)
    order(bout, planner, "Ada", east((0, 4), 1), (s.GoTo((20, 4), "walk"),))
    unasked(bout, planner, "Ada")
    keep_watching(bout, planner, "Cy")
    return bout, planner


def stir(bout, level):
    bo = bout["Bo"]
    befall(bout, lambda table: table.amend(bo, replace(bout.scene.vigil[bo], suspicion=level)))


def until_asked(bout, planner):
    for _ in range(9):
        unasked(bout, planner, "Ada")
        if bout.fight.actor == 0:
            return planner.reasons
        assert unasked(bout, planner, "Cy")
    raise AssertionError("Ada was never asked")


def test_a_guards_suspicion_halts_the_one_who_moves_and_not_the_one_who_watches():
    bout, planner = creeping()
    unasked(bout, planner, "Ada")
    bout.turn("Cy")
    stir(bout, 20)
    assert [type(each) for each in unasked(bout, planner, "Cy")] == [o.Wait]
    assert unasked(bout, planner, "Ada") == [] and "Bo grows suspicious" in planner.reasons


def test_a_guards_suspicion_is_told_if_the_whole_crew_watches():
    bout, planner = Bout(ADA, CY, BO), Planner()
    for name in ("Ada", "Cy"):
        keep_watching(bout, planner, name)
    stir(bout, 20)
    assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], ["Bo grows suspicious"])


def test_a_halted_move_is_warned_of_in_the_same_stop_so_that_one_key_carries_it_on():
    bout, planner = creeping()
    assert until_asked(bout, planner) == ["Bo would notice Ada go on"]
    bout.fight.give(o.Wait())
    planner.resume(0)
    bout.turn("Ada")
    stir(bout, 45)
    assert unasked(bout, planner, "Ada") == []
    assert planner.reasons == ["Bo would notice Ada go on", "Bo grows suspicious"]
    planner.carry_on(bout.view(), 0)
    assert isinstance(planner.next(bout.view(), 0), o.Go)


def test_a_glimpse_that_the_player_was_warned_of_is_no_news():
    bout, planner = creeping()
    until_asked(bout, planner)
    planner.carry_on(bout.view(), 0)
    unasked(bout, planner, "Ada")
    assert 0 < bout.scene.vigil[bout["Bo"]].suspicion < bout.scene.rules.stealth.wary
    assert planner.reasons == []
    assert until_asked(bout, planner) == ["Bo would notice Ada go on"]


def test_a_watch_lasts_while_another_is_given_orders():
    bout, planner = Bout(ADA, CY, BO), Planner()
    keep_watching(bout, planner, "Cy")
    for _ in range(2 * quick.PATIENCE):
        order(bout, planner, "Ada", o.Wait())
        assert unasked(bout, planner, "Cy")


def test_a_watch_that_lapses_says_why():
    bout, planner = Bout(ADA, BO), Planner()
    keep_watching(bout, planner, "Ada")
    watches = [unasked(bout, planner, "Ada") for _ in range(quick.PATIENCE)]
    assert all(watches[:-1]) and not watches[-1]
    assert said(waiting_row(planner, bout.view(), 0)).startswith("Ada's watch is over: nothing has come of it.")


def test_a_hold_lasts_while_another_is_given_orders_until_the_fight_opens():
    bout, planner = Bout(ADA, CY, BO), Planner()
    order(bout, planner, "Cy", o.Wait(), quick.holding_here(bout.view()))
    for _ in range(2 * quick.PATIENCE):
        order(bout, planner, "Ada", o.Wait())
        assert unasked(bout, planner, "Cy") == [o.Wait()]
    order(bout, planner, "Ada", o.Fire(bout["Bo"]))
    assert (unasked(bout, planner, "Cy"), planner.steps(1)) == ([], ())
    assert "Bo has noticed" in planner.reasons


def test_one_who_sets_a_watch_is_told_that_it_will_ask_before_it_fires():
    bout, planner = Bout(ADA, CY, BO), Planner()
    keep_watching(bout, planner, "Ada")
    bout.turn("Cy")
    assert "ask before it fires. w fires at any guard who moves." in said(waiting_row(planner, bout.view(), 0))


@pytest.mark.parametrize("watches", [False, True])
def test_one_who_holds_or_watches_is_asked_before_a_guard_on_its_round_sees_it(watches):
    bo = guard(at=(12, 4), facing="east", stats={"DEX": 3}, patrol=[(16, 4), (3, 4)])
    bout, planner = Bout(ADA, bo), Planner()
    if watches:
        keep_watching(bout, planner, "Ada")
    else:
        order(bout, planner, "Ada", o.Wait(), quick.holding_here(bout.view()))
    while unasked(bout, planner, "Ada"):
        pass
    assert planner.reasons == ["Bo would notice Ada where it is"] and not bout.scene.vigil[1].suspicion
    planner.carry_on(bout.view(), 0)
    assert planner.next(bout.view(), 0) == o.Wait()
