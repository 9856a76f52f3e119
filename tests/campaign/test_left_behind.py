import pytest

from game.model.components import Bleeding, Dragging, Out
from game.model.events import Changed, Removed
from tests.campaign.helpers import entity, finish, happen, start


@pytest.mark.parametrize(
    ("plight", "roll", "home"),
    [("left", 50, True), ("left", 51, False), ("bleeding", 50, False), ("held", 100, True), ("carried off", 100, True)],
)
def test_who_comes_home_from_a_job_that_failed(campaign, force, plight, roll, home):
    member = campaign.crew[0]
    member.stats["POW"] = 10
    fight = start(campaign)
    who, *others = (entity(fight, each.name) for each in campaign.crew)
    happen(fight, Changed(who, (Out("out"),)))
    if plight == "held":
        happen(fight, Changed(others[0], (Dragging(who, 50),)))
    else:
        for other in others:
            happen(fight, Changed(other, (Out("fled"),)), Removed(other, ("place",)))
    if plight == "bleeding":
        happen(fight, Changed(who, (Bleeding(9),)))
    if plight == "carried off":
        happen(fight, Removed(who, ("place",)))
    force(d100=roll)
    finish(campaign, fight, won=False)
    assert (member in campaign.crew) == home
