"""What one part of the screen says, no other part denies or leaves out."""

import re
from copy import copy

import pytest

from game.analysis.tells import Tell, tells
from game.engine.core.morale import leave_fight
from game.explain.text import plain
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import square
from game.model.log import Step
from game.session.plans.lookout import News, grouped, threat_news
from game.ui.fight.debrief import Debrief
from game.ui.map.tell_marks import line_marks
from tests.kit import Bout, befall, crew, foe
from tests.session.plans.test_discretion import MARKSMAN
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_held_aims import ADA, YARD, enemy
from tests.ui.fight.test_plain_labels import WALLED, WAY_OUT

FIRST = {"stats": {"DEX": 18}}
BEYOND_THE_WALL = foe(at=(0, 10), weapon="Knife", stats={"DEX": 3})


def orders(player):
    return [step.decision.order for step in player.fight.steps if step.decision]


@on_screen
async def test_sending_everyone_asks_first_if_the_first_run_is_risky():
    async with playing(crew(**FIRST), foe(at=(30, 8), script=["wait"] * 9, **MARKSMAN), objective=[WAY_OUT]) as player:
        before = orders(player)
        on_the_panel = re.search(r"way out.*│ ?(\d+%)", player.text)[1]
        await player.press("E")
        assert f"Ada would run now. The way risks {on_the_panel}." in player.text
        await player.press("enter")
        assert orders(player) == before and not player.screen.planner.discretion.is_sent(player.fight.view, 0)
        await player.press("E", "Y")
        assert isinstance(orders(player)[len(before)], o.Go)


@on_screen
async def test_sending_everyone_asks_nothing_if_the_first_run_is_safe():
    async with playing(crew(**FIRST), BEYOND_THE_WALL, map=WALLED, objective=[WAY_OUT]) as player:
        await player.press("E")
        assert any(isinstance(order, o.Go) for order in orders(player))


@on_screen
async def test_a_held_aim_warns_of_a_throw_and_has_a_figure_only_while_it_can_be_held():
    async with playing(ADA, enemy("down", "wait", "wait"), map=YARD) as player:
        await player.press("f")
        assert "A throw from cover draws" in player.text
        view = copy(player.fight.view)
    view.trigger = view.trigger | {0: replace(view.trigger[0], aim=1, aim_at=1)}

    def has_figure():
        (tell,) = tells(view)
        assert tell.act == "held aim"
        return any("%" in mark.glyph for mark in line_marks(view, [tell], view.side, square((0, 0), 40), 2).values())

    assert has_figure()
    view.contacts = {1: replace(view.contacts[1], at=(12, 1))}
    assert not has_figure()


@on_screen
async def test_a_refused_reload_names_who_has_the_belt():
    units = crew(weapon="Microgun", **FIRST), crew("Cy", (20, 3), items=["rotary reload"]), BEYOND_THE_WALL
    async with playing(*units, map=WALLED) as player:
        view = player.fight.view
        view.arms[0] = replace(view.arms[0], loads=(replace(view.load(0), rounds=0, spare=0),))
        player.screen.command()
        await player.press("r")
        assert f"Cy has a belt, but must be within {view.rules.rotary.loading_range} m of the gun." in player.text


def test_those_who_can_charge_one_fighter_share_a_clause():
    view = Bout(crew(), crew("Cy", (0, 2)), foe(), foe("Ed", (9, 2)), foe("Flo", (9, 4))).view()
    charges = [(Tell(who, "charge", None, (), {}), (victim,)) for who, victim in ((2, 0), (3, 1), (4, 0))]
    told = [threat_news(view, tell, about) for tell, about in charges]
    hit = News("wound", "Cy is hit")
    assert grouped(view, [hit, *told, hit]) == ["Cy is hit", "Bo and Flo can charge Ada", "Ed can charge Cy"]


@pytest.mark.parametrize(("falls_at", "left"), [((5, 3), True), ((52, 3), False)])
@on_screen
async def test_a_debrief_says_victory_once_and_who_was_left_behind(falls_at, left):
    units = crew(at=(49, 0), **FIRST), crew("Cy", falls_at), BEYOND_THE_WALL
    bout = Bout(*units, map=WALLED, objective=[WAY_OUT])
    fall = befall(bout, lambda table: leave_fight(table, 1, "out"))
    bout.fight.steps.append(Step(events=tuple(fall)))
    bout.do("Ada", o.Go(((50, 0),)))
    bout.fight.run()
    said = " ".join(plain(line).strip() for line in Debrief(bout.fight)._verdict(100, lettered=False))
    assert said.startswith("VICTORY  for crew: ") and "Cy out" in said
    assert ("Left behind: Cy." in said) == left


@on_screen
async def test_a_click_where_no_throw_can_go_does_not_ask_for_another():
    async with playing(
        crew(at=(0, 7), weapons=["SMG", "Frag grenade"], **FIRST), BEYOND_THE_WALL, map=WALLED
    ) as player:
        await player.press("o")
        await player.click((5, 10))
        assert "No line of fire" in player.text and "Click again" not in player.text
