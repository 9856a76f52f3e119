"""A line of the log gives what its side could know of the cause and the place, and no more."""

import pytest

from game.explain import why
from game.explain.text import plain
from game.model.orders import Fire, Hijack, JackIn, JackOut, Lure, Rig, Run, Smash, Use
from tests.engine.net.test_net import decker, run
from tests.explain.test_causes import lines, log
from tests.kit import Bout, crew, foe
from tests.worlds import PISTOL

APART = " ".join(["." * 12 + "#" + "." * 5] * 7)
HIDDEN = (16, 0)


def rules_for(bout, words, side=None):
    (line,) = (line for line in lines(bout, side) if words in plain(line.spans))
    return " ".join(part.text for part in why.worked(bout.scene.rules, line))


def with_drone(ada, side):
    drone = {"name": "Wasp", "type": "gun drone", "at": (6, 4), "side": side}
    return Bout(ada, crew("Cy", (0, 6)), decker(foe, at=HIDDEN), foe("Di", (10, 6)), vehicle=[drone], map=APART)


def test_a_fall_names_the_drone_that_was_seen_and_not_its_hidden_rigger():
    bout = with_drone(crew(stats={"CON": 3, "SIZ": 3}), "foes")
    bout.do("Bo", Rig(bout["Wasp"]))
    bout.do("Bo", Fire(0), attack=1)
    assert any(text.startswith("Ada is") and "Wasp's shot" in text for text in log(bout, "crew"))
    assert not any("Bo" in text for text in log(bout, "crew"))


def test_a_drone_that_is_lost_to_someone_unseen_was_hijacked():
    bout = with_drone(crew(), "crew")
    bout.do("Bo", Hijack(bout["Wasp"]), hack=1)
    assert "Wasp now held by foes: someone unseen hijacked it" in log(bout, "crew")
    assert "Wasp now held by foes" in log(bout, "foes")


def test_a_device_that_is_lost_to_someone_unseen_says_how_that_can_be():
    gates = [{"name": "Gate", "links": "Core", "device": {"kind": "alarm", "name": "Siren"}}, {"name": "Core"}]
    bout = Bout(decker(), decker(foe, at=HIDDEN), node=gates, map=APART)
    bout.do("Ada", JackIn(bout["Gate"]))
    bout.do("Ada", Use(bout["Siren"], on=False), hack=1)
    bout.do("Ada", JackOut())
    bout.do("Bo", JackIn(bout["Gate"]))
    bout.do("Bo", Use(bout["Siren"], on=True), hack=1)
    told = log(bout, "crew")
    assert "Siren now held by crew" in told
    assert "Siren now held by foes: someone unseen took it, in the net or at a panel" in told
    assert "Alert level of foes: ALARM (an alarm was set off)" in told
    assert not any("Bo" in text for text in told)


def test_a_jam_is_explained_by_its_own_rule():
    glitched = run(decker(programs="glitch"), foe(weapon=PISTOL), crew("Cy", (0, 1)))
    rolled = Bout(crew(), foe(weapon=PISTOL))
    glitched.do("Ada", Run("glitch", glitched["Bo"]), hack=1)
    rolled.do("Bo", Fire(0), attack=100)
    assert rules_for(glitched, "Bo has a jam, from a decker's Glitch").startswith("Glitch jams the gun")
    assert rules_for(rolled, "Bo has a jam").startswith("A roll of 00")


@pytest.mark.parametrize(("at", "where"), [((5, 0), "5 m to the east"), ((1, 0), "beside them")])
def test_a_camera_is_placed_by_its_bearing(at, where):
    gate = {"name": "Gate", "device": {"kind": "camera", "name": "Eye", "at": at}}
    bout = Bout(crew(weapon=PISTOL), foe(at=HIDDEN), node=[gate], map=APART)
    bout.do("Ada", Smash(at))
    assert f"Ada puts out the camera {where}" in log(bout, "crew")


def test_a_coin_is_placed_by_its_bearing():
    bout = Bout(crew(), foe(at=HIDDEN, traits=["unaware"], facing="east"), map=APART)
    bout.do("Ada", Lure((0, 4)))
    assert "Ada tosses a coin to a spot 4 m to the south" in log(bout, "crew")
