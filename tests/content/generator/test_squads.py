import tomllib

import pytest

from game.content.generator import place_squad
from game.content.scenario import from_text, load, shipped
from game.content.writing import to_toml, write
from game.model.errors import BadInput

SQUAD = [{"name": f"Mine {number}", "type": "runner"} for number in range(5)]
ESCORT = """
Map = '''
.........
.........
.........
'''
Objective = [{ kind = "extract", Who = "the envoy", at = [8, 0] }]
Vehicle = [{ name = "Bike", type = "Sport motorcycle", at = [3, 2] }]
Unit = [
    { Name = "Rider", Side = "blue", Aboard = "bike" },
    { Name = "The Envoy", Side = "Blue", At = [0, 0] },
    { Name = "Thug", Side = "red", At = [8, 2] },
]
"""


def table_of(name):
    return tomllib.loads(shipped()[name].read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_scenario_is_the_same_once_written_again(name):
    assert from_text(to_toml(table_of(name)), title=name) == load(name)


@pytest.mark.parametrize("name", shipped())
def test_a_squad_goes_into_any_shipped_scenario(name):
    table = place_squad(table_of(name), SQUAD)
    assert from_text(to_toml(table)).sides == load(name).sides
    assert [unit["name"] for unit in table["unit"][:5]] == [unit["name"] for unit in SQUAD]


def test_a_squad_takes_the_seats_and_leaves_whoever_the_objective_needs():
    before = tomllib.loads(ESCORT)
    table = place_squad(before, SQUAD[:3])
    assert [(unit["name"], unit.get("aboard")) for unit in table["unit"]] == [
        ("Mine 0", "Bike"),
        ("Mine 1", "Bike"),
        ("Mine 2", None),
        ("The Envoy", None),
        ("Thug", None),
    ]
    assert from_text(to_toml(table)).sides == ("blue", "red")
    assert before == tomllib.loads(ESCORT)


def test_a_squad_too_big_for_the_map_is_refused():
    with pytest.raises(BadInput, match="no room"):
        place_squad(tomllib.loads(ESCORT), [{"name": f"N{number}"} for number in range(30)])


def test_awkward_text_is_written_so_that_it_reads_back():
    table = {"title": "A \"B\" \\ ''' é", "briefing": 'one\n"""two', "map": "#.\n.#\n", "unit": [{"first aid": {}}]}
    text = to_toml(table)
    assert tomllib.loads(text) == table
    assert "map = '''\n#.\n.#\n'''" in text


def test_a_file_is_replaced_only_when_asked(tmp_path):
    write(path := tmp_path / "a.toml", "first")
    with pytest.raises(BadInput, match="exists"):
        write(path, "second")
    assert path.read_text() == "first"
    write(path, "second", force=True)
    assert path.read_text() == "second"


def test_whoever_is_named_in_the_script_of_one_who_stays_also_stays():
    table = tomllib.loads(ESCORT)
    table["Unit"][1]["script"] = ["aid Rider"]
    table = place_squad(table, SQUAD[:1])
    assert [unit["name"] for unit in table["unit"]] == ["Mine 0", "Rider", "The Envoy", "Thug"]
    assert from_text(to_toml(table)).sides == ("blue", "red")
