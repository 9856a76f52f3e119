import pytest

from game.content import scenario
from game.model.log import PLAYER
from game.model.orders import Drop
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from tests.kit import crew, foe, setup_of


def played(path=None):
    fight = Fight.start(scenario.load(scenario.FIRST_FIGHT), 3, {}, path)
    for _ in range(12):
        fight.step()
    return fight


@pytest.mark.parametrize("kept", [0, 1, 7, 12])
def test_a_fight_that_is_rewound_plays_on_as_it_did(tmp_path, kept):
    fight = played(tmp_path / "fight.jsonl")
    steps = list(fight.steps)
    fight.rewind(kept)
    assert fight.steps == steps[:kept]
    while len(fight.steps) < len(steps):
        fight.step()
    fight.close()
    save = read(fight.writer.path)
    assert save.steps == fight.steps == steps
    assert verify(save) is None


def test_a_fork_meets_the_same_luck_and_leaves_its_original_alone():
    fight = played()
    fork = Fight.fork(fight.header, fight.steps[:5])
    assert [fork.step() for _ in range(7)] == fight.steps[5:]
    assert fork.step() == fight.step()


def test_rewinding_takes_back_from_the_save_only_what_was_written(tmp_path):
    setup = setup_of(crew(stats={"DEX": 18}), foe())
    fight = Fight.start(setup, 1, {"crew": PLAYER}, tmp_path / "fight.jsonl")
    fight.run()
    fight.give(Drop())
    assert fight.can_undo
    fight.rewind(0)
    assert not fight.can_undo
    fight.run()
    fight.close()
    assert read(fight.writer.path).steps == fight.steps
