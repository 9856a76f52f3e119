"""What a squad does together. Each habit is shown with its tactic, and shown to be gone without it."""

import pytest

from game.ai.bots import BOTS, Bot
from game.ai.profile import PROFILES
from game.model.events import Fired

TROOPER = 'type = "trooper"'
PASSIVE = 'type = "trooper"\nscript = []'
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


def test_it_fires_long_bursts_at_cover_to_pin(habit):
    rows = [".%" + "." * 15 + "%."]
    units = ("a", (0, 0), 'type = "enforcer"'), ("b", (18, 0), PASSIVE)
    habit("pin", lambda run: run.events(Fired)[0].rounds == 10, rows, *units, seconds=1)


def test_one_goes_round(habit):
    units = ("a1", (1, 5), TROOPER), ("a2", (1, 7), TROOPER), ("b", (19, 6), f'{TROOPER}\ntraits = ["dummy"]')
    habit("flank", role("flank"), BARRICADES, *units, seconds=4)


def test_it_screens_open_ground_on_the_way_to_its_objective(habit):
    rows = ["." * 30, ".%" + "." * 25 + "%..", *["." * 30] * 16]
    runner = f'{TROOPER}\nweapons = ["Holdout pistol", "Smoke grenade"]'
    units = ("a", (0, 1), runner), ("b", (28, 1), 'type = "gunner"\narmour = "Powered armour"\nscript = []')
    habit("smoke", role("smoke"), rows, *units, top='objective = [{ kind = "reach", at = [9, 17] }]', seconds=16)


def test_it_goes_to_where_an_enemy_was_last_seen(habit):
    rows = ["." * 90, "." * 80 + "#" * 9 + ".", "." * 80 + "#" + "." * 9]
    units = ("a", (0, 0), TROOPER), ("b", (89, 0), f'{QUICK}\nscript = ["go 82 2"]')
    habit("search", role("search"), rows, *units, seconds=PROFILES["elite"].patience + 6)
