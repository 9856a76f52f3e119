"""The turn's alternatives, what is remembered of unseen enemies, and clicks that must not start a rash move."""

import re

import pytest

from game.analysis import bounds, flanking
from game.analysis.alternatives import MOST_OFFERED, Alternatives
from game.analysis.default_action import Choices
from game.analysis.tells import Tells
from game.analysis.threat import Exposure
from game.analysis.ways import Ways
from game.model import orders as o
from game.model.base import replace
from game.model.events import Rolled
from game.rules.space import movement, paths
from game.ui.fight.alarm import noun
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action
from tests.engine.core.test_fallen import felled
from tests.kit import Bout, befall, crew, every, foe
from tests.ui.driver import on_screen, playing

YARD = " ".join(["." * 24] * 3 + ["...=....=" + "." * 15] + ["." * 24] * 3)
"""Ada and Bo each have a low wall, and she could run round his."""
ADA = crew(at=(2, 3), weapons=["Assault rifle", "Frag grenade"], stats={"DEX": 16, "STR": 16})
SMOKER = ADA | {"weapons": ["Assault rifle", "Smoke grenade"]}
BO = foe(at=(9, 3), weapon="Pistol", stats={"DEX": 8}, script=["wait"] * 9)
QUICK = {"stats": {"DEX": 18}}


def offers(bout, name="Ada"):
    bout.turn(name)
    view, who = bout.view(), bout[name]
    found = Alternatives(Choices(view, who), Exposure(view, who), Tells().of(view))
    return {one.kind: one for one in found.offered}


def test_pinning_the_gunman_lessens_the_risk_and_shooting_another_does_not():
    gunman = BO | {"name": "Di", "at": (22, 6), "weapon": "Assault rifle", "armour": "Army kit"}
    bout = Bout(ADA, BO | {"at": (12, 0), "weapon": "Knife", "traits": ["dummy"]}, gunman, map=YARD)
    found, exposure = offers(bout), Exposure(bout.view(), 0)
    staying = exposure.hurt(exposure.staying)
    assert found["fire"].risk.hurt == pytest.approx(staying)
    pin = found["pin"].attack.forecast
    assert found["pin"].risk.hurt == pytest.approx(staying * (1 - pin.out - pin.pinned))


@on_screen
async def test_the_alternatives_are_worked_out_once_for_a_prompt(monkeypatch):
    async with playing(ADA, BO | {"armour": "Army kit", "stats": {"DEX": 8, "CON": 30, "SIZ": 30}}, map=YARD) as player:
        built, build = [], Alternatives.__init__
        monkeypatch.setattr(Alternatives, "__init__", lambda self, *given: built.append(self) or build(self, *given))
        await player.press("d", ".")
        second = player.scene.clock.second
        assert second > 1 and player.screen.mode.turn.alternatives is built[-1]
        assert len(built) == second


def test_an_aim_is_offered_for_a_clearly_better_shot():
    found = offers(Bout(ADA, BO | {"armour": "Army kit"}, map=YARD))
    assert found["aim"].attack.forecast.out > found["fire"].attack.forecast.out
    assert found["aim"].risk.hurt > found["fire"].risk.hurt


def test_the_flank_that_is_offered_tests_the_enemys_nerve():
    bout = Bout(ADA, BO, map=YARD)
    found = offers(bout)
    assert len(found) <= MOST_OFFERED
    events = bout.do("Ada", o.Go(paths.route(bout.view(), 0, found["flank"].at)))
    assert [roll.who for roll in every(events, Rolled)] == found["flank"].others == [bout["Bo"]]


def test_one_who_was_pinned_out_of_sight_is_likelier_to_break_and_is_no_danger():
    bout = Bout(ADA, BO, crew("Cy", (2, 2), weapon="SMG", **QUICK), map=YARD)
    unpinned = offers(Bout(ADA, BO, map=YARD))["flank"].chance
    bout.do("Cy", o.Fire(bout["Bo"], "burst", 10), attack=90, nerve=90)
    assert bout.scene.nerves[bout["Bo"]].pinned and bout["Bo"] not in bout.view().sighted
    flank = offers(bout)["flank"]
    assert flank.chance > unpinned and flank.risk.hurt == 0
    events = bout.do("Ada", o.Go(paths.route(bout.view(), 0, flank.at)))
    assert [roll.who for roll in every(events, Rolled)] == [bout["Bo"]]


def test_a_cell_is_marked_just_if_a_move_there_would_outflank():
    view = Bout(ADA, BO, map=YARD).view()
    reach = paths.Reach(view, 0, movement.full_move(view, 0))
    marked = flanking.outflanking(view, 0, reach.costs)
    assert marked
    for cell in [cell for cell in reach.costs if cell[0] >= 7]:
        events = Bout(ADA, BO, map=YARD).do("Ada", o.Go(reach.path_to(cell)))
        assert bool(every(events, Rolled)) is (cell in marked)


def test_one_who_is_down_weighs_getting_up_against_staying_there():
    bout = Bout(ADA, BO | {"at": (20, 3)}, map=YARD)
    bout.do("Ada", o.Drop())
    found = offers(bout)
    assert found["look up"].others == [bout["Bo"]]
    assert found["stay down"].risk.hurt == 0 < found["look up"].risk.hurt


def test_nothing_worthless_is_offered():
    dummy = foe(at=(60, 0), traits=["dummy"])
    assert offers(Bout(ADA | {"at": (0, 0)}, dummy)).keys() <= {"fire", "aim"}


def test_no_grenade_is_offered_that_would_catch_a_friend():
    far = BO | {"at": (14, 3)}
    assert offers(Bout(ADA, far, map=YARD))["grenade"].others == [1]
    assert "grenade" not in offers(Bout(ADA, far, crew("Cy", (14, 5)), map=YARD))


def test_the_answers_to_an_aim_come_first():
    found = offers(Bout(SMOKER, BO | QUICK | {"at": (20, 3), "script": ["aim Ada"]}, map=YARD))
    assert list(found)[:3] == ["duck", "smoke", "spoil"]
    assert found["duck"].risk.hurt == 0 < found["smoke"].risk.hurt and found["smoke"].ducks


@on_screen
async def test_a_shot_at_one_who_aims_at_a_friend_gives_its_chance_to_spoil():
    async with playing(ADA, BO | QUICK | {"script": ["aim Cy"]}, crew("Cy", (2, 6)), map=YARD) as player:
        assert "% to spoil it" in player.text and "but it acts first" in player.text


def test_a_dying_friend_can_be_reached_and_then_staunched():
    bout, _ = felled(medic={"at": (5, 1)})
    bout.do("Ada", o.Go(paths.route(bout.view(), 0, offers(bout)["reach"].at)))
    assert offers(bout)["aid"].others == [bout["Cy"]]


@pytest.mark.parametrize(
    ("words", "keys", "shows"),
    [("a aim", ["a"], "▸aim first"), ("g f flank", ["g", "f"], "Outflanks Bo"), ("o frag", ["o"], "If it lands true")],
)
@on_screen
async def test_a_line_and_its_keys_open_the_same_thing(words, keys, shows):
    async with playing(ADA, BO, map=YARD) as player:
        assert "∟" in player.text
        await player.click_on(words)
        clicked = getattr(player.screen.mode, "cursor", None)
        assert shows in player.text
        await player.press("escape", *keys)
        assert shows in player.text and getattr(player.screen.mode, "cursor", None) == clicked


def test_an_aim_behind_smoke_is_a_threat_once_the_smoke_is_about_to_clear():
    friend = SMOKER | {"name": "Cy", "at": (1, 3), "stats": {"DEX": 17}}
    bout = Bout(SMOKER, BO | QUICK | {"at": (20, 3), "script": ["aim Ada", *["wait"] * 5]}, friend, map=YARD)
    bout.do("Cy", o.Lob(1, (6, 3)), o.Wait(), throw=1)
    bout.turn("Ada")
    warned = []
    while bout.scene.cloud:
        exposure = Exposure(bout.view(), 0)
        warned.append(([threat.kind for threat in exposure.at(exposure.staying)], Tells().of(bout.view())))
        bout.do("Ada", o.Wait())
        bout.turn("Ada")
    assert [kinds for kinds, _ in warned] == [[], [], ["called shot"]]
    assert [(tell.remembered, list(tell.victims)) for _, found in warned for tell in found] == [
        (True, []),
        (True, []),
        (True, [0]),
    ]


@on_screen
async def test_a_cooked_grenade_is_still_shown_when_its_thrower_is_out_of_sight():
    cook = BO | QUICK | {"at": (14, 3), "weapon": "Frag grenade", "script": ["prime 1 3"]}
    async with playing(ADA, cook, map=YARD) as player:
        await player.press("d")
        assert 1 not in player.fight.view.sighted
        assert all(words in player.text for words in ("Bo's cooked grenade", "As it was last seen", "◎"))
        assert "No known enemy has a shot" not in player.text


@on_screen
async def test_a_negligible_threat_does_not_head_the_panel():
    feeble = foe(at=(3, 3), weapon="Knife", skills={"melee": 1}, stats={"DEX": 3, "STR": 3, "SIZ": 3})
    async with playing(ADA | {"armour": "Army kit"}, feeble, map=YARD) as player:
        assert 0 < player.screen.stage.tells()[0].victims[0].hurt < 0.05
        assert "Bo's blow" not in player.text


def test_one_at_arms_length_threatens_a_blow():
    for at, word in (((3, 0), "blow"), ((6, 0), "charge")):
        view = Bout(crew(at=(2, 0), weapon="Pistol", stats={"DEX": 18}), foe(at=at)).view()
        assert [noun(tell) for tell in Tells().of(view)] == [word]


@pytest.mark.parametrize("cell", [(20, 3), (19, 2)])
@on_screen
async def test_a_click_on_or_beside_an_enemy_only_shows_the_move(cell):
    walled = YARD.replace("...=....=" + "." * 15, "." * 19 + "=....")
    async with playing(
        ADA | {"weapons": ["Knife"]}, BO | QUICK | {"at": (20, 3), "script": ["down"]}, map=walled
    ) as player:
        await player.hover(cell)
        await player.click(cell)
        assert player.scene.at(0) == (2, 3)
        await player.click(cell)
        assert player.scene.at(0) != (2, 3)


@pytest.mark.parametrize("hovers", [False, True])
@on_screen
async def test_a_click_into_danger_is_shown_first_even_if_it_was_pointed_at(hovers):
    gunmen = [BO | {"name": name, "at": (20, y), "weapon": "Assault rifle"} for name, y in (("Bo", 3), ("Di", 4))]
    async with playing(ADA, *gunmen, map=YARD) as player:
        if hovers:
            await player.hover((5, 5))
        player.screen.mode.pick((5, 5))
        assert player.scene.at(0) != (5, 5)
        player.screen.mode.pick((5, 5))
        assert player.scene.at(0) == (5, 5)


@on_screen
async def test_a_short_burst_leaves_the_long_one_on_the_panel():
    async with playing(ADA, BO | {"at": (20, 3), "armour": "Army kit", "traits": ["fearless"]}, map=YARD) as player:
        player.screen.planner.spares_prompts = False
        await player.press("f")
        await player.click_on("burst 3")
        await player.press("f", "f")
        assert "▸burst 3" in player.text and "burst 10" in player.text


@on_screen
async def test_one_who_has_run_is_told_of_undo():
    async with playing(ADA, BO | {"at": (20, 3)}, map=YARD) as player:
        await player.press(*["up", "down"] * 2, "up", "f")
        assert "z takes the last step back" in player.text


@on_screen
async def test_a_long_refusal_leaves_its_orders_name_whole():
    async with playing(ADA, BO, map=YARD) as player:
        player.app.push_screen(Chooser("Use", [Action("use", "First aid on Patch's chest: 5 s", print, "why " * 20)]))
        await player.settle()
        assert "First aid on Patch's chest: why" in player.text


def test_staying_down_under_an_aim_says_that_it_will_find_a_gap():
    bout = Bout(ADA, foe(at=(9, 3), weapon="Assault rifle", stats={"DEX": 8}), map=YARD)
    bout.do("Bo", o.Aim(0))
    assert offers(bout)["duck"].risk[:2] == (0, ("gap", bout["Bo"], 1))


@pytest.mark.parametrize("fleeing", [True, False])
def test_no_post_is_offered_against_one_who_flees(fleeing):
    bout = Bout(ADA, BO, map=YARD)
    befall(bout, lambda table: table.amend(1, replace(bout.scene.nerves[1], fleeing=fleeing)))
    assert bool(flanking.posts(Ways(bout.view(), 0))) != fleeing


def test_one_who_is_out_of_range_is_offered_the_whole_way_to_a_post_within_it():
    lane = " ".join(["." * 60] * 3 + ["." * 8 + "=" + "." * 17 + "=" + "." * 15 + "=" + "." * 17] + ["." * 60] * 3)
    bout = Bout(ADA | {"weapons": ["Shotgun"], "skills": {"rifle": 40}}, BO | {"at": (43, 3)}, map=lane)
    post = offers(bout)["shift"]
    assert post.seconds > 1 and post.at[0] == 25


@on_screen
async def test_enter_shows_its_risk_when_that_is_serious():
    async with playing(
        ADA | {"at": (5, 0)},
        BO | {"weapon": "Assault rifle", "skills": {"rifle": 90}, "traits": ["fearless"]},
        map=YARD,
    ) as player:
        assert re.search(r"Enter .*at once *│ ?\d+%", player.text)


@on_screen
async def test_one_key_sends_everyone_to_the_way_out():
    far, way_out = foe(at=(60, 8), weapon="Katana", script=["wait"] * 9), {"kind": "extract", "area": [20, 0, 23, 8]}
    job = {"kind": "reach", "area": [0, 0, 9, 8]}
    async with playing(ADA, crew("Cy", (2, 5)), far, objective=[job, way_out]) as player:
        await player.press("escape", ".", ".")
        await player.click_on("sends everyone to the way out")
        assert player.screen.fight.world.ended.winner == "crew"


def test_one_who_flanks_from_cover_is_not_offered_the_next_cell_of_it():
    lane = " ".join(["." * 30, *["....=" + "." * 25] * 3, "." * 30])
    bout = Bout(ADA | {"at": (3, 2)}, BO | {"at": (20, 2)}, map=lane)
    assert list(bounds.covered_posts(bout.view(), 0, (), near=False)) == []
    bout = Bout(ADA | {"at": (0, 0)}, BO | {"at": (20, 2)}, map=lane)
    assert list(bounds.covered_posts(bout.view(), 0, (), near=False))
