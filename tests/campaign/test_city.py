import pytest

from game.campaign import board, city, contacts, days, deploy, market, offers, people, settle
from game.content.generator import ENTRIES, FACTIONS, SITES
from game.model.components import Identity, Place, Sheet
from game.model.ruleset import STANDARD
from tests.campaign.helpers import alone, do, finish, hire


def test_the_table_of_sites():
    assert [city.site_for(roll)[0] for roll in range(1, 10)] == [
        *("office tower", "shopping centre", "station", "mansion", "civic offices", "warehouse"),
        *("park", "museum", "waste ground"),
    ]
    assert [city.site_for(roll) for roll in (10, 13, 20)] == [("housing", 10), ("housing", 13), ("housing", 20)]


def test_the_table_of_factions():
    assert [city.faction_for(roll)[0] for roll in range(1, 13)] == [
        *("small tech firm", "large tech firm", "small biomedical firm", "large biomedical firm"),
        *("small firm", "large firm", "police", "agency", "charity", "rich collector", "university", "private club"),
    ]
    assert [city.faction_for(roll) for roll in (13, 20)] == [("rival crew", 3), ("rival crew", 10)]


def test_the_table_of_colours():
    assert [tuple(colour) for colour in city.COLOURS] == [
        ("red", "tunnels", "open war"),
        ("orange", "ducts", "covert war"),
        ("yellow", "", "rivalry"),
        ("green", "ruins", "arm's length"),
        ("blue", "caves", "trade"),
        ("purple", "streets", "alliance"),
        ("brown", "subway", ""),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_city_has_three_towns_and_three_lonely_places_and_only_what_the_generator_can_draw(seed):
    town = city.roll_city(seed)
    assert [site.outside for site in town.sites] == [""] * 12 + ["town"] * 3 + ["lonely"] * 3
    assert {site.kind for site in town.sites} <= set(SITES)
    assert {faction.kind for faction in town.factions} <= set(FACTIONS)
    assert {link.way for link in town.links} <= set(ENTRIES)
    assert {site.holder for site in town.sites} == set(range(7))
    assert town.relations == [list(column) for column in zip(*town.relations, strict=True)]
    assert town == city.roll_city(seed) != city.roll_city(seed + 1)


def test_relations_produce_the_jobs(campaign):
    town = campaign.city
    one, other = [at for at in range(7) if at != town.nemesis][-2:]
    town.relations = [[""] * 7 for _ in range(7)]
    town.relations[one][other] = town.relations[other][one] = "covert war"
    campaign.offers = []
    jobs = [offers.new_job(campaign) for _ in range(80)]
    between = [job for job in jobs if job.target != town.nemesis]
    assert {(job.patron, job.target) for job in between} == {(one, other), (other, one)}
    assert {job.mission for job in between} == set(offers.WORK["covert war"])
    assert all(town.sites[job.site].holder == job.target for job in between)


@pytest.mark.parametrize(("done", "levels"), [(0, set()), (4, {7, 8}), (8, {9, 10})])
def test_the_better_prototypes_are_the_loot_of_the_later_jobs(campaign, monkeypatch, done, levels):
    monkeypatch.setattr(type(campaign), "jobs", done)
    loot = {offers.new_job(campaign, risk=100).loot for _ in range(1000)}
    assert {level for level in range(7, 11) if f"Level {level} deck" in loot} == levels


@pytest.mark.parametrize(
    ("won", "patron", "target", "relation"), [(True, 1, -1, "covert war"), (False, -1, 0, "arm's length")]
)
def test_the_outcome_moves_standing_and_relations(campaign, won, patron, target, relation):
    town, offer = campaign.city, campaign.offers[0]
    town.relations[offer.patron][offer.target], town.factions[offer.target].standing = "rivalry", 0
    finish(campaign, won=won)
    assert (town.factions[offer.patron].standing, town.factions[offer.target].standing) == (patron, target)
    assert town.relations[offer.patron][offer.target] == town.relations[offer.target][offer.patron] == relation


def test_standing_moves_prices(campaign):
    for faction in campaign.city.factions:
        faction.standing = 0
    campaign.city.factions[0].kind, campaign.city.factions[0].standing = "large tech firm", 2
    assert (market.price_level(campaign, "deck"), market.price_level(campaign, "implant")) == (84, 100)
    campaign.city.factions[0].standing = -3
    assert market.price_level(campaign, "deck") == 124


def test_a_grudge_brings_a_raid_that_cannot_be_put_off(campaign):
    hunter, campaign.nemesis.next_move = campaign.offers[0].target, 99
    campaign.city.factions[hunter].standing = -3
    finish(campaign)
    (raid,) = campaign.offers
    assert (raid.kind, raid.target, raid.site) == ("raid", hunter, campaign.city.home)
    do(days.waiting(campaign, 3))
    assert days.waiting(campaign).refusal == f"{raid.title} cannot wait"
    finish(campaign)
    assert campaign.city.factions[hunter].standing == -1
    assert [offer.kind for offer in campaign.offers] == ["job"] * 3


def test_offers_expire_and_others_come(campaign):
    campaign.nemesis.next_move = 99
    first = min(campaign.offers, key=lambda offer: offer.expires)
    do(days.waiting(campaign, first.expires - campaign.day))
    assert first in campaign.offers
    do(days.waiting(campaign))
    assert first not in campaign.offers
    assert len(campaign.offers) == 3


def test_the_link_decides_where_the_crew_comes_on(campaign):
    offer = campaign.offers[0]
    offer.mission, offer.below = "assault", ""
    setups = [deploy.build(campaign, offer, way, campaign.crew) for way in ("streets", "tunnels")]
    assert setups[0].recruits[0].part(Place) != setups[1].recruits[0].part(Place)


def test_pressure_hardens_the_opposition(campaign):
    offer = campaign.offers[0]

    def leader():
        recruits = deploy.build(campaign, offer, "streets", campaign.crew).recruits
        return next(one.part(Sheet) for one in recruits if one.part(Identity).side != "crew" and one.has(Sheet))

    before = leader()
    campaign.pressure = 83
    assert leader().skills["rifle"] == before.skills["rifle"] + 20


def test_illegal_gear_is_noticed_only_on_a_watched_way(campaign):
    squad, offer = [alone(campaign, gear=["SMG"])], campaign.offers[0]
    assert [deploy.pressure_from(campaign, offer, way, squad) for way in ("streets", "subway", "caves")] == [7, 7, 6]
    assert deploy.pressure_from(campaign, offer, "streets", [hire(campaign, gear=["Shotgun"])]) == 6


def test_a_rotary_gun_that_stays_home_is_not_noticed(campaign):
    squad, offer = [alone(campaign, gear=["Microgun"]), hire(campaign, gear=[])], campaign.offers[0]
    assert deploy.pressure_from(campaign, offer, "streets", squad) == 6
    campaign.crates["medium"] = "full"
    assert deploy.pressure_from(campaign, offer, "streets", squad) == 7


@pytest.mark.parametrize(("jobs", "pressure", "last"), [(8, 150, False), (9, 99, False), (9, 100, True), (14, 0, True)])
def test_the_last_job_is_the_tenth_to_the_fifteenth(campaign, jobs, pressure, last):
    finish(campaign)
    campaign.chronicle, campaign.pressure = campaign.chronicle * jobs, pressure
    board.refresh(campaign)
    assert (campaign.offers[0].kind == "last") == last


@pytest.mark.parametrize("kind", contacts.KINDS)
def test_a_call_finds_work_a_seller_or_a_look_or_lays_a_trail(campaign, force, kind):
    force(d100=1)
    offer, campaign.pressure = campaign.offers[0], 20
    for ask in (
        lambda: contacts.asking_for_work(campaign, kind),
        lambda: contacts.asking_for_seller(campaign, kind),
        lambda: contacts.asking_for_look(campaign, offer),
        lambda: contacts.laying_a_trail(campaign),
    ):
        campaign.callers = []
        do(ask())
    assert (len(campaign.offers), campaign.sellers, campaign.pressure) == (4, [kind], 15)
    assert offers.strength(offer) == offer.strength * 85 // 100


def test_a_call_is_rolled_at_the_odds_shown_and_only_once(campaign, force):
    member = contacts.caller(campaign, "criminal")
    chance = people.skill(STANDARD, member, "criminal contacts") + 30
    force(d100=chance + 1)
    call = contacts.asking_for_seller(campaign, "criminal")
    do(call)
    assert (call.odds, campaign.sellers) == (f"{chance}%", [])
    assert {call.refusal for call in contacts.every_call(campaign, campaign.offers[0])} <= {
        "the one call has been made",
        "the crew knows where they are",
    }
    finish(campaign)
    assert contacts.laying_a_trail(campaign).refusal is None


def test_everyone_but_a_spook_has_a_phone(campaign):
    alone(campaign, "spook")
    assert contacts.caller(campaign, "criminal") is None
    gunner = hire(campaign)
    assert contacts.caller(campaign, "criminal") is gunner


def test_one_seed_gives_one_campaign():
    assert settle.begin(3) == settle.begin(3) != settle.begin(4)
