"""What the panel and the line under the map say of aims, flanks and watches is what the rules then do."""

import re

import pytest

from game.analysis import flanking
from game.analysis.threat import Exposure
from game.explain import terms
from game.explain.text import plain
from game.model import orders as o
from game.model.components import Place
from game.session.plans import runner
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.ui.fight.alternative_rows import alternative_rows
from game.ui.fight.preview import Preview
from tests.kit import Bout, befall, crew, events_of, foe, rolls_for
from tests.session.plans.test_asking_only_to_decide import order
from tests.ui.driver import on_screen, playing
from tests.ui.fight.test_alternatives import offers
from tests.ui.fight.test_held_aims import ADA, TOUGH, YARD, enemy

CORNER = """
....................
....................
........=...........
........=...#.......
........=###########
####################
....................
"""
NO_ONE = "Ada's flank came to nothing: Bo had moved, unseen"
ROUND = ((5, 2), (6, 1), (7, 0), (8, 0), (9, 0))


@on_screen
async def test_a_held_aim_gives_the_roll_that_a_throw_from_cover_would_need():
    async with playing(ADA, enemy("down", "wait", "wait"), map=YARD) as player:
        await player.press("f")
        words = " ".join(map(plain, player.screen.mode.panel(200)))
    shown = re.search(r"A throw from cover draws the shot too, and it needs (\d+)", words)
    bout = Bout(ADA, foe(at=(16, 1), weapons=["Pistol", "Smoke grenade"], stats={"DEX": 18, **TOUGH}), map=YARD)
    bout.do("Bo", o.Drop(), o.Wait())
    bout.do("Ada", o.Aim(1))
    (roll,) = rolls_for(bout.do("Bo", o.Lob(1, (10, 1))), "attack")
    assert {"target down", "only a glimpse"} <= set(roll.chance.terms)
    assert int(shown[1]) == terms.needed(bout.view().rules, roll.chance)


def ducked(*others):
    """Bo has dropped out of Ada's sight, and she is asked for orders."""
    ada = crew(at=(4, 3), weapon="Carbine", stats={"DEX": 16, **TOUGH})
    bout, planner = Bout(ada, foe(at=(9, 3), stats={"DEX": 3}), *others, map=CORNER), Planner()
    bout.do("Bo", o.Drop())
    bout.turn("Ada")
    planner.next(bout.view(), 0)
    return bout, planner


def slip(bout, to=(15, 6)):
    befall(bout, lambda table: table.set(1, Place(to)))


def test_the_odds_of_flanking_a_marker_say_that_it_may_have_gone():
    bout, _ = ducked()
    view = bout.view()
    preview = Preview(view, 0, ROUND[-1], ROUND).rows(Exposure(view, 0), 200)
    assert any(plain(line).startswith("Outflanks Bo, if still there: ") for line in preview)
    with_no_room_for_notes = alternative_rows(view, 0, [offers(bout)["flank"]], 29, 0)
    assert any("if still there" in plain(line) for line in with_no_room_for_notes)


def test_no_flank_is_offered_on_a_marker_that_a_friend_sees_to_be_empty():
    bout, _ = ducked(crew("Cy", (0, 6), script=["wait"]))
    assert flanking.startled(bout.view(), 0, ROUND[-1], ())
    slip(bout, (19, 4))
    befall(bout, lambda table: table.set(bout["Cy"], Place((12, 1))))
    view = bout.view()
    assert 1 in view.contacts
    assert not flanking.startled(view, 0, ROUND[-1], ()) and not flanking.outflanking(view, 0, ROUND)


@pytest.mark.parametrize(
    ("to", "words"),
    [(None, ""), ((15, 6), NO_ONE), ((10, 3), NO_ONE), ((9, 2), "")],
)
def test_a_flank_that_finds_the_cover_empty_says_so_once(to, words):
    bout, planner = ducked()
    if to:
        slip(bout, to)
    bout.dice.force(nerve=1)
    bout.do("Ada", o.Go(ROUND))
    planner.note(bout.view(), 0, o.Go(ROUND))
    planner.next(bout.view(), 0)
    assert planner.routed == words
    planner.next(bout.view(), 0)
    assert not planner.routed


@pytest.mark.parametrize("aims", [True, False])
def test_empty_cover_is_news_only_if_it_is_aimed_at_and_only_once(aims):
    bout, planner = ducked(crew("Cy", (0, 6), stats={"DEX": 10}))
    order(bout, planner, "Ada", o.Aim(1) if aims else o.Wait())
    bout.turn("Cy")
    slip(bout, (19, 4))
    befall(bout, lambda table: table.set(bout["Cy"], Place((12, 1))))
    planner.next(bout.view(), bout["Cy"])
    assert planner.routed == "Ada aims at empty cover: Bo has moved, unseen" * aims
    planner.next(bout.view(), bout["Cy"])
    assert not planner.routed


@pytest.mark.parametrize(
    ("at", "words"), [((9, 0), "it has a shot at Bo"), ((3, 4), "a short move would give it a line to Bo")]
)
def test_a_watch_that_ends_says_whether_the_shot_needs_a_move(at, words):
    walled = " ".join(["." * 20] * 2 + ["###" + "." * 17] + ["." * 20] * 2)
    bout = Bout(crew(at=(0, 0), weapon="Pistol", stats={"DEX": 16}), foe(at=at), crew("Cy", (0, 4)), map=walled)
    assert runner.why_it_lapsed(bout.view(), 0, s.KeepWatch(seconds=3)) == f"Ada's watch is over: {words}"


def test_a_run_in_the_last_turn_is_not_worded_as_this_move():
    assert terms.signed("target ran", -15) == "target ran lately -15"


@pytest.mark.parametrize(("script", "kept"), [(["wait"] * 3, True), (["wait", "aim Ada", "aim Ada"], False)])
@on_screen
async def test_the_fire_key_keeps_to_the_last_target_unless_another_threatens(script, kept):
    ada = crew(at=(0, 1), weapons=[{"type": "Carbine", "damage": "d2"}], skills={"rifle": 80}, stats={"DEX": 5})
    near = foe(at=(6, 0), weapon="Pistol", stats={"DEX": 18, **TOUGH}, script=script)
    far = foe("Ed", (25, 2), stats={"DEX": 17, "POW": 30, **TOUGH}, script=["wait"] * 3)
    async with playing(ada, near, far, map=" ".join(["." * 30] * 3)) as player:
        player.screen.planner.spares_prompts = False
        await player.press("f")
        assert player.screen.mode.target == 1
        await player.press("tab", "f")
        assert rolls_for(events_of(player.fight.steps), "attack")[0].target == 2
        shots = [one.attack.target for one in player.screen.mode.turn.offered if one.kind == "fire"]
        assert not kept or re.search(r"Enter \w+ at Bo", player.text)
        await player.press("f")
        assert player.screen.mode.target == (2 if kept else 1)
        assert (2 in shots) == kept
