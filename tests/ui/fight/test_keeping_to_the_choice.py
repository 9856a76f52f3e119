"""A key does what the player had in mind, and the panel's words say whom and what they mean."""

import pytest

from game.analysis.alternatives import Alternative
from game.analysis.risks import Risks
from game.analysis.supposing import supposing
from game.analysis.threat import Exposure
from game.explain import hints
from game.explain.text import plain
from game.model import orders as o
from game.model.base import replace
from game.rules.gunfire import blasts
from game.session import taught
from game.session.plans import quick
from game.session.plans.planner import Planner
from game.session.plans.steps import GoTo, Plan
from game.ui.fight.alternative_rows import alternative_rows
from game.ui.fight.exposure import exposure_rows
from game.ui.fight.modes.base import AimHabit
from game.ui.fight.screen import FightScreen
from game.ui.fight.turn import TurnPanel
from game.ui.teaching.hinter import SUBJECT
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
    assert any("get up" in line and "may see Bo" in line for line in panel(bout, 14))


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


@pytest.mark.parametrize("name", ["risk rises", "risk in doubt", "break"])
def test_each_of_the_panels_signs_has_a_hint(name):
    assert name in hints.HINTS and list(hints.pressing(Bout(ADA, foe()).scene, (), "crew", {"", name})) == [name]


@on_screen
async def test_a_name_that_looks_like_a_sign_brings_no_hint(monkeypatch):
    monkeypatch.setattr(FightScreen, "HINTS", True)
    async with playing(crew("9% break", weapon="SMG"), foe(traits=["dummy"])) as player:
        await player.press(".")
        assert "9% break" in player.text and "break" not in taught.recall(SUBJECT)


@on_screen
async def test_a_sign_on_the_panel_brings_its_hint(monkeypatch):
    monkeypatch.setattr(FightScreen, "HINTS", True)
    async with playing(ADA, foe(at=(6, 2), weapon="Carbine", script=[]), map=FENCE) as player:
        await player.press("d")
        assert "%?" in player.text and hints.HINTS["risk in doubt"] in player.text


@on_screen
async def test_the_fire_line_gives_the_way_of_firing_that_its_key_keeps():
    async with playing(ADA, foe(at=(20, 1), script=["wait"])) as player:
        player.screen.aim_habits[0] = AimHabit("burst", 7)
        player.screen.command()
        await player.press("escape")
        line = player.screen.mode.turn.offered[0].attack
        await player.press("f")
        assert line.name == player.screen.mode.option.name == "burst 7"
        await player.press("escape")
        await player.click_on("% hurt│")
        assert player.screen.mode.option.name == "burst 7"


@on_screen
async def test_the_fire_line_gives_the_called_shot_that_its_key_opens_on_and_names_a_friend_in_the_way():
    idle = {"script": ["wait"]}
    marksman = crew(at=(0, 1), weapons=["Marksman rifle", "Knife"], stats={"DEX": 16})
    async with playing(marksman, crew("Cy", (6, 1), **idle), foe(at=(5, 1), weapon="Pistol", **idle)) as player:
        player.screen.give(o.Aim(2), quick.for_a_second())
        await player.settle()
        while player.actor != "Ada":
            await player.press(".")
        assert "called shot may hit Cy" in player.text
        await player.press("f")
        assert player.screen.mode.option.called


@pytest.mark.parametrize(("kick", "warned"), [(0, False), (20, True)])
def test_the_watch_line_warns_of_ruinous_recoil(kick, warned):
    bout = Bout(ADA | {"stats": {"DEX": 16, "STR": 16}}, foe(at=(20, 1)))
    bout.turn("Ada")
    view = supposing(bout.view(), 0, replace(bout.scene.trigger[0], recoil=kick))
    rows = alternative_rows(view, 0, [Alternative("watch", Risks(Exposure(view, 0)).at())], 29, 0)
    assert [plain(line) for line in rows[1:]] == ["  recoil: 4th shot at -39"] * warned


@pytest.mark.parametrize("settled", [False, True])
def test_a_halted_move_is_kept_only_if_it_can_be_carried_on(settled):
    bout = Bout(ADA, foe(at=(20, 1)))
    bout.turn("Ada")
    planner = Planner()
    planner.plans[0] = Plan((GoTo((15, 1), quarry=1 if settled else None),), halted=True)
    assert planner.next(bout.view(), 0) is None and planner.is_halted(0) != settled
    planner.carry_on(bout.view(), 0)
    assert isinstance(planner.next(bout.view(), 0), o.Go) != settled
