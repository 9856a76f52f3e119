"""The street that every site above ground stands on, and the blocks that a chase runs through."""

from itertools import pairwise

from game.content.generator.brief import data
from game.content.generator.plot import HEIGHT, WIDTH, Plot, edge, inset
from game.model.geometry import Area

KERB = 7
"""The row of the pavement on the site's side."""
ROAD = 8
"""The width of a road that is meant for speed."""
CHASE_WIDTH, CHASE_HEIGHT = 150, 52


def street(plot: Plot, top: int = 1, *, parking: bool = True) -> list[Area]:
    """A road from side to side, with a pavement below it. Gives its two ends."""
    right = plot.width - 2
    plot.fill(Area(1, top, right, top + 5), "_")
    plot.fill(Area(2, top + 2, right, top + 2), "--___")
    plot.fill(Area(1, top + 6, right, top + 6), ".")
    for x in (7, right - 7):
        plot.fill(Area(x, top + 4, x, top + 5), "=")
    plot.lamps += [(x, top + 6) for x in range(16, right, 16)]
    if parking:
        plot.cars += [Area(x, top + 4, x + 3, top + 5) for x in plot.rolls.shuffled(range(9, right - 11, 7))[:3]]
    return [Area(1, top, 5, top + 5), Area(right - 4, top, right, top + 5)]


def frontage(plot: Plot, ground: str = ".") -> None:
    """Begin a site above ground: the street along the north, and open ground behind it."""
    plot.fill(plot.inside, ground)
    plot.gates += street(plot)
    plot.sign(plot.rolls.pick(data("sites")["streets"]), "amber", Area(2, 0, 20, 0))


def _block(plot: Plot, area: Area) -> None:
    """A city block inside its pavement: a green, a market, or shops with their shutters down."""
    rolls, inner = plot.rolls, inset(area)
    plot.fill(area, ".")
    kind = rolls.between(1, 5)
    if kind == 1:
        plot.place("lawn", inner, ";")
    elif kind == 2:
        plot.place("market", inner, ":")
    else:
        plot.fill(inner, "#")
        shop = data("sites")["room"]["shop"]
        for side, text in zip("ns", rolls.shuffled(shop["signs"]), strict=False):
            plot.sign(text, rolls.pick(shop["colours"]), edge(inner, side))


def add_district(plot: Plot) -> None:
    """Run the street on into a grid of roads. The gates become: start, behind, ahead, the drop and the finish."""
    rolls = plot.rolls
    plot.grow(CHASE_WIDTH, CHASE_HEIGHT)
    right, bottom = CHASE_WIDTH - 2, CHASE_HEIGHT - 2
    plot.fill(Area(WIDTH, 1, right, bottom), "_")
    plot.fill(Area(WIDTH - 1, 1, WIDTH, KERB - 1), "_")
    last = bottom - ROAD + 1
    plot.fill(Area(1, last, WIDTH, bottom), "_")
    _block(plot, Area(1, HEIGHT + 1, WIDTH - 1, last - 1))
    avenues = [WIDTH, WIDTH + rolls.between(26, 31), WIDTH + rolls.between(54, 60), right - ROAD + 1]
    roads = [1, rolls.between(19, 24), last]
    for y in roads:
        plot.fill(Area(2 if y == last else WIDTH + ROAD, y + ROAD // 2, right - ROAD, y + ROAD // 2), "--___")
    for west, east in pairwise(avenues):
        for north, south in pairwise(roads):
            _block(plot, Area(west + ROAD, north + ROAD, east - 1, south - 1))
            x = rolls.between(west + ROAD + 2, east - 6)
            if rolls.chance(50):
                plot.cars.append(Area(x, south, x + 3, south + 1))
            else:
                plot.stamp((x, south), ["oooo", "o,,o", "oooo"])
    plot.fill(Area(1, KERB - 2, WIDTH, KERB - 1), "_")
    plot.cars = [car for car in plot.cars if car.top > KERB]
    drop, finish = Area(right - ROAD - 3, 1, right, ROAD), Area(1, last, ROAD, bottom)
    plot.fill(Area(finish.right + 8, last, finish.right + 8, bottom), "==oooo==")
    plot.sign("THE FENCE", "pink", Area(drop.left, 0, right, 0))
    plot.sign("FREEWAY", "green", Area(1, bottom + 1, finish.right, bottom + 1))
    ahead = Area(right - 6, roads[1], right, roads[1] + ROAD - 1)
    plot.gates = [Area(18, 2, 22, 5), Area(1, 2, 3, 5), ahead, drop, finish]
