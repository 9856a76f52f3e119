"""Enter, the aim panel, the flank and the watch offer nothing foolish."""

import pytest

from game.analysis import attacks
from game.analysis.default_action import default_action
from game.model import orders as o
from game.model.base import replace
from tests.kit import FIELD, Bout, crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_no_shot import ADA, GUN, STREET, bo

DUMMY = foe(at=(20, 0), traits=["dummy"])
RIFLEMAN = crew(weapon="Assault rifle", stats={"DEX": 18, "STR": 18})


def offered(bout, name="Ada"):
    bout.turn(name)
    return default_action(bout.view(), bout[name])


def given(player):
    return [step.decision.order for step in player.fight.steps if step.decision and not step.decision.why]


def riding_in(kind, *others, **top):
    riders = [{"name": name, "side": "crew", "aboard": "Ours", "weapon": "Pistol"} for name in ("Cy", "Ada")]
    ours = {"name": "Ours", "type": kind, "side": "crew", "at": (8, 4), "heading": "east"}
    return Bout(*riders, *others, vehicle=[ours, *top.get("vehicle", ())])


def test_a_gunner_takes_the_main_gun_against_a_tank_and_fires_it():
    tank = {"name": "Anvil", "type": "Battle tank", "side": "foes", "at": (50, 4), "heading": "west"}
    bout = riding_in("Battle tank", {"name": "Bo", "side": "foes", "aboard": "Anvil", "script": []}, vehicle=[tank])
    bout.do("Ada", offered(bout).order)
    assert bout.scene.weapon(bout["Ada"]).name == "Main gun"
    assert offered(bout).order == o.Fire(bout["Anvil"])


@on_screen
async def test_a_pilot_fires_the_vehicles_gun():
    pilot = {"name": "Ada", "side": "crew", "aboard": "Ours", "weapon": "Pistol"}
    ours = {"name": "Ours", "type": "Battle tank", "side": "crew", "at": (8, 4), "heading": "east"}
    async with playing(pilot, DUMMY | {"at": (40, 4)}, vehicle=[ours]) as player:
        await player.press("f", "f")
        assert [type(order) for order in given(player)][:1] == [o.Man]
        assert isinstance(given(player)[1], o.Fire | o.Spray)


def test_an_aim_is_spent_on_the_called_shot():
    bout = Bout(RIFLEMAN, foe(at=(20, 0), armour="Army kit"), map=FIELD[:19] + "o" + FIELD[20:])
    bout.do("Ada", o.Aim(bout["Bo"]))
    assert offered(bout).order == o.Fire(bout["Bo"])


def test_a_hopeless_shot_is_aimed_first():
    bout = Bout(crew(weapon=GUN | {"range": 200}, skills={"rifle": 1}), foe(at=(60, 0), armour="Army kit"))
    assert all(map(attacks.is_hopeless, attacks.options(bout.view(), bout["Ada"], bout["Bo"])))
    assert offered(bout).order == o.Aim(bout["Bo"])


def test_a_target_that_cannot_be_hurt_is_passed_over_for_one_that_can():
    tank = {"name": "Anvil", "type": "Battle tank", "side": "foes", "at": (15, 6), "heading": "west"}
    bout = Bout(crew(weapon=GUN), foe(at=(30, 0)), vehicle=[tank])
    bout.do("Ada", o.Aim(bout["Anvil"]))
    assert offered(bout).enemy == bout["Bo"]


@on_screen
async def test_an_empty_vehicle_is_offered_only_by_tab():
    car = {"name": "Car", "type": "Sedan", "side": "foes", "at": (6, 0)}
    ground = "..........#.. ..........#.. ..........#.."
    async with playing(RIFLEMAN, foe(at=(12, 0), script=[]), vehicle=[car], map=ground) as player:
        await player.press("enter", "enter", "f", "f")
        assert given(player) == []
        await player.press("tab")
        assert player.screen.mode.target == 2


def test_nothing_is_fired_over_a_friend():
    horde = [foe(f"Z{x}", (x, 1)) for x in range(12, 15)]
    bout = Bout(RIFLEMAN | {"at": (0, 1)}, crew("Cy", (11, 1)), *horde)
    choices = attacks.options(bout.view(), bout["Ada"], offered(bout).enemy)
    assert max(choices, key=lambda option: attacks.worth(bout.view(), option)).friends
    assert not offered(bout).attack.friends


def test_one_who_is_about_to_shout_comes_before_an_easier_target():
    bout = Bout(RIFLEMAN, foe(at=(5, 0), weapon=GUN, armour="Armoured coat"), foe("Di", (12, 5), weapon=GUN))
    assert offered(bout).enemy == bout["Di"]
    nerves = bout.view().nerves
    nerves[bout["Bo"]] = replace(nerves[bout["Bo"]], alarmed=True)
    assert offered(bout).enemy == bout["Bo"]


@on_screen
async def test_the_aim_panel_keeps_a_picked_mode_for_other_targets_and_later_turns():
    async with playing(RIFLEMAN, DUMMY, foe("Di", (20, 8), traits=["dummy"])) as player:
        await player.press("f")
        assert player.screen.mode.option.name != "single"
        await player.click_on("single")
        await player.press("tab")
        assert player.screen.mode.option.name == "single"
        await player.press("f", "f")
        assert player.screen.mode.option.name == "single"


@on_screen
async def test_one_who_is_down_gets_up_to_go_to_a_flank():
    async with playing(ADA, bo(), map=STREET) as player:
        await player.press("g", "f")
        seconds, path = player.screen.mode.preview.seconds, player.screen.mode.preview.path
        await player.press("escape", "d", "g", "f")
        assert player.screen.mode.preview.seconds == seconds
        assert "Gets up first" in player.text
        await player.press("enter")
        assert given(player)[:3] == [o.Drop(), o.Rise(), o.Go(path)]


@pytest.mark.parametrize("key", ["ww", "W"])
@pytest.mark.parametrize(("at", "second"), [((1, 1), o.Rise), ((10, 1), o.Watch)], ids=["behind cover", "in the open"])
@on_screen
async def test_a_watch_is_never_set_blind(key, at, second):
    async with playing(ADA | {"at": at}, bo(), map=STREET) as player:
        await player.press("d", *key)
        kinds = [type(order) for order in given(player)]
        assert kinds[:2] == [o.Drop, second]
        assert o.Watch in kinds
