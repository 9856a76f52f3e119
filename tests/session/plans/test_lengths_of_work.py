"""A plan's timetable allows an order as long as the engine then takes over it."""

import pytest

from game.model import orders as o
from game.session.plans import steps as s
from game.session.plans.timetable import Timetable
from tests.kit import Bout, crew, foe

GATE = {"name": "Gate", "device": {"name": "Bell", "kind": "alarm", "panel": (0, 1)}}


def reloading():
    bout = Bout(crew(weapon="Pistol"), foe())
    bout.do("Ada", o.Fire(bout["Bo"]), attack=95)
    return bout, o.Reload()


def picking():
    return Bout(crew(), foe(at=(4, 0)), map=".X..."), o.Pick((1, 0))


def tampering():
    bout = Bout(crew(), foe(), node=GATE)
    return bout, o.Tamper(bout["Bell"] + 1)


@pytest.mark.parametrize("scene", [reloading, picking, tampering])
def test_the_step_after_long_work_begins_as_that_work_ends(scene):
    bout, order = scene()
    bout.turn("Ada")
    work, after = Timetable(bout.view(), bout["Ada"], (s.Perform(order), s.Stay(1))).slots
    bout.do("Ada", order)
    assert after.when.second - work.when.second == bout.scene.task[bout["Ada"]].seconds > 1
