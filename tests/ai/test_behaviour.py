"""What the bots do, one habit at a time, on tiny maps."""

from itertools import pairwise

import pytest

from game.model.events import Did, Fired, Healed, Moved
from game.model.orders import Fire, Go
from game.model.terrain import Cover
from game.rules.space.cover import cover_from

TROOPER = 'type = "trooper"'
DUMMY = 'traits = ["dummy"]'
PASSIVE = 'type = "trooper"\nscript = []'
RIFLEMAN = 'type = "trooper"\nweapons = ["Assault rifle"]'
NO_CALLED_SHOT = "rules.shooting.called_shot = false"
OPEN = ["." * 20] * 7


def gun(**figures):
    stated = "".join(f", {key} = {value}" for key, value in figures.items())
    return f'{{ type = "Pistol"{stated} }}'


def test_it_steps_behind_cover_before_it_fires(trial):
    rows = ["." * 20, "....%" + "." * 15, "." * 20]
    run = trial(rows, ("a", (1, 1), TROOPER), ("b", (18, 1), PASSIVE), seconds=1)
    assert cover_from(run.truth, run.truth.at(0), (18, 1)) == Cover.HIGH
    assert run.kinds() == ["Go", "Fire"]


def test_it_prefers_an_exposed_target_to_a_nearer_one_in_cover(trial):
    rows = ["." * 20, ".%.......%" + "." * 10, *["." * 20] * 3]
    run = trial(rows, ("a", (0, 1), TROOPER), ("b1", (10, 1), PASSIVE), ("b2", (18, 4), PASSIVE), seconds=1)
    assert run.orders()[-1].target == 2


def test_it_does_not_fire_on_through_heavy_recoil(trial):
    revolver = 'weapon = "Heavy revolver"\nskills = { pistol = 60 }'
    run = trial(OPEN, ("a", (1, 1), revolver), ("b", (12, 1), DUMMY), bot="stand", seconds=3)
    assert [order.mode for order in run.orders()] == ["double", "single", "single"]


def test_it_aims_when_the_shot_is_poor(trial):
    run = trial(["." * 9], ("a", (0, 0), f"weapon = {gun()}\nskills = {{ pistol = 5 }}"), ("b", (8, 0), DUMMY))
    assert run.kinds()[0] == "Aim"
    assert "Fire" in run.kinds()


def test_it_ducks_to_reload_and_gets_up_again(trial):
    shooter = f"weapon = {gun(magazine=2)}\nskills = {{ pistol = 80 }}"
    run = trial([".%........"], ("a", (0, 0), shooter), ("b", (9, 0), DUMMY), seconds=12)
    assert "Fire Drop Reload Reload Rise Fire" in " ".join(kind for kind in run.kinds() if kind != "Aim")


def test_it_changes_gun_when_one_is_dry(trial):
    shooter = f'weapons = [{gun(magazine=2, spare=0)}, "SMG"]\nskills = {{ pistol = 80, rifle = 80 }}'
    run = trial([".%........"], ("a", (0, 0), shooter), ("b", (9, 0), DUMMY), seconds=12)
    assert list(dict.fromkeys(shot.weapon for shot in run.events(Fired))) == ["Pistol", "SMG"]


def test_it_clears_a_jam(trial):
    run = trial([".%........"], ("a", (0, 0), f"weapon = {gun()}"), ("b", (9, 0), DUMMY), bot="stand", seconds=400)
    deeds = [event.deed for event in run.events(Did) if event.deed in ("jams", "unjams")]
    assert deeds[:2] == ["jams", "unjams"]


@pytest.mark.parametrize(("held", "order"), [("true", "Aim"), ("false", "Watch")])
def test_it_covers_the_place_where_an_enemy_ducked(trial, held, order):
    ducker = 'type = "ganger"\nstats = { DEX = 18 }\nscript = ["down", "wait", "up"]'
    top = f"rules.shooting.held_aim = {held}"
    run = trial([".%........%."], ("a", (0, 0), RIFLEMAN), ("b", (11, 0), ducker), seconds=3, top=top)
    shot = run.events(Fired)[0]
    assert (run.kinds()[0], shot.on_aim, shot.on_watch) == (order, order == "Aim", order == "Watch")


def test_one_fires_while_another_goes_round(trial):
    rows = ["." * 24] * 5 + ["..%" + "." * 15 + "%....."] * 3 + ["." * 24] * 5
    dug_in = f"{TROOPER}\n{DUMMY}"
    run = trial(
        rows, ("a1", (1, 5), RIFLEMAN), ("a2", (1, 7), RIFLEMAN), ("b", (19, 6), dug_in), seconds=6, top=NO_CALLED_SHOT
    )
    assert sorted(any(isinstance(order, Go) for order in run.orders(who)) for who in (0, 1)) == [False, True]
    assert any(decision.why == "working round their cover" for _, decision in run.decisions)
    assert all("Fire" in run.kinds(who) for who in (0, 1))


@pytest.mark.parametrize("bot", ["rookie", "veteran", "elite", "charge"])
@pytest.mark.parametrize("door", "+X")
def test_an_enemy_sealed_in_a_cupboard_is_found(trial, bot, door):
    rows = ["." * 24] * 10 + ["." * 12 + f"#{door}#" + "." * 9, "." * 12 + "#.#" + "." * 9]
    run = trial(rows, ("a", (1, 1), TROOPER), ("b", (13, 11), "script = []"), bot=bot, seconds=200)
    assert run.ended.winner == "a"


def test_it_picks_a_lock_to_reach_its_objective_and_comes_back(trial):
    top = 'objective = [{ kind = "reach", at = [8, 0] }, { kind = "extract", at = [0, 0] }]'
    thief = "skills = { larceny = 90 }"
    run = trial([".....X...#."], ("a", (0, 0), thief), ("b", (10, 0), "script = []"), top=top)
    assert "Pick" in run.kinds()
    assert (run.ended.winner, run.ended.reason) == ("a", "objective")


def test_a_defender_goes_to_what_the_enemy_wants(trial):
    top = 'objective = [{ side = "b", kind = "reach", at = [15, 0] }]'
    run = trial(["." * 30 + "+."], ("a", (0, 0), TROOPER), ("b", (31, 0), "script = []"), top=top, seconds=15)
    assert any(decision.why == "cutting them off" for _, decision in run.decisions)
    assert "Watch" in run.kinds()


def test_an_unaware_guard_walks_its_round(trial):
    guard = 'traits = ["unaware"]\npatrol = [[0, 0], [6, 0]]'
    run = trial([".......#."], ("a", (0, 0), guard), ("b", (8, 0), "script = []"), seconds=12)
    assert [order.path[-1][0] for order in run.orders() if isinstance(order, Go)] == [2, 4, 6, 4, 2, 0]


def test_a_raider_draws_its_silent_gun_for_an_unaware_guard(trial):
    raider = 'type = "runner"\nweapons = ["Assault rifle", "Silenced SMG"]\nitems = ["night goggles"]'
    guard = 'type = "guard"\ntraits = ["unaware"]'
    run = trial(
        OPEN, ("a", (1, 1), raider), ("b", (15, 1), guard), top="dark = true\nrules.stealth.cones = false", seconds=4
    )
    assert run.kinds() == ["Ready", "Aim", "Aim", "Fire"]
    assert run.events(Fired)[0].weapon == "Silenced SMG"


@pytest.mark.parametrize(("wall", "treated"), [("#", True), (".", False)])
def test_a_medic_treats_a_crippled_friend_only_when_it_is_safe(trial, wall, treated):
    medic = f'weapon = {gun()}\nskills = {{ "first aid" = 95 }}'
    units = ("a1", (0, 0), medic), ("a2", (4, 0), "script = []"), ("b", (12, 0), DUMMY)
    run = trial([f"........{wall}...."], *units, seconds=8, lame=1)
    assert [(event.by, event.who) for event in run.events(Healed)] == [(0, 1)] * treated


def test_the_broken_run_out_of_sight(trial):
    rows = ["." * 24, "." * 24, "." * 20 + "#...", "." * 20 + "#..."]
    units = ("a", (18, 0), TROOPER), ("a2", (23, 3), "script = []"), ("b", (0, 0), PASSIVE)
    assert trial(rows, *units, seconds=3, broken=0).truth.out[0].fate == "fled"


def test_stand_never_moves(trial):
    rows = ["." * 20, "....%" + "." * 15, "." * 20]
    run = trial(rows, ("a", (1, 1), TROOPER), ("b", (18, 1), PASSIVE), bot="stand")
    assert run.events(Moved) == []
    assert run.ended.winner == "a"


def test_charge_runs_until_it_has_a_shot_and_then_only_fires(trial):
    rows = ["." * 12, "#" * 11 + ".", "." * 12]
    run = trial(rows, ("a", (0, 0), TROOPER), ("b", (0, 2), DUMMY), bot="charge", seconds=30)
    first = next(index for index, order in enumerate(run.orders()) if isinstance(order, Fire))
    assert "Go" in run.kinds()[:first]
    assert set(run.kinds()[first:]) <= {"Fire", "Reload", "Unjam"}


def test_it_does_not_pace_while_an_enemy_hides(trial):
    rows = ["." * 24, "..%.....%.....%....%....", "." * 24]
    hider = 'type = "ganger"\nstats = { DEX = 18 }\nscript = ["down"]'
    run = trial(rows, ("a", (1, 1), TROOPER), ("b", (20, 1), hider), seconds=30)
    across = [move.path[-1][0] for move in run.events(Moved) if move.who == 0]
    assert all(a <= b for a, b in pairwise(across))
    assert run.ended.winner == "a"


@pytest.mark.parametrize(("row", "bursts"), [(6, True), (1, False)])
def test_it_holds_a_burst_that_would_pin_friends(trial, row, bursts):
    rows = ["." * 20, ".%" + "." * 18, *["." * 20] * 5]
    gunner = 'weapon = "SMG"\nstats = { STR = 18 }\nskills = { rifle = 90 }'
    nervous = 'weapon = "SMG"\nstats = { POW = 3 }\nscript = []'
    units = ("a1", (0, 1), gunner), *((f"a{x}", (x, row), nervous) for x in (5, 7, 9)), ("b", (18, 1), PASSIVE)
    run = trial(rows, *units, seconds=1, top="rules = { shooting = { called_shot = false, telling = 0 } }")
    assert any(shot.mode == "burst" for shot in run.events(Fired)) == bursts
