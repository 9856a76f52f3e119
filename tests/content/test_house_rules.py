"""Files of house rules: reading them, and changing them in place."""

import random
import tomllib

import pytest

from game.content import house_rules, scenario
from game.content.document import Document
from game.content.house_rules import RulesFile, load_rules, restated
from game.model.errors import BadInput
from game.model.ruleset import STANDARD, changed, shipped

STYLES = [
    '# Ours\n[rules]\n# Guns\nrecoil.light = 10  # kicks\nmovement.divisor = 3\nrecoil.heavy = 30\n',
    '# Ours\r\n[Rules]\r\nBase = "Standard"\r\n# Guns\r\n[rules.Recoil]\r\nLight = 10  # kicks\r\nheavy = 30\r\n',
    '\ufeff# Ours\n[rules]\n# Guns\n"recoil.light" = 10  # kicks\nmovement = { divisor = 3 }\n',
    '# Ours\n# Guns\nrules.recoil.light = 10  # kicks\n',
    '# Ours\n# Guns\n[rules.recoil]\nlight = 10  # kicks\n',
    '# Ours\n# Guns\nrules = { recoil.light = 10 }  # kicks\n',
]  # fmt: skip
CHANGES = {
    "recoil.medium": (10, 12),
    "recoil.heavy": (20, 31),
    "movement.divisor": (4, 5),
    "movement.crawl": (1, 2),
    "tests.criticals": (True, False),
    "tasks.aid_die": ("d3", "2d6"),
    "magic.drain": (["d4"] * 5, ["d6"] * 5),
}


@pytest.mark.parametrize("text", STYLES)
def test_a_file_in_any_style_takes_changes_and_keeps_its_comments(tmp_path, text):
    path, dice = tmp_path / "ours.toml", random.Random(1)
    path.write_bytes(text.encode())
    file = RulesFile(path)
    for turn in range(25):
        values = {key: dice.choice(options) for key, options in CHANGES.items() if dice.random() < 0.5}
        file.keep(wanted := changed(dice.choice(("standard", "tabletop")), values | {"recoil.light": 11 + turn}))
        assert load_rules(str(path)) == wanted
    assert all(comment in path.read_text("utf-8") for comment in ("# Ours", "# Guns", "# kicks"))


def test_a_new_file_has_a_line_for_each_change_and_is_found_by_name():
    file = RulesFile(house_rules.new_file("Friday Night"))
    file.keep(rules := changed("tabletop", {"recoil.light": 10, "recoil.heavy": 30}))
    assert file.path.read_text() == '[rules]\nbase = "tabletop"\nrecoil.light = 10\nrecoil.heavy = 30\n'
    assert load_rules("friday night") == rules


def test_what_an_editor_changed_meanwhile_is_kept_and_a_broken_file_is_left_alone():
    file = RulesFile(house_rules.new_file("ours"))
    file.path.write_text("[rules]\nmovement.divisor = 3\n")
    file.keep(changed("standard", {"recoil.light": 10}))
    assert load_rules("ours") == changed("standard", {"recoil.light": 10, "movement.divisor": 3})
    file.path.write_text("[rules]\nmovment = 3\n")
    with pytest.raises(BadInput, match="movment"):
        file.keep(STANDARD)
    assert file.path.read_text() == "[rules]\nmovment = 3\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules]\nrecoil.lihgt = 1", "rules: unknown key 'recoil.lihgt'; did you mean 'recoil.light'"),
        ("[rules]\nshooting.light = 1", "did you mean 'recoil.light'"),
        ("[rules]\nrecoil.light = 101", "rules, recoil.light: must be a whole number from 0 to 100, not 101"),
        ("[rules]\n[recoil]\nlight = 1", "'recoil' is outside the"),
        ('base = "tabletop"\n[rules]', "'base' is outside the"),
        ("recoil.light = 1", "there is no .rules. table"),
    ],
)
def test_a_mistake_is_refused_with_its_place(tmp_path, text, message):
    (path := tmp_path / "ours.toml").write_text(text)
    with pytest.raises(BadInput, match=f"ours.toml: .*{message}"):
        load_rules(str(path))


@pytest.mark.parametrize("shipped_one", [False, True])
def test_a_scenario_gains_and_loses_a_rules_section(shipped_one):
    document = Document.open(scenario.shipped()["crossfire"]) if shipped_one else Document.blank()
    before, rules = document.text, changed("tabletop", {"recoil.light": 10})
    document.set(document.table, {"rules": restated({}, STANDARD, rules)})
    assert '\n[rules]\nbase = "tabletop"\nrecoil.light = 10\n' in document.text
    assert scenario.from_text(document.text).rules == document.setup.rules == rules
    document.undo()
    assert document.text == before


def test_a_value_that_is_stated_and_not_changed_stays_stated():
    table = tomllib.loads(f"recoil.light = {STANDARD.recoil.light}")
    assert restated(table, STANDARD, shipped("tabletop")) == table | {"base": "tabletop"}
