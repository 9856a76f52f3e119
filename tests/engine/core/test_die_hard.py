import pytest

from game.model.events import Damaged
from game.model.orders import Fire
from game.rules.core import fallen
from tests.kit import Bout, crew, foe, only

CANNON = {"skill": "pistol", "damage": "d20", "range": 100}


def shot(traits, *, bleeding=True):
    bout = Bout(
        crew(stats={"CON": 12, "SIZ": 12}, traits=traits),
        crew("Cy", (0, 3)),
        foe(weapon=CANNON, stats={"DEX": 18}),
        rules={"fallen": {"bleeding": bleeding, "longest_bleed": 10, "shortest_bleed": 5}},
    )
    return bout, bout.do("Bo", Fire(bout["Ada"]), attack=40, damage=20)


@pytest.mark.parametrize(("traits", "bleeding"), [([], True), (["die-hard"], False)])
def test_a_great_wound_kills_anyone_else(traits, bleeding):
    bout, _ = shot(traits, bleeding=bleeding)
    assert bout.scene.out[bout["Ada"]].fate == "dead"


def test_a_die_hard_is_left_one_box_short_and_bleeds_slowly():
    bout, events = shot(["die-hard"])
    ada, (hit,) = bout["Ada"], [event for event in events if isinstance(event, Damaged)]
    assert (hit.location, hit.amount, hit.other) == ("chest", 9, {"die-hard": 9 - hit.rolled})
    assert (bout.scene.out[ada].fate, fallen.seconds_left(bout.scene, ada)) == ("out", 21)
    bout.until(23)
    assert bout.scene.out[ada].fate == "dead"


def test_the_real_share_of_stun_does_not_kill_a_die_hard_either():
    bout = Bout(
        crew(stats={"CON": 12, "SIZ": 12}, traits="die-hard"),
        crew("Cy", (0, 3)),
        foe(weapon=CANNON),
        foe("Di", (10, 2), weapon=CANNON | {"tags": ["stun"]}),
    )
    bout.do("Bo", Fire(bout["Ada"]), attack=40, location="abdomen", damage=20)
    assert bout.scene.fighting(bout["Ada"])
    hit = only(bout.do("Di", Fire(bout["Ada"]), attack=40, location="abdomen", damage=20), Damaged)
    assert (hit.amount, bout.scene.out[bout["Ada"]].fate) == (4, "out")
