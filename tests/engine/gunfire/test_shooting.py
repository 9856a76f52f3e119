import pytest

from game.model.components import (
    Load,
)
from game.model.core.orders import CoreRefusal
from game.model.events import (
    Damaged,
    Fired,
    Rolled,
)
from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import (
    Aim,
    Fire,
    Reload,
    Unjam,
    Wait,
    Watch,
)
from game.model.refusal import Refusal
from tests.kit import PLAIN_HITS, Bout, crew, east, every, foe, only, rolls_for


def terms(events):
    return [roll.chance.terms for roll in rolls_for(events, "attack")]


@pytest.mark.parametrize(("metres", "chance"), [(3, 75), (4, 60), (15, 60), (16, 45), (31, 30), (69, 0)])
def test_range(metres, chance):
    assert only(Bout(crew(weapon="Pistol"), foe(at=(metres, 0))).do("Ada", Fire(1)), Rolled).chance.total == chance


def test_aim_stops_at_two_seconds_and_helps_one_roll():
    bout = Bout(crew(weapon="Pistol"), foe())
    for _ in range(3):
        bout.do("Ada", Aim(1))
    assert [shot.get("aim") for shot in terms(bout.do("Ada", Fire(1, "double")))] == [30, None]


def test_moving_on_either_side_costs_a_step():
    bout = Bout(crew(weapon="Pistol"), foe())
    bout.do("Bo", east((10, 0), 4), Wait())
    assert terms(bout.do("Ada", east((0, 0), 1), Fire(1))) == [{"skill": 60, "walked": -15, "target ran": -15}]


@pytest.mark.parametrize(("roll", "hits"), [(61, 0), (60, 1), (41, 1), (40, 2), (2, 3)])
def test_a_burst_hits_again_for_each_twenty(roll, hits):
    bout = Bout(crew(weapon="SMG"), foe(traits="dummy"))
    assert len(every(bout.do("Ada", Fire(1, "burst", 3), attack=roll), Damaged)) == hits


def test_a_jam_stops_the_second_shot_until_cleared():
    bout = Bout(crew(weapon="Pistol"), foe())
    assert len(terms(bout.do("Ada", Fire(1, "double"), attack=100))) == 1
    assert bout.refusal("Ada", Fire(1)) is Refusal.JAMMED
    bout.do("Ada", Unjam())
    assert bout.scene.load(0) == Load(14)


def test_a_watcher_fires_once_at_the_first_cell():
    bout = Bout(crew(weapon="Pistol"), foe())
    bout.do("Ada", Watch())
    assert only(bout.do("Bo", east((10, 0), 4), attack=90, nerve=1), Fired).at == (11, 0)
    assert bout.at("Bo") == (14, 0)


def test_a_reload_takes_two_unbroken_seconds():
    bout, rounds = Bout(crew(weapon={"type": "Pistol", "spare": 1}), foe(), rules=PLAIN_HITS), []
    for order in (Fire(1, "double"), Reload(), Wait(), Reload(), Reload()):
        bout.do("Ada", order)
        rounds.append(bout.scene.load(0).rounds)
    assert rounds == [13, 13, 13, 13, 14]
    assert bout.refusal("Ada", Reload()) is CoreRefusal.NO_SPARE


@pytest.mark.parametrize(("rounds", "chance"), [(5, 75), (6, 60)])
def test_aim_helps_only_a_short_burst(rounds, chance):
    bout = Bout(crew(weapon="SMG"), foe())
    bout.do("Ada", Aim(1))
    (roll,) = rolls_for(bout.do("Ada", Fire(1, "burst", rounds), attack=99), "attack")
    assert roll.chance.total == chance


@pytest.mark.parametrize(("gun", "most"), [("Machine pistol", 20), ("SMG", 20), ("Assault rifle", 10), ("Revolver", 0)])
def test_the_lengths_of_a_burst(gun, most):
    bout = Bout(crew(weapon=gun), foe())
    allowed = [rounds for rounds in range(1, 25) if bout.refusal("Ada", Fire(1, "burst", rounds)) is None]
    assert allowed == list(range(3, most + 1))


@pytest.mark.parametrize(
    ("order", "rolls", "left"), [(Fire(1), 1, 29), (Fire(1, "double"), 2, 28), (Fire(1, "burst", 20), 1, 10)]
)
def test_a_seconds_fire_is_one_roll_or_two_and_ends_the_turn(order, rolls, left):
    bout = Bout(crew(weapon="SMG"), foe())
    assert (len(terms(bout.do("Ada", order, attack=99))), bout.scene.load(0).rounds) == (rolls, left)
    assert bout.fight.actor != 0


@pytest.mark.parametrize("keys", [{"weapon": {"type": "Machine pistol", "hands": 1}}, {"items": "shield"}])
def test_a_machine_pistol_needs_two_hands_for_a_burst(keys):
    bout = Bout(crew(**{"weapon": "Machine pistol", **keys}), foe())
    assert [bout.refusal("Ada", order) for order in (Fire(1, "double"), Fire(1, "burst", 3))] == [
        None,
        GunfireRefusal.ONE_HANDED,
    ]


@pytest.mark.parametrize(
    ("dark", "traits", "thrown", "kept"),
    [(False, "unaware", (70, 20), 20), (True, (), (70, 20), 70), (True, "unaware", (70,), 70)],
    ids=["advantage", "disadvantage", "both"],
)
def test_which_roll_is_kept(dark, traits, thrown, kept):
    bout = Bout(crew(weapon="Pistol"), foe(at=(5, 0), traits=traits), dark=dark)
    (roll,) = rolls_for(bout.do("Ada", Fire(1), attack=[70, 20]), "attack")
    assert (roll.rolls, roll.roll) == (thrown, kept)


def test_a_shield_spoils_a_shot_and_stops_no_damage():
    events = Bout(crew(weapon="Pistol"), foe(items="shield"), rules=PLAIN_HITS).do("Ada", Fire(1), attack=45, damage=4)
    assert (terms(events), only(events, Damaged).amount) == ([{"skill": 60, "shield": -15}], 4)
