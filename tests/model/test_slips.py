"""Slips fail the type checker, and the typed words are the ones that the game lists."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from game.content import machines
from game.model import words
from game.model.components import Intent, Kit
from game.rules.core import fighters, gear, perks
from game.world.store import TABLES

OPENING = """\
from game.ai.situation import Situation
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import daze
from game.model.base import replace
from game.model.core.orders import CoreRefusal
from game.model.gear import Armour, Weapon
from game.model import orders as o
from game.model.orders import Wait
from game.model.scene import Scene
from game.rules.check import refusal
def lines(resolver: Resolver, scene: Scene, s: Situation, gun: Weapon, suit: Armour) -> None:
"""
LINES = [
    ('print("{}" in gun.tags)', "silent", "silnet"),
    ('print("{}" in gun.tags)', "powered", "insulated"),
    ('print("{}" not in suit.tags)', "bomb-proof", "bombproof"),
    ('print("{}" in scene.chassis[0].tags)', "sensors", "sensor"),
    ('print("{}" in scene.kit[0].items)', "medkit", "medikit"),
    ('print("{}" in scene.sheet[0].traits)', "fixed", "fixt"),
    ('scene.has(0, "{}")', "fearless", "fearles"),
    ('scene.sheet[0].skills["{}"]', "rifle", "rifel"),
    ('print(gun.skill == "{}")', "melee", "mele"),
    ('scene.sheet[0].stats["{}"]', "DEX", "dex"),
    ('resolver.remove(0, "{}")', "task", "tasks"),
    ('print(scene.task[0].name == "{}")', "reloading", "reload"),
    ("resolver.amend(0, replace(scene.nerves[0], {}))", "dazed=1", "dased=1"),
    ("resolver.amend(0, replace(scene.nerves[0], {}))", "pinned=True", "pinned=1"),
    ('replace(gun, tags=(*gun.tags, "{}"))', "stun", "stuns"),
    ("daze(resolver, 0, 1, {})", "stunned=1", "stuned=1"),
    ("daze(resolver, 0, 1, {})", "pinned=True", "pinned=1"),
    ('s.decide(Wait(), "", {})', "since=1", "snice=1"),
    ('s.decide(Wait(), "", {})', "goal=(1, 1)", "goal=1"),
    ('s.decide(Wait(), "", aim="{}")', "flank", "flnak"),
    ('s.decide(o.{}, "")', "Reload()", "Relaod()"),
    ('s.decide(o.{}, "")', "Aid(1)", "Aid((1, 1))"),
    ('resolver.tell(0, "{}")', "reloads", "relaods"),
    ("print(refusal(scene, 0, Wait()) is {})", "CoreRefusal.SPENT", "CoreRefusal.SPEND"),
    ("print(refusal(scene, 0, Wait()) is {})", "CoreRefusal.UNHURT", "o.Reload()"),
]


def test_mypy_refuses_each_slip_and_nothing_else(tmp_path):
    right, wrong = ([f"    {line[0].format(line[column])}" for line in LINES] for column in (1, 2))
    lines = [*OPENING.splitlines(), *right, *wrong]
    source = tmp_path / "slips.py"
    source.write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", source]  # The cache of the whole package makes this quick.
    report = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    assert {lines[int(number) - 1] for number in re.findall(r"slips\.py:(\d+): error", report)} == set(wrong)


@pytest.mark.parametrize(
    ("kind", "listed"),
    [
        (words.WeaponTag, gear.WEAPON_TAGS),
        (words.ArmourTag, gear.ARMOUR_TAGS),
        (words.VehicleTag, machines.TAGS),
        (words.ItemName, gear.ITEMS),
        (words.Trait, fighters.TRAITS),
        (words.Perk, perks.PERKS),
        (words.Quirk, perks.QUIRKS),
        (words.Skill, fighters.SKILLS),
        (words.TableName, TABLES.values()),
    ],
)
def test_a_type_holds_the_words_that_the_game_lists(kind, listed):
    assert set(get_args(kind)) == set(listed)


def test_a_saved_word_is_read_even_if_the_game_does_not_know_it():
    weapon = {"name": "Gun", "skill": "rifle", "damage": [1, 6], "tags": ["quaint"]}
    kit = msgspec.convert({"is": "kit", "weapons": [weapon], "items": ["lamp"]}, Kit)
    assert (kit.weapons[0].tags, kit.items) == (("quaint",), ("lamp",))
    assert msgspec.convert({"is": "plan", "aim": "loiter"}, Intent).aim == "loiter"
