"""The aimed shot that a throw draws."""

import pytest

from game.analysis import held_aims
from game.explain import why
from game.explain.deciding import Inquest
from game.explain.narrator import story
from game.explain.text import plain
from game.model.base import replace
from game.model.components import Track
from game.model.events import Fired
from game.model.orders import Aim, Drop, Fire, Lob, Prime, Wait
from game.record.reader import read
from game.rules.core import odds
from game.rules.gunfire import shooting
from game.session.fight import Fight
from game.session.verify import verify
from tests.engine.gunfire.test_held_aim import ARMED, WALL, duel, held_down
from tests.kit import Bout, befall, crew, deeds, every, foe, rolls_for, setup_of, shows

SMOKE, FRAG = Lob(1, (17, 4)), Lob(2, (9, 4))
GLIMPSE = "only a glimpse"
HIT, MISS = {"attack": 1, "throw": 5}, {"attack": 95, "throw": 5}


def aimed_at(*others, **top):
    bout = duel(*others, **top)
    bout.do("Ada", Aim(1))
    return bout


def through_a_gap(*others, **top):
    bout = held_down(*others, **top)
    bout.do("Ada", Aim(1))
    return bout


def modes(events):
    return [(shot.mode, shot.on_aim) for shot in every(events, Fired)]


@pytest.mark.parametrize("throw", [SMOKE, FRAG], ids=["smoke", "frag"])
@pytest.mark.parametrize(("situation", "glimpsed"), [(aimed_at, False), (held_down, True), (through_a_gap, False)])
def test_a_throw_draws_the_shot_first_and_only_a_hidden_thrower_is_glimpsed(situation, glimpsed, throw):
    bout = situation(rules={"shooting": {"glimpse_steps": 3}})
    events = bout.do("Bo", throw, **MISS)
    assert modes(events) == [("single", True), ("lob", False)]
    (roll,) = rolls_for(events, "attack")
    assert roll.chance.terms.get(GLIMPSE) == (-3 * bout.scene.rules.tests.step if glimpsed else None)
    assert bout.scene.trigger[0].aim == 0


@pytest.mark.parametrize("situation", [aimed_at, held_down, through_a_gap])
def test_the_forecast_is_of_the_roll_that_is_made(situation):
    bout = situation()
    bout.turn("Bo")
    view = bout.view("foes")
    (shot,) = held_aims.shots_at_a_throw(view, 1).values()
    assert shot == odds.forecast(bout.scene, 0, 1, Fire(1)) and shot.wound > 0
    assert held_aims.drawn_by(view, 1, SMOKE) == {0: shot.wound}
    assert held_aims.throw_goes(view, 1) == pytest.approx(1 - shot.wound)
    shown = shooting.shot_chances(view, 0, Fire(1))
    assert [roll.chance for roll in rolls_for(bout.do("Bo", SMOKE, **MISS), "attack")] == shown


@pytest.mark.parametrize("situation", [aimed_at, held_down])
def test_a_wound_stops_the_throw_and_ends_the_turn(situation):
    bout = situation()
    events = bout.do("Bo", SMOKE, **HIT)
    assert modes(events) == [("single", True)] and deeds(events)[-2:] == ["is stopped", "keeps the grenade"]
    assert (bout.scene.arms[1].loads[1].rounds, bout.scene.cloud, bout.fight.actor != 1) == (1, {}, True)


def test_where_wounds_spoil_nothing_the_wounded_thrower_goes_on():
    bout = aimed_at(rules={"shooting": {"wounds_spoil": False}})
    assert modes(bout.do("Bo", SMOKE, **HIT)) == [("single", True), ("lob", False)]
    assert bout.scene.body[1].total.marked


def test_one_who_is_put_out_throws_nothing_and_the_debrief_blames_the_throw():
    frail = ARMED | {"stats": {"CON": 3, "SIZ": 3}}
    bout = Bout(crew(at=(0, 4), **ARMED), foe(at=(20, 4), **frail), foe("Cy", (29, 0)), map=WALL)
    bout.do("Ada", Aim(1))
    events = bout.do("Bo", FRAG, **HIT)
    assert 1 in bout.scene.out and bout.scene.fuse == {} and "keeps the grenade" not in deeds(events)
    assert Inquest(bout.fight.header, bout.fight.steps).downfalls == [(1, 0, "threw")]


def test_cooking_draws_nothing():
    assert every(aimed_at().do("Bo", Prime((9, 4))), Fired) == []


@pytest.mark.parametrize("first", [[], [Drop()]], ids=["up", "down"])
def test_a_friends_smoke_is_free_and_then_so_is_the_throw(first):
    bout = Bout(crew(at=(0, 4), **ARMED), foe("Cy", (22, 6), **ARMED), foe(at=(20, 4), **ARMED), map=WALL)
    bout.do("Ada", Aim(2))
    assert modes(bout.do("Cy", SMOKE, Wait(), **HIT)) == [("lob", False)]
    assert bout.scene.trigger[0].aim_at == 2
    assert modes(bout.do("Bo", *first, FRAG, **HIT)) == [("lob", False)]


@pytest.mark.parametrize(("sight", "drawn"), [(20, True), (19, False)])
def test_the_dark_hides_a_thrower_who_is_too_far_off(sight, drawn):
    bout = held_down()
    bout.turn("Bo")
    rules = setup_of(crew(), foe(), rules={"sight": {"dark": sight}}).rules
    bout.scene.dark, bout.scene.rules = True, rules
    assert (("single", True) in modes(bout.do("Bo", SMOKE, **MISS))) == drawn


@pytest.mark.parametrize("dice", [HIT, MISS], ids=["hit", "miss"])
@pytest.mark.parametrize("throw", [Lob(1, (25, 0)), FRAG], ids=["smoke", "frag"])
def test_afterwards_each_side_knows_only_what_it_sees(throw, dice):
    bout = held_down()
    bout.do("Bo", throw, **dice)
    scene, ours = bout.scene, bout.view("crew")
    for side in ("crew", "foes"):
        seen = [who for who in scene.enemies(side) if shows(scene, who, scene.squads[side])]
        assert bout.view(side).enemies(side) == seen == []
    assert ours.contacts[1].at == (20, 4) and ours.body[1] == scene.body[1]


def test_on_the_tabletop_a_throw_draws_nothing():
    bout = aimed_at(rules={"base": "tabletop"})
    assert modes(bout.do("Bo", SMOKE, **HIT)) == [("lob", False)]


@pytest.mark.parametrize("side", [None, "crew", "foes"])
def test_the_log_says_what_drew_the_shot_and_why_explains_the_glimpse(tmp_path, side):
    bout = held_down(path=tmp_path / "fight.jsonl", rules={"shooting": {"glimpse_steps": 1}})
    bout.do("Bo", SMOKE, **HIT)
    bout.fight.close()
    save = read(tmp_path / "fight.jsonl").whole()
    assert save.world == bout.fight.world
    lines = list(story(save.header, save.steps, side))
    told = [plain(line.spans) for line in lines]
    first = told.index("Bo goes to throw, which draws the aim of Ada")
    assert told[first + 1].startswith("Ada, holding an aim, fires at Bo")
    assert (told[-1] == "Bo keeps the grenade") == (side != "crew")
    assert "Throwing any grenade" in str(why.worked(bout.scene.rules, lines[first]))
    assert side == "foes" or "shows little" in str(why.worked(bout.scene.rules, lines[first + 1]))


@pytest.mark.parametrize("seed", range(3))
def test_a_fight_with_such_a_throw_replays_the_same(tmp_path, seed):
    slow = ARMED | {"stats": {"DEX": 3}}
    thrower = foe(at=(20, 4), **slow, script=["down", "lob 17 4 Smoke"])
    setup = setup_of(crew(at=(0, 4), **ARMED, script=["aim Bo"] * 2), thrower, map=WALL, seconds=4)
    fight = Fight.start(setup, seed, {}, tmp_path / "fight.jsonl")
    fight.run()
    fight.close()
    assert "throws into an aim" in deeds([event for step in fight.steps for event in step.events])
    assert verify(read(tmp_path / "fight.jsonl")) is None


@pytest.mark.parametrize(("damage", "paid"), [(1, True), (3, False)])
def test_a_thrower_whom_the_shot_leaves_too_weak_to_push_gets_no_bonus(damage, paid):
    rules = {"shooting": {"wounds_spoil": False, "called_shot": False}}
    bout = Bout(crew(at=(0, 4), **ARMED), foe(at=(20, 4), weapons=ARMED["weapons"]), rules=rules)
    bout.do("Ada", Aim(1))
    body = bout.scene.body[1]
    befall(bout, lambda table: table.set(1, replace(body, total=Track(body.total.boxes, body.total.boxes - 8))))
    events = bout.do("Bo", Lob(2, (9, 4), push=True), attack=40, location="abdomen", damage=damage)
    (roll,) = rolls_for(events, "throw")
    assert ("pushes" in deeds(events), "pushed" in roll.chance.terms) == (paid, paid)
