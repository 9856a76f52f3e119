"""What those on foot do about vehicles, blasts and heavy weapons."""

from game.model.events import Blasted, Damaged, Fired
from game.model.geometry import within
from game.model.orders import Fire
from game.rules.space.cover import cover_from

TROOPER = 'type = "trooper"'
PASSIVE = 'type = "trooper"\nscript = []'
DUMMY = 'traits = ["dummy"]'
OPEN = ["." * 30] * 12
HEAVY = "skills = { heavy = 70, rifle = 60, throw = 60 }\nstats = { STR = 16 }"


def vehicle(model, at):
    return f'vehicle = [{{ name = "Van", type = "{model}", at = {list(at)} }}]'


def test_it_readies_a_rocket_for_armour(trial):
    units = (
        ("a", (1, 5), f'weapons = ["Carbine", "Rocket launcher"]\n{HEAVY}'),
        ("b", None, f'{PASSIVE}\naboard = "Van"'),
    )
    run = trial(OPEN, *units, top=vehicle("Personnel carrier", (20, 8)), seconds=4)
    assert run.kinds()[0] == "Ready"
    assert {shot.weapon for shot in run.events(Fired)} == {"Rocket launcher"}


def test_it_wastes_no_bullets_on_armour(trial):
    units = ("a", (1, 5), TROOPER), ("b", None, f'{PASSIVE}\naboard = "Van"')
    assert trial(OPEN, *units, top=vehicle("Personnel carrier", (20, 8)), seconds=10).events(Fired) == []


def test_it_shoots_up_a_car_with_an_enemy_in_it(trial):
    units = ("a", (1, 5), TROOPER), ("b", None, f'{PASSIVE}\naboard = "Van"')
    assert trial(OPEN, *units, top=vehicle("Sedan", (20, 8))).ended.winner == "a"


def test_it_shelters_behind_a_car(trial):
    units = ("a", (2, 6), TROOPER), ("b", (28, 6), PASSIVE)
    run = trial(OPEN, *units, top=vehicle("Sedan", (5, 8)), seconds=1)
    assert cover_from(run.truth, run.truth.at(0), (28, 6))


def test_it_fires_no_rocket_that_would_catch_a_friend(trial):
    units = ("a1", (1, 5), f'weapon = "Rocket launcher"\n{HEAVY}'), ("a2", (19, 5), DUMMY), ("b", (21, 5), DUMMY)
    assert trial(OPEN, *units, seconds=5).events(Fired) == []


def test_a_rotary_gun_fires_whole_bursts_and_keeps_spinning(trial):
    run = trial(OPEN, ("a", (1, 5), f'weapon = "Microgun"\n{HEAVY}'), ("b", (21, 5), DUMMY), seconds=3)
    assert [order.rounds for order in run.orders() if isinstance(order, Fire)] == [50, 50, 50]


def test_it_throws_a_grenade_at_one_who_is_dug_in(trial):
    rows = ["." * 16, ".%.........%....", "." * 16]
    thrower = f'weapons = ["Pistol", "Frag grenade"]\n{HEAVY}'
    units = ("a", (0, 1), thrower), ("b", (12, 1), 'type = "trooper"\nscript = ["down"]')
    run = trial(rows, *units, seconds=3, top="rules.shooting.held_aim = false")
    assert [within(blast.at, (12, 1), 4) for blast in run.events(Blasted)] == [True]


def test_it_runs_from_a_live_grenade(trial):
    thrower = 'weapon = "Frag grenade"\nskills = { throw = 99 }\nstats = { DEX = 18 }\n'
    thrower += 'script = ["lob 8 5 Frag grenade"]'
    rows = ["." * 30] * 5 + ["." * 9 + "%" + "." * 20] + ["." * 30] * 5
    units = ("a", (8, 5), 'weapon = "Pistol"\nskills = { pistol = 1 }'), ("b", (18, 5), thrower)
    run = trial(rows, *units, enemy="veteran", seconds=2)
    assert [blast.at for blast in run.events(Blasted)] == [(8, 5)]
    assert not within((8, 5), run.orders()[0].path[-1], 3)
    assert [hit for hit in run.events(Damaged) if hit.who == 0] == []


def test_it_leaves_the_shelter_of_a_burning_car(trial):
    rocketeer = 'weapon = { type = "Rocket launcher", damage = "9d10" }\nskills = { heavy = 150 }\nstats = { DEX = 18 }'
    units = (
        ("a", (3, 8), 'weapon = "Pistol"\nskills = { pistol = 1 }'),
        ("b", (28, 6), f'{rocketeer}\nscript = ["single Van"]'),
    )
    run = trial(OPEN, *units, top=vehicle("Sedan", (5, 8)), seconds=8)
    assert run.events(Blasted)[-1].name == "Van"
    assert "getting clear of the blast" in [decision.why for _, decision in run.decisions]
