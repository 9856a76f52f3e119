"""No plan attacks through a friend without the player's word."""

import pytest

from game.model import orders as o
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from tests.kit import Bout, crew, foe
from tests.session.plans.test_asking_only_to_decide import order, unasked
from tests.session.plans.test_the_clock import TOUGH

ADA = crew(at=(0, 2), weapons=["Assault rifle", "Frag grenade"], stats={"DEX": 16})
BO = foe(at=(12, 2), **TOUGH)
BEHIND_BO = crew("Cy", (14, 2))


def test_one_who_fires_at_will_holds_its_fire():
    bout, planner = Bout(ADA, BO, BEHIND_BO), Planner()
    planner.draw(0, (s.FireAtWill(),))
    given = [each for _ in range(3) for each in unasked(bout, planner, "Ada")]
    assert given and not any(isinstance(each, o.Fire | o.Spray) for each in given)


@pytest.mark.parametrize("step", [s.Repeat(o.Fire(1)), s.Suppress((12, 2)), s.Perform(o.Lob(1, (13, 2)))], ids=str)
def test_an_attack_that_was_planned_asks_first_and_only_once(step):
    bout, planner = Bout(ADA, BO, BEHIND_BO), Planner()
    planner.draw(0, (step,))
    assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], ["Ada's attack could hit Cy"])
    planner.carry_on(bout.view(), 0)
    assert isinstance(planner.next(bout.view(), 0), o.Fire | o.Spray | o.Lob)


def test_a_friend_who_was_in_the_way_of_the_order_by_hand_is_no_news():
    bout, planner = Bout(ADA, BO, BEHIND_BO), Planner()
    order(bout, planner, "Ada", o.Fire(1), (s.Repeat(o.Fire(1)),))
    assert unasked(bout, planner, "Ada") == [o.Fire(1)]


def test_a_warning_that_was_heeded_does_not_use_up_the_next():
    bout, planner = Bout(ADA, BO, BEHIND_BO), Planner()
    for _ in range(2):
        planner.draw(0, (s.Perform(o.Lob(1, (13, 2))),))
        assert (unasked(bout, planner, "Ada"), planner.reasons) == ([], ["Ada's attack could hit Cy"])
        planner.draw(0, ())
        order(bout, planner, "Ada", o.Wait())
        bout.until(bout.scene.clock.second + 3)
