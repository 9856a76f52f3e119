import os
import subprocess
import sys
from functools import cache
from itertools import cycle

import pytest

from game.content.generator import ENTRIES, FACTIONS, MISSIONS, SITES, Brief, generate
from game.content.generator.brief import UNDERGROUND
from game.content.generator.rolls import Rolls
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.model.components import Body, Identity, Seat
from game.model.errors import BadInput
from game.model.geometry import within
from game.model.net import Device
from game.session.trials import Trial
from tests.content.generator.checks import places, unreachable, walkable


def checked(brief):
    return from_text(to_toml(generate(brief)))


@cache
def extraction(site):
    return checked(Brief(SITES.index(site), site, "extraction", getaway=False))


def foes(table):
    return [unit for unit in table["unit"] if unit["side"] != "crew"]


@pytest.mark.parametrize("site", SITES)
def test_every_mission_on_every_site_is_valid_and_can_be_walked(site):
    first = SITES.index(site) * len(MISSIONS)
    for seed, mission in enumerate(MISSIONS, first):
        entry = ENTRIES[(seed + seed // len(MISSIONS)) % len(ENTRIES)]
        setup = checked(Brief(seed, site, mission, FACTIONS[seed % len(FACTIONS)], entry=entry))
        assert setup.sides[0] == "crew" and len(setup.sides) in range(2, 6)
        assert setup.objectives and unreachable(setup) == []


@pytest.mark.parametrize("site", SITES)
def test_no_one_doorway_bars_the_way_to_the_objective(site):
    setup = extraction(site)
    ground, goal = setup.ground, {setup.prizes[setup.objectives[0].prize].at}
    doors = [(x, y) for y, row in enumerate(ground.rows) for x, char in enumerate(row) if char in "+/X"]
    for door in doors:
        assert walkable(ground.changed([(door, "#")]), places(setup)[0], barred="#|") & goal


def test_a_locked_door_is_wired_to_the_net():
    setup = extraction("office tower")
    devices = [recruit.part(Device) for recruit in setup.recruits if recruit.has(Device)]
    assert [setup.ground[cell].char for device in devices if device.kind == "door" for cell in device.cells] == ["X"]
    assert {"camera", "alarm"} <= {device.kind for device in devices}


@pytest.mark.parametrize("site", SITES)
def test_no_guard_starts_on_top_of_the_crew(site):
    cells = places(extraction(site))
    assert not any(within(ours, theirs, 5) for ours in cells[:4] for theirs in cells[4:])


def test_a_seed_gives_the_same_fight_whatever_the_hash_seed():
    code = "from game.content.generator import *; print([generate(Brief(seed)) for seed in range(6)])"
    env = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == str([generate(Brief(seed)) for seed in range(6)])


def test_the_dice_are_the_same_on_every_python():
    rolls = Rolls(1, "plan")
    assert [rolls.between(1, 100) for _ in range(4)] == [16, 59, 89, 52]


def test_difficulty_and_strength_add_enemies_and_leave_the_map():
    easy, normal, hard, double = (
        generate(Brief(3, "warehouse", "assault", "university", difficulty, strength=strength))
        for difficulty, strength in (("easy", None), ("normal", None), ("hard", None), ("hard", 200))
    )
    assert len(foes(easy)) < len(foes(normal)) < len(foes(hard)) < len(foes(double))
    assert easy["map"] == double["map"]


def test_there_is_always_someone_to_hunt():
    table = generate(Brief(1, mission="hunt", faction="police", strength=0, twist="none"))
    assert table["objective"][0]["who"] == [unit["name"] for unit in foes(table)]


@pytest.mark.parametrize("entry", UNDERGROUND)
def test_a_crew_that_comes_underground_starts_at_the_back(entry):
    by_street, below = (checked(Brief(5, "mansion", "extraction", entry=link)) for link in ("streets", entry))
    assert below.ground.height == by_street.ground.height + 8
    street = next(y for y, row in enumerate(below.ground.rows) if "--___--" in row or "--___--" in row[::-1])
    assert all(abs(y - street) > 25 for _, y in places(below)[:4])


def test_a_caller_can_amend_the_people_and_the_orders():
    def amend(job, orders):
        job.guards[0]["name"] = "Zed"
        return orders._replace(briefing="Mind Zed.")

    table = generate(Brief(2, "park", "assault"), amend)
    assert "Mind Zed." in table["briefing"] and "Zed" in [unit["name"] for unit in table["unit"]]


def test_data_is_stolen_in_the_net_only_by_a_squad_with_a_deck():
    def kinds(kind):
        brief = Brief(4, "museum", "data theft", squad=[{"name": "Ash", "type": kind}])
        return [goal.kind for goal in checked(brief).objectives]

    assert (kinds("decker"), kinds("gunner")) == (["reach", "steal", "extract"], ["fetch", "extract"])


def test_a_squad_keeps_its_names_even_those_the_site_would_use():
    squad = [{"name": name, "type": "runner"} for name in ("Gateway", "Alarm", "Turret", "Sedan", "Voss")]
    setup = checked(Brief(8, "office tower", "data theft", "agency", squad=squad, strength=400))
    assert [recruit.part(Identity).name for recruit in setup.recruits[:5]] == [unit["name"] for unit in squad]


def test_a_chase_seats_a_big_squad_with_its_best_driver_at_its_own_wheel():
    squad = [{"name": f"N{n}", "type": kind} for n, kind in zip(range(7), cycle(("gunner", "medic", "driver")))]
    setup = checked(Brief(6, "station", "chase", squad=squad, vehicles=[{"type": "Van", "name": "Bessie"}]))
    crew = [recruit for recruit in setup.recruits if recruit.has(Body)][:7]
    seats = [(setup.recruits[each.part(Seat).vehicle].part(Identity).name, each.part(Seat).number) for each in crew]
    assert crew[0].part(Identity).name == "N2"
    assert seats == [*(("Bessie", number) for number in range(6)), ("Getaway car", 0)]


def test_a_vehicle_is_parked_where_it_fits_and_left_behind_where_not():
    table = generate(Brief(1, "tunnels", "assault", vehicles=[{"type": "Yacht"}, {"type": "Sport motorcycle"}]))
    assert [vehicle["name"] for vehicle in table["vehicle"] if vehicle.get("side") == "crew"] == ["Sport motorcycle"]


def test_names_are_read_as_people_type_them_and_a_wrong_one_lists_the_choices():
    assert generate(Brief(1, "Shopping-Center", "DATA_THEFT")) == generate(Brief(1, "shopping centre", "data theft"))
    with pytest.raises(BadInput, match="unknown mission 'picnic'; use one of: assault, extraction"):
        generate(Brief(1, mission="picnic"))


def test_bots_fight_a_generated_mission_to_a_result():
    setup = checked(Brief(1, "park", "assault", difficulty="easy"))
    result = Trial(setup, dict.fromkeys(setup.sides, "veteran")).run(1)
    assert result.winner in setup.sides and not result.timed_out
