"""A bot weighs the aimed shot that its throw would draw."""

import pytest

from game.ai.space import exposure

ROWS = ["." * 24] * 5 + ["..%" + "." * 15 + "%....."] * 3
MARKSMAN = 'type = "trooper"\nweapons = ["Marksman rifle"]\nskills = { rifle = 95 }\nstats = { DEX = 18 }'


@pytest.mark.parametrize(("script", "weighs", "throws"), [("wait", 1, True), ("aim a", 1, False), ("aim a", 0, True)])
def test_it_keeps_a_grenade_that_would_draw_a_deadly_shot(trial, monkeypatch, script, weighs, throws):
    if not weighs:
        monkeypatch.setattr(exposure, "throw_toll", lambda _: 0)
    grenadier = 'weapons = ["Holdout pistol", "Frag grenade"]\nskills = { throw = 80, pistol = 10 }'
    marksman = "b2", (23, 0), f'{MARKSMAN}\nscript = ["{script}"]'
    units = ("a", (7, 6), grenadier), ("b1", (19, 6), 'type = "trooper"\nscript = []'), marksman
    assert ("Lob" in trial(ROWS, *units, bot="elite", seconds=1, lame=1).kinds()) == throws
