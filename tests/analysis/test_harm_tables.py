"""The bots' tables of harm say what the rules say."""

from random import Random

import numpy as np
import pytest

from game.analysis import harm_tables
from game.analysis.angles import SHAPE
from game.model.base import replace
from game.rules.core import odds
from game.rules.gunfire import shooting, telling
from game.rules.space import sight
from game.rules.space.cover import shelter_against
from game.rules.space.cover_map import KINDS
from tests.kit import Bout, befall, crew, foe

WEAPONS = ("Pistol", "SMG", "Assault rifle", "Marksman rifle", "Heavy revolver", "Microgun", "Guided missile")
USUAL = {
    "weapon": "SMG", "metres": 9, "ground": ".", "aim": 0, "STR": 10, "armour": None, "base": "standard",
    "dazed": False, "down": False, "shield": False, "pinned": False, "dark": False,
}  # fmt: skip


def drawn(seed):
    dice = Random(seed)
    return {name: dice.random() < 0.3 for name in ("dazed", "down", "shield", "pinned", "dark")} | {
        "weapon": dice.choice(WEAPONS),
        "metres": dice.choice((3, 5, 6, 8, 10, 11, 16, 26, 40, 52)),
        "ground": dice.choice("...=%o&"),
        "aim": dice.choice((0, 0, 1, 2)),
        "STR": dice.randint(5, 18),
        "armour": dice.choice((None, "Kevlar vest", "Bomb suit")),
        "base": dice.choice(("standard", "standard", "tabletop")),
    }


def staged(case):
    armour = {"armour": case["armour"]} if case["armour"] else {}
    bout = Bout(
        crew(weapon=case["weapon"], stats={"STR": case["STR"]}),
        foe(at=(case["metres"], 0), items=["shield"] * case["shield"], **armour),
        map=case["ground"].rjust(case["metres"], ".") + ".",
        dark=case["dark"],
        rules={"base": case["base"]},
    )

    def arrange(resolver):
        scene = resolver.scene
        resolver.amend(0, replace(scene.nerves[0], dazed=9 * case["dazed"]))
        resolver.amend(0, replace(scene.trigger[0], aim=case["aim"], aim_at=1 if case["aim"] else None))
        resolver.amend(1, replace(scene.nerves[1], pinned=case["pinned"]))
        resolver.amend(1, replace(scene.stance[1], down=case["down"]))

    befall(bout, arrange)
    return bout.scene


def by_the_rules(scene):
    weapon = scene.weapon(0)
    if not sight.sees(scene, 0, 1):
        return 0
    guard = odds.guard_of(scene, 1, None if weapon.radius else shelter_against(scene, 1, 0))
    orders = [replace(order, target=1) for order in harm_tables.usual_orders(scene.rules, weapon)]
    return max(
        odds.expected_damage(
            scene.rules, weapon, order, shooting.shot_chances(scene, 0, order), guard,
            telling.placing_of(scene, 0, weapon, order),
        )
        for order in orders
    )  # fmt: skip


HARD = USUAL | {"dazed": True, "down": True, "shield": True}


@pytest.mark.parametrize("case", [HARD, HARD | {"dark": True, "metres": 6}, *map(drawn, range(120))])
def test_a_table_holds_the_rules_own_expected_damage(case):
    scene = staged(case)
    fire = replace(harm_tables.gunfire(scene, 0, 1, scene.weapon(0)), down=case["down"], aim=case["aim"])
    terrain = scene.ground[case["metres"] - 1, 0]
    kind = KINDS.index((terrain.cover, terrain.flimsy))
    for sheltered, kinds in (("cell", (kind, 0)), ("enemy", (0, kind))):
        table = harm_tables.harms_by_angle(scene.rules, fire, sheltered, blind=case["dark"])
        assert table[np.ravel_multi_index((case["metres"], 0, *kinds), SHAPE)] == by_the_rules(scene)
