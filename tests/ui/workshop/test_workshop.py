"""The squad builder and the map editor, by key and by mouse."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from game.campaign import recruiting
from game.content import scenario, squads
from game.content.document import DRAFTS, Document
from game.content.own_gear import own_gear
from game.model.components import Body, Chassis, Identity, Kit, Place, Seat, Secret, Sheet
from game.model.home import own_files
from game.model.net import ControlPanel, Deck, Device
from game.session.trials import Trial
from game.ui.app import Hairtrigger
from game.ui.skirmish import Skirmish
from game.ui.toolkit.menu import Menu
from game.ui.workshop.builder import SquadBuilder, new_squad
from game.ui.workshop.editor import Editor
from game.ui.workshop.entrance import workshop
from game.ui.workshop.sheets import worked_out
from game.ui.workshop.trying import Balance, PlayTest
from tests.ui.driver import Player, on_screen


@asynccontextmanager
async def opened(page=None, listing=workshop):
    async with Hairtrigger(lambda: Menu(listing), pace=0).run_test(size=(80, 24)) as pilot:
        if page:
            await pilot.app.push_screen(page())
        await pilot.pause()
        yield Player(pilot)


def editing(document):
    return opened(lambda: Editor(document))


async def drag(player, *cells):
    await player.pilot.mouse_down("#map", player._offset(cells[0]))
    for cell in cells[1:]:
        await player.pilot.hover("#map", player._offset(cell))
    await player.pilot.mouse_up("#map", player._offset(cells[-1]))
    await player.settle()


async def add(player, *words):
    await player.press("a")
    for word in words:
        await player.press(*word, "enter")


@on_screen
async def test_painting_by_key_and_mouse_is_undone_a_stroke_at_a_time():
    document = Document.blank(12, 7)
    blank = document.ground
    async with editing(document) as player:
        await player.press("#", "r", "l", "k", "k", "enter", "l", "l", "l", "j", "j", "enter")
        await player.press("~", "f")
        await player.click((5, 2))
        await player.press("=", "p")
        await drag(player, (1, 5), (4, 5))
        await player.press("%", "i", "enter", "l", "escape")
        assert document.ground.rows[1:6] == (
            "#...####...#",
            "#...#~~#...#",
            "#...####...#",
            "#..........#",
            "#====......#",
        )
        await player.press("z", "z", "z")
        assert document.ground == blank and not document.unsaved
        await player.press("Y")
        assert document.ground.rows[2] == "#...#..#...#"


@on_screen
async def test_a_mistake_shows_with_its_place_until_it_is_mended():
    async with editing(document := Document.blank()) as player:
        await player.press("#", "enter", "enter", "P")
        assert "unit 1 (Runner), at: [3, 9] is in a wall" in player.text and isinstance(player.screen, Editor)
        await player.press("s")
        await drag(player, (3, 9), (5, 4))
        assert "Ready to play" in player.text and document.table["unit"][0]["at"] == [5, 4]


@on_screen
async def test_a_job_is_built_from_things_and_saved_as_an_ordinary_scenario():
    async with editing(Document.blank()) as player:
        for words, cell in (
            (("vehicle", "sedan"), (8, 3)),
            (("crew", "driver"), (9, 3)),
            (("data",), (20, 5)),
            (("steal",), (20, 5)),
        ):
            await add(player, *words)
            await player.click(cell)
        await add(player, "extract")
        await drag(player, (4, 4), (1, 1))
        await player.press("s")
        await player.click((20, 5))
        await player.press("enter", "ctrl+u", *"Ledger", "enter", "escape", "S", "ctrl+u", *"Job", "enter")
    setup = scenario.load("job")
    assert [aim.text for aim in setup.objectives] == ["Take Ledger in the net", "Get everyone to the marked area"]
    assert [recruit.part(Identity).name for recruit in setup.recruits if recruit.has(Seat) or recruit.has(Device)] == [
        "Driver",
        "Ledger",
    ]
    assert (setup.title, setup.objectives[1].area.right, own_files(DRAFTS)) == ("Job", 4, [])


@pytest.mark.parametrize("name", scenario.shipped())
def test_a_shipped_scenario_is_the_same_fight_after_the_editor_saves_it(name, tmp_path):
    Document.open(scenario.shipped()[name]).save(tmp_path / "copy.toml")
    assert scenario.load(tmp_path / "copy.toml") == scenario.load(name)


def test_the_player_keeps_their_side_when_its_first_unit_is_deleted():
    document = Document.blank()
    with document.change():
        document.table["unit"].append({"name": "Second", "side": "crew", "at": [1, 1]})
    document.remove(document.things("unit")[0])
    assert document.setup.sides == ("crew", "enemy")
    document.change_sides()
    assert document.setup.sides == ("enemy", "crew")


@on_screen
async def test_saving_asks_before_it_replaces_a_file(home):
    Document.blank().save(path := home / "scenarios" / "yard.toml")
    before = path.read_text()
    async with editing(Document.open(path)) as player:
        await player.press("G", "ctrl+u", *"40x20", "enter", "S")
        assert "yard.toml exists" in player.text and path.read_text() == before
        await player.press("r")
        assert scenario.load("yard").ground.width == 40


@on_screen
async def test_unsaved_work_outlasts_the_game_until_it_is_thrown_away():
    async with editing(Document.blank()) as player:
        await player.press("~", "enter", "enter")
    async with opened() as player:
        await player.click_on("Draft: Untitled")
        assert player.screen.document.ground[3, 9].name == "water"
        await player.press("q")
        assert "unsaved changes" in player.text
        await player.press("X")
        await player.pilot.pause()
        assert own_files(DRAFTS) == [] and "Draft" not in player.text


@on_screen
async def test_playing_comes_back_to_the_editor_and_balance_is_the_simulators():
    document = Document.blank(12, 5)
    async with editing(document) as player:
        editor = player.screen
        await player.press("P")
        assert isinstance(player.screen, PlayTest)
        await player.press("q")
        assert player.screen is editor
        await player.press("P", "B")
        await player.pilot.pause()
        await player.press("enter")
        assert player.screen is editor
        await player.app.push_screen(balance := Balance(document.setup, 4))
        await player.app.workers.wait_for_complete()
        results = [Trial(document.setup, {}).run(seed) for seed in range(4)]
        assert balance.wins["crew"] == sum(result.winner == "crew" for result in results)
        assert balance.seconds == sum(result.seconds for result in results) and "4 of 4 fights" in player.text


def test_stats_are_bought_or_rolled_with_six_points_to_add():
    member = recruiting.recruit("gunner", [], Random(1))
    assert sum(member["stats"].values()) == 7 * 13 + 6 and "No stat points" in recruiting.shift_stat(member, "CON", 1)
    recruiting.roll(member, Random(2))
    assert recruiting.stat_points_left(member) == 6 and "no lower" in recruiting.shift_stat(member, "CON", -1)
    assert recruiting.stat_points_left(member | {"level": 0}) == 2


@pytest.mark.parametrize(("speciality", "skill", "gain"), [("gunner", "rifle", 0), ("criminal", "pistol", 15)])
def test_only_a_criminal_puts_both_first_points_into_one_skill(speciality, skill, gain):
    member = recruiting.recruit(speciality, [], Random(1))
    before = worked_out(member).part(Sheet).skills[skill]
    recruiting.shift_points(member, list(member["points"])[1], -1)
    recruiting.shift_points(member, skill, 1)
    assert worked_out(member).part(Sheet).skills[skill] == before + gain


@on_screen
async def test_a_designed_weapon_shows_its_die_and_goes_with_the_squad_into_a_skirmish():
    path = new_squad("Owls", Random(1))
    async with opened(lambda: SquadBuilder(path), Skirmish().items) as player:
        await player.click_on("In hand")
        await player.press("enter", "j", "j", "l", "j", "l", "j", "j", "enter")
        assert "d12" in player.lines[2]
        await player.press(*"silent", "enter")
        assert "d10" in player.lines[2]
        await player.press("escape")
        await player.click_on("add it to your catalogue")
        assert [str(thing.damage) for thing in own_gear().things] == ["d10"]
        await player.press("d", "z", "escape")
        await player.click_on("Squad")
        await player.click_on("Fight")
        crew = [recruit for recruit in player.fight.header.setup.recruits if recruit.has(Body)][:4]
    assert [who.part(Identity).name for who in crew] == [member["name"] for member in squads.load_squad(path).members]
    assert crew[0].part(Kit).weapons[0].tags == ("silent",)


@on_screen
async def test_data_is_put_in_a_safe_that_moves_and_is_copied_with_it():
    def safes():
        panels = (recruit for recruit in document.setup.recruits if recruit.has(ControlPanel))
        return [recruit.part(Place).at for recruit in panels if recruit.part(ControlPanel).safe]

    async with editing(document := Document.blank()) as player:
        await add(player, "data")
        await player.click((20, 5))
        await player.press("e")
        await player.click_on("Safe")
        assert safes() == [(20, 5)]
        await player.press("escape", "s")
        await drag(player, (20, 5), (22, 7))
        await player.press("c", "l", "enter")
        await add(player, "safe")
        await player.press("l", "enter")
        assert safes() == [(22, 7), (23, 7), (24, 7)]
        await player.press("e", "end", "up", "up", "up", "right")
        assert safes() == [(22, 7), (23, 7)]


@on_screen
async def test_a_vehicle_is_fitted_from_what_its_type_offers_until_its_mounts_are_full():
    def guns():
        (vehicle,) = (recruit for recruit in document.setup.recruits if recruit.has(Chassis))
        return [weapon.name for weapon in vehicle.part(Kit).weapons]

    async with editing(document := Document.blank()) as player:
        await add(player, "vehicle", "transport heli")
        await player.click((8, 4))
        await player.press("e")
        await player.click_on("add…")
        await player.click_on("Missiles")
        for _ in range(2):
            await player.press("down", "enter", *"gatling", "enter")
        assert guns() == ["Missiles", "Gatling gun", "Gatling gun"] and "add…" not in player.text
        await player.press("up", "enter", *"nothing", "enter")
        assert guns() == ["Missiles", "Gatling gun"]
        await player.press("home", "down", "enter", *"sedan", "enter")
        assert guns() == [] and "Option" not in player.text


@on_screen
async def test_a_number_is_typed_into_its_field():
    async with editing(document := Document.blank()) as player:
        await player.press("O", "down", "down", "down", *"4509")
        assert document.setup.seconds == 450 and "at most 3600" in player.text


@pytest.mark.parametrize(("unit", "field"), [({"type": "decker"}, "Deck"), ({"gear": ["Medkit"]}, "Armour")])
@on_screen
async def test_a_fighter_can_go_without_what_its_type_has(unit, field):
    document = Document.blank()
    document.set(document.table["unit"][0], unit)
    async with editing(document) as player:
        await player.press("e")
        await player.click_on(f" {field} ")
        await player.press(*"nothing", "enter")
        assert document.mistakes == [] and not document.setup.recruits[0].has(Deck)


@on_screen
async def test_a_stash_is_put_on_the_map():
    async with editing(document := Document.blank()) as player:
        await add(player, "stash")
        await player.press("enter")
    assert [recruit.part(Identity).name for recruit in document.setup.recruits if recruit.has(Secret)] == [
        "Silenced pistol"
    ]
