"""Rolling the city, and the ways to a site."""

from itertools import combinations
from typing import NamedTuple

from game.campaign.dice import CampaignDice
from game.campaign.lore import lore
from game.campaign.state import City, CityLink, Faction, Site
from game.model.assets import asset

COLUMNS, ROWS = 4, 3
IN_TOWN = COLUMNS * ROWS
FACTIONS = 7
OUTSIDE = 3
"""How many small towns there are, and how many lonely places."""

HOUSING, RIVALS = "housing", "rival crew"
SITES = (
    "office tower", "shopping centre", "station", "mansion", "civic offices", "warehouse", "park", "museum",
    "waste ground",
)  # fmt: skip
KINDS = (
    "small tech firm", "large tech firm", "small biomedical firm", "large biomedical firm", "small firm", "large firm",
    "police", "agency", "charity", "rich collector", "university", "private club",
)  # fmt: skip
MIGHTY = ("large tech firm", "large biomedical firm", "large firm", "agency", "police")
"""Those who make the best nemesis."""


class Colour(NamedTuple):
    name: str
    way: str
    relation: str


COLOURS = (
    Colour("red", "tunnels", "open war"),
    Colour("orange", "ducts", "covert war"),
    Colour("yellow", "", "rivalry"),
    Colour("green", "ruins", "arm's length"),
    Colour("blue", "caves", "trade"),
    Colour("purple", "streets", "alliance"),
    Colour("brown", "subway", ""),
)
RELATIONS = tuple(colour.relation for colour in COLOURS if colour.relation)
"""From the worst to the best."""
STREETS = "streets"
WATCHED = (STREETS, "subway")
"""The ways on which illegal gear is noticed."""


def site_for(d20: int) -> tuple[str, int]:
    """A site's kind, and its storeys if it is housing."""
    return (SITES[d20 - 1], 0) if d20 <= len(SITES) else (HOUSING, d20)


def faction_for(d20: int) -> tuple[str, int]:
    """A faction's kind, and how many there are of it if it is a rival crew."""
    return (KINDS[d20 - 1], 0) if d20 <= len(KINDS) else (RIVALS, d20 - 10)


def roll_city(seed: int) -> City:
    dice, words = CampaignDice(seed, "city"), lore()
    factions = _roll_factions(dice)
    holders = [*dice.shuffled([index % FACTIONS for index in range(IN_TOWN)]), *dice.shuffled(range(FACTIONS))]
    sites = []
    for place, holder in zip(words.districts, holders, strict=False):
        kind, storeys = site_for(dice.roll(20))
        sites.append(Site(place, kind, holder, storeys))
    for place in dice.shuffled(words.towns)[:OUTSIDE]:
        sites.append(Site(place, dice.pick(SITES[1:6]), holders[len(sites)], outside="town"))
    for place in dice.shuffled(words.lonely)[:OUTSIDE]:
        sites.append(Site(place, dice.pick(("mansion", "warehouse", "waste ground")), holders[len(sites)], 0, "lonely"))
    links = [CityLink(ends, way) for ends in _neighbours() if (way := dice.pick(COLOURS).way)]
    relations = [[""] * FACTIONS for _ in factions]
    for one, other in combinations(range(FACTIONS), 2):
        relations[one][other] = relations[other][one] = dice.pick(COLOURS).relation
    nemesis = max(range(FACTIONS), key=lambda index: (factions[index].kind in MIGHTY, not factions[index].size))
    home = dice.pick([index for index in range(IN_TOWN) if sites[index].holder != nemesis])
    factions[nemesis].standing = -2
    return City(sites, links, factions, relations, home, nemesis)


def _roll_factions(dice: CampaignDice) -> list[Faction]:
    factions: list[Faction] = []
    while len(factions) < FACTIONS:
        kind, size = faction_for(dice.roll(20))
        names = lore().rivals if size else asset("factions.toml")["faction"][kind]["names"]
        if free := [name for name in names if all(name != faction.name for faction in factions)]:
            factions.append(Faction(dice.pick(free), kind, size))
    return factions


def _neighbours() -> list[tuple[int, int]]:
    across = [(site, site + 1) for site in range(IN_TOWN) if (site + 1) % COLUMNS]
    return across + [(site, site + COLUMNS) for site in range(IN_TOWN - COLUMNS)]


def holdings(city: City, faction: int) -> list[int]:
    """The safe house is the crew's alone, whoever held its district."""
    return [at for at, site in enumerate(city.sites) if site.holder == faction and at != city.home]


def ways_to(city: City, site: int) -> list[str]:
    """The kinds of link that reach a site. One with no link is reached by the streets."""
    return list(dict.fromkeys(link.way for link in city.links if site in link.ends)) or [STREETS]


def shift_relation(city: City, one: int, other: int, steps: int) -> str:
    """Move two factions towards alliance or, by steps below 0, towards war. Strangers start at arm's length."""
    now = RELATIONS.index(city.relations[one][other] or "arm's length")
    relation = RELATIONS[max(0, min(len(RELATIONS) - 1, now + steps))]
    city.relations[one][other] = city.relations[other][one] = relation
    return relation


def wars(city: City) -> int:
    return sum(relations.count("open war") for relations in city.relations) // 2


def describe_site(site: Site) -> str:
    return f"{site.storeys}-storey housing" if site.storeys else site.kind


def describe_faction(faction: Faction) -> str:
    return f"{RIVALS} of {faction.size}" if faction.size else faction.kind
