import json

import click
import pytest

from game.cli.main import cli
from game.content import lessons, rulebook
from game.content.shipped import shelf
from game.session import syllabus
from tests.cli.test_commands import run as run


@pytest.mark.parametrize("word", ["all", "ALL"])
def test_rules_all_prints_every_page_in_order(run, word):
    assert run("rules", word)[:2] == (0, "\n".join(page.text for page in rulebook.pages()))


def test_gear_lists_every_fighter_type_and_the_players_own(run, home):
    path = home / "gear" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text('[[fighter]]\nname = "Bouncer"\nskills = { pistol = 71 }\nweapons = ["Pistol"]\n')
    listed = json.loads(run("gear", "fighter", "--json")[1])
    assert [entry["name"] for entry in listed] == [*shelf("fighter"), "Bouncer"]
    assert (listed[-1]["hp"], listed[-1]["weapons"]) == (11, ["Pistol"])
    assert "Pistol 71%" in run("gear")[1]
    assert "Pistol 71%" in run("check", path)[1]


@pytest.mark.parametrize("path", lessons.shipped(), ids=lambda path: path.stem)
def test_check_passes_a_good_lesson(run, path):
    status, out, _ = run("check", path, "--json")
    assert (status, json.loads(out)["lesson"]["steps"]) == (0, [task.goal for task in syllabus.load(path).tasks])


def test_check_lists_a_lessons_steps_or_names_its_mistake(run, tmp_path):
    good, path = lessons.shipped()[0], tmp_path / "mine.toml"
    assert syllabus.load(good).tasks[0].goal in run("check", good)[1]
    path.write_text(good.read_text(encoding="utf-8").replace("\ngoal =", "\ngaol =", 1), encoding="utf-8")
    status, _, errors = run("check", path)
    assert (status, "gaol" in errors, "'lesson'" in errors) == (2, True, False)


def test_the_help_has_a_whole_line_for_every_command_and_option(run):
    assert "..." not in run("--help")[1].partition("Commands:")[2]
    options = (one for command in cli.commands.values() for one in command.params if isinstance(one, click.Option))
    assert [option.name for option in options if not option.help] == []


def test_a_seed_that_is_too_big_is_refused(run):
    assert run("simulate", "crossfire", "--seed", str(2**70))[0] == 2
