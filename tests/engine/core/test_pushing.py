import pytest

from game.ai.bots import BOTS
from game.explain import why
from game.explain.narrator import story
from game.model import orders as o
from game.model.components import Track
from game.model.core.orders import CoreRefusal
from game.model.errors import BadInput
from game.model.events import Blasted, Damaged, Rolled
from game.model.melee.orders import MeleeRefusal
from game.model.ruleset import STANDARD
from game.record.reader import read
from game.rules.core import odds, pushing, wounds
from game.rules.melee import striking
from tests.kit import Bout, crew, deeds, every, foe, only, rolls_for, setup_of

COST = STANDARD.pushing.stun
DOOR = ("..X.....", "........")
SEDAN = {"name": "Car", "type": "Sedan", "at": (10, 4), "side": "crew"}
LAUNCHER = {"skill": "heavy", "tags": ["explosive"], "magazine": 6}


def stun(bout, name="Ada"):
    return bout.scene.body[bout[name]].total.marked


def first_roll(bout, order):
    """Gives the order until it comes to a roll. Until then it costs nothing."""
    for _ in range(5):
        before = stun(bout)
        if rolls := every(bout.do("Ada", order, attack=95, first_aid=95), Rolled):
            return rolls[0], stun(bout) - before
        assert stun(bout) == before
    raise AssertionError("no roll was made")


def armed(**top):
    ada = crew(at=(1, 0), weapons=["Pistol", "Knife", "Frag grenade"], spells=["bolt"])
    return Bout(ada, foe(at=(1, 1)), map=" ".join(DOOR), **top)


def wounded():
    bout = Bout(crew(), foe(at=(1, 0)))
    bout.do("Bo", o.Strike(0), attack=10, dodge=99, damage=2)
    return bout


def at_the_wheel(*others, **car):
    return Bout(crew(aboard="Car"), foe(at=(0, 8)), vehicle=[SEDAN | car, *others])


@pytest.mark.parametrize(
    ("scene", "order"),
    [
        (armed, lambda push: o.Fire(1, push=push)),
        (armed, lambda push: o.Strike(1, push=push)),
        (armed, lambda push: o.Hurl(1, 1, push)),
        (armed, lambda push: o.Lob(2, (0, 1), push)),
        (armed, lambda push: o.Cast("bolt", 1, 1, push=push)),
        (armed, lambda push: o.Force((2, 0), push)),
        (armed, lambda push: o.Pick((2, 0), push)),
        (wounded, lambda push: o.Aid(0, push)),
        (lambda: at_the_wheel(speed=15), lambda push: o.Drive(15, 1, push=push)),
        (lambda: at_the_wheel({"type": "Sedan", "at": (18, 4)}, speed=8), lambda push: o.Drive(8, push=push)),
    ],
)
def test_a_push_is_a_step_for_some_boxes_of_stun(scene, order):
    (plain, free), (pushed, cost) = (first_roll(scene(), order(push)) for push in (False, True))
    assert pushed.chance.terms == plain.chance.terms | {"pushed": 15}
    assert cost - free == COST


def test_a_pushed_drive_that_needs_no_test_costs_nothing():
    bout = at_the_wheel()
    bout.do("Ada", o.Drive(3, push=True))
    assert stun(bout) == 0


def test_a_push_helps_only_the_first_shot_of_a_double():
    events = armed().do("Ada", o.Fire(1, "double", push=True), attack=95)
    assert [roll.chance.terms.get("pushed") for roll in rolls_for(events, "attack")] == [15, None]


def test_a_hard_blow_has_the_damage_and_not_the_step():
    events = armed().do("Ada", o.Strike(1, push=True, hard=True), attack=10, dodge=99, damage=2)
    assert "pushed" not in rolls_for(events, "attack")[0].chance.terms
    assert only(events, Damaged).amount == 2 + 3


@pytest.mark.parametrize("size", [3, 6, 11, 18, 30])
def test_pushing_runs_out_before_it_disables(size):
    body, pushes = wounds.fresh_body(size, size), 0
    while after := pushing.strained(STANDARD, body):
        body, pushes = after, pushes + 1
        assert wounds.fate(STANDARD, body) is None and not any(part.full for part in body.parts)
    assert pushes == (size - 3) // COST


def test_every_fifth_point_of_a_push_is_real_and_the_spent_are_refused():
    bout = armed(rules={"pushing": {"stun": 2}})
    for _ in range(4):
        bout.do("Ada", o.Fire(1, push=True), attack=95)
    assert bout.scene.body[0].total == Track(11, 1, 7)
    assert bout.refusal("Ada", o.Fire(1, push=True)) is CoreRefusal.SPENT


@pytest.mark.parametrize(
    ("keys", "refusal"),
    [
        ({"level": 0}, CoreRefusal.TOO_GREEN),
        ({"hull": 9}, CoreRefusal.NO_RESERVES),
        ({"swarm": 9}, CoreRefusal.NO_RESERVES),
    ],
)
def test_who_cannot_push(keys, refusal):
    assert (
        Bout(crew(weapon="Pistol", **keys), crew("Cy", (0, 5)), foe()).refusal("Ada", o.Fire(2, push=True)) is refusal
    )


@pytest.mark.parametrize("push", [False, True])
def test_a_missed_explosive_hurts_only_its_target_and_only_if_pushed(push):
    bout = Bout(crew(weapon=LAUNCHER), foe(), foe("Cy", (11, 0)))
    bout.turn("Ada")
    order = o.Fire(1, push=push)
    assert (odds.forecast(bout.scene, 0, 1, order).wound == pytest.approx(1)) == push
    events = bout.do("Ada", order, attack=95)
    assert [(hit.who, hit.amount) for hit in every(events, Damaged)] == [(1, 1)] * push
    assert not every(events, Blasted)


@pytest.mark.parametrize(("strength", "penalty"), [(13, 0), (14, -15), (16, -15), (17, -30)])
def test_a_strong_victim_is_harder_to_hold_and_takes_a_push(strength, penalty):
    bout = Bout(crew(weapon="Whip"), foe(at=(1, 0), stats={"STR": strength}))
    assert bout.refusal("Ada", o.Strike(1, entangle=True)) is (MeleeRefusal.TOO_STRONG if penalty else None)
    order = o.Strike(1, entangle=True, push=True)
    assert striking.strike_chance(bout.scene, 0, order).terms.get("target's might", 0) == penalty
    assert "is entangled" in deeds(bout.do("Ada", order, attack=5, dodge=99))


def test_a_push_is_saved_told_and_explained(tmp_path):
    bout = Bout(crew(weapon="Pistol"), foe(), path=tmp_path / "fight.jsonl")
    bout.do("Ada", o.Fire(1, push=True), attack=95)
    bout.fight.close()
    assert read(tmp_path / "fight.jsonl").world.truth.body[0].total.stun == COST
    paid, shot = story(bout.fight.header, bout.fight.steps)[-2:]
    assert "".join(span.text for span in paid.spans) == f"Ada pushes, and takes {COST} stun"
    assert ("+15", "pushed") in [entry[:2] for part in why.worked(STANDARD, shot) for entry in part.entries]


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("push single Bo", o.Fire(1, push=True)),
        ("Push  Hard stun Bo", o.Strike(1, stun=True, push=True, hard=True)),
        ("push hard left 4", o.Drive(4, -2, push=True)),
    ],
)
def test_a_script_says_push(line, order):
    assert setup_of(crew(script=[line]), foe()).recruits[0].script[0].order == order


@pytest.mark.parametrize("line", ["push reload", "push go 1 1", "push hard single Bo", "push hard entangle Bo", "push"])
def test_a_script_cannot_push_what_has_no_test(line):
    with pytest.raises(BadInput, match="script line 1"):
        setup_of(crew(script=[line]), foe())


def test_a_script_keeps_its_push_through_a_long_action():
    bout = Bout(crew(at=(1, 0), script=["push pick 2 0"]), foe(at=(7, 1)), map=" ".join(DOOR))
    assert rolls_for(bout.until(5), "larceny")[0].chance.terms["pushed"] == 15


@pytest.mark.parametrize(("bot", "level", "pushes"), [("elite", 1, True), ("elite", 0, False), ("rookie", 1, False)])
@pytest.mark.parametrize(("weapon", "at"), [("Knife", (1, 0)), (LAUNCHER, (20, 0))])
def test_a_bot_pushes_a_blow_or_an_explosive(bot, level, pushes, weapon, at):
    bout = Bout(crew(weapon=weapon, level=level), foe(at=at))
    bout.turn("Ada")
    order = BOTS[bot](bout.view(), 0).order
    assert isinstance(order, o.Strike | o.Fire) and order.push == pushes
