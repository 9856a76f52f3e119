import pytest

from game.campaign import advice, casualties, days, deploy, growth, market, offers, outfit, people, programs, wealth
from game.campaign.lore import lore
from game.campaign.state import Purse
from game.campaign.wares import DRONES, things, wares
from game.content import scenario
from game.content.writing import to_toml
from game.model.components import Charm, Chassis, Identity, Kit
from game.model.events import Fired
from game.model.gear import Weapon
from game.model.orders import Rig
from game.model.ruleset import STANDARD
from tests.campaign.helpers import alone, do, entity, finish, happen, hire, start

pytestmark = pytest.mark.usefixtures("stocked")


@pytest.fixture
def buyer(campaign):
    """A gunner in a city at peace, where every price is the catalogue's, with wealth 7."""
    campaign.city.relations = [[""] * 7 for _ in range(7)]
    for faction in campaign.city.factions:
        faction.standing = 0
    campaign.purse.takings = 8000
    return alone(campaign, gear=[])


def buy(campaign, member, name):
    return market.buying(campaign, member, wares()[name])


def test_6_buys_10_dollars_and_each_3_more_ten_times_that():
    assert [wealth.difficulty(10**power) for power in range(1, 8)] == [6, 9, 12, 15, 18, 21, 24]
    assert [wealth.difficulty(price) for price in (11, 21, 22, 46, 47, 101)] == [7, 7, 8, 8, 9, 10]


def test_the_budget_is_what_a_roll_of_2_buys_and_wealth_has_no_cap():
    assert [wealth.budget(level) for level in (0, 4, 7, 8, 10, 31)] == [0, 10, 100, 215, 1000, 10**10]
    assert wealth.wealth(Purse(10**15)) == 40


def test_under_the_budget_the_crew_just_buys(campaign, buyer):
    assert buy(campaign, buyer, "Knife").odds == "in budget"
    do(buy(campaign, buyer, "Knife"))
    assert (buyer.gear, campaign.tried, campaign.credit_used) == (["Knife"], [], 0)


@pytest.mark.parametrize(("faces", "gear"), [([2, 3], ["Kevlar vest"]), ([2, 2], [])])
def test_above_it_2d6_and_wealth_must_reach_the_difficulty_and_there_is_one_roll(campaign, buyer, force, faces, gear):
    force(d6=faces)
    assert buy(campaign, buyer, "Kevlar vest").odds == "83%"
    do(buy(campaign, buyer, "Kevlar vest"))
    assert buyer.gear == gear
    campaign.stock.append("Kevlar vest")
    assert buy(campaign, hire(campaign, gear=[]), "Kevlar vest").refusal == "one roll an item between jobs"


def test_credit_runs_out_until_the_next_job(campaign, buyer):
    campaign.credit_used = market.CREDIT
    assert "no credit" in buy(campaign, buyer, "Kevlar vest").refusal
    finish(campaign)
    campaign.stock.append("Kevlar vest")
    assert buy(campaign, buyer, "Kevlar vest").refusal is None


def test_a_big_purchase_lowers_wealth_until_the_next_level(campaign, buyer, force):
    force(d6=6)
    do(buy(campaign, buyer, "Tactical AR rig"))
    assert wealth.wealth(campaign.purse) == 7
    do(buy(campaign, buyer, "Machine gun"))
    assert wealth.wealth(campaign.purse) == 6
    campaign.purse.takings += 2001
    assert wealth.wealth(campaign.purse) == 7
    buyer.experience = 99
    do(growth.levelling(campaign, buyer))
    assert wealth.wealth(campaign.purse) == 8


def test_a_windfall_raises_wealth_until_the_next_such_event(campaign, buyer):
    campaign.offers[0].windfall, campaign.offers[0].pay = True, 100
    finish(campaign)
    assert wealth.wealth(campaign.purse) == 9
    wealth.splurge(campaign.purse)
    assert wealth.wealth(campaign.purse) == 6


def test_an_advance_raises_wealth_for_that_job_and_binds_the_crew_to_it(campaign, buyer):
    offer, other = campaign.offers[:2]
    offer.advance, offer.pay, offer.windfall = 2, 100, False
    do(offers.advancing(campaign, offer))
    assert wealth.wealth(campaign.purse) == 9
    assert deploy.setting_out(campaign, other, "streets").refusal == f"{offer.title} comes first"
    finish(campaign)
    assert wealth.wealth(campaign.purse) == 7


def test_a_spook_has_wealth_0_and_only_cash(campaign, buyer):
    spook = hire(campaign, "spook", gear=[])
    campaign.purse.takings, spook.cash = 10**9, 600
    do(buy(campaign, spook, "Kevlar vest"))
    assert (spook.gear, spook.cash) == (["Kevlar vest"], 100)
    assert market.quote(campaign, spook, wares()["Pistol"]).terms == {"wealth": 0}
    assert buy(campaign, spook, "SMG").refusal == "not enough cash"
    campaign.offers[0].pay = 4000
    finish(campaign)
    assert spook.cash == 1100


def test_civilian_is_legal_military_illegal_but_sold_and_cutting_edge_only_stolen(campaign, buyer):
    campaign.purse.takings = 10**9
    laws = {(things()[name].tech, ware.law) for name, ware in wares().items() if isinstance(things().get(name), Weapon)}
    assert laws == {("improvised", "legal"), ("civilian", "legal"), ("military", "illegal"), ("cutting-edge", "stolen")}
    assert [buy(campaign, buyer, name).refusal for name in ("Shotgun", "SMG", "Coil rifle", "Level 7 deck")] == [
        *(None, None, "it can only be stolen", "it can only be stolen")
    ]
    campaign.offers[0].loot, campaign.offers[0].mission = "Coil rifle", "hold out"
    finish(campaign)
    do(outfit.taking(campaign, buyer, "Coil rifle"))
    assert buyer.gear == ["Coil rifle"]


def test_a_seller_improves_the_roll(campaign, buyer):
    assert market.quote(campaign, buyer, wares()["SMG"]).needed == 7
    campaign.sellers = ["criminal"]
    assert market.quote(campaign, buyer, wares()["SMG"]).needed == 5


def test_ar_rigs_and_drones_are_common_from_50_to_10000_dollars(campaign):
    common = [ware for ware in wares().values() if ware.slot in ("rig", "drone")]
    assert {ware.slot for ware in common} == {"rig", "drone"}
    assert (common[0].price, common[-1].price) == (50, 10_000)
    assert not any(market.off_sale(campaign, ware) for ware in common)


def test_nobody_starts_with_implants_and_they_come_to_market_datajack_first(campaign, buyer):
    assert not any(people.carried(hire(campaign, bent, 3), "implant") for bent in lore().specialities)
    implants = sorted((ware for ware in wares().values() if ware.slot == "implant"), key=lambda ware: ware.day)
    assert all(market.off_sale(campaign, ware) for ware in implants)
    do(days.waiting(campaign, implants[0].day - 1))
    assert [ware.name for ware in implants if not market.off_sale(campaign, ware)] == ["Datajack"]


def test_the_price_of_a_program_follows_its_tier():
    assert [wares()[f"Spike {tier}"].price for tier in range(1, 7)] == [10, 20, 100, 200, 1000, 2000]


@pytest.mark.parametrize(("over", "written"), [(0, True), (1, False)])
def test_writing_a_program_takes_its_tier_in_weeks_and_a_test_against_it(campaign, force, over, written):
    decker = alone(campaign, "decker", 1)
    force(d100=people.skill(STANDARD, decker, "software") - 15 + over)
    do(programs.writing(campaign, decker, "Ghost 4"))
    do(days.waiting(campaign, 27))
    assert (decker.project.program, "Ghost 4" in decker.gear) == ("Ghost 4", False)
    do(days.waiting(campaign))
    assert (decker.project, "Ghost 4" in decker.gear) == (None, written)


def test_a_light_crate_costs_200_dollars_and_each_size_ten_times_more():
    assert [wares()[f"{size} crate"].price for size in ("Light", "Medium", "Heavy")] == [200, 2000, 20_000]


@pytest.mark.parametrize(
    ("name", "cheap", "dear"),
    [
        ("Level 1 deck", 15, 20),
        ("Level 4 deck", 15_000, 20_000),
        ("Spike 1", 7, 16),
        ("Spike 2", 15, 20),
        ("Spike 4", 150, 200),
        ("Spike 6", 1500, 2000),
        ("Weapon harness", 1500, 2000),
        ("Robotic harness", 15_000, 20_000),
        ("Microgun", 15_000, 20_000),
        ("Minigun", 150_000, 200_000),
        ("Used car", 4500, 9600),
        ("AR glasses", 50, 80),
        ("Gun drone", 7500, 10_000),
        ("Light crate", 200, 200),
        ("Shotgun", 337, 720),
    ],
)
def test_no_market_takes_a_price_past_the_limit_for_its_kind(campaign, buyer, name, cheap, dear):
    traders = ("small tech firm", "small biomedical firm", "small firm", "rival crew")
    for faction, kind in zip(campaign.city.factions, traders, strict=False):
        faction.kind = kind
    prices = []
    for standing in (9, -9):
        for faction in campaign.city.factions:
            faction.standing = standing
        prices.append(market.quote(campaign, buyer, wares()[name]).price)
    assert prices == [cheap, dear]


def test_a_rotary_gun_needs_a_crate_and_two_to_carry_it(campaign):
    gunner, loader = alone(campaign, gear=["Microgun"]), hire(campaign, gear=[])
    assert deploy.unit_table(campaign, gunner, [gunner, loader])["weapons"] == []
    campaign.crates["medium"] = "full"
    assert deploy.unit_table(campaign, gunner, [gunner])["weapons"] == []
    assert deploy.unit_table(campaign, gunner, [gunner, loader])["weapons"] == [{"name": "Microgun"}]
    assert deploy.unit_table(campaign, loader, [gunner, loader])["items"] == ["rotary reload"]


@pytest.mark.parametrize(("fired", "roll", "left"), [(False, 1, "full"), (True, 2, "last"), (True, 3, "full")])
def test_after_a_job_in_which_it_fired_1_or_2_leaves_enough_for_one_more(campaign, force, fired, roll, left):
    gunner, _ = alone(campaign, gear=["Microgun"]), hire(campaign)
    campaign.crates["medium"] = "full"
    fight = start(campaign)
    happen(fight, *[Fired(entity(fight, gunner.name), "Microgun", "burst", 50, (0, 0))] * fired)
    force(d6=roll)
    finish(campaign, fight)
    assert campaign.crates == {"medium": left}


def test_the_last_of_a_crate_lasts_one_job(campaign):
    campaign.crates["light"] = "last"
    casualties.draw_on_crate(campaign, "light")
    assert campaign.crates == {}


def test_a_gadget_works_once_and_one_not_thrown_is_kept(campaign):
    member = alone(campaign, "caster", 1, gear=["Bone charm", "Sunburst"])
    fight = start(campaign)
    assert fight.world.truth.charm[entity(fight, member.name)] == Charm(1, 3600)
    finish(campaign, fight)
    assert member.gear == ["Sunburst"]


def test_every_ware_changes_the_fighter_who_carries_it_and_makes_a_sound_scenario(campaign):
    member, loader = alone(campaign, gear=["Level 6 deck"]), hire(campaign)
    campaign.crates = dict.fromkeys(("light", "medium", "heavy", "extra-heavy", "super-heavy"), "full")
    bare, units = deploy.unit_table(campaign, member, [member, loader]), []
    for ware in wares().values():
        if ware.slot not in ("vehicle", "drone", "crate") and not (
            ware.ward or ware.veil or ware.name == "Level 6 deck"
        ):
            member.gear = [ware.name] if ware.slot == "deck" else ["Level 6 deck", ware.name]
            table = deploy.unit_table(campaign, member, [member, loader])
            assert table != bare, ware.name
            units.append(table | {"name": ware.name, "side": "crew", "at": [len(units), 0]})
    setup = scenario.from_text(to_toml({"map": "." * len(units), "unit": units}))
    assert sum(recruit.has(Kit) for recruit in setup.recruits) == len(units) > 150


def test_the_vehicle_and_a_drone_come_to_the_fight(campaign):
    member = alone(campaign, gear=["Drone controller", "Scout drone"])
    campaign.vehicle, offer = "Sedan", campaign.offers[0]
    offer.mission, offer.below = "assault", ""

    def ours(way):
        recruits = deploy.build(campaign, offer, way, [member]).recruits
        return [one.part(Chassis).model for one in recruits if one.has(Chassis) and one.part(Identity).side == "crew"]

    assert (ours("streets"), ours("tunnels")) == (["Sedan", "Scout drone"], ["Scout drone"])


@pytest.mark.parametrize("drone", DRONES)
def test_a_bought_drone_can_be_rigged(campaign, drone):
    member = alone(campaign, gear=[])
    assert "needs a deck or controller" in outfit.cannot_take(campaign, member, wares()[drone])
    for name in ("Drone controller", drone):
        outfit.give(campaign, member, wares()[name])
    campaign.offers[0].mission = "assault"
    fight = start(campaign)
    fight.run()
    fight.give(Rig(entity(fight, deploy.drone_name(member))))
    assert entity(fight, member.name) in fight.world.truth.link


def test_a_smaller_deck_sheds_programs_to_the_stash(campaign):
    member = alone(campaign, gear=["Level 3 deck", "Spike 1", "Ward 1"])
    outfit.give(campaign, member, wares()["Level 1 deck"])
    assert (member.gear, campaign.stash) == (["Spike 1", "Level 1 deck"], ["Level 3 deck", "Ward 1"])


def test_the_usual_outfitting_throws_no_die_until_it_is_done_and_arms_the_unarmed(campaign, buyer, force):
    campaign.stash = ["Ceramic carapace"]
    plan = advice.outfitting(campaign)
    assert (buyer.gear, campaign.tried, campaign.stash) == ([], [], ["Ceramic carapace"])
    force(d6=6)
    for errand in plan:
        do(errand())
    assert "Ceramic carapace" in buyer.gear
    assert people.carried(buyer, "gun")


def shop(campaign):
    for errand in advice.outfitting(campaign, hardware=True):
        do(errand())


def test_the_usual_outfitting_leaves_vehicles_drones_and_rotary_guns_to_the_player(campaign, buyer):
    campaign.purse.takings, campaign.vehicle, buyer.stats["STR"] = 10**7, "", 18
    hire(campaign, "decker", 1)
    for errand in advice.outfitting(campaign):
        do(errand())
    assert campaign.bought and not campaign.crates
    assert {wares()[name].slot for name in campaign.bought}.isdisjoint(("vehicle", "drone"))


@pytest.mark.parametrize("gun", ["Rocket launcher", "Minigun", "Tripod machine gun"])
def test_the_usual_outfitting_leaves_a_heavy_weapon_in_the_hands_that_the_player_put_it_in(campaign, buyer, gun):
    campaign.purse.takings, campaign.stash, buyer.gear = 10**7, ["Carbine"], [gun]
    for errand in advice.outfitting(campaign):
        do(errand())
    assert gun in buyer.gear


def test_a_crew_with_no_vehicle_gets_one_from_the_stash_or_the_market_and_never_a_second(campaign, buyer):
    campaign.purse.takings, campaign.vehicle = 10**7, ""
    shop(campaign)
    assert campaign.vehicle == "Used car"
    campaign.vehicle, campaign.stash = "", ["Van"]
    shop(campaign)
    assert campaign.vehicle == "Van" and campaign.bought.count("Used car") == 1


def test_one_who_can_rig_it_buys_an_armed_drone(campaign, buyer):
    campaign.purse.takings, decker = 10**7, hire(campaign, "decker", 1)
    shop(campaign)
    assert "Gun drone" in decker.gear and not people.carried(buyer, "drone")


@pytest.mark.parametrize(("strength", "takings", "taken"), [(17, 10**5, True), (9, 10**5, False), (17, 4000, False)])
def test_a_rotary_gun_goes_to_one_strong_enough_when_its_crate_is_in_budget(campaign, buyer, strength, takings, taken):
    buyer.gear, buyer.stats["STR"] = ["Assault rifle"], strength
    campaign.purse.takings, campaign.stash, campaign.credit_used = takings, ["Rotary carbine"], market.CREDIT
    shop(campaign)
    assert ("Rotary carbine" in buyer.gear, "light" in campaign.crates) == (taken, taken)


def test_a_windfall_takes_the_place_of_a_big_purchase_or_another_windfall():
    purses = [Purse(4000, shift) for shift in (-1, 0, 2)]
    for purse in purses:
        wealth.windfall(purse)
    assert [wealth.wealth(purse) - wealth.level(purse) for purse in purses] == [2, 2, 2]


@pytest.mark.parametrize(("fate", "crates"), [("fled", {"medium": "full"}), ("dead", {})])
def test_a_crate_comes_back_from_a_failed_job_only_with_two_to_carry_it(campaign, fate, crates):
    gunner, mate = alone(campaign, gear=["Microgun"]), hire(campaign)
    campaign.crates["medium"] = "full"
    finish(campaign, won=False, fates=[(gunner, "fled"), (mate, fate)])
    assert campaign.crates == crates


def test_a_new_one_shot_takes_the_place_of_the_old_when_the_deck_has_one_slot(campaign):
    member = alone(campaign, "decker", 1, gear=["Level 3 deck", "Back door"])
    outfit.give(campaign, member, wares()["Panic button"])
    assert (member.gear, campaign.stash) == (["Level 3 deck", "Panic button"], ["Back door"])


def test_a_gadgets_stats_raise_the_skills_that_follow_from_them(campaign):
    member = alone(campaign, gear=[], DEX=12, POW=10, INT=14, CHA=10)
    sober = deploy.unit_table(campaign, member, [member])["skills"]
    member.gear = ["Combat stim"]
    high = deploy.unit_table(campaign, member, [member])["skills"]
    gains = [high[skill] - sober[skill] for skill in ("rifle", "drive", "software", "criminal contacts")]
    assert gains == [3, 1, 0, 0]
