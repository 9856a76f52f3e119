"""The bots in the fights that ship."""

import pytest

from game.ai.bots import BOTS, commander
from game.ai.profile import PROFILES
from game.content.scenario import load
from game.model.components import Place
from game.model.errors import BadInput
from game.model.events import Balked
from game.model.log import PLAYER
from game.model.orders import Fire
from game.model.terrain import Ground
from game.rules.check import refusal
from game.session.fight import Fight


def fought(name, seed, *bots):
    setup = load(name)
    fight = Fight.start(setup, seed, dict(zip(setup.sides, bots, strict=False)))
    fight.run()
    return fight


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("name", ["crossfire", "mirror", "night-raid"])
def test_every_order_is_possible_and_has_a_reason_and_the_fight_ends(name, bot):
    fight = fought(name, 3, bot)
    assert [event for step in fight.steps for event in step.events if isinstance(event, Balked)] == []
    assert all(step.decision.why for step in fight.steps if step.decision)
    assert fight.world.ended.winner is not None


def test_what_is_cached_changes_no_order():
    warm = fought("crossfire", 5)
    cold = Fight.start(load("crossfire"), 5, {})
    while not cold.over:
        for scene in (cold.world.truth, *cold.world.views.values()):
            scene.ground = Ground(scene.ground.rows)
        cold.step()
    assert cold.steps == warm.steps


@pytest.mark.parametrize("yardstick", ["stand", "charge"])
def test_veteran_beats_the_yardsticks(yardstick):
    winners = [fought("mirror", seed, "veteran", yardstick).world.ended.winner for seed in range(6)]
    assert winners.count("red") >= 4


def test_crossfire_opens_with_a_shot_for_the_player():
    setup = load("crossfire")
    for seed in range(20):
        fight = Fight.start(setup, seed, {"crew": PLAYER})
        fight.run()
        assert not any(step.decision for step in fight.steps)
        assert any(refusal(fight.view, fight.actor, Fire(enemy)) is None for enemy in fight.view.enemies("crew"))


@pytest.mark.parametrize(
    ("name", "size"), [("mirror", (60, 40)), ("freight-yard", (54, 32)), ("night-market", (48, 30))]
)
def test_an_even_map_is_the_same_from_both_ends(name, size):
    setup = load(name)
    assert ((setup.ground.width, setup.ground.height), setup.sides) == (size, ("red", "blue"))
    assert all(row == row[::-1] for row in setup.ground.rows)
    for red, blue in zip(setup.recruits[:6], setup.recruits[6:], strict=True):
        x, y = red.part(Place).at
        assert blue.part(Place).at == (size[0] - 1 - x, y)
        assert red.parts[1:-1] == blue.parts[1:-1] == setup.recruits[0].parts[1:-1]


def test_a_tactic_can_be_switched_off():
    assert PROFILES["elite"].tactics - PROFILES["elite"].without("pin", "flank").tactics == {"pin", "flank"}


def test_an_unknown_bot_is_refused_with_the_names_there_are():
    with pytest.raises(BadInput, match="rookie, veteran, elite, stand, charge"):
        commander("sniper")
