"""Plans drawn at random, and interrupted at random, give only what a player could, from what a player knows."""

from copy import deepcopy
from random import Random

import pytest

from game.content import scenario
from game.model.log import PLAYER
from game.rules import check
from game.session.fight import Fight
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.session.plans.timetable import Timetable
from tests.kit import crew, foe, setup_of
from tests.monkey import any_order
from tests.planning import RandomPlayer, meddle

LONGEST_TURN = 25
YARD = """
..........#.........
..=....%..#.........
..........+.........
....=.....#.........
..........##########
..........+...#.....
..........#...#.....
"""


def session(setup, seed, seconds):
    """Yields the view before each order that comes of a plan, with that order and all that the player is shown."""
    dice, planner = Random(seed), Planner()
    fight = Fight.start(setup, seed, {setup.sides[0]: PLAYER})
    fight.run()
    turn, orders = None, 0
    while not fight.over and fight.view.clock.second <= seconds:
        view, who = fight.view, fight.actor
        turn, orders = (who, view.clock.second), (orders + 1) * (turn == (who, view.clock.second))
        assert orders < LONGEST_TURN, f"a turn does not end: {planner.steps(who)}"
        if dice.random() < 0.05:
            planner.pause()
        order, reasons = planner.next(view, who), planner.reasons
        if order is None:
            meddle(dice, view, planner)
            order = planner.next(view, who)
        slots = None if order is None else Timetable(view, who, planner.steps(who)).slots
        yield view, who, order, (reasons, planner.reasons, slots)
        if order is None:
            fight.give(order := any_order(dice, view, who))
            planner.note(fight.world.view_of(who), who, order)
        else:
            fight.give(order)
        fight.run()


@pytest.mark.parametrize(("name", "seed"), [("crossfire", 1), ("black-ice", 2), ("getaway", 3), ("night-raid", 4)])
def test_a_plan_gives_only_orders_that_the_player_could_give_and_names_no_stranger(name, seed):
    setup, kinds = scenario.load(name), set()
    names = {who: recruit.parts[0].name for who, recruit in enumerate(setup.recruits)}
    for view, who, order, (before, after, _) in session(setup, seed, 12):
        assert order is None or check.refusal(view, who, order) is None
        known = " ".join(identity.name for identity in view.identity.values())
        assert [name for name in names.values() if name not in known and name in " ".join(before + after)] == []
        kinds.add(type(order))
    assert len(kinds) >= 4


def test_orders_by_hand_carry_on_among_random_plans_until_the_fight_ends():
    followed = set()
    for name, seed in (("blood-price", 1), ("blood-price", 2), ("blood-price", 3), ("crossfire", 3), ("crossfire", 4)):
        setup = scenario.load(name)
        player = RandomPlayer(fight := Fight.start(setup, seed, {setup.sides[0]: PLAYER}), seed, 20)
        while not fight.over:
            player.step() if fight.awaits_player else fight.step()
            assert len(fight.steps) < 5000
        followed.update(map(type, player.followed))
    assert {s.GoTo, s.Stay} <= followed
    assert followed & {s.HoldAim, s.Engage}


def yard(hideout, **lurker):
    return setup_of(
        crew("Ada", (1, 1), weapons=["SMG", "Frag grenade"]),
        crew("Cy", (1, 5), weapon="Pistol"),
        foe("Bo", (9, 0), stats={"CON": 30, "SIZ": 30}, script=["wait"]),
        foe("Lurker", hideout, script=["watch"], **lurker),
        map=YARD,
    )


@pytest.mark.parametrize("seed", range(6))
def test_an_enemy_who_has_not_been_perceived_changes_no_order_time_or_stop(seed):
    one, other = yard((11, 2), weapon="SMG"), yard((18, 6), weapon="Pistol")
    compared = 0
    for (view, *shown), (twin, *also) in zip(session(one, seed, 8), session(other, seed, 8), strict=False):
        if view != twin:
            break
        assert shown == also
        compared += 1
    assert compared >= 3


def test_drawing_changes_nothing_in_the_view():
    fight = Fight.start(yard((18, 6)), 1, {"crew": PLAYER})
    fight.run()
    before, planner = deepcopy(fight.view), Planner()
    for seed in range(20):
        meddle(Random(seed), fight.view, planner)
    assert planner.plans
    assert fight.view == before
