"""The files under standing/ are a fight that was left with a standing order of each kind. Never regenerate them."""

import shutil
from pathlib import Path

from game.model import orders as o
from game.session.fight import Fight
from game.session.plans import keeping
from game.session.plans import steps as s
from game.session.plans.planner import Planner


def continued(home):
    fight, planner = Fight.resume(home / "saves/fight.jsonl"), Planner()
    keeping.recall(fight, planner)
    return fight, planner


def test_each_standing_order_becomes_a_plan_that_is_carried_out_and_kept(home):
    shutil.copytree(Path(__file__).with_name("standing"), home)
    fight, planner = continued(home)
    assert {fight.view.identity[who].name: [*map(type, plan.steps)] for who, plan in planner.plans.items()} == {
        "Ada": [s.GoTo],
        "Bea": [s.GoTo, s.KeepWatch],
        "Cy": [s.Follow],
        "Dov": [s.Repeat],
        "Eli": [s.Stay],
        "Fay": [s.KeepWatch],
        "Gus": [s.Perform],
        "Hal": [s.Perform, s.KeepWatch],
        "Ivy": [s.DriveTo],
    }
    assert not planner.crew_follows
    order = planner.next(fight.view, fight.actor)
    assert (type(order), order.path[-1]) == (o.Go, (9, 0))
    fight.close()
    keeping.keep(fight, planner)
    assert (home / keeping.STANDING_ORDERS).read_text() == "{}"
    fight, again = continued(home)
    fight.close()
    assert again.plans == planner.plans
