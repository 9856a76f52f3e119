import pytest

from game.model.events import Fired
from game.model.geometry import within
from game.model.orders import Fire, Lob, Reload, Wait
from game.session.plans import conduct
from game.session.plans.quick import PATIENCE
from game.session.plans.steps import GoTo
from game.ui.fight import clock
from tests.kit import Bout, crew, events_of, every, foe
from tests.ui.driver import on_screen, playing

ADA = crew("Ada", (1, 0), stats={"DEX": 16}, weapon={"skill": "pistol", "calibre": "light", "magazine": 4})
CY = crew("Cy", (0, 1), stats={"DEX": 14})
LANE = " ".join(["." * 40, "." * 40, "#" * 39 + ".", "." * 40])
HIDDEN = foe("Bo", (20, 3), traits=["dummy"])
SEEN = foe("Bo", (39, 0), traits=["dummy"])


@on_screen
async def test_a_long_move_carries_on_and_the_crew_follows():
    async with playing(ADA, CY, HIDDEN, map=LANE) as player:
        await player.click((25, 0))
        assert (player.actor, player.scene.at(0)) == ("Ada", (25, 0))
        assert within(player.scene.at(1), (25, 0), 8)


@on_screen
async def test_a_long_move_stops_when_an_enemy_comes_into_sight():
    async with playing(ADA, HIDDEN, map=LANE) as player:
        await player.click((30, 3))
        assert player.scene.at(0) == (39, 3)
        assert "Bo is in sight" in player.text


@on_screen
async def test_nobody_follows_in_contact():
    async with playing(ADA, CY, SEEN, map=LANE) as player:
        await player.click((25, 0))
        assert player.actor == "Ada", "a long way in an enemy's sight is shown before it is taken"
        await player.click((25, 0))
        assert (player.actor, player.scene.at(1)) == ("Cy", (0, 1))
        assert "going" in player.text


@on_screen
async def test_nobody_leaves_cover_to_follow_a_fighter_who_only_watches():
    async with playing(ADA, {**CY, "at": (20, 1)}, HIDDEN, map=LANE) as player:
        await player.press("w")
        assert (player.actor, player.scene.at(1)) == ("Cy", (20, 1))


@on_screen
async def test_two_fighters_told_to_follow_each_other_do_not_run_out_the_clock():
    async with playing(ADA, CY, HIDDEN, map=LANE, size=(80, 40)) as player:
        for order in ("Follow Cy", "Follow Ada"):
            await player.press("space")
            await player.click_on(order)
        assert (player.actor, player.scene.clock.second) == ("Ada", 2)


@on_screen
async def test_holding_lapses():
    async with playing(ADA, SEEN, map=LANE) as player:
        await player.press("H")
        assert player.scene.clock.second == 1 + PATIENCE


@on_screen
async def test_firing_goes_on_until_the_gun_is_empty_and_one_key_reloads_it():
    async with playing(ADA, SEEN, map=LANE) as player:
        await player.press("f", "F")
        assert sum(shot.rounds for shot in every(events_of(player.fight.steps), Fired)) == 4
        assert "Ada cannot go on" in player.text
        await player.press("r")
        assert player.scene.load(0).rounds == 4


async def quit_and_continue(player):
    await player.press("q")
    await player.pilot.pause()
    await player.click_on("Continue")
    await player.pilot.pause()


@pytest.mark.parametrize(("orders", "word"), [("H", "holding"), ("W", "watching"), ("fF", "firing"), ("A", "bot")])
@on_screen
async def test_a_short_plan_outlasts_quitting(orders, word):
    async with playing(ADA, CY, SEEN, map=LANE, size=(80, 40)) as player:
        await player.press(*orders)
        await quit_and_continue(player)
        assert "The plans carry on" in player.text
        assert word in player.text
        await player.press(".")
        assert (player.actor, player.scene.clock.second) == ("Cy", 2)


@on_screen
async def test_a_long_move_and_the_choice_not_to_follow_outlast_quitting():
    async with playing(ADA, CY, HIDDEN, map=LANE) as player:
        await player.press("c")
        await player.click((25, 0))
        await quit_and_continue(player)
        await player.press(*"...")
        assert (player.scene.at(0), player.scene.at(1)) == ((25, 0), (0, 1))


@pytest.mark.parametrize(
    "spoil", [lambda text: text[:-9], lambda text: text.replace(":9}", ":99}"), lambda _: "\udcff"]
)
@on_screen
async def test_kept_plans_that_have_been_spoiled_are_dropped(home, spoil):
    async with playing(ADA, CY, SEEN, map=LANE) as player:
        await player.press("H", "q")
        await player.pilot.pause()
        file = home / "plans.json"
        file.write_bytes(spoil(file.read_text()).encode(errors="surrogateescape"))
        await player.click_on("Continue")
        await player.press(".")
        assert player.actor == "Ada"


@pytest.mark.parametrize(("shots", "order"), [(1, Wait()), (2, Reload()), (3, Reload())])
def test_a_passenger_with_no_target_reloads_only_a_gun_that_runs_low(shots, order):
    gun = {"skill": "pistol", "calibre": "light", "magazine": 3}
    riders = [{"name": name, "side": "crew", "aboard": "Car", "weapon": gun} for name in ("Cy", "Ada")]
    car = {"name": "Car", "type": "Sedan", "at": (2, 3), "speed": 8}
    bout = Bout(*riders, foe(at=(20, 0)), vehicle=[car])
    for _ in range(shots):
        bout.do("Ada", Fire(bout["Bo"]), attack=90)
    bout.turn("Ada")
    view = bout.view()
    view.sighted.clear()
    assert conduct.idle_gunner(view, bout["Ada"]) == order


@on_screen
async def test_an_aim_says_that_it_carries_on():
    async with playing(ADA, CY, SEEN, map=LANE, size=(80, 40)) as player:
        await player.press("f", "a")
        assert "▸aim first" in player.text and player.scene.trigger[0].aim_at is None
        await player.press("a")
        assert "Ada will fire at Bo when it has the shot. Esc takes that back." in player.text
        assert "aiming" in player.text


@on_screen
async def test_one_key_carries_on_a_halted_plan_and_gives_away_no_other_turn():
    async with playing(ADA, CY, SEEN, map=LANE) as player:
        player.screen.planner.draw(0, (GoTo((30, 0)),))
        await player.press("escape", ".", ".")
        assert "@ carries on Ada's plan" in player.text
        await player.press("@")
        assert (player.actor, player.scene.clock.second) == ("Cy", 2) and player.scene.at(0) != (1, 0)


@pytest.mark.parametrize("grenade", [False, True])
@on_screen
async def test_waiting_for_smoke_to_clear_is_offered_except_in_a_blast(grenade):
    script = ["lob 1 0 Frag grenade" if grenade else "wait", "wait"]
    thrower = foe(at=(14, 0), weapon="Frag grenade", skills={"throw": 99}, stats={"DEX": 18}, script=script)
    async with playing(crew(at=(1, 0), weapons=["Pistol", "Smoke grenade"], skills={"throw": 99}), thrower) as player:
        player.screen.give(Lob(1, (4, 0)))
        await player.settle()
        player.screen.redraw()
        assert ("W watches until it clears" in player.text) != grenade
        assert clock.waiting_row(player.screen.planner, player.screen.fight.view, None) == []
