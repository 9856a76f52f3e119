"""Drawing a whole site: its plan, the way in, the ways through, and the furniture."""

from collections.abc import Callable
from itertools import pairwise

from game.content.generator import buildings, outdoors, passages, railways, underground
from game.content.generator.brief import UNDERGROUND, data
from game.content.generator.furniture import furnish, label_rooms
from game.content.generator.plot import Plot, Room
from game.content.generator.rolls import Rolls
from game.content.generator.streets import add_district, street
from game.model.geometry import Area

PLANS: dict[str, Callable[[Plot], None]] = {
    "office tower": buildings.office_tower,
    "shopping centre": buildings.shopping_centre,
    "station": railways.station,
    "mansion": buildings.mansion,
    "civic offices": buildings.civic_offices,
    "warehouse": buildings.warehouse,
    "park": outdoors.park,
    "museum": buildings.museum,
    "waste ground": outdoors.waste_ground,
    "housing": buildings.housing,
    "tunnels": underground.tunnels,
    "ducts": underground.ducts,
    "ruins": underground.ruins,
    "caves": underground.caves,
    "subway": railways.subway,
}
DOORLESS = ("tunnels", "ruins", "caves")
ANYWHERE = ("assault", "hold out", "hunt")
"""Missions that need not be about the room where the valuables are."""
DEEP = 28
APPROACH = 8
"""The rows that a way in adds to the south of a site."""


def _breach(site: str) -> str:
    return "," if site in DOORLESS else "+"


def _strongpoints(plot: Plot) -> list[Room]:
    """The rooms that are worth a fight, one of a kind, and a good way from where the crew comes in."""
    steps, purposes = (
        passages.steps_from(plot, passages.floor(plot, plot.gates[0])),
        [room.purpose for room in plot.rooms],
    )
    return [
        room
        for room in plot.rooms
        if room.purpose in data("sites")["strongpoints"]
        and purposes.count(room.purpose) == 1
        and min((steps[cell] for cell in passages.floor(plot, room.area)), default=0) >= DEEP
    ]


def _approach(plot: Plot, link: str) -> None:
    """Run a link along the back of the site, break in from it at two places, and start the crew at its west end."""
    top, right = plot.height, plot.width - 2
    plot.grow(plot.width, top + APPROACH)
    if link == "streets":
        street(plot, top, parking=False)
    elif link == "subway":
        railways.track(plot, top + 1)
    elif link == "ducts":
        plot.fill(Area(1, top + 1, right, top + 4), ":")
        plot.fill(Area(7, top + 4, right, top + 4), "~")
    elif link == "ruins":
        plot.fill(Area(1, top + 1, right, top + 5), ":")
        plot.fill(Area(8, top + 3, right, top + 3), "#   =   #   ,   ")
    else:
        stops = [(x, top + plot.rolls.between(1, 4)) for x in range(3, right, 8)]
        for start, end in pairwise(stops):
            underground.wander(plot, start, end, bore=3 if link == "caves" else 2)
        plot.fill(Area(1, top + 1, 5, top + 4), ".")
    plot.scatter(Area(7, top, right, top + 5), ",o=", 14)
    for columns in (range(7, 15), range(22, 33)):
        passages.break_in(plot, [(x, top + 3) for x in plot.rolls.shuffled(columns)], _breach(link))
    plot.sign(link.upper(), "green", Area(1, top + APPROACH - 1, 12, top + APPROACH - 1))
    plot.gates.insert(0, Area(1, top + 1, 5, top + 4))


def draw(seed: int, site: str, mission: str, owner: str, entry: str | None) -> Plot:
    """A chase above ground is by road, whatever the entry."""
    plot, by_road = Plot(Rolls(seed, "plan"), owner), mission == "chase" and site not in UNDERGROUND
    PLANS[site](plot)
    if entry not in (None, site if site in UNDERGROUND else "streets") and not by_road:
        _approach(plot, str(entry))
    passages.join_up(plot, _breach(site))
    if mission in ANYWHERE:
        plot.prize = plot.rolls.pick([plot.prize, *_strongpoints(plot)])
    shortest = passages.add_second_way(plot, _breach(site))
    if mission not in ("hold out", "chase"):
        passages.lock_last_door(plot, shortest)
    if by_road:
        add_district(plot)
    furnish(plot)
    plot.mirror(across=plot.rolls.chance(50), down=plot.rolls.chance(50))
    label_rooms(plot)
    return plot
