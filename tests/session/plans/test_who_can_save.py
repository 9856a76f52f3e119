"""No one lets go of the wheel to tend a friend, or tends one who is burning."""

from game.engine.core.damage import strike
from game.model import orders as o
from game.model.base import replace
from game.model.components import Bleeding
from game.rules.core import damage
from game.session.plans.planner import Planner
from tests.analysis.test_burning_wrecks import ablaze
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_asking_only_to_decide import unasked
from tests.session.plans.test_driving_with_care import DRIVER, ROAD, car
from tests.session.plans.test_on_the_way_out import fall
from tests.session.plans.test_the_clock import run


def test_a_driver_with_no_plan_brakes_and_only_then_tends_its_passenger():
    bout = Bout(DRIVER, DRIVER | {"name": "Cy"}, foe(at=(0, 8)), map=ROAD, vehicle=[car("Ride", (3, 1), 14)])
    fall(bout, "Cy", "out")
    befall(bout, lambda table: table.set(bout["Cy"], Bleeding(9)))
    planner = Planner()
    bout.dice.force(first_aid=2)
    for _ in range(3):
        run(bout, planner)
    given = [step.decision.order for step in bout.fight.steps if step.decision]
    assert [each for each in given if each != o.Wait()][-2:] == [o.Drive(0), o.Staunch(bout["Cy"])]


def test_one_who_lies_in_a_burning_wreck_is_given_no_seconds_and_no_bandage():
    bout, planner = ablaze(crew("Cy", (11, 3))), Planner()
    befall(bout, lambda table: strike(table, bout["Bo"], bout["Ada"], damage.flat("test", 7)))
    assert bout["Ada"] in bout.scene.bleeding
    assert (unasked(bout, planner, "Cy"), planner.reasons) == ([], ["Cy could still pull Ada out of the fire"])
    planner.run()
    assert o.Staunch(bout["Ada"]) not in unasked(bout, planner, "Cy")


def test_no_one_is_asked_about_one_whose_wreck_will_explode_before_it_could_get_there():
    bout, planner = ablaze(crew("Cy", (30, 3))), Planner()
    befall(bout, lambda table: table.amend(bout["Ride"], replace(bout.scene.hull[bout["Ride"]], fuse=1)))
    befall(bout, lambda table: strike(table, bout["Bo"], bout["Ada"], damage.flat("test", 7)))
    assert bout["Ada"] in bout.scene.bleeding
    assert (unasked(bout, planner, "Cy"), planner.reasons) == ([], [])
