"""What a squad does together. Each habit is shown with its tactic, and shown to be gone without it."""

import pytest

from game.ai.bots import BOTS, Bot
from game.ai.profile import PROFILES
from game.model.events import Fired
from game.model.orders import Spray

TROOPER = 'type = "trooper"'
PASSIVE = 'type = "trooper"\nscript = []'
QUICK = 'type = "trooper"\nstats = { DEX = 18, CON = 18 }'
DUCKER = f'{QUICK}\nscript = ["down"]'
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


def says(why):
    return lambda run: any(decision.why == why for _, decision in run.decisions)


def test_it_fires_long_bursts_at_cover_to_pin(habit):
    rows = [".%" + "." * 15 + "%."]
    units = ("a", (0, 0), 'type = "enforcer"'), ("b", (18, 0), PASSIVE)
    habit("pin", lambda run: run.events(Fired)[0].rounds == 10, rows, *units, seconds=1)


def test_one_goes_round(habit):
    units = ("a1", (1, 5), TROOPER), ("a2", (1, 7), TROOPER), ("b", (19, 6), f'{TROOPER}\ntraits = ["dummy"]')
    habit("flank", role("flank"), BARRICADES, *units, seconds=4)


def sprays(run):
    return any(isinstance(decision.order, Spray) for _, decision in run.decisions)


def test_it_sprays_those_who_have_ducked_while_a_friend_goes_round(habit):
    units = ("a1", (1, 5), TROOPER), ("a2", (1, 7), TROOPER), ("b1", (19, 6), DUCKER), ("b2", (19, 7), DUCKER)
    habit("spray", sprays, BARRICADES, *units, seconds=4)


def test_with_no_one_going_round_it_lets_them_up_to_be_shot(trial):
    run = trial(
        BARRICADES, ("a", (1, 6), TROOPER), ("b1", (19, 6), DUCKER), ("b2", (19, 7), DUCKER), bot="elite", seconds=2
    )
    assert run.kinds() == ["Watch", "Watch"]


def test_they_take_turns_to_advance_and_to_watch(habit):
    rows = ["." * 40 + "#."] + [".%....%....%....%....%" + "." * 18 + "#."] * 2 + ["." * 40 + "#."]
    units = ("a1", (0, 1), TROOPER), ("a2", (0, 2), TROOPER), ("b", (41, 0), PASSIVE)
    habit("bound", says("covering a friend's bound"), rows, *units, seconds=4)


def test_it_lies_in_wait_for_one_who_is_coming(habit):
    rows = ["." * 20, "...." + "#" * 16, "..%" + "." * 17]
    units = ("a1", (1, 2), TROOPER), ("a2", (0, 0), "script = []"), ("b", (19, 0), f'{QUICK}\nscript = ["go 5 0"]')
    habit("ambush", role("ambush"), rows, *units, seconds=2)


def test_it_screens_open_ground_on_the_way_to_its_objective(habit):
    rows = ["." * 30, ".%" + "." * 25 + "%..", *["." * 30] * 16]
    runner = f'{TROOPER}\nweapons = ["Holdout pistol", "Smoke grenade"]'
    units = ("a", (0, 1), runner), ("b", (28, 1), 'type = "gunner"\narmour = "Powered armour"\nscript = []')
    habit("smoke", role("smoke"), rows, *units, top='objective = [{ kind = "reach", at = [9, 17] }]', seconds=16)


def test_it_falls_back_on_a_friend_when_outnumbered(habit):
    rows = ["." * 40, "." * 14 + "%....%" + "." * 13 + "%" + "." * 6, *["." * 33 + "%" + "." * 6] * 2]
    enemies = ((f"b{y}", (34, y), PASSIVE) for y in (1, 2, 3))
    units = ("a1", (18, 1), TROOPER), ("a2", (0, 0), "script = []"), *enemies
    habit("fall back", role("fall back"), rows, *units, seconds=1)


def test_it_goes_to_where_an_enemy_was_last_seen(habit):
    rows = ["." * 90, "." * 80 + "#" * 9 + ".", "." * 80 + "#" + "." * 9]
    units = ("a", (0, 0), TROOPER), ("b", (89, 0), f'{QUICK}\nscript = ["go 82 2"]')
    habit("search", role("search"), rows, *units, seconds=PROFILES["elite"].patience + 6)


def test_it_lies_down_to_fire_in_the_open(habit):
    units = ("a", (0, 0), TROOPER), ("b", (18, 0), PASSIVE)
    habit("prone", lambda run: run.kinds() == ["Drop", "Fire"], ["." * 20], *units, seconds=1)
