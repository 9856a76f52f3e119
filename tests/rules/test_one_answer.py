"""Questions that the rules answer once, and the forms that must agree with that answer."""

import numpy as np
import pytest

from game.content.stock import stock
from game.model.gear import Weapon
from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import Fire
from game.rules.check import refusal
from game.rules.gunfire import shooting, watching
from game.rules.space import fog, sight
from tests.kit import Bout, crew, foe

GUNS = [
    gun
    for gun in stock()
    if isinstance(gun, Weapon) and gun.gun and not gun.rotary and {"mounted", "salvo"}.isdisjoint(gun.tags)
]


def test_a_double_shot_is_refused_to_just_the_guns_that_cannot_fire_twice():
    refused = {gun: refusal(Bout(crew(weapon=gun.name), foe()).view(), 0, Fire(1, "double")) for gun in GUNS}
    assert refused == {gun: None if shooting.fires_twice(gun) else GunfireRefusal.ONE_SHOT for gun in GUNS}
    assert set(refused.values()) == {None, GunfireRefusal.ONE_SHOT}


@pytest.mark.parametrize("degrees", [45, 90, 180, 270, 360])
def test_the_array_form_of_a_watchs_arc_agrees_with_the_rule(degrees):
    rules = Bout(crew(), foe(), rules={"shooting": {"watch_arc": degrees}}).scene.rules
    cells = [(x, y) for x in range(0, 129, 2) for y in range(0, 129, 2)]
    for toward in (None, (65, 64), (63, 65), (71, 61), (511, 300)):
        inside = [watching.in_arc(rules, (64, 64), toward, cell) for cell in cells]
        assert watching.in_arc_cells(rules, (64, 64), toward, *np.array(cells).T).tolist() == inside
        assert all(inside) == (toward is None or degrees == 360)


@pytest.mark.parametrize("metres", [1, 5, 8])
@pytest.mark.parametrize(
    ("dark", "eyes"), [(True, {}), (True, {"traits": "night sight"}), (True, {"items": "night goggles"}), (False, {})]
)
def test_the_array_form_of_darkness_and_the_fog_agree_with_the_rule(metres, dark, eyes):
    lamps = [{"at": [20, 4], "radius": 3}]
    scene = Bout(crew(at=(3, 2), **eyes), foe(), dark=dark, light=lamps, rules={"sight": {"dark": metres}}).scene
    cells = [(x, y) for x in range(30) for y in range(9)]
    hidden = [sight.dark_hides(scene, 0, 1, cell) for cell in cells]
    assert sight.dark_hides_cells(scene, 0, *np.array(cells).T).tolist() == hidden
    assert any(hidden) == (dark and not eyes)
    assert fog.field_of(scene, 0).intersection(cells) == {cell for cell in cells if sight.sees(scene, 0, 1, cell)}
