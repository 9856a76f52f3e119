"""`--rules`, and what the commands say of the rules."""

import json

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.model.errors import BadInput
from game.model.ruleset import KEYS

DUEL = """
map = "............"
unit = [
    { name = "Ada", side = "crew", at = [0, 0], weapon = "SMG", stats = { DEX = 12, SIZ = 12 } },
    { name = "Bo", side = "foe", at = [11, 0], weapon = "Pistol" },
]
[rules]
movement.divisor = 2
"""


def run(*words):
    result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return path


@pytest.fixture
def ours(tmp_path):
    (path := tmp_path / "ours.toml").write_text('[rules]\nbase = "tabletop"\nmovement.divisor = 3\n')
    return path


def test_the_ruleset_is_printed_flat(ours):
    values = json.loads(run("rules", "--json", "--rules", ours))
    assert (list(values), values["movement.divisor"], values["tests.criticals"]) == (list(KEYS), 3, False)
    assert json.loads(run("check", ours, "--json")) == values


def test_the_option_wins_over_the_scenario(duel, ours):
    moves = [json.loads(run("check", duel, "--json", *more))["units"][0]["move"] for more in ((), ("--rules", ours))]
    assert moves == [12, 8]


@pytest.mark.parametrize("flags", [False, True])
def test_odds_follow_it(duel, flags):
    shot = ("--weapon", "smg") if flags else (duel, "Ada", "Bo")
    shots = [run("odds", *shot, "--mode", "burst", "--json", "--rules", name) for name in ("standard", "tabletop")]
    standard, tabletop = map(json.loads, shots)
    assert standard["pinned"] > tabletop["pinned"]


def test_a_save_keeps_its_rules_and_every_export_names_them(tmp_path, duel, ours):
    assert "--rules=" in run("simulate", duel, "--runs", 1, "--rules", ours, "--record", tmp_path / "fights")
    (save,) = (tmp_path / "fights").iterdir()
    for form in ("--text", "--markdown"):
        text = run("replay", save, form)
        assert "Rules: tabletop" in text and "movement.divisor: 3, not 4." in text and "criticals" not in text
    first = json.loads(run("replay", save, "--json").splitlines()[0])
    assert (first["event"], first["base"], first["differences"]["movement.divisor"]) == ("rules", "tabletop", 3)
    with pytest.raises(BadInput, match="keeps its own rules"):
        run("play", save, "--rules", "standard")


@pytest.mark.parametrize("words", ["play", "referee", "simulate crossfire", "check crossfire", "rules", "campaign"])
def test_an_unknown_name_is_refused_with_the_nearest(words):
    with pytest.raises(BadInput, match="did you mean 'tabletop'"):
        run(*words.split(), "--rules", "tabeltop")
