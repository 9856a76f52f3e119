"""The map, the lists and the panel agree with one another, and none buries what matters."""

from game.engine.core.morale import leave_fight
from game.explain.subjects import offered
from game.explain.text import plain
from game.model.geometry import neighbours
from game.model.orders import Lob, Wait, Watch
from game.session.plans.planner import Planner
from game.ui.fight import cards
from game.ui.fight.squad_lists import squad_lists
from game.ui.map.scenery import scene_marks
from game.ui.map.stage import Stage
from game.ui.map.tell_marks import zone_marks
from tests.kit import Bout, befall, crew, foe
from tests.ui.driver import on_screen, playing
from tests.ui.fight import test_throwing_under_an_aim as smoking

OPEN = " ".join(["." * 30] * 15)


def staged(bout):
    stage = Stage(bout.fight.header, "crew")
    stage.world = bout.fight.world
    return stage


@on_screen
async def test_one_who_hides_the_tip_of_a_blast_is_shown_to_be_in_it():
    cook = foe(at=(14, 4), weapon="Frag grenade", stats={"DEX": 18}, script=["prime 5 4"])
    async with playing(crew(at=(5, 7)), cook, map=OPEN) as player:
        assert "to hurt" in player.text and "Just inside the blast" in player.text
        assert player.screen.stage.picture(player.screen.map.window, 1)[5, 7].tint == "bad"


def test_a_live_grenade_shows_through_an_enemy_who_is_on_it():
    bout = Bout(crew(weapon="Frag grenade", stats={"DEX": 18}), foe(at=(8, 0), traits=["dummy"]))
    bout.do("Ada", Lob(0, (8, 0)), throw=1)
    assert scene_marks(bout.view(), "crew", {})[8, 0].glyph == "●b"


@on_screen
async def test_a_grenade_leaves_the_order_of_turns_when_it_goes_off():
    thrower = crew(weapon="Frag grenade", skills={"throw": 150}, stats={"DEX": 18})
    units = thrower, crew("Cy", (0, 1), stats={"DEX": 3}), foe(at=(25, 0), traits=["dummy"])
    async with playing(*units, size=(160, 48)) as player:
        screen, listed = player.screen, []
        screen.planner.spares_prompts = False
        screen.give(Lob(0, (10, 0)))
        while player.scene.clock.second < 4:
            await player.settle()
            listed.append(("Frag grenade" in player.lines[0], bool(player.scene.fuse)))
            screen.give(Wait())
        assert any(live for _, live in listed) and not any(shown and not live for shown, live in listed)


def test_an_enemys_arc_is_thinly_ringed_and_not_beside_an_enemy():
    watcher = foe(at=(25, 7), weapon="Pistol", stats={"DEX": 18})
    bout = Bout(crew(at=(1, 7)), watcher, foe("Di", (16, 5), traits=["dummy"]), map=OPEN)
    bout.do("Bo", Watch(1, (1, 7)))
    stage = staged(bout)
    marks = zone_marks(stage.scene, stage.tells(), "crew")
    rings = {cell for cell, mark in marks.items() if mark.glyph == "°"}
    assert 0 < len(rings) < len(marks) / 6 and rings.isdisjoint(neighbours((16, 5)))


def test_at_the_end_the_list_has_the_fate_of_one_who_fled_unseen():
    bout = Bout(crew(), foe(at=(25, 0), traits=["dummy"]), foe("Di", (2, 0), traits=["dummy"]), dark=True, seconds=2)
    befall(bout, lambda resolver: leave_fight(resolver, 1, "fled"))
    bout.until(9)
    listed = [plain(line).split() for line in squad_lists(staged(bout), Planner(), 30, 12, 6, coming=False)]
    assert next(words for words in listed if "Bo" in words)[-1] == "fled"


def test_a_rotary_guns_card_counts_the_belts_that_friends_carry():
    bout = Bout(crew(weapon="Microgun"), crew("Cy", (0, 3), items=["rotary reload"]), foe())
    assert plain(cards.gun(bout.view(), 0, 29)[0]).endswith("+1 belt")
    assert plain(cards.gun(bout.view(), 0, 29)[1]) == "belt carried by Cy"


def test_a_grenade_that_has_been_thrown_is_not_offered_from_the_fallen():
    cy = crew("Cy", (1, 0), weapons=["Pistol", "Frag grenade"])
    bout = Bout(crew(), cy, foe(at=(30, 0), traits=["dummy"]))
    while bout.scene.arms[1].loads[1].rounds:
        bout.do("Cy", Lob(1, (12, 0)), throw=1)
    befall(bout, lambda resolver: leave_fight(resolver, 1, "out"))
    labels = [chore.label for chore in offered(bout.view(), 0, "use") if "Pick up" in chore.label]
    assert len(labels) == 1 and "pistol" in labels[0]


@on_screen
async def test_changing_to_smoke_moves_the_cursor_to_the_line_against_a_friend():
    thrower = smoking.SURE | {"weapons": ["Carbine", "Frag grenade", "Smoke grenade"]}
    async with playing(thrower, smoking.enemy("aim Cy"), smoking.CY, map=smoking.YARD) as player:
        await player.press("o")
        smoke = player.screen.mode.order
        await player.press("m")
        assert player.screen.mode.cursor == player.scene.at(1) != smoke.at
        await player.press("m")
        assert player.screen.mode.order == smoke and "to cut the line to Cy" in player.text


@on_screen
async def test_a_long_chore_is_wrapped_and_takes_two_clicks():
    job = [{"kind": "sabotage", "at": [9, 0], "seconds": 3, "fuse": 4}]
    async with playing(crew(at=(8, 0)), foe(at=(40, 0), traits=["dummy"]), objective=job) as player:
        panel = " ".join(word for line in player.screen.side.rows for word in plain(line).split())
        assert "Plant the charge: 3 s, with a 4 s fuse" in panel
        before = len(player.fight.steps)
        await player.click_on("e Plant")
        assert len(player.fight.steps) == before
        await player.click_on("e Plant")
        assert len(player.fight.steps) > before
