import json
import subprocess
import sys
from hashlib import sha256

import msgspec
import pytest

from game.content import scenario
from game.content.generator import place_squad
from game.content.house_rules import load_rules
from game.content.reading import parse_typed
from game.content.revising import revised
from game.model.errors import BadInput
from game.model.orders import Fire
from game.model.ruleset import KEYS, STANDARD, changed, differences, flat, shipped
from game.model.setup import with_rules
from game.record.reader import read
from game.rules.gunfire import recoil, shooting, suppression
from game.rules.melee import throwing
from game.rules.space import movement
from game.session.fight import Fight
from tests import kit
from tests.kit import Bout, crew, foe

TABLETOP = shipped("tabletop")
HOUSE = changed("tabletop", {"recoil.light": 10, "movement.divisor": 3, "movement.climb": 5, "tests.step": 10})
MACHINE_PISTOL = {"skill": "pistol", "calibre": "light", "hands": 2, "magazine": 60, "range": 15, "tags": ["auto"]}


def with_table(text):
    return f"{kit.scenario(crew(), foe())}\n{text}\n"


def gunner(base):
    shooter = crew(stats={"STR": 16, "DEX": 16, "SIZ": 13}, skills={"pistol": 62}, weapon=MACHINE_PISTOL)
    return Bout(shooter, foe(), rules={"base": base})


def test_tabletop_switches_off_the_additions_and_nothing_else():
    assert differences(STANDARD, TABLETOP) == [key for key, rule in KEYS.items() if rule.origin == "addition"]


@pytest.mark.parametrize(("base", "rounds", "needs"), [("tabletop", 3, 53), ("tabletop", 20, 53), ("standard", 20, 53)])
def test_the_third_burst(base, rounds, needs):
    bout = gunner(base)
    for _ in range(2):
        bout.do("Ada", Fire(bout["Bo"], "burst", 3), attack=90, nerve=2)
    bout.turn("Ada")
    (chance,) = shooting.shot_chances(bout.scene, bout["Ada"], Fire(bout["Bo"], "burst", rounds))
    assert chance.total == needs


@pytest.mark.parametrize(
    ("calibre", "control", "mode", "expected"),
    [
        ("light", 21, "double", [0, 0, 0, 0, -4, -9]),
        ("light", 21, "burst", [0, 0, -9, -19, -29, -39]),
        ("heavy", 16, "double", [-4, -24, -44, -64, -84, -104]),
    ],
)
def test_the_recoil_table_under_tabletop(calibre, control, mode, expected):
    gun = kit.Bout(crew(weapon=MACHINE_PISTOL | {"calibre": calibre}), foe()).scene.weapon(0)
    built, found = 0, []
    while len(found) < len(expected):
        found += recoil.penalties(TABLETOP, built, control, gun, mode)
        built += sum(recoil.kicks(TABLETOP, gun, mode))
    assert found == expected


def test_move_nerve_and_the_razor_ring_under_tabletop():
    scene = gunner("tabletop").scene
    assert movement.full_move(scene, 0) == 725
    assert suppression.nerve_chance(scene, 1, 20).terms == {"nerve": 5 * scene.sheet[1].stats["POW"]}
    for chance, last in ((75, 85), (60, 75)):
        returns = [roll for roll in range(1, 101) if throwing.returns(TABLETOP, chance, roll)]
        assert returns == list(range(chance + 1, last + 1))


@pytest.mark.parametrize(
    "text",
    [
        '[rules]\nbase = "tabletop"\nrecoil.light = 10\nblasts.smoke_seconds = 5\nnet.bomb = "2d8"',
        '[Rules]\nBase = " Tabletop"\n"Recoil.Light" = 10\nblasts.smoke-seconds = 5\nNet = { bomb = "2D8" }',
        '[rules]\nbase = "tabletop"\nnet.bomb = "2d8"\n[rules.recoil]\nlight = 10\n[rules.blasts]\nsmoke_seconds = 5',
    ],
)
def test_a_rules_table_as_people_type_it(text, tmp_path):
    wanted = changed("tabletop", {"recoil.light": 10, "blasts.smoke_seconds": 5, "net.bomb": "2d8"})
    assert scenario.from_text(with_table(text)).rules == wanted
    (path := tmp_path / "house.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert load_rules(str(path)) == wanted

    table = parse_typed(with_table(text), "scenario")
    assert scenario.from_table(place_squad(table, [{"name": "Cy"}])).rules == wanted
    assert scenario.from_text(revised(with_table(text), table, table | {"dark": True})).rules == wanted


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("recoil.lite = 1", "rules: unknown key 'recoil.lite'; did you mean 'recoil.light'"),
        ("recoil = 1", "did you mean 'recoil.|use one of: recoil.light"),
        ("movement.divisor = 0", "rules, movement.divisor: must be a whole number from 1 to 12, not 0"),
        ("movement.divisor = true", "must be a whole number"),
        ("shooting.called_shot = 0", "must be true or false"),
        ('net.bomb = "99d6"', "net.bomb: must be dice"),
        ('magic.bolt = ["d6"]', "must be a list of 5 dice"),
        ("movement.rough = 4", "rules, movement.climb: must cost no less"),
        ('recoil.light = 1\n"recoil.light" = 2', "given twice"),
        ('base = "tabeltop"', "did you mean 'tabletop'"),
    ],
)
def test_a_bad_rule_is_refused_with_its_place(line, complaint):
    with pytest.raises(BadInput, match=complaint):
        scenario.from_text(with_table(f"[rules]\n{line}"))


def test_rules_by_name_or_from_a_file_that_has_none(tmp_path):
    assert load_rules("Tabletop") is TABLETOP
    with pytest.raises(BadInput, match="did you mean 'standard'"):
        load_rules("standrd")
    (path := tmp_path / "empty.toml").touch()
    with pytest.raises(BadInput, match=r"no \[rules\] table"):
        load_rules(str(path))


def test_a_save_keeps_every_value(tmp_path):
    path = tmp_path / "fight.jsonl"
    Fight.start(with_rules(kit.setup_of(crew(), foe()), HOUSE), 1, {}, path).close()
    header, *steps = path.read_text().splitlines(keepends=True)
    header = json.loads(header)
    assert header["setup"]["stored_rules"] == {"base": "tabletop", "values": flat(HOUSE)}
    assert read(path).world.truth.rules == HOUSE

    def rules_of(values):
        header["setup"]["stored_rules"]["values"] = values
        path.write_text("".join([json.dumps(header), "\n", *steps]))
        return read(path).world.truth.rules

    assert rules_of({"recoil.light": 7, "no.such": [{}]}) == changed("tabletop", {"recoil.light": 7})
    with pytest.raises(BadInput, match=r"line 1: .*movement.divisor must be"):
        rules_of({"movement.divisor": 0})


def played_by_turns(*rulesets):
    fights = [Fight.start(with_rules(scenario.load("crossfire"), rules), 3, {}) for rules in rulesets]
    for _ in range(150):
        for fight in fights:
            if not fight.world.ended:
                fight.step()
    return [sha256(msgspec.json.encode(fight.steps)).hexdigest() for fight in fights]


def test_two_rulesets_played_by_turns_equal_their_runs_in_a_fresh_process():
    def alone(name):
        program = f"from tests.test_ruleset import *; print(*played_by_turns({name}))"
        return subprocess.check_output([sys.executable, "-c", program], text=True).strip()

    together = played_by_turns(STANDARD, HOUSE)
    assert together == [alone("STANDARD"), alone("HOUSE")]
    assert together[0] != together[1]
