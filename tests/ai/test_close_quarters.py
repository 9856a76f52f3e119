"""Brawlers, crowds and casters, one habit at a time, and the fights that ship with them."""

import pytest

from game.content.scenario import load
from game.model.events import Balked, Damaged
from game.model.orders import Cast, Fire, Go, Hurl, Lob, Ready, Reload, Spray, Strike, Take, Wait
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from tests.kit import PLAIN_HITS, Bout, crew, events_of, every, foe

BLOODLESS = [{"kind": "defeat", "side": "crew", "bloodless": True}]
MELEE = {"melee": 70, "pistol": 50, "rifle": 60, "throw": 75}
RUSHERS = {"type": "rusher", "skills": {}}


def turn(bout, name="Ada", **dice):
    """The orders that the bot gives in a fighter's next turn."""
    bout.turn(name)
    bout.dice.force(**dice)
    orders = []
    while bout.fight.actor == bout[name] and not bout.fight.over:
        decision = bout.fight.advice()
        assert every(bout.fight.play(decision).events, Balked) == []
        orders.append(decision.order)
    return orders


def kinds(orders):
    return [type(order) for order in orders]


def test_a_brawler_runs_in_and_charges():
    bout = Bout(crew(type="brawler", skills=MELEE), foe(at=(14, 0)))
    assert kinds(turn(bout)) == [Go]
    assert bout.at("Ada") == (7, 0)
    assert kinds(turn(bout)) == [Go, Strike]


def test_a_crowd_surrounds_its_victim_and_does_not_queue():
    bout = Bout(crew("Rat", (8, 4), count=6, **RUSHERS), foe(at=(12, 4), traits=["dummy"]))
    for _ in range(3):
        last = [turn(bout, f"Rat {number}")[-1] for number in range(1, 7)]
    assert kinds(last) == [Strike] * 6


def test_a_rusher_goes_round_a_wall():
    bout = Bout(crew(**RUSHERS), foe(at=(4, 0), weapon="Pistol"), map="..#.. ..#.. ..#.. .....")
    bout.do("Bo", Go(((4, 1), (4, 2), (4, 3), (3, 3), (2, 3))))
    assert Strike in kinds([order for _ in range(3) for order in turn(bout)])


def test_a_swarm_bites():
    bout = Bout(crew(type="rat swarm", skills=MELEE), foe(at=(3, 0)))
    assert turn(bout, attack=30, dodge=99, damage=3)[-1] == Strike(1)
    assert bout.scene.body[1].total.marked == 3


@pytest.mark.parametrize(("rifle", "kind"), [(70, Fire), (5, Strike)])
def test_a_bayonet_is_used_when_it_beats_shooting(rifle, kind):
    bout = Bout(crew(weapon="Surplus rifle", skills={"melee": 80, "rifle": rifle}), foe(at=(1, 0)))
    assert kinds(turn(bout))[-1] is kind


def dry(*others, weapons=(), at=(1, 0)):
    bout = Bout(
        crew(weapons=[{"name": "Pistol", "magazine": 1, "spare": 0}, *weapons], skills=MELEE, level=0),
        foe(at=at),
        *others,
    )
    bout.do("Ada", Fire(1), attack=95)
    return bout


def test_a_dry_gun_leaves_fists():
    assert turn(dry()) == [Strike(1)]


def test_a_dry_gun_is_put_away_for_an_axe():
    bout = dry(weapons=["Axe"])
    assert (turn(bout), turn(bout)) == ([Ready(1)], [Strike(1)])


def test_a_dry_gunman_takes_the_gun_of_the_fallen():
    bout = dry(foe("Cy", (3, 0), weapon="SMG"), crew("Di", (3, 1), weapon="Pistol"), at=(20, 0))
    bout.do("Di", Fire(bout["Cy"]), attack=1)
    assert bout["Cy"] in bout.scene.out
    assert turn(bout)[-1] == Take(bout["Cy"])


def test_with_no_one_to_die_it_holds_its_fire_and_strikes_to_stun():
    bout = Bout(crew(weapon="Pistol", skills=MELEE), foe(at=(9, 0)), objective=BLOODLESS)
    orders = turn(bout) + turn(bout)
    assert (kinds(orders), orders[-1]) == ([Go, Go, Strike], Strike(1, stun=True))


def test_with_no_one_to_die_it_draws_a_stun_gun():
    bout = Bout(crew(weapons=["Pistol", "Stun pistol"]), foe(at=(3, 0)), objective=BLOODLESS)
    assert turn(bout) == [Ready(1)]


@pytest.mark.parametrize(
    ("friend", "weapon", "entangle"),
    [((2, 0), "Chainsaw", True), ((9, 5), "Chainsaw", False), ((2, 0), "Pistol", False)],
)
def test_a_whip_entangles_only_a_dangerous_enemy_and_only_for_a_friend(friend, weapon, entangle):
    bo = foe(at=(1, 0), weapon=weapon, skills={"melee": 55, "dodge": 5})
    bout = Bout(crew(weapon="Whip", skills=MELEE, level=0), bo, crew("Di", friend, weapon="Sledgehammer", skills=MELEE))
    assert turn(bout) == [Strike(1, entangle=entangle)]


@pytest.mark.parametrize(("weapons", "kind"), [(["Axe", "Knife"], Hurl), (["Knife"], Go)])
def test_a_knife_is_thrown_unless_it_is_the_last_blade(weapons, kind):
    assert kinds(turn(Bout(crew(weapons=weapons, skills=MELEE), foe(at=(4, 0)))))[0] is kind


def test_a_razor_ring_is_thrown_and_fetched():
    bout = Bout(crew(weapon="Razor ring", skills=MELEE), foe(at=(5, 0)), foe("Cy", (40, 0)))
    assert turn(bout, attack=1) == [Hurl(0, 1)]
    assert Take in kinds(turn(bout) + turn(bout))
    assert [weapon.name for weapon in bout.scene.kit[0].weapons] == ["Razor ring"]


def spell(*others, **keys):
    return turn(Bout(crew(type="caster", weapons=[], skills={"sorcery": 75}, **keys), *others))[0]


def test_a_caster_bolts_one_and_blasts_many():
    assert spell(foe(), spells=["bolt", "blast"]).spell == "bolt"
    assert spell(foe(at=(10, 4), count=5), spells=["bolt", "blast"]).spell == "blast"


def test_a_caster_spares_a_friend_the_blast():
    assert not isinstance(spell(foe(at=(10, 4), count=4), crew("Di", (10, 4)), spells=["blast"]), Cast)


def test_a_caster_pays_in_flesh_only_with_flesh_to_spare():
    knot = foe(at=(10, 4), count=5)
    assert spell(knot, spells=["blast"], stats={"CON": 18, "POW": 17}).force == 4
    assert spell(knot, spells=["blast"], stats={"CON": 3, "POW": 17}).force == 2


def test_a_caster_near_collapse_does_not_cast():
    assert not isinstance(spell(foe(), stats={"CON": 3, "POW": 2}), Cast)


def test_a_caster_heals_a_fallen_friend():
    caster = crew(type="caster", spells=["heal"], skills={"sorcery": 75})
    bout = Bout(caster, crew("Di", (1, 0)), foe(weapon="Pistol"), rules=PLAIN_HITS)
    bout.do("Bo", Fire(bout["Di"]), attack=50, damage=6)
    order = turn(bout)[0]
    assert (order.spell, order.target) == ("heal", bout["Di"])


@pytest.mark.parametrize(
    ("weapons", "away", "kind"),
    [
        (["Microgun"], 30, Spray),
        (["Pistol", "Frag grenade"], 16, Lob),
        ([{"name": "Pistol", "spare": 0}], 10, Fire),
        ([{"name": "Pistol", "spare": 0}], 50, Wait),
    ],
)
def test_a_crowd_is_met_with_what_suits_it(weapons, away, kind):
    assert kinds(turn(Bout(crew(at=(0, 4), weapons=weapons), foe(at=(away, 4), count=9, **RUSHERS)))) == [kind]


@pytest.mark.parametrize("name", ["horde", "last-orders", "blood-price", "tin-god"])
def test_a_shipped_fight_is_decided_and_verifies(name, tmp_path):
    fight = Fight.start(load(name), 1, {}, tmp_path / "fight")
    fight.run()
    fight.close()
    assert fight.world.ended.winner is not None
    assert every(events_of(fight.steps), Balked) == []
    assert verify(read(tmp_path / "fight")) is None


def test_the_brawl_is_won_with_no_one_dead():
    fights = [Fight.start(load("last-orders"), seed, {}) for seed in range(8)]
    for fight in fights:
        fight.run()
        assert every(events_of(fight.steps), Damaged)
    won = [fight for fight in fights if fight.world.ended.winner == "crew"]
    assert won
    assert "dead" not in {out.fate for fight in won for out in fight.world.truth.out.values()}


def test_with_an_empty_gun_it_gives_one_second_to_finding_cover_and_then_reloads():
    ada = crew(at=(2, 2), weapons=[{"type": "Pistol", "magazine": 1}])
    bout = Bout(ada, foe(at=(9, 2), type="trooper"), map="\n".join(["." * 10] * 2 + ["....%....."] + ["." * 10] * 2))
    bout.do("Ada", Fire(bout["Bo"]), attack=98)
    assert Go in kinds(turn(bout))
    bout.do("Bo", Go(((8, 1), (7, 0), (6, 0), (5, 0), (4, 0))))
    assert kinds(turn(bout))[0] is not Go
    assert Reload in [type(step.decision.order) for step in bout.fight.steps if step.decision]
