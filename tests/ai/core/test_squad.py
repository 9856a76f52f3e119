"""What a squad does together. Each habit is shown with its tactic, and shown to be gone without it."""

import pytest

from game.ai.bots import BOTS, Bot
from game.ai.profile import PROFILES
from game.model.base import replace
from game.model.events import Fired
from game.model.geometry import within

TROOPER = 'type = "trooper"'
QUICK = 'type = "trooper"\nstats = { DEX = 18, CON = 18 }'
BARRICADES = ["." * 24] * 5 + ["..%" + "." * 15 + "%....."] * 3 + ["." * 24] * 4 + ["." * 19 + "%....", "." * 24]


@pytest.fixture(params=[True, False], ids=["with", "without"])
def habit(request, trial, monkeypatch):
    """Runs the elite with or without one tactic, and checks that a sign of it shows only with it."""

    def check(tactic, shows, *args, **keys):
        elite = PROFILES["elite"]
        monkeypatch.setitem(BOTS, "elite", Bot(elite if request.param else elite.without(tactic)))
        assert shows(trial(*args, bot="elite", **keys)) == request.param

    return check


def role(aim):
    return lambda run: any(decision.plan and decision.plan.aim == aim for _, decision in run.decisions)


def test_one_goes_round(habit):
    gun_only = f'{TROOPER}\nweapons = ["Carbine"]'
    units = ("a1", (1, 5), gun_only), ("a2", (1, 7), gun_only), ("b", (19, 6), f"{TROOPER}\nscript = []")
    habit("flank", role("flank"), BARRICADES, *units, seconds=4)


def test_it_goes_to_where_an_enemy_was_last_seen(habit):
    rows = ["." * 90, "." * 80 + "#" * 9 + ".", "." * 80 + "#" + "." * 9]
    units = ("a", (0, 0), TROOPER), ("b", (89, 0), f'{QUICK}\nscript = ["go 82 2"]')
    habit("search", role("search"), rows, *units, seconds=PROFILES["elite"].patience + 6)


def test_it_fires_a_burst_at_cover_to_spoil_an_aim_at_a_friend(habit):
    rows = [".%" + "." * 15 + "%.", *["." * 19] * 2]
    gunner, aimer = 'type = "enforcer"\nweapons = ["SMG"]', f'{QUICK}\nscript = ["aim a2"]'
    units = ("a1", (0, 0), gunner), ("a2", (0, 2), "script = []"), ("b", (18, 0), aimer)
    habit("pin", lambda run: any(shot.mode == "burst" for shot in run.events(Fired)), rows, *units, seconds=1)


def test_it_screens_friends_who_are_caught_in_the_open(habit):
    rows = [".%" + "." * 25 + "%.", *["." * 29] * 4]
    thrower = 'weapons = ["Holdout pistol", "Smoke grenade"]\nskills = { throw = 80, pistol = 10 }'
    marksman = 'weapon = "Marksman rifle"\nskills = { rifle = 80 }\nstats = { DEX = 18 }\nscript = ["aim a2"]'
    units = ("a1", (0, 0), thrower), ("a2", (8, 4), "script = []"), ("b", (28, 0), marksman)
    habit("smoke", role("smoke"), rows, *units, seconds=1)


def test_it_throws_at_one_who_cannot_run_before_it_looks_for_a_better_place(habit):
    units = ("a", (5, 6), TROOPER), ("b", (19, 6), f'{TROOPER}\nweapons = ["Carbine"]\nscript = []')
    habit("stalk", lambda run: run.kinds() == ["Lob"], BARRICADES, *units, seconds=1, lame=1)


@pytest.mark.parametrize(("spacing", "bunched"), [(PROFILES["elite"].spacing, False), (0, True)])
def test_it_leaves_a_friend_its_cover(trial, monkeypatch, spacing, bunched):
    monkeypatch.setitem(BOTS, "elite", Bot(replace(PROFILES["elite"], spacing=spacing)))
    rows = ["." * 60, *["..%" + "." * 55 + "%."] * 2, *["." * 60] * 4, "..%" + "." * 57, "." * 60]
    gun_only = f'{TROOPER}\nweapons = ["Carbine"]'
    others = ("a2", (1, 1), f"{gun_only}\nscript = []"), ("b", (59, 2), f"{gun_only}\nscript = []")
    truth = trial(rows, ("a1", (4, 4), gun_only), *others, bot="elite", seconds=1).truth
    assert within(truth.at(0), truth.at(1), 3) == bunched
