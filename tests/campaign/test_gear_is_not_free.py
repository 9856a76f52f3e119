from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from game.campaign import advice, deploy, hiring, market, outfit, people, prisoners
from game.campaign.wares import wares
from game.model.components import Arms, Kit, Load, Out, Seat
from game.model.events import Changed
from game.model.orders import Decision, Discard, Withdraw
from tests.campaign.helpers import alone, do, entity, finish, happen, hire, start


def owned(campaign):
    return Counter([*campaign.stash, campaign.vehicle, *(name for member in campaign.crew for name in member.gear)])


@pytest.mark.parametrize("stow", [True, False])
@pytest.mark.parametrize("name", ["Thunderclap", "Combat stim", "Pistol"])
def test_the_budget_does_not_fill_the_stash(campaign, name, stow):
    member, campaign.purse.takings = alone(campaign, gear=[]), 10**9
    for _ in range(5):
        campaign.stock = list(wares())
        for errand in (market.buying(campaign, member, wares()[each]) for each in (name, "Sunburst", "Revolver")):
            if errand.refusal is None:
                errand.run()
        while stow and member.gear:
            do(outfit.stowing(campaign, member, member.gear[0]))
    assert 1 <= owned(campaign)[name] <= 2


def joined(campaign, bent):
    recruit = hire(campaign, bent, 1)
    campaign.candidates = [campaign.crew.pop()]
    campaign.purse.takings = 10**9
    do(hiring.hiring(campaign, recruit))
    return recruit


@pytest.mark.parametrize("route", ["carried", "stowed", "lent"])
@pytest.mark.parametrize("bent", ["gunner", "driver", "decker"])
def test_hiring_and_dismissing_gains_nothing(campaign, bent, route):
    keeper, campaign.vehicle = alone(campaign, level=1, gear=[]), ""
    before, recruit = owned(campaign), joined(campaign, bent)
    while route != "carried" and recruit.gear:
        do(outfit.stowing(campaign, recruit, recruit.gear[-1]))
    for name in campaign.stash[::-1] if route == "lent" else ():
        do(outfit.taking(campaign, keeper, name))
    do(hiring.dismissing(campaign, recruit))
    assert owned(campaign) == before


def test_one_who_is_let_go_hands_in_the_crews_gear_and_keeps_what_its_cash_bought(campaign):
    spook = joined(campaign, "spook")
    spook.cash = 1000
    do(market.buying(campaign, spook, wares()["Medkit"]))
    outfit.give(campaign, spook, wares()["SMG"])
    do(hiring.dismissing(campaign, spook))
    assert campaign.stash == ["SMG"]


@pytest.mark.parametrize(
    ("won", "carried_out", "kept"), [(False, False, False), (False, True, True), (True, False, True)]
)
def test_a_dropped_weapon_comes_home_only_after_a_win_or_in_someones_hands(campaign, won, carried_out, kept):
    member, mate = alone(campaign, gear=["SMG"]), hire(campaign, gear=[])
    fight = start(campaign)
    fight.run()
    while fight.actor != entity(fight, member.name):
        fight.play(fight.advice())
        fight.run()
    gun = fight.world.truth.weapon(fight.actor)
    fight.play(Decision(Discard()))
    if carried_out:
        happen(fight, Changed(entity(fight, mate.name), (Kit((gun,)), Arms((Load(1),)))))
    finish(campaign, fight, won=won, fates=[(member, "fled"), (mate, "fled")])
    assert (owned(campaign)["SMG"], "SMG" in member.gear) == (kept, kept)


def test_a_dead_members_weapon_that_is_carried_out_goes_to_the_stash(campaign):
    member, mate = alone(campaign, gear=["SMG"]), hire(campaign, gear=[])
    fight = start(campaign)
    scene, who = fight.world.truth, entity(fight, member.name)
    happen(fight, Changed(entity(fight, mate.name), (scene.kit[who], scene.arms[who])), Changed(who, (Kit(), Arms())))
    finish(campaign, fight, won=False, fates=[(member, "dead"), (mate, "fled")])
    assert campaign.stash == ["SMG"]


def test_a_prisoners_weapon_that_a_friend_carries_out_is_not_doubled(campaign, force):
    member, mate = alone(campaign, gear=["SMG"]), hire(campaign, gear=[])
    fight = start(campaign)
    scene, who = fight.world.truth, entity(fight, member.name)
    happen(fight, Changed(entity(fight, mate.name), (scene.kit[who], scene.arms[who])), Changed(who, (Kit(), Arms())))
    force(d100=100)
    finish(campaign, fight, won=False, fates=[(member, "out"), (mate, "fled")])
    prisoners.free(campaign, campaign.prisoners[0], "is back")
    assert (campaign.stash, member.gear) == (["SMG"], [])


@pytest.mark.parametrize("deck", [name for name, ware in wares().items() if ware.slot == "deck"])
def test_every_ware_can_be_weighed_up_with_any_deck(stocked, deck):
    member = alone(stocked, "decker", 1, gear=[deck])
    refusals = {name: market.buying(stocked, member, ware).refusal for name, ware in wares().items()}
    assert (refusals["Back door"] == f"{member.name} has no deck") == (deck == "Drone controller")
    assert advice.gain(stocked.rules, member, wares()["Back door"]) == 0


@pytest.mark.parametrize("seed", range(4))
def test_passing_gear_round_makes_and_loses_none_and_any_kit_can_go_on_a_job(campaign, seed):
    dice = Random(seed)
    campaign.stash, campaign.vehicle = [name for name, ware in wares().items() if ware.slot != "crate"], "Van"
    before = owned(campaign)
    for _ in range(600):
        member = dice.choice(campaign.crew)
        move, names = (outfit.stowing, member.gear) if dice.random() < 0.2 else (outfit.taking, campaign.stash)
        if names and (errand := move(campaign, member, dice.choice(names))).refusal is None:
            errand.run()
    assert owned(campaign) == before
    finish(campaign)


def by_car(campaign, monkeypatch):
    monkeypatch.setattr(deploy, "ways", lambda *_: ["streets"])
    campaign.vehicle, campaign.offers[0].mission, campaign.offers[0].below = "Sedan", "assault", ""
    fight = start(campaign)
    return fight, entity(fight, deploy.vehicle_name(campaign))


@pytest.mark.parametrize(
    ("won", "aboard", "kept"), [(False, False, ""), (False, True, "Sedan"), (True, False, "Sedan")]
)
def test_a_car_comes_home_from_a_lost_job_only_if_it_is_driven_off(campaign, monkeypatch, won, aboard, kept):
    member = alone(campaign)
    fight, car = by_car(campaign, monkeypatch)
    fight.run()
    if aboard:
        happen(fight, Changed(entity(fight, member.name), (Seat(car),)))
    if not won:
        fight.give(Withdraw())
    finish(campaign, fight, won=won)
    assert (campaign.vehicle, campaign.crew) == (kept, [member])


@pytest.mark.parametrize(
    ("fate", "hijacked", "kept"), [("fled", False, True), ("fled", True, False), ("out", False, False)]
)
def test_a_drone_follows_its_owner_out_of_a_lost_job_unless_it_was_taken(
    campaign, monkeypatch, force, fate, hijacked, kept
):
    member = alone(campaign, gear=["Drone controller", "Scout drone"])
    fight, car = by_car(campaign, monkeypatch)
    drone, who = entity(fight, deploy.drone_name(member)), entity(fight, member.name)
    if hijacked:
        happen(fight, Changed(drone, (replace(fight.world.truth.motion[drone], keys=fight.header.setup.sides[1]),)))
    happen(fight, Changed(who, (Seat(car), Out(fate)) if fate == "out" else (Out(fate),)))
    force(d100=1)
    finish(campaign, fight, won=False)
    assert (campaign.crew, bool(people.carried(member, "drone")), campaign.vehicle) == ([member], kept, "")
