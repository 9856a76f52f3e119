"""A key does what the player had in mind, and the panel's words say whom and what they mean."""

import pytest

from game.analysis.threat import Exposure
from game.explain import hints
from game.explain.text import plain
from game.model import orders as o
from game.model.base import replace
from game.rules.gunfire import blasts
from game.ui.fight.exposure import exposure_rows
from game.ui.fight.screen import FightScreen
from game.ui.fight.turn import TurnPanel
from tests.kit import Bout, befall, crew, foe
from tests.ui.driver import on_screen, playing

ADA = crew(at=(0, 1), weapons=["Assault rifle", "Smoke grenade", "Frag grenade"], stats={"DEX": 16})
FENCE = " ".join([".=" + "." * 38] * 3 + ["." * 40] * 5)


def panel(bout, room):
    return [plain(line) for line in TurnPanel(Exposure(bout.view(), 0), (), ()).rows(29, room)]


@on_screen
async def test_a_choice_to_aim_first_survives_a_change_of_target():
    async with playing(ADA, foe(at=(20, 1)), foe("Ed", (20, 6))) as player:
        await player.press("a")
        if not player.screen.mode.aiming:
            await player.press("a")
        first = player.screen.mode.target
        await player.press("tab", "f")
        given = [step.decision.order for step in player.fight.steps if step.decision]
        assert given[0] == o.Aim(3 - first)


@on_screen
async def test_getting_up_to_fire_opens_on_the_enemy_who_aims_at_a_friend():
    ed = foe("Ed", (30, 2), weapon="Carbine", stats={"DEX": 18}, script=["aim Cy"])
    units = ADA, crew("Cy", (3, 6), script=[]), foe(at=(8, 1), weapon="Carbine", script=[]), ed
    async with playing(*units, map=FENCE) as player:
        await player.press("d", "f")
        assert player.screen.mode.target == 3


def test_the_line_for_getting_up_names_who_is_in_line():
    bout = Bout(ADA, foe(at=(20, 1)), map=FENCE)
    bout.do("Ada", o.Drop())
    assert any("get up" in line and "sees Bo" in line for line in panel(bout, 14))


def test_a_shot_at_one_who_flees_says_so_however_little_room_there_is():
    bout = Bout(ADA, foe("Lanyard", (12, 1)), foe("Ed", (39, 8)), map=" ".join(["." * 40] * 7 + ["#" * 40, "." * 40]))
    befall(bout, lambda table: table.amend(1, replace(bout.scene.nerves[1], fleeing=True)))
    bout.turn("Ada")
    assert panel(bout, 0).count("  Lanyard is fleeing") == 1


def test_the_cover_beside_an_enemys_name_is_said_to_be_the_fighters_own():
    exposure = Exposure(Bout(ADA, foe("Lanyard", (12, 1), weapon="Carbine")).view(), 0)
    rows = map(plain, exposure_rows(exposure, exposure.staying, 29))
    assert any(line.startswith("Lanyard") and line.endswith("you: no cover") for line in rows)


@on_screen
async def test_carrying_on_with_no_plan_says_what_ends_one():
    async with playing(ADA, foe()) as player:
        await player.press("@")
        assert "a new order ends a halted move" in player.text


@pytest.mark.parametrize("keys", ["o", "om"])
@on_screen
async def test_a_frag_with_no_target_is_put_clear_of_its_thrower(keys):
    rooms = " ".join(["." * 20 + "#" + "." * 19] * 9)
    kit = ["Pistol", *["Smoke grenade"] * (keys == "om"), "Frag grenade"]
    ring = [crew(f"Cy {x}", (x, 4), script=[]) for x in (1, 11)]
    async with playing(ADA | {"at": (6, 4), "weapons": kit}, *ring, foe(at=(39, 8), script=[]), map=rooms) as player:
        await player.press(*keys)
        mode = player.screen.mode
        weapon = mode.view.kit[0].weapons[mode.kind]
        assert (weapon.name, blasts.caught(mode.view, mode.cursor, weapon.radius)) == ("Frag grenade", [])


@on_screen
async def test_the_help_explains_the_panels_signs_on_its_first_page():
    async with playing(ADA, foe()) as player:
        await player.press("?")
        assert all(words in player.text for words in ("0%?   the risk may", "0%!   the risk is", "break the chance"))


@pytest.mark.parametrize(("line", "name"), [("│ 0%!", "risk rises"), ("│ 0%?", "risk in doubt"), ("9% break", "break")])
def test_each_of_the_panels_signs_has_a_hint(line, name):
    assert list(hints.pressing(Bout(ADA, foe()).scene, (), "crew", line)) == [name]


@on_screen
async def test_a_sign_on_the_panel_brings_its_hint(monkeypatch):
    monkeypatch.setattr(FightScreen, "HINTS", True)
    async with playing(ADA, foe(at=(6, 2), weapon="Carbine", script=[]), map=FENCE) as player:
        await player.press("d")
        assert "%?" in player.text and hints.HINTS["risk in doubt"] in player.text
