"""Drawing a whole site: its rooms, its grounds and road, the ways in and through, and the furniture."""

from itertools import pairwise

from game.content.generator import building, entrances, passages, railways, streets
from game.content.generator.blueprint import Blueprint
from game.content.generator.brief import ENTRIES, MISSIONS, SITES, SIZES, STOREYS, UNDERGROUND, Brief, Toml
from game.content.generator.furniture import furnish, label_rooms
from game.content.generator.plot import OPEN, Plot, Room, size
from game.content.generator.rolls import Rolls
from game.model.assets import asset
from game.model.geometry import Area

DOORLESS = ("tunnels", "ruins", "caves")
ANYWHERE = ("assault", "hold out", "hunt")
"""Missions that need not be about the room where the valuables are."""
DEEP = 32
"""The fewest steps from the road's end to a room that is fought over in place of the prize."""
LINK = 8
"""The rows that a way in from below adds to the south of a site."""
APPROACHES = ("kerb", "side street", "forecourt")


def scale(brief: Brief) -> int:
    """How big the site is, from 0 to 10. Housing has ten storeys more than this."""
    if brief.storeys is not None and brief.choice("site", SITES) == "housing":
        return min(max(brief.storeys, STOREYS[0]), STOREYS[-1]) - STOREYS[0]
    return 4 * SIZES.index(brief.choice("size", SIZES)) + Rolls(brief.seed, "scale").between(0, 2)


def _breach(site: str) -> str:
    return "," if site in DOORLESS else "+"


def _strongpoints(plot: Plot) -> list[Room]:
    """The rooms that are worth a fight, one of a kind, and a good way from where the crew comes in."""
    purposes = [room.purpose for room in plot.rooms]
    return [
        room
        for room in plot.rooms
        if room.purpose in asset("sites.toml")["strongpoints"]
        and purposes.count(room.purpose) == 1
        and room.area.left + room.area.top >= DEEP
    ]


def _link(plot: Plot, link: str) -> None:
    """Run a link along the back of the site, break in from it at two places, and start the crew at its west end."""
    top, right = plot.height, plot.width - 2
    plot.grow(plot.width, top + LINK)
    if link == "subway":
        railways.lay_rails(plot, Area(1, top + 1, right, top + 5))
    elif link == "ducts":
        plot.fill(Area(1, top + 1, right, top + 4), ":")
        plot.fill(Area(7, top + 4, right, top + 4), "~")
    elif link == "ruins":
        plot.fill(Area(1, top + 1, right, top + 5), ":")
        plot.fill(Area(8, top + 3, right, top + 3), "#   =   #   ,   ")
    else:
        stops = [(x, top + plot.rolls.between(1, 4)) for x in range(3, right - 1, 8)]
        for start, end in pairwise(stops):
            plot.wander(start, end, bore=3 if link == "caves" else 2)
        plot.fill(Area(1, top + 1, 5, top + 4), ".")
    plot.scatter(Area(7, top, right, top + 5), ",o=", 14)
    for columns in (range(7, 15), range(22, 33)):
        passages.break_in(plot, [(x, top + 3) for x in plot.rolls.shuffled(columns)], top - 1, _breach(link))
    plot.sign(link.upper(), "green", Area(1, top + LINK - 1, 12, top + LINK - 1))
    plot.gates.insert(0, Area(1, top + 1, 5, top + 4))


def _outcrops(plot: Plot, lot: Area) -> None:
    """Close in a lot that is underground with ragged rock, through which its galleries run on out of sight."""
    rolls = plot.rolls
    rim = [(x, y) for x in (lot.left, lot.right) for y in range(lot.top + 3, lot.bottom, 6)]
    rim += [(x, lot.bottom) for x in range(lot.left, lot.right, 7)]
    for x, y in rolls.shuffled(rim)[: len(rim) // 3]:
        across, down = (rolls.between(2, 4), rolls.between(0, 1)) if y == lot.bottom else (1, rolls.between(2, 3))
        plot.blob(Area(x - across, y - down, min(x + across, lot.right), y + down), "#")


def _grounds(plot: Plot, style: Toml, plan: Blueprint, lot: Area) -> None:
    shell = plan.shell
    margins = (
        Area(lot.left, shell.top, shell.left - 1, lot.bottom),
        Area(shell.right + 1, shell.top, lot.right, lot.bottom),
        Area(shell.left, shell.bottom + 1, shell.right, lot.bottom),
        Area(lot.left, lot.top, lot.right, shell.top - 1),
    )
    for area in (*margins, *plan.gaps):
        if min(size(area)) > 1:
            plot.grounds.append(place := Room(plot.rolls.pick(style["grounds"]), area))
            if "floor" in place.kind:
                plot.fill(area, place.kind["floor"])


def _compose(brief: Brief, site: str, *, district: bool) -> Plot:
    """Draw a site's building, grounds and road, with the crew's end of the road in the north-west."""
    rolls, style, big = Rolls(brief.seed, "plan"), asset("floor_plans.toml")[site], scale(brief)
    approach = rolls.pick(APPROACHES[:: 1 + district])
    top = streets.KERB + 1 + streets.FORECOURT * (approach == "forecourt")
    corner = rolls.between(3, 10), top + rolls.between(1, 3 if approach == "forecourt" else 6) + ("hewn" in style)
    extent = 25 + 3 * big // 2, 13 + 4 * big // 5
    plan = Blueprint(rolls, style, brief.chosen_arrangement, corner, extent)
    lot = Area(0, top, plan.shell.right + rolls.between(3, 7), plan.shell.bottom + rolls.between(2, 5))
    plot = Plot(rolls, lot.right + 1 + streets.SIDE_STREET * (approach == "side street"), lot.bottom + 1)
    plot.fill(plot.whole, style["ground"])
    plot.rooms, plot.prize = list(plan.rooms), plan.prize
    if brief.choice("mission", MISSIONS) in ANYWHERE:
        plot.prize = Rolls(brief.seed, "prize").pick([plot.prize, *_strongpoints(plot)])
    _grounds(plot, style, plan, lot)
    if site in UNDERGROUND:
        _outcrops(plot, lot)
    building.build(plot, style)
    railways.run_trains(plot, lot.right)
    streets.street(plot)
    entrances.front_door(plot, style, plan.front)
    if approach == "side street":
        streets.side_street(plot)
    elif approach == "forecourt":
        streets.forecourt(plot, plan.shell.left, plan.shell.right)
    entrances.other_ways_in(plot, style, 2 + (big > 5), windows=site not in UNDERGROUND)
    if "fence" in style:
        entrances.fence(plot, style["fence"], top, lot.right)
    for room in plan.rooms:
        if "fallen" in room.kind:
            building.pull_down(plot, room, room.kind["fallen"])
    back = Area(lot.right - 2, lot.bottom - 1, lot.right, lot.bottom)
    if passages.floor(plot, back) and approach != "side street":
        plot.gates.append(back)
    return plot


def _flood(plot: Plot) -> None:
    for room in plot.rolls.shuffled(room for room in plot.rooms if room != plot.prize)[: 1 + len(plot.rooms) // 4]:
        plot.blob(room.area, "~", OPEN)
        plot.put(room.area.centre, ".")


def _building_works(plot: Plot) -> None:
    for room in plot.rolls.shuffled(room for room in plot.rooms if room.walled and room != plot.prize)[:3]:
        building.pull_down(plot, room, 40, "".join(plot.rolls.shuffled("nesw")[:2]))
        plot.scatter(room.area, "o&=,", 5)


def draw(brief: Brief, owner: str) -> Plot:
    """Draw the whole map for a brief. A chase above ground is by road, whatever the entry."""
    site, mission = brief.choice("site", SITES), brief.choice("mission", MISSIONS)
    entry, by_road = brief.entry and brief.choice("entry", ENTRIES), mission == "chase" and site not in UNDERGROUND
    plot, style = _compose(brief, site, district=by_road or brief.has_getaway), asset("floor_plans.toml")[site]
    name = plot.rolls.pick(style["names"]).format(owner=owner.upper())
    streets.hoarding(plot, name, style["colour"])
    if brief.chosen_twist == "flood":
        _flood(plot)
    elif brief.chosen_twist == "building works":
        _building_works(plot)
    if entry and entry not in ("streets", site) and not by_road:
        _link(plot, entry)
    passages.join_up(plot, _breach(site))
    shortest = passages.add_second_way(plot, _breach(site))
    if mission not in ("hold out", "chase"):
        passages.lock_last_door(plot, shortest)
    if by_road or brief.has_getaway:
        plot.chase = streets.add_district(plot, round_trip=by_road)
        plot.gates = plot.chase if by_road else plot.gates
    furnish(plot)
    passages.join_up(plot, _breach(site))
    plot.entries = [entry for entry in plot.entries if entry.kind != "weak wall" or plot[entry.at] == "#"]
    plot.mirror(across=plot.rolls.chance(50), down=plot.rolls.chance(50))
    label_rooms(plot)
    return plot
