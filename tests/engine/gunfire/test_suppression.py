import pytest

from game.model.events import (
    Damaged,
)
from game.model.orders import (
    Drop,
    Fire,
    Rise,
    Spray,
    Wait,
)
from game.model.refusal import Refusal
from tests.kit import Bout, crew, every, foe, rolls_for

BURST = Fire(1, "burst", 10)
RULES = {"suppression": {"nerve_per_round": 3, "most_nerve_penalty": 25, "wide_radius": 0}}


def test_those_by_the_line_test_nerve_once_a_second():
    others = (
        crew("Cy", (1, 1), weapon="SMG"),
        crew("Di", (5, 1)),
        foe("Ed", (5, 3)),
        foe("Flo", (9, 1), traits="fearless"),
    )
    bout = Bout(crew(weapon="SMG"), foe(), *others, rules=RULES)
    nerve = rolls_for(bout.do("Ada", BURST, attack=99, nerve=1), "nerve")
    assert [(roll.who, roll.chance.total) for roll in nerve] == [(1, 30), (3, 30)]
    assert not rolls_for(bout.do("Cy", BURST, attack=99), "nerve")


def test_a_failure_dives_to_cover_and_is_pinned_for_a_turn():
    bout = Bout(crew(weapon="SMG"), foe(at=(6, 0)), map="........ ........ .....=..")
    bout.do("Ada", BURST, attack=99, nerve=90)
    assert (bout.at("Bo"), bout.refusal("Bo", Rise())) == ((6, 2), Refusal.PINNED)
    bout.do("Bo", Wait())
    assert bout.refusal("Bo", Rise()) is None


@pytest.mark.parametrize(("rounds", "luck", "hits"), [(9, 99, 0), (10, 55, 0), (10, 56, 1)])
def test_a_spray_of_ten_forces_luck(rounds, luck, hits):
    events = Bout(crew(weapon="SMG"), foe()).do("Ada", Spray((9, 1), rounds), luck=luck)
    assert (len(every(events, Damaged)), rolls_for(events, "attack")) == (hits, [])


def test_a_silent_burst_wakes_those_it_passes():
    bout = Bout(crew(weapon="Silenced SMG"), foe(), foe("Cy", (9, 1), traits="unaware"))
    bout.do("Ada", BURST, attack=99)
    assert not bout.scene.nerves[2].unaware


@pytest.mark.parametrize(
    ("rounds", "down", "chance"), [(3, False, 46), (10, False, 30), (20, False, 30), (5, True, 25)]
)
def test_nerve_is_harder_under_a_long_burst_and_for_one_already_down(rounds, down, chance):
    bout = Bout(crew(weapon="SMG"), foe(), rules=RULES)
    bout.do("Bo", *[Drop()] * down, Wait())
    (roll,) = rolls_for(bout.do("Ada", Spray((10, 0), rounds), luck=1), "nerve")
    assert roll.chance.total == chance


@pytest.mark.parametrize("dex", [5, 18])
def test_a_diver_is_dazed_for_the_one_turn_after_its_pin(dex):
    bout = Bout(crew(weapon="SMG"), foe(weapon="SMG", stats={"DEX": dex}))
    bout.do("Ada", BURST, attack=99, nerve=90)
    bout.do("Bo", Wait())
    shots = [rolls_for(bout.do("Bo", Fire(0), attack=99), "attack")[0] for _ in range(2)]
    assert [shot.chance.total for shot in shots] == [45, 60]


def test_a_shot_at_one_who_is_pinned_keeps_the_better_roll():
    bout = Bout(crew(weapon="SMG"), foe(stats={"DEX": 5}), crew("Cy", (0, 6), weapon="Pistol"))
    bout.do("Ada", BURST, attack=99, nerve=90)
    (shot,) = rolls_for(bout.do("Cy", Fire(1), attack=[90, 30]), "attack")
    assert (shot.chance.advantage, shot.roll) == (("target pinned",), 30)


def test_everyone_exposed_in_a_spray_tests_luck():
    others = crew("Cy", (9, 2)), foe("Di", (10, 2), down=True), foe("Ed", (12, 1))
    events = Bout(crew(at=(0, 1), weapon="SMG"), foe(), *others).do("Ada", Spray((10, 1), 10))
    assert [roll.who for roll in rolls_for(events, "luck")] == [1, 2, 3]


def test_one_down_behind_cover_tests_nerve_but_not_luck():
    bout = Bout(crew(weapon="SMG"), foe(at=(6, 0), down=True), map=".....=.")
    events = bout.do("Ada", Spray((6, 0), 10))
    assert (len(rolls_for(events, "nerve")), rolls_for(events, "luck")) == (1, [])


def test_a_spray_adds_the_recoil_of_a_burst():
    bout = Bout(crew(weapon="Carbine"), foe())
    bout.do("Ada", Spray((10, 5), 3))
    assert bout.scene.trigger[0].recoil == 20
