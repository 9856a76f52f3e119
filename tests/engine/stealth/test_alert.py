from game.engine.stealth.alarm import set_alert
from game.explain import phrases
from game.explain.export import as_json
from game.model.base import replace
from game.model.events import Alerted
from game.model.orders import Fire
from tests.kit import Bout, befall, crew, every, foe
from tests.stealth import SNEAK, guard, seconds


def guarded():
    return Bout(crew(weapon="Pistol"), foe(at=(20, 0), traits=["unaware"]), foe("Cy", (69, 8), traits=["unaware"]))


def levels(bout, level, **keys):
    return [
        event.level for event in every(befall(bout, lambda table: set_alert(table, "foes", level, **keys)), Alerted)
    ]


def test_the_alert_only_rises_unless_it_is_settled():
    bout = guarded()
    assert levels(bout, "searching") == ["searching"]
    assert levels(bout, "suspicious") == []
    assert levels(bout, "alarm", settle=True) == []
    assert levels(bout, "calm", settle=True) == ["calm"]


def test_an_alert_that_settles_as_a_guard_gets_a_glimpse_does_not_say_that_nothing_is_seen():
    bout = Bout(crew(**SNEAK), guard(at=(40, 4)))
    levels(bout, "suspicious")
    seconds(bout, bout.scene.rules.stealth.settle_seconds - 1)
    befall(bout, lambda table: table.amend(1, replace(bout.scene.vigil[1], suspicion=40, counted=40)))
    (settled,) = every(seconds(bout, 2), Alerted)
    assert bout.scene.vigil[1].suspicion
    assert phrases.alert(settled)[0] == "Alert level of foes: Calm (no guard is sure enough to go and look)"


def test_the_alarm_wakes_the_whole_side_and_does_not_settle():
    bout = guarded()
    assert levels(bout, "alarm") == ["alarm"]
    assert not bout.scene.nerves[bout["Cy"]].unaware
    assert levels(bout, "calm", settle=True) == []
    assert bout.view("crew").alerts["foes"].level == "alarm"


def test_the_alert_is_exported():
    bout = guarded()
    bout.do("Ada", Fire(bout["Bo"]), attack=99)
    first = next(line for line in as_json(bout.fight.header, bout.fight.steps, "crew") if line["event"] == "alert")
    assert (first["side"], first["level"]) == ("foes", "searching")
