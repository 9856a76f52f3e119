"""A plan is judged from where its fighter really is, and takes no life unasked that must be spared."""

import pytest

from game.model import orders as o
from game.session.plans import runner
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.plans.timetable import Timetable
from tests.kit import Bout, crew, foe
from tests.session.plans.test_asking_only_to_decide import order, unasked
from tests.worlds import DRONE, PISTOL

CAR = 2


def by_a_car():
    bout = Bout(crew(), foe(at=(60, 8)), vehicle={"type": "Used car", "at": (10, 3), "side": "crew"})
    bout.turn("Ada")
    return bout.view()


def test_one_who_will_have_got_in_is_in_the_vehicle_and_takes_up_no_cell():
    then = Timetable(by_a_car(), 0, (s.Embark(CAR),)).view
    assert then.at(0) in then.cells(CAR) and 0 not in then.occupant.values()


def test_one_who_will_have_got_in_and_out_again_stands_beside_the_vehicle():
    table = Timetable(by_a_car(), 0, (s.Embark(CAR), s.Disembark()))
    assert table.end not in table.view.hulls and table.view.occupant[table.end] == 0


@pytest.mark.parametrize(("toward", "fires"), [((10, 4), True), ((40, 4), False)])
def test_a_riggers_planned_watch_faces_from_the_drone(toward, fires):
    drone = {"name": "Gnat", "at": (20, 4), "side": "crew", "weapon": PISTOL, **DRONE}
    bout = Bout(crew(at=(0, 4), deck={"level": 3}), foe(at=(15, 4)), vehicle=[drone])
    bout.do("Ada", o.Rig(2))
    bout.turn("Ada")
    assert isinstance(runner.next_order(bout.view(), 0, (s.KeepWatch(toward),)).order, o.Fire) == fires


@pytest.mark.parametrize("bloodless", [False, True])
def test_no_aim_is_taken_unasked_at_one_who_must_live(bloodless):
    sniper = crew(at=(0, 4), weapon="Pistol", skills={"pistol": 30}, stats={"DEX": 16})
    far = foe(at=(40, 4), weapon="Katana")
    bout, planner = Bout(sniper, far, objective=[{"kind": "defeat", "bloodless": bloodless}]), Planner()
    order(bout, planner, "Ada", o.Aim(1))
    bout.turn("Ada")
    bout.dice.force(attack=99)
    assert [type(each) for each in unasked(bout, planner, "Ada")] == [o.Fire]
    assert unasked(bout, planner, "Ada") == ([] if bloodless else [o.Aim(1)])
