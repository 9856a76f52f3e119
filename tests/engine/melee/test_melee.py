import pytest

from game.model.chance import Die
from game.model.events import Damaged, Fired
from game.model.melee.orders import MeleeRefusal
from game.model.orders import Discard, Fire, Hurl, Rig, Strike, Take, Unjam, Wait
from game.model.refusal import Refusal
from game.model.ruleset import STANDARD
from game.rules.core import wounds
from game.rules.melee import striking, throwing
from tests.kit import Bout, crew, deeds, east, every, foe, only, rolls_for
from tests.worlds import KNIFE, PISTOL, RING

SKILLS = {"melee": 60, "throw": 75, "dodge": 40}


def blade(*tags, **keys):
    return {"name": "Blade", "skill": "melee", "tags": tags, **keys}


def brawl(weapon=None, mine=(), **theirs):
    arms = {"weapon": weapon} if weapon else {}
    ada = crew(**{"skills": SKILLS, **arms, **dict(mine)})
    return Bout(ada, foe(**{"at": (1, 0), "skills": SKILLS, "stats": {"CON": 18, "SIZ": 18}, **theirs}))


def terms(bout, order):
    return striking.strike_chance(bout.scene, 0, order).terms


@pytest.mark.parametrize(
    ("weapon", "die", "bonus"),
    [
        (None, Die(1, 3), {"STR": 2}),
        (blade(), Die(1, 8), {"STR": 2}),
        (blade("precision"), Die(1, 6), {"DEX": 1}),
        (blade("slashing"), Die(1, 8), {"STR": 2, "slashing": 1}),
        (PISTOL, Die(1, 3), {"STR": 2}),
        ({"skill": "rifle", "tags": ["bayonet"]}, Die(1, 8), {"STR": 2}),
    ],
)
def test_a_blow_is_the_weapons_die_and_a_modifier(weapon, die, bonus):
    hit = only(brawl(weapon, {"stats": {"STR": 16, "DEX": 13}}).do("Ada", Strike(1)), Damaged)
    assert (hit.die, hit.bonus) == (die, bonus)


@pytest.mark.parametrize(("roll", "amount"), [(20, 5), (21, 4), (75, 4), (76, 3)])
def test_stabbing_follows_the_roll(roll, amount):
    bout = brawl(blade("stabbing"), {"skills": {"melee": 90}})
    assert only(bout.do("Ada", Strike(1), attack=roll, damage=4), Damaged).amount == amount


@pytest.mark.parametrize(("tags", "sides"), [((), 6), (("blunt",), 8), (("crushing",), 8), (("whip",), 8)])
def test_an_edge_stuns_at_the_next_lower_die(tags, sides):
    hit = only(brawl(blade(*tags), {"stats": {"STR": 16}}).do("Ada", Strike(1, stun=True)), Damaged)
    assert (hit.die, hit.bonus["STR"], hit.stun) == (Die(1, sides), 2, True)


def test_a_brawl_can_be_won_with_no_one_dead():
    bout = brawl(blade("blunt"), stats={})
    bout.do("Ada", Strike(1, stun=True), damage=8)
    assert (bout.scene.out[1].fate, bout.ended[0]) == ("out", "crew")


def test_each_further_defence_in_a_second_is_harder():
    bout = Bout(crew(skills=SKILLS), crew("Cy", (1, 1), skills=SKILLS), foe(at=(1, 0), skills=SKILLS))
    blows = [bout.do(name, Strike(2), dodge=5) for name in ("Ada", "Cy", "Ada")]
    assert [rolls_for(blow, "dodge")[0].chance.total for blow in blows] == [40, 10, 40]
    assert not any(every(blow, Damaged) for blow in blows)


@pytest.mark.parametrize(
    ("theirs", "test"),
    [
        ({}, "dodge"),
        ({"weapons": blade()}, "parry"),
        ({"items": "shield"}, "parry"),
        ({"weapons": blade(), "swarm": 5}, "dodge"),
        ({"traits": "unaware"}, None),
    ],
)
def test_the_defence_is_the_best_to_hand(theirs, test):
    guard = striking.defence(brawl(**theirs).scene, 1)
    assert (guard and guard[0]) == test


def test_reach_and_shields_make_a_target_harder_and_a_chain_ignores_the_shield():
    theirs = {"weapons": blade("reaching"), "items": "shield"}
    assert terms(brawl(blade(), **theirs), Strike(1)) == {"skill": 60, "target's reach": -15, "shield": -15}
    assert terms(brawl(blade("chain"), **theirs), Strike(1)) == {"skill": 60, "target's reach": -15}


def test_a_run_may_end_in_a_charge():
    bout = brawl(at=(5, 0))
    assert bout.refusal("Ada", Strike(1)) is Refusal.NOT_ADJACENT
    events = bout.do("Ada", east((0, 0), 4), Strike(1))
    assert (only(events, Fired).mode, rolls_for(events, "attack")[0].chance.total) == ("charge", 45)


@pytest.mark.parametrize("edge", ["stabbing", "slashing", "crushing", "reaching"])
def test_a_punching_weapon_lends_its_edge_to_the_trained_and_is_never_thrown(edge):
    novice, brawler = (brawl(blade("punching", edge), {"skills": {"melee": skill}}) for skill in (49, 50))
    assert [edge in striking.weapon_of(bout.scene, 0).tags for bout in (novice, brawler)] == [False, True]
    assert brawler.refusal("Ada", Hurl(0, 1)) is MeleeRefusal.NOT_THROWN


def test_a_whip_holds_for_as_long_as_it_hits():
    bout = brawl(blade("whip"))
    assert not every(bout.do("Ada", Strike(1, entangle=True)), Damaged)
    assert deeds(bout.turn("Ada")) == ["stunned"]
    bout.do("Ada", Strike(1, entangle=True), attack=90)
    assert deeds(bout.turn("Bo")) == []
    assert brawl(blade()).refusal("Ada", Strike(1, entangle=True)) is MeleeRefusal.NO_ENTANGLE


def test_a_fumble_hurts_with_a_dangerous_weapon_and_stops_a_powered_one():
    bout = brawl(blade("dangerous", "powered"))
    assert only(bout.do("Ada", Strike(1), attack=99), Damaged).who == 0
    assert striking.weapon_of(bout.scene, 0) is striking.FISTS
    assert deeds(bout.do("Ada", Unjam())) == ["resets"]
    assert striking.weapon_of(bout.scene, 0).name == "Blade"


def test_a_single_load_weapon_is_spent_by_a_blow_that_lands():
    bout = brawl(blade("single-load"))
    assert [deeds(bout.do("Ada", Strike(1), attack=roll)) for roll in (90, 50)] == [[], ["must reset"]]


@pytest.mark.parametrize(("chance", "rolls"), [(75, range(76, 86)), (60, range(61, 76)), (100, range(96, 101))])
def test_a_razor_ring_returns_on_a_narrow_miss(chance, rolls):
    assert [roll for roll in range(1, 101) if throwing.returns(STANDARD, chance, roll)] == list(rolls)


@pytest.mark.parametrize(("roll", "kept"), [(50, False), (85, True), (86, False)])
def test_a_ring_that_does_not_return_must_be_fetched(roll, kept):
    bout = brawl(RING, at=(6, 0))
    bout.do("Ada", Hurl(0, 1), attack=roll)
    assert (bool(bout.scene.kit[0].weapons), 2 in bout.scene.place) == (kept, not kept)


def test_a_fumbled_ring_cuts_the_hand():
    bout = brawl(RING)
    hit = only(bout.do("Ada", Hurl(0, 1), attack=100, damage=2), Damaged)
    assert (hit.who, hit.location, hit.amount) == (0, "right arm", 2)
    assert terms(bout, Strike(1)) == {"skill": 60, "one-handed": -15}


def test_a_knife_is_thrown_a_short_way_and_can_be_picked_up():
    assert brawl(KNIFE, at=(13, 0)).refusal("Ada", Hurl(0, 1)) is Refusal.TOO_FAR
    bout = brawl(KNIFE, at=(4, 0))
    bout.do("Ada", Hurl(0, 1))
    bout.do("Bo", Take(2))
    assert (bout.scene.weapon(0), bout.scene.weapon(1).name, 2 in bout.scene.place) == (None, "Knife", False)


def test_a_dropped_gun_keeps_its_rounds():
    bout = brawl(PISTOL | {"magazine": 7})
    bout.do("Ada", Discard(), Wait())
    bout.do("Bo", Take(2))
    assert bout.scene.load(1).rounds == 7


def test_a_thrown_explosive_goes_off_and_is_gone():
    bout = brawl(blade("thrown", "explosive"), at=(4, 0))
    assert "explosive" in bout.scene.weapon(0).tags
    assert only(bout.do("Ada", Hurl(0, 1, push=True), attack=96), Damaged).bonus == {"near miss": 1}
    assert (bout.scene.kit[0].weapons, sorted(bout.scene.place)) == ((), [0, 1])


@pytest.mark.parametrize(("tags", "test"), [((), "parry"), (("chain",), "dodge")])
def test_a_shield_does_not_parry_a_chain(tags, test):
    events = brawl(blade(*tags), items="shield").do("Ada", Strike(1), attack=20)
    assert len(rolls_for(events, test)) == 1


def test_a_pushed_explosive_blow_that_misses_still_does_one():
    bout = brawl(blade("explosive"))
    assert striking.forecast(bout.scene, 0, Strike(1, push=True)).wound == pytest.approx(1)
    assert not every(bout.do("Ada", Strike(1), attack=90), Damaged)
    hit = only(bout.do("Ada", Strike(1, push=True), attack=90), Damaged)
    assert (hit.who, hit.amount) == (1, 1)


def test_a_riggers_reach_is_shown_as_it_is_rolled():
    drone = {"name": "Eye", "type": "Scout drone", "side": "foes", "at": (9, 5)}
    bout = Bout(crew(skills=SKILLS), foe(at=(1, 0), weapons=blade("reaching"), deck="Level 3 deck"), vehicle=[drone])
    bout.do("Bo", Rig(bout["Eye"]))
    shown = striking.strike_chance(bout.view(), 0, Strike(1))
    assert shown.terms == {"skill": 60}
    assert rolls_for(bout.do("Ada", Strike(1)), "attack")[0].chance == shown


@pytest.mark.parametrize("order", ["cut first", "shot first"])
def test_a_cut_hand_and_a_full_arm_leave_nothing_to_fight_with(order):
    bout = brawl(RING, weapons=PISTOL)
    mishaps = [
        lambda: bout.do("Ada", Hurl(0, 1), attack=100),
        lambda: bout.do("Bo", Fire(0), attack=20, location="left arm", damage=3),
    ]
    first, second = mishaps if order == "cut first" else reversed(mishaps)
    first()
    assert 0 not in bout.scene.out
    second()
    assert (bout.scene.out[0].fate, bout.scene.body[0].part("right arm").full) == ("out", False)


def test_a_cut_hand_is_of_use_again_once_healed():
    bout = brawl(RING)
    bout.do("Ada", Hurl(0, 1), attack=100, damage=2)
    assert [wounds.arms_lost(wounds.heal(bout.scene.body[0], "right arm", boxes)[0]) for boxes in (1, 2)] == [1, 0]


@pytest.mark.parametrize("ring", ["Razor ring", blade("returning")])
def test_a_ring_is_only_thrown(ring):
    bout = brawl(ring)
    assert (striking.weapon_of(bout.scene, 0), bout.refusal("Ada", Hurl(0, 1))) == (striking.FISTS, None)


@pytest.mark.parametrize("weapon", ["Rapier", "Whip", blade("whip")])
def test_a_rapier_or_any_whip_is_reaching_and_is_not_thrown(weapon):
    bout = brawl(weapons=weapon)
    assert terms(bout, Strike(1)) == {"skill": 60, "target's reach": -15}
    assert bout.refusal("Bo", Hurl(0, 0)) is MeleeRefusal.NOT_THROWN


def test_a_chain_entangles():
    assert deeds(brawl("Three-section staff").do("Ada", Strike(1, entangle=True))) == ["is entangled"]


def test_a_fist_stuns_at_its_full_die():
    hit = only(brawl().do("Ada", Strike(1, stun=True), damage=3), Damaged)
    assert (hit.die, hit.amount, hit.stun) == (Die(1, 3), 3, True)
