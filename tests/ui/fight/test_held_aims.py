"""Holding an aim by key and mouse, and what is shown to one who is held down."""

import pytest

from game.analysis import answers, held_aims
from game.analysis.default_action import default_action
from game.analysis.tells import tells
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.events import Fired, Rolled
from game.rules.gunfire import shooting
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from tests.kit import Bout, crew, events_of, every, foe, only
from tests.ui.driver import on_screen, playing

YARD = " ".join(["." * 30, "...=" + "." * 11 + "=" + "." * 14, "." * 30])
TOUGH = {"CON": 30, "SIZ": 30}
ADA = crew(at=(2, 1), weapons=["Carbine", "Smoke grenade"], stats={"DEX": 5, **TOUGH})
NO_GAP = {"shooting": {"gap_seconds": 0}}
"""For the tests of an aim that is held for many seconds."""


def enemy(*script):
    return foe(at=(16, 1), weapon="Pistol", stats={"DEX": 18, **TOUGH}, script=script)


def held_down(aims=9):
    bout = Bout(ADA, enemy(*["aim Ada"] * aims, "wait"), map=YARD, rules=NO_GAP)
    bout.do("Ada", o.Drop(), o.Wait())
    bout.turn("Ada")
    return bout


@pytest.mark.parametrize("mouse", [False, True])
@on_screen
async def test_an_aim_is_held_on_a_marker_unasked_until_it_fires(mouse):
    ducker = enemy("down", "wait", "up") | {"armour": {"name": "Suit", "die": "9d10"}}
    painter = ADA | {"weapons": [{"type": "Carbine", "damage": "d2"}]}
    async with playing(painter, ducker, map=YARD) as player:
        assert "f aim Bo" in player.text
        await (player.click((16, 1)) if mouse else player.press("f"))
        assert "At once, if it gets up" in player.text and "Called shot" in player.text
        await (player.click((16, 1)) if mouse else player.press("f"))
        assert only(events_of(player.fight.steps), Fired).on_aim
        assert (player.scene.clock.second, player.screen.planner.plans) == (3, {})


def test_both_sides_see_the_held_line_with_the_odds_that_are_then_rolled():
    bout = held_down()
    (ours,), (theirs,) = ([tell for tell in tells(bout.view(side)) if tell.who == 1] for side in ("crew", "foes"))
    assert ours == theirs and (ours.act, ours.at) == ("held aim", (2, 1))
    up = held_aims.risen(bout.view(), 0)
    assert held_aims.drawn(bout.view(), 0, rising=True) == {1: ours.victims[0].hurt}
    shown = shooting.shot_chances(up, 1, o.Fire(0))
    assert [roll.chance for roll in every(bout.do("Ada", o.Rise(), attack=95), Rolled)] == shown


@on_screen
async def test_a_step_is_no_answer_and_its_preview_warns():
    async with playing(ADA, enemy("aim Ada"), map=YARD) as player:
        assert "A step draws it" in player.text and "clear" not in player.text
        await player.press("g", "down")
        assert "Draws the aimed shot of Bo" in player.text


@on_screen
async def test_one_who_is_held_down_is_offered_to_stay_there_or_throw_smoke():
    async with playing(ADA, enemy(*["aim Ada"] * 9), map=YARD) as player:
        await player.press("d")
        for words in ("Bo's held aim", "If it rises", "stay down", "gets up into the aim", "stays down"):
            assert words in player.text
        await player.click_on("o smoke")
        assert "leaves the action" in " ".join(" ".join(line[48:] for line in player.lines).split())
        await player.press("enter")
        assert (player.actor, player.scene.clock.second, bool(player.scene.cloud)) == ("Ada", 1, True)


def test_the_overlay_counts_the_aimed_shot_even_for_a_cell_out_of_its_line():
    bout = Bout(crew(at=(0, 0)), enemy("aim Ada") | {"at": (19, 0)}, map="." * 20 + " ." + "#" * 19)
    bout.turn("Ada")
    exposure = Exposure(bout.view(), 0)
    assert exposure.hurt(exposure.standing_at((0, 1))) == pytest.approx(held_aims.drawn(bout.view(), 0)[1])
    assert answers.way_out(exposure, tells(bout.view())) is None


def test_a_watcher_is_feared_for_the_close_fire_of_its_own_turn():
    def feared(line):
        bout = Bout(crew(stats={"DEX": 5}, armour="Kevlar vest"), enemy(line) | {"at": (8, 0)})
        bout.turn("Ada")
        exposure = Exposure(bout.view(), 0)
        return exposure.hurt(exposure.staying)

    assert feared("watch") == feared("wait")


def test_enter_does_not_get_up_into_an_aim():
    assert default_action(held_down().view(), 0).order == o.Wait()


@pytest.mark.parametrize("step", [s.GoTo((9, 0)), s.Perform(o.Rise()), s.KeepWatch()], ids=repr)
def test_a_plan_that_is_held_down_stops_once_and_gets_up_only_when_the_aim_is_gone(step):
    bout, planner = held_down(aims=4), Planner()
    planner.stops_for = ()
    planner.draw(0, (step,))
    planner.run()
    assert (planner.next(bout.view(), 0), planner.reasons) == (None, ["Ada is held down by the aim of Bo"])
    planner.run()
    for _ in range(3):
        assert planner.next(bout.view(), 0) == o.Wait()
        bout.do("Ada", o.Wait())
        bout.turn("Ada")
    assert planner.next(bout.view(), 0) == o.Rise()


@on_screen
async def test_enter_stays_down_for_as_long_as_the_aim_is_held():
    async with playing(ADA, enemy(*["aim Ada"] * 4, "wait"), map=YARD, rules=NO_GAP) as player:
        await player.press("d", "enter")
        assert (player.scene.clock.second, player.scene.stance[0].down) == (5, True)
        assert "gets up" in player.text and "held aim" not in player.text


@pytest.mark.parametrize("away", [6, 16])
def test_enter_takes_a_blade_at_the_one_who_aims(away):
    bout = Bout(crew(weapon="Katana", stats={"DEX": 5}), enemy("aim Ada") | {"at": (away, 0)})
    bout.turn("Ada")
    offered = default_action(bout.view(), 0)
    assert held_aims.drawn_by(bout.view(), 0, offered.order) and offered.enemy == bout["Bo"]


@on_screen
async def test_after_a_stop_only_the_clocks_key_runs_it_again():
    async with playing(ADA | {"weapons": ["Katana"]}, enemy("wait", "aim Ada", "wait"), map=YARD) as player:
        await player.press("G")
        assert "Bo aims at Ada. G plays all turns to the next stop" in player.text
        start = player.scene.clock.second
        await player.press("d", ".")
        assert player.scene.clock.second == start + 1


def test_one_with_no_plan_stays_down_while_the_clock_runs():
    bout, planner = held_down(), Planner()
    planner.stops_for = ()
    planner.run()
    assert planner.next(bout.view(), 0) == o.Wait()


@on_screen
async def test_one_who_stays_down_is_warned_of_the_gap_and_asked_when_it_is_found():
    async with playing(ADA, enemy(*["aim Ada"] * 4), map=YARD) as player:
        await player.press("d")
        assert "It fires anyway in 1 s" in player.text
        await player.press("enter")
        assert (player.actor, player.scene.clock.second) == ("Ada", 2)
        assert "found a gap" in player.text and "o smoke" in player.text


@on_screen
async def test_the_holder_of_an_aim_fires_when_it_finds_a_gap():
    async with playing(ADA, enemy("down", "wait"), map=YARD) as player:
        await player.press("f", "f")
        assert only(events_of(player.fight.steps), Fired).target == 1
        assert (player.actor, player.scene.clock.second) == ("Ada", 4)


@on_screen
async def test_one_who_lies_under_a_grenade_is_told_that_it_can_get_up_and_run():
    thrower = enemy("wait", "lob 2 1 Frag grenade", "wait") | {"weapon": "Frag grenade", "skills": {"throw": 99}}
    async with playing(ADA | {"stats": {"DEX": 12, "SIZ": 12}}, thrower, map=YARD) as player:
        player.screen.planner.spares_prompts = False
        await player.press("d", ".")
        assert "An enemy's frag grenade" in player.text and "No way" not in player.text
        await player.click_on("get up to run")
        assert "run clear" in player.text
