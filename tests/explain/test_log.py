"""What the log says of vehicles, blades, spells and the net."""

import pytest

from game.explain.narrator import story
from game.model.orders import Cast, Drive, Fire, Go, Hop, JackIn, Lob, Strike, Wait
from tests.kit import PLAIN_HITS, Bout, crew, foe
from tests.worlds import FRAG, PISTOL, aboard


def log(bout, side=None):
    return ["".join(span.text for span in line.spans) for line in story(bout.fight.header, bout.fight.steps, side)]


def test_a_crash_and_a_fire_are_named_as_the_cause_of_their_wounds():
    car = {"name": "Cab", "at": (0, 0), "hp": 7, "might": 1, "speed": 16}
    bout = Bout(aboard(crew(), "Cab"), foe(at=(11, 0)), vehicle=car, map="........#... ........#...")
    bout.do("Ada", Drive(16), collision=3)
    bout.until(2)
    assert log(bout)[1:] == [
        "Cab crashes at 16 m/s",
        "Cab is hit: 7 to hull",
        "Cab is wrecked, and on fire",
        "Ada is thrown about in the crash: 3 to chest",
        "Ada is caught in the flames: 1 to chest",
    ]


def test_a_fumble_is_told_with_what_it_does():
    bout = Bout(crew(weapon={"name": "Whip", "skill": "melee", "tags": ["dangerous"]}), foe(at=(1, 0)))
    bout.do("Ada", Strike(1), attack=99)
    assert log(bout) == [
        "Ada (whip) strikes at Bo: needs 31, rolls 99, fumble",
        "Ada is struck by their own whip: 1 to chest",
    ]


def test_a_caster_heals_themself():
    bout = Bout(crew(spells="heal", skills={"sorcery": 50}), foe(weapon=PISTOL), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0))
    bout.do("Ada", Cast("heal", 1, 0), drain_die=4)
    assert log(bout)[1:] == [
        "Ada casts heal at force 1 on themself",
        "Ada, Sorcery: needs 80, rolls 50, it takes",
        "Ada clears 1 from their own chest",
        "Ada, POW against drain: needs 55, rolls 50, lessened: 2 to POW",
    ]


def test_the_nets_owners_hear_of_a_decker_only_when_their_ice_meets_it():
    nodes = [{"name": "Gate", "links": "Core"}, {"name": "Core", "ice": "black"}]
    bout = Bout(crew(deck={"level": 1}), foe(at=(2, 0)), node=nodes, map=".#.")
    bout.do("Ada", JackIn(bout["Gate"]))
    assert log(bout, "foes") == []
    bout.do("Ada", Hop(bout["Core"]))
    bout.until(3, resist=99)
    assert log(bout, "foes")[0] == "Ada hops to Core"
    assert log(bout, "crew")[-1] == "Ada, Defence against the infection: needs 55, rolls 99, fails: 3 to Intellect"


@pytest.mark.parametrize("seen", [True, False])
def test_a_grenade_that_was_seen_is_heard_to_go_off_out_of_sight(seen):
    rooms = " ".join(["." * 20, "#" * 8 + "." + "#" * 11, "." * 20])
    bout = Bout(crew(at=(8, 0) if seen else (4, 0)), foe(at=(19, 2), weapons=[FRAG]), map=rooms)
    bout.do("Bo", Lob(0, (8, 2)), throw=1)
    bout.do("Ada", Go(tuple((x, 0) for x in range(bout.at("Ada")[0] - 1, 2, -1))))
    assert any("lies near Ada" in line for line in log(bout, "crew")) is seen
    for name in ("Bo", "Ada", "Bo"):
        bout.do(name, Wait())
    assert any("explodes" in line for line in log(bout))
    assert any("explodes" in line for line in log(bout, "crew")) is seen
