"""Sites as they are composed: their rooms, ways in, roads, sizes and twists."""

import pytest

from game.content.catalogue import fighter
from game.content.generator import SITES, SIZES, TWISTS, Brief, generate
from game.content.generator.brief import HEADS, arrangements
from game.content.generator.sites import draw
from game.content.scenario import from_text
from game.content.writing import to_toml
from game.model.components import Sheet
from game.model.errors import BadInput
from game.model.terrain import Ground
from tests.content.generator.checks import unreachable, walkable
from tests.content.generator.likeness import cornered, shares, slid, walls


def plot_of(seed, site, **more):
    return draw(Brief(seed, site, "extraction", **{"twist": "none", "getaway": False} | more), "Acme")


def twisted(twist, mission="extraction"):
    return generate(Brief(4, "office tower", mission, "university", twist=twist))


def people(table, side):
    return [unit for unit in table["unit"] if unit["side"] == side]


@pytest.mark.parametrize("site", SITES)
def test_every_arrangement_has_a_clear_road_ways_in_that_differ_and_no_room_cut_off(site):
    assert len(arrangements(site)) >= 4
    for seed, arrangement in enumerate(arrangements(site), 10 * SITES.index(site)):
        plot = plot_of(seed, site, arrangement=arrangement, size=SIZES[seed % 3])
        reached = walkable(Ground(tuple(plot.rows())), plot.parking.centre)
        assert {plot[cell] for area in (*plot.road, plot.parking) for cell in area.cells()} <= set("_-")
        assert any(cell in plot.road[-1] for cell in plot.far_exit.cells())
        assert len({entry.kind for entry in plot.entries}) == len(plot.entries) >= 3
        assert all(entry.outside in reached for entry in plot.entries)
        assert [room for room in plot.rooms if reached.isdisjoint(room.area.cells())] == []


@pytest.mark.parametrize("site", SITES)
def test_no_plan_among_eight_seeds_has_a_twin(site):
    plots = (draw(Brief(seed, site, "extraction"), "") for seed in range(8))
    assert max(shares([walls("\n".join(plot.rows())) for plot in plots])) < 0.4


def test_getaways_differ_in_their_streets_and_each_has_a_clear_road_to_the_freeway():
    plots = [draw(Brief(seed, "museum", "extraction", getaway=True), "") for seed in range(8)]
    assert max(shares([walls("\n".join(plot.rows())) for plot in plots])) < 0.4
    assert {min(plot.far_exit.left, plot.width - 1 - plot.far_exit.right) == 1 for plot in plots} == {False, True}
    for plot in plots:
        assert {plot[cell] for area in (*plot.road, plot.far_exit) for cell in area.cells()} <= set("_-")
        assert plot.far_exit.centre in walkable(Ground(tuple(plot.rows())), plot.parking.centre)


def test_the_yardstick_knows_a_plan_that_is_mirrored_or_moved():
    plan, mirrored, moved = walls("##.. #... ...."), walls(".... ...# ..##"), walls(".... .##. .#.. ....")
    assert shares([plan, mirrored]) == [1, 1]
    assert cornered(plan, moved) < slid(plan, moved) == 3


def test_a_site_grows_with_its_size_and_housing_with_its_storeys():
    def floor(site, **more):
        return sum(len(list(room.area.cells())) for seed in range(3) for room in plot_of(seed, site, **more).rooms)

    small, medium, large = (floor("museum", size=size) for size in SIZES)
    low, middling, tall = (floor("housing", storeys=storeys) for storeys in (10, 15, 20))
    assert small < medium < large and low < middling < tall
    assert generate(Brief(1, "housing", storeys=17))["briefing"].startswith("17 storeys")


@pytest.mark.parametrize("heads", HEADS)
def test_a_rival_crew_has_as_many_people_as_were_rolled(heads):
    mission = ("assault", "hold out", "chase", "hunt")[heads % 4]
    table = generate(Brief(heads, "park", mission, "rival crew", owner="Dogs", heads=heads, strength=40 + 15 * heads))
    assert len(people(table, "Dogs")) == heads


def test_a_small_rival_crew_is_better_than_a_large_one():
    def skill(heads):
        leader = people(
            generate(Brief(1, "park", "assault", "rival crew", owner="Dogs", heads=heads, strength=100)), "Dogs"
        )
        unit = next(unit for unit in leader if unit["type"] == "runner")
        return next(part for part in fighter(unit) if isinstance(part, Sheet)).skills["pistol"]

    assert skill(3) > skill(6) > skill(10)


@pytest.mark.parametrize("twist", TWISTS)
def test_with_any_twist_the_prize_the_way_out_and_every_round_can_be_reached(twist):
    for seed in range(TWISTS.index(twist) * 100, TWISTS.index(twist) * 100 + 4):
        assert unreachable(from_text(to_toml(generate(Brief(seed, twist=twist))))) == []


def test_each_twist_does_what_it_says():
    plain, blackout, party, rivals = map(twisted, ("none", "blackout", "party", "rival crew"))
    assert blackout["dark"] and len(blackout["light"]) == 1
    assert party["side"] == [{"name": "guests", "neutral": True}] and len(people(party, "guests")) == 5
    assert [unit["arrives"] for unit in rivals["unit"] if "arrives" in unit] == [15] * 3
    assert twisted("flood")["map"].count("~") > plain["map"].count("~")
    assert twisted("building works")["map"].count("#") < plain["map"].count("#")
    on_call = [sum("aboard" in unit for unit in table["unit"]) for table in (plain, twisted("skeleton shift"))]
    assert on_call[0] < on_call[1]


def test_the_briefing_names_each_way_in():
    briefing = twisted("none")["briefing"]
    assert all(entry.kind in briefing for entry in plot_of(4, "office tower").entries)


def test_a_district_leads_the_road_on_to_a_far_exit():
    plot = plot_of(3, "mansion", getaway=True)
    assert plot.width > 130 and {plot[cell] for area in plot.road for cell in area.cells()} <= set("_-")
    assert plot.far_exit.centre in walkable(Ground(tuple(plot.rows())), plot.parking.centre)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"mission": "chase", "twist": "Party"}, "'party' does not go with a chase; use one of: none"),
        ({"arrangement": "spine"}, "name the site too"),
        ({"site": "park", "arrangement": "spine"}, "unknown arrangement 'spine'; use one of: lake"),
        ({"size": "vast"}, "unknown size 'vast'"),
    ],
)
def test_choices_that_cannot_be_met_are_refused_by_name(choices, words):
    with pytest.raises(BadInput, match=words):
        generate(Brief(1, **choices))
