"""A referee changes the rules in mid-fight."""

import shutil

import pytest

from game.content import scenario
from game.explain.export import as_json, as_text
from game.explain.house_rules import changes
from game.model.errors import BadInput
from game.model.ruleset import STANDARD, changed
from game.model.ruleset.values import stored
from game.model.rulings import Revise
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify

HARSH = changed(
    "tabletop",
    {
        "movement.divisor": 6,
        "movement.rough": 4,
        "movement.climb": 8,
        "sight.dark": 3,
        "wounds.last_boxes": 5,
        "shooting.most_aim": 1,
        "driving.braking": 3,
        "magic.most_force": 1,
    },
)


def revised(name, path, rules=HARSH):
    fight = Fight.start(scenario.load(name), 1, {}, path)
    for _ in range(30):
        fight.step()
    fight.take_step(None, Revise(stored(rules), changes(STANDARD, rules)))
    return fight


def play_on(fight):
    for _ in range(60):
        if not fight.over:
            fight.step()
    fight.close()
    return fight.steps


@pytest.mark.parametrize("name", list(scenario.shipped())[:5])
def test_the_fight_goes_on_as_one_resumed_from_its_save_does_and_verifies(tmp_path, name):
    fight = revised(name, tmp_path / "one.jsonl")
    assert {scene.rules for scene in (fight.world.truth, *fight.world.views.values())} == {HARSH}
    fight.save()
    shutil.copy(tmp_path / "one.jsonl", tmp_path / "two.jsonl")
    assert play_on(fight) == play_on(Fight.resume(tmp_path / "two.jsonl"))
    assert verify(read(tmp_path / "one.jsonl").whole()) is None


@pytest.mark.parametrize("side", [None, "crew"])
def test_the_exports_tell_of_the_change(side):
    fight = revised("crossfire", None, changed("standard", {"recoil.light": 9}))
    told = f"Referee: the rules change: recoil.light {STANDARD.recoil.light} to 9"
    assert told in "\n".join(as_text(fight.header, fight.steps, side))
    events = [event for event in as_json(fight.header, fight.steps, side) if event["event"] == "rules"]
    assert [event["differences"] for event in events] == [{"recoil.light": 9}]


def test_a_save_whose_change_is_out_of_range_is_refused(tmp_path):
    revised("crossfire", path := tmp_path / "one.jsonl").close()
    path.write_text(path.read_text().replace('"movement.divisor":6', '"movement.divisor":0'))
    with pytest.raises(BadInput, match=r"line \d+.*movement.divisor"):
        read(path).whole()
