import re
from random import Random

import pytest
from click.testing import CliRunner

from game.cli.main import cli
from game.content.scenario import load
from game.model.errors import BadInput
from game.model.events import Rolled
from game.model.orders import Fire
from game.model.terrain import Ground
from game.ui.export.dossiers import dossiers, on_parade
from game.ui.export.floor_plan import floor_plan
from game.ui.workshop.builder import new_squad
from tests.kit import Bout, crew, foe, setup_of


def printed(*words):
    html = CliRunner().invoke(cli, ["sheets", *map(str, words)], catch_exceptions=False).stdout
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


def sheets_of(setup):
    return dossiers(setup, on_parade(setup, None))


def test_a_ladder_gives_the_chances_that_the_engine_rolls_against():
    bout = Bout(crew(weapon="SMG", stats={"STR": 9}), foe(traits=["dummy"]), rules={"recoil": {"light": 7}})
    ladder = sheets_of(bout.fight.header.setup)[0].figures.weapons[0].ladder
    for order in (Fire(1, "double"), Fire(1, "burst", 3), Fire(1, "double")):
        bout.do("Ada", order, attack=95)
    events = (event for step in bout.fight.steps for event in step.events)
    chances = [event.chance.total for event in events if isinstance(event, Rolled) and event.test == "attack"]
    assert ladder.climb == "1 for a shot of a double, 2 for a burst"
    assert chances == [ladder.rungs[rung - 1].chance for rung in (1, 2, 4, 5, 6)] and chances[-1] < chances[0]


def test_a_sheet_has_each_parts_boxes_and_those_alike_share_one():
    rats = [foe(f"Rat {y}", (9, y)) for y in range(3)]
    ada, crowd = sheets_of(setup_of(crew(stats={"CON": 16, "SIZ": 14, "DEX": 15}), *rats))
    assert {("head", 5, "20"), ("chest", 6, "11-15"), ("total", 15, "")} <= set(ada.figures.tracks)
    assert dict(ada.figures.vitals)["Move"] == "7.25 m"
    assert (crowd.name, crowd.members) == ("3 × Rat", [(2, "Rat 0"), (3, "Rat 1"), (4, "Rat 2")])


def test_the_crib_and_the_sheets_follow_the_rules_in_force(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[rules]\nbase = "tabletop"\nrecoil.light = 7\nmovement.divisor = 3\n')
    usual, ours = printed("crossfire"), printed("crossfire", "--rules", house)
    assert "called shot" in usual and "Light 7 14" not in usual
    assert "called shot" not in ours and "Critical" not in ours
    assert all(words in ours for words in ("Light 7 14", "(DEX + SIZ) / 3", "Recoil 7 14 21", "tabletop, 2 changed"))


def test_a_sides_sheets_hold_no_one_else_and_a_squads_no_map():
    theirs = printed("crossfire", "--side", " Syndicate")
    assert "Knuckles" in theirs and "1 m is" in theirs
    assert "Vesper" not in theirs and load("crossfire").briefing[:20] not in theirs
    squad = printed(new_squad("Night Shift", Random(1)))
    assert squad.count("right leg") == 4 and "Crib" in squad and "1 m is" not in squad
    with pytest.raises(BadInput, match="its sides are crew, syndicate"):
        printed("crossfire", "--side", "cops")


def test_a_map_in_pieces_has_each_cell_once_and_too_many_pieces_are_refused():
    ground = load("crossfire").ground
    leaves = floor_plan(ground, 25).leaves
    cells = [((x + on, y), char) for leaf in leaves for char, x, y, length in leaf.stretches for on in range(length)]
    assert sorted(cells) == sorted(((x, y), char) for y, row in enumerate(ground.rows) for x, char in enumerate(row))
    assert len(leaves) > 1
    with pytest.raises(BadInput, match="the most is 200"):
        floor_plan(Ground(("." * 512,) * 512), 25)
