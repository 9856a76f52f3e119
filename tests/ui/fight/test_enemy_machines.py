"""What the side panel and the map tell of an enemy's drones and armed vehicles."""

import re

from game.analysis.tells import tells
from game.analysis.threat import Exposure
from game.explain.text import percent
from game.model import orders as o
from game.model.geometry import Area
from game.ui.fight import cards
from game.ui.fight.alarm import alarm_rows
from game.ui.map.danger_marks import danger_marks
from tests.kit import Bout, crew, foe
from tests.ui.driver import on_screen, playing

YARD = " ".join([*["." * 30] * 5, "#" * 30, "." * 30])
KITE = crew("Kite", (2, 1), weapon="Pistol", traits=["decker"], deck={"name": "Deck", "level": 4})
MAGPIE = foe("Magpie", (28, 6), script=["wait"] * 9)
SHRIKE = {"name": "Shrike", "type": "Gun drone", "side": "foes", "at": (16, 1)}
WASP = {"name": "Wasp", "type": "Gun drone", "side": "crew", "at": (4, 3)}


def figure(view):
    exposure = Exposure(view, 0)
    return percent(exposure.hurt(exposure.staying))


async def give(player, order):
    player.screen.give(order)
    await player.press()


@on_screen
async def test_the_panel_gives_a_drone_its_odds_and_says_that_they_are_a_guess():
    async with playing(KITE, MAGPIE, vehicle=SHRIKE, map=YARD) as player:
        shown = figure(player.fight.view)
        assert f"{shown}? hurt" in player.text and "? Shrike's skill is a guess" in player.text
        assert re.search(rf"Shrike +{shown}\? ", player.text)


@on_screen
async def test_a_rigger_is_shown_the_danger_to_its_body():
    async with playing(KITE, MAGPIE, vehicle=[SHRIKE, WASP], map=YARD) as player:
        await give(player, o.Rig(3))
        assert player.scene.link
        assert re.search(rf"Body.* {figure(player.fight.view)}\? hurt", player.text)
        assert "? Shrike's skill is a guess" in player.text


@on_screen
async def test_a_decker_is_shown_the_same():
    node = {"name": "Mesh", "level": 1, "device": [{"kind": "camera", "name": "Cam", "at": (9, 0)}]}
    juno = crew("Juno", (2, 4), script=["wait"] * 9)
    async with playing(KITE, juno, MAGPIE, vehicle=SHRIKE, node=node, map=YARD) as player:
        await give(player, o.JackIn(*player.scene.node))
        assert re.search(rf"Body.* {figure(player.fight.view)}\? hurt", player.text)
        assert "? Shrike's skill is a guess" in player.text


def test_the_overlay_has_a_digit_under_a_drones_gun():
    exposure = Exposure(Bout(KITE, MAGPIE, vehicle=SHRIKE, map=YARD).view(), 0)
    hurt = exposure.hurt(exposure.standing_at((3, 1)))
    assert danger_marks(exposure, Area(3, 1, 3, 1))[3, 1][0] == str(int(10 * hurt)) != "0"


def test_the_roster_lists_the_drones_and_armed_vehicles_that_have_been_seen():
    others = [
        {"name": "Truck", "type": "Armed utility truck", "side": "foes", "at": (22, 2)},
        {"name": "Sedan", "type": "Sedan", "side": "foes", "at": (10, 3)},
        SHRIKE | {"name": "Hidden", "at": (20, 6)},
    ]
    view = Bout(KITE, MAGPIE, vehicle=[SHRIKE, *others], map=YARD).view()
    lines = ["".join(span.text for span in line) for line in cards.squad(view, "foes", "crew", 30)[1:]]
    assert [line.split()[0] for line in lines] == ["Shrike", "Truck"]


def test_a_fixed_turret_is_not_warned_against_a_step():
    turret = {"name": "Turret", "side": "crew", "at": (2, 1), "type": "turret"}
    aimer = foe(at=(16, 1), weapon="Carbine", stats={"DEX": 30}, script=["aim Turret"])
    bout = Bout(turret, aimer, KITE | {"at": (2, 6)}, map=YARD)
    bout.turn("Turret")
    text = "".join(span.text for line in alarm_rows(bout.view(), 0, tells(bout.view()), 30) for span in line)
    assert "! Bo's" in text and "A step" not in text
