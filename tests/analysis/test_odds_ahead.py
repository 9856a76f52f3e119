"""The odds that are shown for something still to come are those of the dice that are then thrown."""

import pytest

from game.analysis import attacks, tells, throws
from game.analysis.alternatives import Alternatives
from game.analysis.default_action import Choices
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.base import replace
from game.model.events import Fired
from game.session.plans import safety
from tests.kit import Bout, befall, crew, east, every, foe, rolls_for

RIFLE = {"weapon": "Assault rifle"}
WALL = " ".join(["." * 19 + "=" + "." * 20] * 3)
"""Low cover, with x = 20 just behind it."""


def pin(bout, name):
    nerves = replace(bout.scene.nerves[bout[name]], pinned=True)
    befall(bout, lambda table: table.amend(bout[name], nerves))


def attack_in(events):
    (roll,) = rolls_for(events, "attack")
    return roll.chance


def pinned_behind_the_wall():
    bout = Bout(crew(at=(5, 1), **RIFLE), foe(at=(20, 1), **RIFLE), map=WALL)
    bout.do("Bo", o.Drop(), o.Wait())
    bout.turn("Ada")
    pin(bout, "Bo")
    return bout


def test_a_held_aim_does_not_count_on_a_pin_since_the_pinned_cannot_get_up():
    bout = pinned_behind_the_wall()
    bout.view().nerves[1] = bout.scene.nerves[1]
    shown = attacks.on_rising(bout.view(), 0, 1)[1].chances[0]
    bout.do("Ada", o.Aim(1))
    assert bout.refusal("Bo", o.Rise())
    bout.do("Bo", o.Wait())
    bout.do("Ada", o.Aim(1))
    thrown = attack_in(bout.do("Bo", o.Rise(), attack=99))
    assert shown.edge == thrown.edge == 0


@pytest.mark.parametrize("state", ["pinned", "ran"])
def test_aiming_first_counts_on_nothing_that_ends_with_the_targets_turn(state):
    bout = Bout(crew(**RIFLE), foe(**RIFLE))
    bout.do("Bo", east((10, 0), 5 if state == "ran" else 1), o.Wait())
    bout.turn("Ada")
    if state == "pinned":
        pin(bout, "Bo")
    assert bout.scene.nerves[1].pinned or bout.scene.stance[1].ran
    _, option = attacks.after_aiming(bout.view(), 0, 1)
    bout.do("Ada", o.Aim(1))
    assert option.chances == [attack_in(bout.do("Ada", option.order, attack=99))]


def lying_under(order):
    bout = Bout(crew(at=(20, 1), **RIFLE), crew("Cy", (10, 2)), foe(at=(5, 1), **RIFLE), map=WALL)
    bout.do("Ada", o.Drop(), o.Wait())
    bout.do("Bo", order)
    bout.turn("Ada")
    return bout


def look_up(bout):
    view = bout.view()
    return Alternatives(Choices(view, 0), Exposure(view, 0), tells.tells(view)).first("look up").risk.hurt


@pytest.mark.parametrize("risk", [look_up, lambda bout: safety.risk(bout.view(), 0, o.Rise())])
def test_the_risk_of_getting_up_counts_the_watch_that_it_sets_off(risk):
    idle, away, watched = map(lying_under, (o.Wait(), o.Watch(1, (0, 1)), o.Watch(1, (20, 1))))
    assert risk(idle) == risk(away) < risk(watched)
    assert [shot.who for shot in every(watched.do("Ada", o.Rise(), attack=99), Fired)] == [watched["Bo"]]


@pytest.mark.parametrize(
    ("objective", "offered"),
    [
        ({"kind": "defeat"}, True),
        ({"kind": "defeat", "bloodless": True}, False),
        ({"kind": "capture", "who": ["Bo"], "at": (0, 0)}, False),
    ],
)
def test_no_grenade_is_offered_at_the_marker_of_one_who_must_live(objective, offered):
    thrower = crew(at=(10, 1), weapons=["Pistol", "Frag grenade"], skills={"throw": 80})
    bout = Bout(thrower, foe(at=(20, 1), **RIFLE), map=WALL, objective=[objective])
    bout.do("Bo", o.Drop(), o.Wait())
    bout.turn("Ada")
    assert 1 in bout.view().contacts
    assert bool(throws.best_throw(bout.view(), 0, 0)) == offered
