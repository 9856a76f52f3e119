"""The road by which every site is approached, and the blocks that a chase runs through."""

from itertools import pairwise

from game.content.generator.brief import data
from game.content.generator.plot import Plot, Room, edge, inset
from game.model.geometry import Area

KERB = 7
"""The row of the pavement on the site's side."""
ROAD = 8
"""The width of a road that is meant for speed."""
SIDE_STREET, FORECOURT = 7, 5
"""The columns that a side street takes with its pavement, and the rows that a car park takes."""
DISTRICT_WIDTH, DISTRICT_HEIGHT = 94, 52
"""The columns that a district adds, and the fewest rows that it has."""


def street(plot: Plot) -> None:
    """A road along the north, with four clear lanes, a fifth and sixth for parking, and a pavement on each side."""
    right = plot.width - 1
    plot.fill(Area(0, 0, right, KERB), ".")
    plot.fill(Area(0, 1, right, 6), "_")
    plot.fill(Area(1, 3, right, 3), "--___")
    for x in (11, right - 9):
        plot.fill(Area(x, 5, x, 6), "=")
    plot.lamps += [(x, KERB) for x in range(plot.rolls.between(15, 20), right, 17)]
    plot.cars += [Area(x, 5, x + 3, 6) for x in plot.rolls.shuffled(range(13, right - 13, 7))[:2]]
    plot.gates += [Area(0, 1, 4, 6), Area(right - 4, 1, right, 6)]
    plot.road, plot.parking, plot.far_exit = [Area(0, 1, right, 4)], Area(5, 5, 10, 6), plot.gates[1]
    plot.kept.update(Area(0, 0, right, KERB).cells())
    plot.sign(plot.rolls.pick(data("sites")["streets"]), "amber", Area(0, KERB, right, 2 * KERB + 2))


def hoarding(plot: Plot, text: str, colour: str) -> None:
    """A board across the road with a name on it."""
    left = min(plot.rolls.between(4, plot.width - 16), max(0, plot.width - len(text)))
    board = Area(left, 0, min(left + len(text), plot.width) - 1, 0)
    plot.fill(board, "#")
    plot.sign(text, colour, board)


def side_street(plot: Plot) -> None:
    """A road down the east side, by which the way out turns a corner."""
    right, bottom = plot.width - 1, plot.height - 1
    whole = Area(right - SIDE_STREET + 1, KERB, right, bottom)
    plot.fill(whole, ".")
    plot.fill(Area(whole.left + 1, KERB, right, bottom), "_")
    plot.kept.update(whole.cells())
    plot.road.append(Area(whole.left + 1, 1, right, bottom))
    plot.far_exit = Area(whole.left + 1, bottom - 4, right, bottom)
    plot.gates.append(plot.far_exit)
    plot.lamps.append((whole.left, (KERB + bottom) // 2))


def forecourt(plot: Plot, left: int, right: int) -> None:
    """A car park off the road, with its bays marked and cars in some that are not in the way."""
    lot = Area(left, KERB, right, KERB + FORECOURT)
    bays = [Area(x + 1, KERB + 2, x + 2, lot.bottom) for x in range(left, right - 2, 4)]
    free = [bay for bay in bays if plot.kept.isdisjoint(inset(bay, -1).cells())]
    plot.fill(lot, "_")
    for index, bay in enumerate(plot.rolls.shuffled(free)):
        if index < 3:
            plot.cars.append(bay)
        else:
            plot.fill(Area(bay.left, bay.bottom, bay.right, bay.bottom), "=")


def _block(plot: Plot, area: Area) -> None:
    """A city block inside its pavement: a green, a market, or shops with their shutters down."""
    rolls, inner = plot.rolls, inset(area)
    plot.fill(area, ".")
    kind = rolls.between(1, 5)
    if kind == 1:
        plot.fill(inner, ";")
        plot.grounds.append(Room("lawn", inner))
    elif kind == 2:
        plot.fill(inner, ":")
        plot.grounds.append(Room("market", inner))
    else:
        plot.fill(inner, "#")
        shop = data("sites")["room"]["shop"]
        for side, text in zip("ns", rolls.shuffled(shop["signs"]), strict=False):
            plot.sign(text, rolls.pick(shop["colours"]), edge(inner, side))


def add_district(plot: Plot) -> list[Area]:
    """Run the street on into a grid of roads, whose far exit is the freeway.

    Gives the places of a chase: start, behind, ahead, the drop and the finish.
    """
    rolls, width, height = plot.rolls, plot.width, plot.height
    plot.grow(width + DISTRICT_WIDTH, max(DISTRICT_HEIGHT, height + ROAD + 6))
    right, bottom = plot.width - 2, plot.height - 2
    plot.fill(Area(width, 1, right, bottom), "_")
    last = bottom - ROAD + 1
    plot.fill(Area(1, last, width, bottom), "_")
    _block(plot, Area(1, height + 1, width - 1, last - 1))
    avenues = [width, width + rolls.between(26, 31), width + rolls.between(54, 60), right - ROAD + 1]
    roads = [1, rolls.between(19, 24), last]
    for y in roads:
        plot.fill(Area(2 if y == last else width + ROAD, y + ROAD // 2, right - ROAD, y + ROAD // 2), "--___")
    for west, east in pairwise(avenues):
        for north, south in pairwise(roads):
            _block(plot, Area(west + ROAD, north + ROAD, east - 1, south - 1))
            x = rolls.between(west + ROAD + 2, east - 6)
            if rolls.chance(50):
                plot.cars.append(Area(x, south, x + 3, south + 1))
            else:
                plot.stamp((x, south), ["oooo", "o,,o", "oooo"])
    plot.fill(Area(0, KERB - 2, width, KERB - 1), "_")
    plot.cars = [car for car in plot.cars if car.top > KERB]
    drop, finish = Area(right - ROAD - 3, 1, right, ROAD), Area(1, last, ROAD, bottom)
    plot.fill(Area(finish.right + 8, last, finish.right + 8, bottom), "==oooo==")
    plot.sign("THE FENCE", "pink", Area(drop.left, 0, right, 0))
    plot.sign("FREEWAY", "green", Area(1, bottom + 1, finish.right, bottom + 1))
    ahead = Area(right - 6, roads[1], right, roads[1] + ROAD - 1)
    plot.road = [
        Area(0, 1, right, 4),
        Area(avenues[-1], 1, right, bottom),
        Area(finish.right + 9, last + 3, right, bottom),
    ]
    plot.far_exit = finish
    return [Area(18, 2, 22, 5), Area(1, 2, 3, 5), ahead, drop, finish]
