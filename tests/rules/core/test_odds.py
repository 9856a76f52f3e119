from itertools import product

import icepool
import pytest

from game.model.chance import Die
from game.model.events import (
    Damaged,
    Rolled,
)
from game.model.orders import (
    Fire,
)
from game.model.ruleset import STANDARD
from game.rules.core import odds, rolls, wounds
from game.rules.core.damage import Blow
from game.rules.gunfire import shooting
from tests.kit import Bout, crew, every, foe, only


@pytest.mark.parametrize("skill", [0, 37, 130])
def test_all_hundred_rolls_give_the_chance_shown(skill):
    bout = Bout(crew(weapon="Pistol", skills={"pistol": skill}), foe(at=(20, 0), traits="dummy"))
    (shown,) = shooting.shot_chances(bout.view(), 0, Fire(1))
    start, thrown = bout.fight.world, []
    for face in range(1, 101):
        bout.fight.world = start.copy()
        thrown.append(only(bout.do("Ada", Fire(1), attack=face), Rolled))
    assert all(roll.chance == shown for roll in thrown)
    assert (
        sum(roll.success for roll in thrown)
        == rolls.likelihood(STANDARD, shown) // 100
        == {0: 1, 37: 22, 130: 95}[skill]
    )


def test_a_burst_at_cover_agrees_with_icepool():
    bout = Bout(crew(weapon="SMG"), foe(at=(6, 0), armour="Kevlar vest"), map=".....=.")
    exposed = icepool.d20 > 10
    hit = exposed * (icepool.d10 - icepool.d3.map({1: 0})).clip(0, None)

    def burst(roll):
        return 0 if roll > 60 else (exposed * 10 if roll <= 3 else hit) + ((60 - roll) // 20) @ hit

    expected = icepool.d100.map(burst)
    damage = odds.forecast(bout.view(), 0, 1, Fire(1, "burst", 6)).damage
    assert damage == pytest.approx({points: float(expected.probability(points)) for points in expected})


def test_the_forecast_is_what_the_engine_does_over_every_throw():
    gun = {"skill": "pistol", "damage": "d6", "tags": "slashing"}
    bout = Bout(crew(weapon=gun), foe(at=(6, 0), armour="Kevlar vest"), map=".....=.")
    forecast, start = odds.forecast(bout.view(), 0, 1, Fire(1)), bout.fight.world
    damage, out = {}, 0
    for (roll, share), place, die, armour in product(
        [(3, 3), (60, 57), (61, 40)], range(1, 21), range(1, 7), (1, 2, 3)
    ):
        bout.fight.world = start.copy()
        events = bout.do("Ada", Fire(1), attack=roll, location=place, damage=die, armour=armour)
        points = sum(hit.rolled - hit.armour for hit in every(events, Damaged) if hit.amount)
        damage[points] = damage.get(points, 0) + share / 36_000
        out += (1 in bout.scene.out) * share / 36_000
    assert forecast.damage == pytest.approx(damage)
    assert forecast.out == pytest.approx(out)


@pytest.mark.parametrize("tags", [(), ("stun",)])
def test_the_chance_that_three_hits_put_a_wounded_fighter_out(tags):
    start, _ = wounds.wound(STANDARD, wounds.fresh_body(11, 11), "left arm", 1)
    out = 0
    for hits in product(product(wounds.FACES, (1, 2, 3)), repeat=3):
        body, ways = start, 1
        for location, points in hits:
            body, _ = wounds.wound(STANDARD, body, location, points, stun=bool(tags))
            ways *= wounds.FACES[location]
        out += ways * bool(wounds.fate(STANDARD, body))
    assert odds.volley_out(STANDARD, (Blow(Die(1, 3), tags),) * 3, odds.Guard(), start) == pytest.approx(out / 60**3)
