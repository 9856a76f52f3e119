"""Enter for a fighter with no shot, and the covered way."""

import pytest

from game.analysis.suggestion import DUCKING, suggest
from game.content import scenario
from game.model.events import Heard, Moved
from game.model.orders import Decision, Drop, Fire, Wait
from game.session.plans.quick import LONGEST_UNASKED
from game.ui.app import Hairtrigger
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight
from game.world.apply import apply
from tests.kit import Bout, crew, events_of, every, foe
from tests.ui.driver import Player, on_screen, playing

GUN = {"name": "Gun", "skill": "rifle", "damage": "d6", "magazine": 20}
ADA = crew("Ada", (1, 1), weapon=GUN, stats={"DEX": 12})
STREET = """
..=.....................=.....
..=.....................=.....
..=.....................=.....
..............................
#.#######################.####
..............................
"""
"""Two barricades face each other, and an alley runs from behind one to behind the other."""
ALLEY = 5


def bo(*script, at=(25, 1)):
    return foe("Bo", at, weapon=GUN, stats={"DEX": 16}, script=list(script))


def trail(player):
    return [cell for moved in every(events_of(player.fight.steps), Moved) if moved.who == 0 for cell in moved.path]


@on_screen
async def test_a_flank_is_reached_by_the_covered_way_which_is_the_one_shown():
    async with playing(ADA, bo("wait"), map=STREET) as player:
        await player.press("g", "f")
        shown = player.screen.mode.preview.path
        assert "Covered way" in player.text
        assert (12, ALLEY) in shown
        await player.press("enter")
        assert tuple(trail(player)) == shown


@on_screen
async def test_an_enemy_that_has_only_been_heard_can_be_flanked():
    async with playing(ADA, bo("wait"), map=STREET, dark=True) as player:
        view = player.fight.view
        apply(player.fight.world, Heard("crew", 1, (25, 1)))
        assert 1 not in view.identity
        await player.press("g", "f")
        assert "Flanks the noise" in player.text


@on_screen
async def test_the_shortest_way_is_a_key_or_a_click_away():
    async with playing(ADA, bo("wait"), map=STREET) as player:
        await player.press("g", "f", "m")
        shortest = player.screen.mode.preview.path
        assert (12, ALLEY) not in shortest
        await player.click_on("m for covered")
        assert (12, ALLEY) in player.screen.mode.preview.path
        await player.press("m", "enter")
        assert tuple(trail(player)) == shortest


@on_screen
async def test_enter_watches_for_an_enemy_who_has_ducked_and_flanks_one_who_stays_down():
    async with playing(ADA, bo("down"), map=STREET) as player:
        assert "Enter keeps watching" in player.text
        await player.press("enter")
        assert (player.scene.clock.second, trail(player)) == (1 + LONGEST_UNASKED, [])
        await player.press("enter")
        assert (player.scene.clock.second, trail(player)) == (1 + DUCKING, [])
        shown = player.screen.mode.turn.suggested_move.path
        await player.click_twice_on("Enter flanks Bo")
        assert (12, ALLEY) in trail(player)
        assert tuple(trail(player)) == shown[: len(trail(player))]
        assert "f fire Bo" in player.text


@on_screen
async def test_a_watcher_is_handed_back_only_by_an_enemy_that_it_can_shoot():
    behind_the_wall = crew("Cy", (12, ALLEY), weapon=GUN, stats={"DEX": 8})
    async with playing(ADA, behind_the_wall, bo("down", "wait", "up"), map=STREET) as player:
        await player.press("W", "W")
        assert (player.actor, list(player.screen.planner.plans)) == ("Ada", [1])


@on_screen
async def test_enter_gets_up_to_watch():
    async with playing(ADA, bo("down"), map=STREET) as player:
        await player.press("d", ".")
        start = player.scene.clock.second
        assert "with no shot, it watches" in player.text
        await player.click_twice_on("Enter gets up")
        assert (player.scene.stance[0].down, player.scene.clock.second) == (False, start + LONGEST_UNASKED)


@on_screen
async def test_enter_reloads_an_empty_gun():
    one_shot = {**ADA, "weapon": {**GUN, "magazine": 1}}
    async with playing(one_shot, foe("Bo", (60, 1), traits=["dummy"])) as player:
        await player.press("enter")
        assert "Enter reloads" in player.text
        await player.press("enter")
        assert player.scene.load(0).rounds == 1


def test_a_fighter_steps_out_to_a_shot_that_a_friend_has_seen():
    ground = "......... ..#...... ..#...... ..#...... ........."
    bout = Bout(crew(at=(1, 2), weapon=GUN), crew("Cy", (8, 4)), foe(at=(8, 0), weapon=GUN), map=ground)
    suggestion = suggest(bout.view(), bout["Ada"])
    assert (suggestion.verb, suggestion.enemy) == ("steps out on", bout["Bo"])
    bout.do("Ada", suggestion.order)
    bout.do("Ada", Fire(bout["Bo"]))


@pytest.mark.parametrize(("guns", "verb"), [(1, "steps out on"), (6, "watches")])
def test_a_fighter_does_not_step_out_into_all_but_certain_harm(guns, verb):
    ground = " ".join(["." * 14, *["..#" + "." * 11] * 3, "." * 14])
    gunmen = (foe(f"Bo {n}", (8 + n, 0), weapon=GUN, skills={"rifle": 95}) for n in range(guns))
    bout = Bout(crew(at=(1, 2), weapon=GUN), crew("Cy", (8, 4)), *gunmen, map=ground)
    assert suggest(bout.view(), bout["Ada"]).verb == verb


@on_screen
async def test_enter_does_not_undo_a_duck_in_the_same_turn():
    async with playing(ADA, bo("wait") | {"skills": {"rifle": 95}}, map=STREET) as player:
        await player.press("d")
        assert "Enter stays down" in player.text
        await player.press("enter")
        assert player.scene.stance[0].down and player.scene.clock.second > 1
        assert "Enter gets up" in player.text


def test_what_is_suggested_does_not_depend_on_an_enemy_who_has_not_been_seen():
    def suggested(*lurkers):
        bout = Bout(ADA, bo(), *lurkers, map=STREET)
        bout.do("Bo", Drop())
        while bout.scene.clock.second <= DUCKING:
            bout.fight.play(None if bout.fight.actor is None else Decision(Wait()))
        assert bout.view().sighted == set()
        return suggest(bout.view(), bout["Ada"])

    alone, ambushed = suggested(), suggested(foe("Di", (12, ALLEY), weapon=GUN))
    assert (12, ALLEY) in alone.path
    assert alone == ambushed


@on_screen
async def test_enter_alone_sees_the_first_fight_through():
    setup = scenario.load(scenario.shipped()["crossfire"])
    async with Hairtrigger(lambda: FightScreen(new_fight(setup, 1)), pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        player = Player(pilot)
        for _ in range(200):
            if not player.fight.over:
                await player.press("enter")
        assert player.fight.over


@on_screen
async def test_enter_wastes_no_rounds_on_a_tank():
    tank = {"name": "Anvil", "type": "Battle tank", "side": "foes", "at": (15, 3), "heading": "west"}
    driver = {"name": "Bo", "side": "foes", "aboard": "Anvil", "script": []}
    async with playing(ADA, driver, vehicle=[tank]) as player:
        assert "No target worth a shot" in player.text
        await player.press("enter", "escape")
        assert player.scene.load(0).rounds == GUN["magazine"]


HOLD = [{"kind": "hold", "area": [0, 0, 1, 2], "seconds": 30}]


@on_screen
async def test_enter_guards_a_place_that_must_be_held_before_anyone_comes():
    async with playing(ADA, bo("down", at=(29, 5)), map=STREET, objective=HOLD) as player:
        assert "finds the objective" not in player.text
        await player.click_twice_on("Enter keeps watching")
        assert (player.scene.clock.second, trail(player)) == (1 + DUCKING, [])


@on_screen
async def test_enter_leads_no_one_out_of_a_place_that_must_be_held():
    async with playing(ADA, bo("down"), map=STREET, objective=HOLD) as player:
        await player.press("enter", "enter")
        assert (player.scene.clock.second, trail(player)) == (1 + 2 * DUCKING, [])


@on_screen
async def test_enter_closes_in_with_a_blade_and_strikes():
    async with playing(crew(weapon="Machete", skills={"melee": 90}), foe(at=(14, 1), script=["wait"])) as player:
        await player.click_twice_on("Enter closes on Bo")
        assert player.scene.body[1].total.marked


def test_enter_sends_no_one_in_with_bare_hands():
    bout = Bout(crew(), foe(at=(30, 1), weapon=GUN))
    assert suggest(bout.view(), bout["Ada"]) is None
