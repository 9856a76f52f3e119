"""The road by which every site is approached, and the streets that a chase or a getaway runs through."""

from itertools import cycle, pairwise

from game.content.generator.plot import Plot, Room, edge, inset, size
from game.model.assets import asset
from game.model.geometry import Area, Cell

KERB = 7
"""The row of the pavement on the site's side."""
ROAD = 8
"""The width of a road that is meant for speed."""
SIDE_STREET, FORECOURT = 7, 5
"""The columns that a side street takes with its pavement, and the rows that a car park takes."""
DISTRICT_WIDTH, DISTRICT_HEIGHT = (82, 106), (46, 58)
"""The range of the columns that a district adds, and of the fewest rows that it has."""
FRONTAGE = 7
"""The narrowest that a shop is built."""
BARRIER = "==oooo=="
"""What lies across the road before the freeway."""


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
    plot.sign(plot.rolls.pick(asset("sites.toml")["streets"]), "amber", Area(0, KERB, right, 2 * KERB + 2))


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


def _shops(plot: Plot, row: Area) -> None:
    """Empty shops side by side, each with a depth of its own and a door."""
    rolls, shop, left = plot.rolls, asset("sites.toml")["room"]["shop"], row.left
    spare = min(2, (size(row)[1] - 3) // 2)
    for text in cycle(rolls.shuffled(shop["signs"])):
        right = left + rolls.between(FRONTAGE, 2 * FRONTAGE)
        right = row.right if right + FRONTAGE > row.right else right
        shell = Area(left, row.top + rolls.between(0, spare), right, row.bottom - rolls.between(0, spare))
        plot.fill(shell, ":")
        plot.outline(shell)
        front, back = rolls.shuffled("ns")
        plot.put(rolls.cell(edge(shell, back)), "+")
        plot.sign(text, rolls.pick(shop["colours"]), edge(shell, front))
        if right == row.right:
            return
        left = right


def _block(plot: Plot, area: Area) -> None:
    """A city block inside its pavement: a green, a market, or a row of shops."""
    inner, kind = inset(area), plot.rolls.between(1, 5)
    plot.fill(area, ".")
    if kind == 1 or min(size(inner)) < 3:
        plot.fill(inner, ";")
        plot.grounds.append(Room("lawn", inner))
    elif kind == 2:
        plot.fill(inner, ":")
        plot.grounds.append(Room("market", inner))
    else:
        _shops(plot, inner)


def _roadway(plot: Plot, area: Area) -> None:
    """One that runs east and west has a line down its middle."""
    plot.fill(area, "_")
    if size(area)[1] == ROAD:
        middle = area.top + ROAD // 2
        plot.fill(Area(area.left + ROAD, middle, area.right - ROAD, middle), "--___")


def _obstruct(plot: Plot, west: int, east: int, y: int) -> None:
    """Leave a parked car or road works on the north side of a road, between two avenues."""
    x = plot.rolls.between(west + ROAD + 2, east - 6)
    if plot.rolls.chance(50):
        plot.cars.append(Area(x, y, x + 3, y + 1))
    else:
        plot.stamp((x, y), ["oooo", "o,,o", "oooo"])


def _board(plot: Plot, text: str, colour: str, at: Cell) -> None:
    board = Area(*at, at[0] + len(text) - 1, at[1])
    plot.fill(board, "#")
    plot.sign(text, colour, board)


def _ring_road(plot: Plot, site: Area, avenues: list[int], middle: int) -> Area:
    """A road back along the south, to a freeway behind the site. Gives the way onto it."""
    right, bottom = plot.width - 2, plot.height - 2
    last = bottom - ROAD + 1
    _roadway(plot, Area(1, last, right, bottom))
    _block(plot, Area(0, site.bottom + 2, site.right, last - 1))
    for x in avenues:
        plot.fill(Area(x, middle + ROAD, x + ROAD - 1, last - 1), "_")
    for west, east in pairwise(avenues):
        _block(plot, Area(west + ROAD, middle + ROAD, east - 1, last - 1))
        _obstruct(plot, west, east, last)
    plot.fill(Area(2 * ROAD, last, 2 * ROAD, bottom), BARRIER)
    plot.road += [Area(avenues[-1], 1, right, bottom), Area(2 * ROAD + 1, last + 3, right, bottom)]
    return Area(1, last, ROAD, bottom)


def _slip_road(plot: Plot, site: Area, avenues: list[int], middle: int) -> Area:
    """One road south from the cross street, out of line with the avenues, to a freeway. Gives the way onto it."""
    right, bottom = plot.width - 2, plot.height - 2
    x, top = avenues[0] + plot.rolls.between(48, 64), middle + ROAD
    _block(plot, Area(0, site.bottom + 2, site.right, bottom))
    _block(plot, Area(avenues[0], top, x - 1, bottom))
    _block(plot, Area(x + ROAD, top, right, bottom))
    plot.fill(Area(x, top, x + ROAD - 1, bottom), "_")
    barrier = max(top + 2, bottom - 2 * ROAD + 1)
    plot.stamp((x, barrier), [BARRIER])
    plot.road += [Area(avenues[-1], 1, right, top - 1), Area(x, barrier + 1, x + ROAD - 1, bottom)]
    return Area(x, bottom - ROAD + 1, x + ROAD - 1, bottom)


def add_district(plot: Plot, *, round_trip: bool) -> list[Area]:
    """Run the street on into others, whose far exit is the freeway. With `round_trip`, that is behind the site.

    Gives the places of a chase: start, behind, ahead, the drop and the finish.
    """
    rolls, site, width = plot.rolls, plot.whole, plot.width
    plot.grow(width + rolls.between(*DISTRICT_WIDTH), max(rolls.between(*DISTRICT_HEIGHT), plot.height + ROAD + 6))
    right = plot.width - 2
    plot.fill(Area(width, 0, right + 1, plot.height - 1), ".")
    plot.fill(Area(0, site.bottom + 2, width, plot.height - 1), ".")
    blocks, span = rolls.between(2, 3), right - ROAD + 1 - width
    avenues = [width, *(width + span * n // blocks + rolls.between(-3, 3) for n in range(1, blocks)), width + span]
    middle = rolls.between(17, plot.height - 2 * ROAD - 10)
    for y in (1, middle):
        _roadway(plot, Area(width, y, right, y + ROAD - 1))
    for x in avenues:
        plot.fill(Area(x, 1 + ROAD, x + ROAD - 1, middle - 1), "_")
    for west, east in pairwise(avenues):
        _block(plot, Area(west + ROAD, 1 + ROAD, east - 1, middle - 1))
        _obstruct(plot, west, east, middle)
    plot.road = [Area(0, 1, right, 4)]
    plot.far_exit = finish = (_ring_road if round_trip or rolls.chance(50) else _slip_road)(plot, site, avenues, middle)
    plot.fill(Area(0, KERB - 2, width, KERB - 1), "_")
    plot.cars = [car for car in plot.cars if car.top > KERB]
    drop, ahead = Area(right - ROAD - 3, 1, right, ROAD), Area(right - 6, middle, right, middle + ROAD - 1)
    _board(plot, "THE FENCE", "pink", (drop.left, 0))
    _board(plot, "FREEWAY", "green", (finish.left, finish.bottom + 1))
    return [Area(18, 2, 22, 5), Area(1, 2, 3, 5), ahead, drop, finish]
