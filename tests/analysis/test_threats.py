"""The threats shown at a place are the known enemies whose orders to attack would be allowed, once one is there."""

from random import Random

import pytest

from game.analysis.threat import Exposure, known_enemies, threats
from game.model.base import replace
from game.model.components import Charm, Load, Place, Stance
from game.model.orders import Cast, Fire, Hurl, Strike
from game.rules.check import refusal
from game.rules.gunfire.shooting import Pose
from game.rules.space import movement, paths
from game.world.store import clone, put
from tests.kit import Bout, befall, crew, foe

WIDTH, HEIGHT = 26, 9
ARMS = [
    {"weapon": "Pistol"}, {"weapon": "Minigun"}, {"weapon": "Knife"}, {"weapon": "Broadsword"},
    {"weapon": "Razor ring"}, {"spells": ["bolt"]}, {"weapon": "Carbine", "traits": ["night sight"]},
    {"type": "turret"}, {},
]  # fmt: skip


def random_bout(dice):
    cells = dice.sample([(x, y) for x in range(WIDTH) for y in range(HEIGHT - 3)], 36)
    (mine, scout, *theirs), walls, goals = cells[:8], cells[8:30], cells[30:]
    tiles = {cell: dice.choice("#=") for cell in walls}
    rows = " ".join("".join(tiles.get((x, y), ".") for x in range(WIDTH)) for y in range(HEIGHT))
    foes = [foe(f"Foe {n}", at, **dice.choice(ARMS[: -2 if n == 0 else None])) for n, at in enumerate(theirs)]
    rider = {"name": "Rider", "side": "foes", "aboard": "Car", "weapon": "Pistol"}
    car = {"name": "Car", "type": "sedan", "at": (dice.randrange(20), 7), "cabin": dice.choice(["cab", "hull"])}
    eyes = crew("Cy", scout, traits=["night sight"])
    bout = Bout(crew(at=mine), eyes, *foes, rider, vehicle=car, map=rows, dark=dice.random() < 0.4)

    def mishaps(table):
        table.set(0, Charm(veiled=dice.choice([0, 9])))
        for who in sorted(bout.view().sighted & bout.scene.body.keys() - bout.scene.seat.keys()):
            state = dice.choice(["pinned", "fleeing", "absent", "jammed", "empty", "", "", "", "", ""])
            if state in ("jammed", "empty") and (weapon := table.scene.weapon(who)) and weapon.gun:
                table.set_load(who, 0, Load(0) if state == "empty" else Load(50, jammed=True))
            elif state in ("pinned", "fleeing", "absent"):
                table.amend(who, replace(table.scene.nerves[who], **{state: True}))

    befall(bout, mishaps)
    return bout, goals


def could_attack(scene, enemy):
    orders = (Fire(0), Fire(0, "burst", 50), Cast("bolt", 1, 0), Hurl(0, 0))
    if any(refusal(scene, enemy, order) is None for order in orders):
        return True
    stops = () if enemy in scene.seat else paths.Reach(scene, enemy, movement.full_move(scene, enemy)).costs
    for cell in (cell for cell in stops if max(abs(a - b) for a, b in zip(cell, scene.at(0), strict=True)) == 1):
        moved = clone(scene)
        put(moved, enemy, Place(cell))
        if refusal(moved, enemy, Strike(0)) is None:
            return True
    return False


@pytest.mark.parametrize("seed", range(40))
def test_the_threats_are_exactly_the_known_enemies_who_could_attack(seed):
    dice = Random(seed)
    bout, goals = random_bout(dice)
    view = bout.view()
    for pose in (Pose(goal, down=dice.random() < 0.4) for goal in goals):
        there = clone(view)
        put(there, 0, Place(pose.at))
        put(there, 0, Stance(down=pose.down))
        able = [enemy for enemy in known_enemies(view) if could_attack(there, enemy)]
        assert sorted(threat.who for threat in threats(view, 0, pose)) == sorted(able)


@pytest.mark.parametrize("arms", [{"weapon": "Pistol"}, {"spells": ["bolt"]}])
def test_a_veil_hides_from_all_but_those_close_by(arms):
    drone = {"name": "Wasp", "type": "gun drone", "side": "foes", "at": (20, 5)}
    bout = Bout(crew(), foe(at=(20, 0), **arms), vehicle=drone)
    assert sorted(threat.who for threat in threats(bout.view(), 0, Pose((1, 0)))) == [1, 2]
    befall(bout, lambda table: table.set(0, Charm(veiled=9)))
    assert threats(bout.view(), 0, Pose((1, 0))) == []
    assert sorted(threat.who for threat in threats(bout.view(), 0, Pose((18, 0)))) == [1]


@pytest.mark.parametrize("seed", range(10))
def test_asking_about_some_enemies_agrees_with_the_whole_list(seed):
    dice = Random(seed)
    bout, goals = random_bout(dice)
    view = bout.view()
    quick, whole = Exposure(view, 0), Exposure(view, 0)
    for pose in (Pose(goal, down=dice.random() < 0.4) for goal in goals):
        sources = dice.sample(sorted(bout.scene.body), 3)
        worst = max((threat.hurt for threat in whole.at(pose) if threat.who in sources), default=0)
        assert quick.threatens(pose, sources, 0.2) == (worst >= 0.2)
