import re
import tomllib
from contextlib import suppress

import pytest

from game.content.scenario import from_text, load
from game.model.components import (
    Kit,
)
from game.model.errors import BadInput
from game.session.fight import Fight
from tests.edits import edits
from tests.kit import Bout, crew, foe, scenario, to_toml


@pytest.mark.parametrize(
    ("units", "top", "message"),
    [
        ([crew(at=(99, 0))], {}, r"unit 1 \(Ada\), at: \[99, 0\] is off the map"),
        ([crew()], {"map": "#."}, "at: .* is in a wall"),
        ([crew()], {"map": "... .. ..."}, "row 1 .* has 2 cells"),
        ([crew()], {"map": ".?"}, r"cell \[1, 0\]: unknown map character"),
        ([crew()], {"map": "." * 513}, "the limit is 512"),
        ([crew()], {"seconds": 3601}, "seconds: must be a whole number from 1 to 3600"),
        ([crew(count=500), foe()], {}, "at most 500 units"),
        ([crew(), foe("ada")], {}, "name of an earlier unit"),
        ([crew(), foe(at=(0, 0))], {}, "where Ada stands"),
        ([crew(wepon="SMG")], {}, "did you mean 'weapon'"),
        ([crew("A\x1b")], {}, "control character"),
        ([crew(script="fire Ada")], {}, "'fire'; did you mean 'single NAME', 'double NAME' or 'burst ROUNDS NAME'"),
        ([crew(script="Move 1 1")], {}, "'Move'; did you mean 'go X Y'"),
        ([crew(script="forse 1 1")], {}, "'forse'; did you mean 'force'"),
        ([crew(script="burst Ada")], {}, "script line 1: .*'burst ROUNDS NAME'"),
        ([crew()], {"objective": {"kind": "reach"}}, "objective 1: 'area' is missing"),
        ([], {}, "there is no"),
    ],
)
def test_a_mistake_is_named_with_file_place_and_cause(units, top, message):
    with pytest.raises(BadInput, match=f"^job.toml: .*{message}"):
        from_text(scenario(*units, **top), "job.toml")


@pytest.mark.parametrize(
    "line",
    ["at = [0x" + "f" * 5000 + ", 0]", "script = [0x" + "f" * 5000 + "]", "at = " + "[" * 5000, "at = 'x"],
    ids=range(4),
)
def test_outlandish_values_are_refused(line):
    with pytest.raises(BadInput):
        from_text(f"map = '..'\n[[unit]]\nname = 'Ada'\nside = 'crew'\n{line}")


def test_a_bare_unit_is_average_and_carries_nothing():
    scene = Bout({"name": "Ada", "side": "crew", "at": (0, 0)}).scene
    assert (set(scene.sheet[0].stats.values()), scene.kit[0]) == ({11}, Kit())


def test_armour_may_carry_descriptive_tags():
    assert Bout(crew(armour={"type": "Army kit", "tags": "insulated"})).scene.kit[0].armour.tags == ("insulated",)


@pytest.fixture
def example(request):
    return re.search(r"```toml\n(.*?)```", (request.config.rootpath / "docs/scenarios.md").read_text("utf-8"), re.S)[1]


def test_the_guides_example_loads_as_windows_saves_it(example, tmp_path):
    (tmp_path / "job.toml").write_text(example, "utf-8-sig", newline="\r\n")
    assert load(tmp_path / "job.toml") == from_text(example)


def test_an_edited_scenario_plays_or_is_refused(example):
    table = tomllib.loads(example) | {"seconds": 2, "dark": True, "light": [{"at": [1, 1], "radius": 2}]}
    table["unit"][0] |= {"weapon": {"skill": "rifle", "tags": ["auto"], "range": 9}, "script": ["spray 10 4 2"]}
    table["unit"][1] |= {"count": 2, "arrives": 2, "patrol": [[7, 1]], "armour": {"die": "d4"}}
    finished = []
    for edited in edits(table, (-1, 0, 3, 1.5, True, "", "x", [], [[]], {}, {"name": 1})):
        with suppress(BadInput):
            fight = Fight.start(from_text(to_toml(edited)), 1, {})
            fight.run()
            finished.append(fight.over)
    assert finished and all(finished)
