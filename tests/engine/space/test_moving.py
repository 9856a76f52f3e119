import pytest

from game.model.orders import (
    Drop,
    Fire,
    Force,
    Pick,
)
from game.model.refusal import Refusal
from game.model.space.orders import SpaceRefusal
from game.rules.core import tasks
from game.rules.space import movement
from tests.kit import Bout, crew, east, foe


def test_turns_go_by_dex():
    assert Bout(crew(), foe(stats={"DEX": 15}), crew("Cy", (0, 1), stats={"DEX": 12})).scene.clock.order == (1, 2, 0)


@pytest.mark.parametrize(("ground", "cost"), [("..", 100), (".~", 200), (".+", 200), (".=", 300)])
def test_what_a_step_costs(ground, cost):
    bout = Bout(crew(), map=ground)
    bout.do("Ada", east((0, 0), 1))
    assert bout.scene.stance[0].spent == cost


@pytest.mark.parametrize(("metres", "reason"), [(2, None), (3, Refusal.RAN)])
def test_only_a_walk_leaves_an_action(metres, reason):
    bout = Bout(crew(weapon="Pistol"), foe())
    bout.do("Ada", east((0, 0), metres))
    assert bout.refusal("Ada", Fire(1)) is reason


def test_friends_are_passed_but_not_stood_on():
    bout = Bout(crew(), crew("Cy", (1, 0)))
    assert bout.refusal("Ada", east((0, 0), 1)) is SpaceRefusal.OCCUPIED
    bout.do("Ada", east((0, 0), 2))
    assert bout.at("Ada") == (2, 0)


def test_what_a_run_saved_is_not_spent_on_a_crawl():
    bout = Bout(crew(), map="......=.")
    bout.do("Ada", east((0, 0), 7))
    assert bout.scene.stance[0].carry == 50
    bout.do("Ada", Drop())
    assert bout.scene.stance[0].carry == 0


def test_a_runner_halts_at_what_a_door_reveals():
    bout = Bout(crew(), foe(at=(7, 0)), map=".+......")
    bout.do("Ada", east((0, 0), 4))
    assert (bout.at("Ada"), bout.fight.actor) == ((1, 0), 0)


def test_locks_are_picked_or_forced():
    bout = Bout(crew(at=(1, 0)), map="X.X")
    for _ in range(3):
        bout.do("Ada", Pick((0, 0)), larceny=10)
    bout.do("Ada", Force((2, 0)), force=25)
    assert bout.scene.ground.rows == ("+./",)


def test_a_lock_yields_to_larceny_and_a_door_to_str():
    scene = Bout(crew(stats={"STR": 17}, skills={"larceny": 73})).scene
    assert (tasks.pick_chance(scene, 0).total, tasks.force_chance(scene, 0).total) == (73, 85 - 30)


@pytest.mark.parametrize(
    ("armour", "move"), [("Army kit", 550), ("Bomb suit", 275), ("Unpowered armour", 275), ("Powered armour", 550)]
)
def test_what_armour_leaves_of_move(armour, move):
    assert movement.full_move(Bout(crew(armour=armour)).scene, 0) == move
