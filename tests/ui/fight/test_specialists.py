"""Driving, decking, close combat, grenades and spells, from the screen."""

import random

import pytest

from game.analysis import attacks
from game.analysis.threat import threats
from game.content import scenario
from game.model import events as e
from game.model import orders as o
from game.model.geometry import DIRECTIONS
from game.rules.gunfire import recoil
from game.rules.gunfire.shooting import Pose
from game.ui.app import Hairtrigger
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight
from game.ui.map.vehicle_marks import vehicle_marks
from game.ui.toolkit import keys
from tests.kit import Bout, crew, events_of, every, foe
from tests.ui.driver import Player, on_screen, playing

DUMMY = foe(at=(60, 8), traits=["dummy"])
DRIVER = {"name": "Ada", "side": "crew", "aboard": "Car", "weapon": "Pistol"}
CAR = {"name": "Car", "type": "Sedan", "at": (2, 3)}
DECKER = crew(skills={"software": 200}, deck={"level": 3, "programs": ["ward"]}, traits=["decker"])
NET = [
    {"name": "Gate", "links": ["Core"], "device": [{"kind": "camera", "at": (30, 4)}]},
    {"name": "Core", "ice": [{"kind": "barrier", "level": 1}], "device": [{"kind": "data", "name": "Ledger"}]},
]


def orders(player):
    return [step.decision.order for step in player.fight.steps if step.decision]


@on_screen
async def test_the_drive_preview_ends_where_the_car_does():
    async with playing(DRIVER, DUMMY, vehicle=[CAR]) as player:
        await player.press("up", "up", "up", "right")
        assert "3 m/s +3" in player.text
        shown = player.screen.mode.outcome.run.cells
        await player.press("enter")
        assert orders(player) == [o.Drive(3, 1)]
        assert player.scene.cells(2) == shown


@on_screen
async def test_the_drive_panel_warns_of_a_crash_a_test_and_the_stopping_distance():
    async with playing(DRIVER, DUMMY, vehicle=[CAR | {"speed": 20}]) as player:
        assert "Then 16 m to stop" in player.text
        await player.press("left")
        assert "Drive test" in player.text
        assert "Hits the edge of the map" in player.text


@on_screen
async def test_a_click_far_off_drives_there_and_stops():
    async with playing(DRIVER, DUMMY, vehicle=[CAR]) as player:
        await player.click((40, 4))
        assert player.scene.motion[2].speed == 0
        assert min(abs(x - 40) for x, _ in player.scene.cells(2)) <= 1


@on_screen
async def test_walking_into_a_car_offers_its_seats():
    async with playing(crew(at=(1, 3)), DUMMY, vehicle=[CAR]) as player:
        await player.press("right")
        await player.click_on("Take the wheel")
        await player.click_on("Hot-wire Car")
        await player.press("enter")
        assert orders(player)[:2] == [o.Board(2, 0), o.Hotwire()]


@on_screen
async def test_a_net_run_by_keys_and_mouse_steals_the_data():
    goal = [{"kind": "steal", "who": "Ledger"}]
    async with playing(DECKER, DUMMY, node=NET, objective=goal) as player:
        await player.press("J")
        assert "THE NET" in player.text
        assert "Copy Ledger" not in player.text
        assert (30, 4) in player.screen.mode.overlay()[1]
        await player.press("p")
        assert "95% -2" in player.text
        await player.click_on("Hop to Core")
        await player.click_on("Hop to Core")
        while not player.fight.over:
            await player.press("enter")
        assert player.fight.world.ended.reason == "objective"


@on_screen
async def test_a_long_copy_stays_chosen():
    devices = [{"kind": "camera", "at": (30, 4)}, {"kind": "data", "name": "Ledger", "work": 9}]
    async with playing(DECKER, DUMMY, node=[{"name": "Gate", "device": devices}]) as player:
        await player.press("J", "down", "enter", "enter")
        assert orders(player)[-1] == orders(player)[-2]
        assert "▸Copy Ledger" in player.text


@on_screen
async def test_walking_into_an_enemy_strikes_it_with_the_odds_shown_first():
    async with playing(crew(weapon="Broadsword"), foe(at=(1, 0), traits=["dummy"])) as player:
        assert "→ Bo" in player.text
        await player.press("right")
        assert set(orders(player)) == {o.Strike(1)}


@on_screen
async def test_the_aim_panel_charges_and_stuns_where_no_one_may_die():
    goal = [{"kind": "defeat", "bloodless": True}]
    async with playing(crew(weapon="Broadsword"), foe(at=(5, 0), traits=["dummy"]), objective=goal) as player:
        await player.press("f")
        assert "charge -15" in player.text
        await player.press("f")
        assert orders(player)[-1] == o.Strike(1, stun=True)


@on_screen
async def test_an_animated_charge_is_played_out_and_the_next_turn_comes():
    async with playing(crew(weapon="Broadsword"), foe(at=(5, 0), traits=["dummy"]), pace=0.01) as player:
        await player.settle()
        await player.press("f", "f")
        assert orders(player)[-1] == o.Strike(1)
        assert player.screen.mode is not None and player.scene.clock.second > 1


@on_screen
async def test_a_grenade_is_previewed_and_thrown():
    async with playing(crew(weapons=["Frag grenade"]), foe(at=(9, 0), traits=["dummy"])) as player:
        await player.press("o")
        assert "to land on the spot" in player.text
        await player.press("o")
        assert orders(player) == [o.Lob(0, (9, 0))]


@on_screen
async def test_a_caster_sees_the_drain_of_each_force():
    async with playing(crew(spells=["bolt", "ward"], level=1), foe(at=(9, 0), traits=["dummy"])) as player:
        await player.press("C", "+")
        assert "1 d4  POW" in player.text
        assert "2 d6  CON" in player.text
        await player.press("C")
        assert orders(player) == [o.Cast("bolt", 2, 1)]


@on_screen
async def test_the_bot_can_be_handed_one_fighter_or_the_whole_fight():
    units = (crew(weapon="Pistol"), crew("Cy", (0, 2), weapon="Pistol"), foe(traits=["dummy"]))
    async with playing(*units, seconds=4) as player:
        handed = player.actor
        await player.press("A", ".")
        assert (player.scene.clock.second, player.actor != handed) == (2, True)
        fight = player.fight
        await player.press("B")
        assert fight.over
        assert {shot.who for shot in every(events_of(fight.steps), e.Fired)} == {0, 1}


@on_screen
async def test_a_crowd_moves_in_one_animation():
    crowd = foe("Rat", (60, 4), count=30, script=["go 40 4"])
    async with playing(crew(stats={"DEX": 18}), crowd, pace=1) as player:
        screen = player.screen
        frames = [seconds for seconds in screen.flow(player.fight.give(o.Wait())) if seconds]
        assert len(every(events_of(player.fight.steps), e.Moved)) > 20
        assert 0 < len(frames) <= 8


@on_screen
async def test_a_caster_is_feared_for_its_spell_and_a_brawler_for_its_charge():
    caster = foe("Hex", (9, 0), spells=["bolt"], skills={"sorcery": 61, "pistol": 22}, weapon="Pistol")
    near, far = (foe(name, (x, 2), weapon="Broadsword", skills={"melee": 70}) for name, x in (("Ox", 5), ("Yak", 30)))
    async with playing(crew(stats={"DEX": 18}), caster, near, far) as player:
        found = threats(player.fight.view, 0, Pose((0, 0)))
        assert [(danger.who, danger.chance.total, danger.kind) for danger in found] == [
            (1, 61, "spell"),
            (2, 55, "charge"),
        ]
        assert "61%      spell" in player.text


@on_screen
async def test_an_armed_drone_is_a_danger():
    drone = {"name": "Wasp", "type": "Gun drone", "side": DUMMY["side"], "at": (9, 3)}
    async with playing(crew(), DUMMY, vehicle=[drone]) as player:
        assert [(danger.who, danger.kind) for danger in threats(player.fight.view, 0, Pose((0, 0)))] == [(2, "shot")]


@on_screen
async def test_a_tank_is_a_danger_but_its_drivers_pistol_is_not():
    driver = {"name": "Bo", "side": DUMMY["side"], "aboard": "Car", "weapon": "Pistol", "script": ["wait"]}
    driver["skills"] = {"pistol": 20, "heavy": 70}
    async with playing(crew(), driver, vehicle=[CAR | {"type": "Battle tank", "at": (12, 3)}]) as player:
        (danger,) = threats(player.fight.view, 0, Pose((0, 0)))
        assert (danger.who, danger.chance.terms["skill"]) == (1, 70)


@on_screen
async def test_the_camera_keeps_a_moving_car_in_view_with_the_road_before_it():
    async with playing(DRIVER, DUMMY, vehicle=[CAR | {"at": (20, 3), "speed": 8}]) as player:
        await player.press("enter")
        window, (x, _) = player.screen.map.window, player.scene.at(2)
        assert window.left < x
        assert window.right >= x + 30


@on_screen
async def test_a_spray_opens_on_the_thickest_bunch_and_counts_it():
    bunch = [foe(f"Rat {y}", (20, y), traits=["dummy"]) for y in (4, 5, 6)]
    async with playing(crew(weapon="SMG"), foe(at=(8, 0), traits=["dummy"]), *bunch) as player:
        await player.press("s")
        assert player.screen.mode.cursor == (20, 5)
        spray = attacks.options(player.fight.view, 0, 3)[-1]
        assert (spray.name, len(spray.others)) == ("spray 10", 2)


@on_screen
async def test_the_aim_panel_opens_the_odds_in_full():
    async with playing(crew(weapon="Pistol"), foe(at=(9, 0), traits=["dummy"])) as player:
        await player.press("f", "%")
        assert "The odds against Bo, 9 m off" in player.text


@on_screen
async def test_enter_ends_only_a_turn_with_no_action_left():
    async with playing(crew(), foe(at=(30, 0), traits=["dummy"])) as player:
        await player.press("enter")
        assert orders(player) == []
        await player.press("right", "right", "right", "right", "enter")
        assert orders(player)[-1] == o.Wait()


@on_screen
async def test_a_tank_driver_is_shown_its_guns_and_fires_them():
    async with playing(DRIVER, DUMMY, vehicle=[CAR | {"type": "Battle tank"}]) as player:
        await player.click_on("Work the main gun")
        await player.press("enter", "f", "f")
        assert orders(player) == [o.Man(0), o.Fire(1)]


@pytest.mark.parametrize("name", scenario.shipped())
@on_screen
async def test_random_keys_break_no_shipped_scenario(name):
    dice = random.Random(name)
    quiet = ("quit", "delegate all", "theme")
    pool = [names[0] for action, names in keys.KEYS.items() if action not in quiet] + [*"hjklff", "escape", "enter"]
    app = Hairtrigger(lambda: FightScreen(new_fight(scenario.load(name), 1)), pace=0)
    async with app.run_test(size=(80, 24)) as pilot:
        player = Player(pilot)
        await player.settle()
        await player.press(*(key for key in dice.choices(pool, k=25) if key != "A"))
        assert app.fault is None


@pytest.mark.parametrize("heading", ["east", "south-east"])
def test_an_aeroplane_has_wings_on_both_sides_and_only_its_fuselage_is_drawn_solid(heading):
    jet = {"name": "Jet", "type": "Private jet", "at": (12, 12), "heading": heading, "mph": 10}
    scene = Bout(crew(), foe(), vehicle=[jet], map=" ".join(["." * 40] * 40)).scene
    (who,) = scene.chassis
    marks, (dx, dy) = vehicle_marks(scene, who, "crew", (12, 12)), DIRECTIONS[scene.motion[who].heading]
    assert {cell for cell, mark in marks.items() if not mark.faint} == set(scene.cells(who))
    aside = [(y - 12) * dx - (x - 12) * dy for x, y in marks]
    assert min(aside) <= -6 and max(aside) >= 6


@on_screen
async def test_a_key_for_what_a_fighter_lacks_says_so():
    async with playing(crew(), foe()) as player:
        await player.press("J")
        assert "This fighter has no deck." in player.text


@on_screen
async def test_recoil_past_control_is_shown_as_what_it_costs():
    gun = {"skill": "rifle", "calibre": "heavy"}
    async with playing(crew(weapon=gun, stats={"DEX": 16}), foe(traits=["dummy"], at=(60, 0))) as player:
        await player.press("f")
        await player.click_on("double")
        await player.press(*["enter"] * (player.scene.clock.second == 1))
        over = player.scene.trigger[0].recoil - recoil.control(player.scene, 0, player.scene.weapon(0))
        assert f" {over} over" in player.text


@on_screen
async def test_a_change_of_mode_is_offered_only_where_there_is_another():
    async with playing(crew(weapon="Pistol"), foe(at=(9, 1), traits=["dummy"])) as player:
        await player.press("f")
        assert "m mode" in player.text
    async with playing(crew(weapon="Razor ring"), foe(at=(12, 1), traits=["dummy"])) as player:
        await player.press("f")
        assert "▸throw" in player.text
        assert "m mode" not in player.text


@on_screen
async def test_a_driver_who_is_cut_short_is_told_why():
    latecomer = foe("Cy", (60, 1), arrives=3, script=["wait"])
    async with playing(DRIVER, DUMMY, latecomer, vehicle=[CAR]) as player:
        await player.click((40, 4))
        assert "STOP  Cy is in sight." in player.text


@on_screen
async def test_the_net_panel_prices_each_move_in_trace_and_warns_of_a_mark():
    nodes = [{"name": "Gate", "links": ["Trunk"]}, {"name": "Trunk", "trace": 7}]
    async with playing(DECKER, DUMMY, node=nodes) as player:
        await player.press("J")
        assert "+7" in next(line for line in player.text.splitlines() if "▸Hop to Trunk" in line)
        assert "0/18" in player.text and "makes them suspicious" in player.text
        await player.press("enter")
        assert "7/18" in player.text and "searching at 12" in player.text
