import os
import subprocess
import sys
from functools import cache

import pytest
from msgspec.structs import replace

from game.content.scenario import FIRST_FIGHT, load, shipped
from game.model.orders import (
    Drop,
    Fire,
    Wait,
)
from game.model.refusal import Refused
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from game.world.apply import apply
from game.world.state import World
from tests.kit import Bout, crew, east, foe

STEPS = 120
each_scenario = pytest.mark.parametrize("name", shipped())


def opening(name, seed=7, path=None):
    return Fight.start(replace(load(name), seconds=20), seed, {}, path)


def played(fight, steps=STEPS):
    while not fight.over and len(fight.steps) < steps:
        yield fight.step()


@cache
def unbroken(name):
    return list(played(opening(name)))


@each_scenario
def test_one_seed_gives_one_fight_and_its_events_rebuild_it(name):
    fight = opening(name)
    rebuilt = World(fight.header.setup)
    for step in played(fight):
        for event in step.events:
            apply(rebuilt, event)
        assert rebuilt == fight.world
    assert fight.steps == unbroken(name)


@each_scenario
def test_a_fight_reloaded_at_every_step_equals_its_twin(name, tmp_path):
    path = tmp_path / "fight.jsonl"
    fight = opening(name, path=path)
    for expected in unbroken(name)[:60]:
        assert fight.step() == expected
        fight.close()
        fight = Fight.resume(path)
    fight.close()
    assert verify(read(path)) is None


def test_another_seed_gives_another_fight():
    assert list(played(opening(FIRST_FIGHT, 8))) != unbroken(FIRST_FIGHT)


def test_one_seed_gives_one_fight_in_another_process(request):
    code = "import tests.session.test_fight as t; print(ascii([t.unbroken(name) for name in t.shipped()]))"
    env = os.environ | {"PYTHONHASHSEED": "4242"}
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=request.config.rootpath, env=env, capture_output=True, text=True, check=True
    )
    same = run.stdout.strip() == ascii([unbroken(name) for name in shipped()])
    assert same


def test_undo_restores_the_world_and_leaves_no_trace(tmp_path):
    bout = Bout(crew(), foe(), path=tmp_path / "fight.jsonl")
    before = bout.fight.world.copy()
    bout.do("Ada", east((0, 0), 2), Drop())
    bout.fight.undo()
    bout.fight.undo()
    assert (bout.fight.world, bout.fight.can_undo) == (before, False)
    bout.do("Ada", east((0, 0), 1), Wait())
    bout.fight.close()
    assert read(tmp_path / "fight.jsonl").steps == bout.fight.steps


def test_a_step_that_shows_an_enemy_stands():
    bout = Bout(crew(), foe(at=(9, 0)), dark=True)
    bout.do("Ada", east((0, 0), 1))
    assert not bout.fight.can_undo


def test_undo_does_not_betray_an_unseen_onlooker():
    bout = Bout(crew(), foe(at=(40, 0)), dark=True, light={"at": (3, 0), "radius": 1})
    bout.do("Ada", east((0, 0), 2))
    assert (bout.view("foes").sighted, bout.fight.can_undo) == ({0}, True)


def test_a_refused_order_costs_nothing():
    bout = Bout(crew(), foe())
    with pytest.raises(Refused, match="no gun"):
        bout.do("Ada", Fire(1))
    assert (len(bout.fight.steps), bout.fight.actor) == (1, 0)
