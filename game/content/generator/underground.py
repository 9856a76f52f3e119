"""Sites cut out of the rock."""

from itertools import pairwise

from game.content.generator.plot import Plot, edge, inset
from game.model.geometry import Area, Cell


def wander(plot: Plot, start: Cell, end: Cell, ground: str = ".", bore: int = 2) -> None:
    """Cut a way that staggers from one cell to another."""
    (x, y), rolls = start, plot.rolls
    while True:
        plot.fill(Area(x, y, x + bore - 1, y + bore - 1), ground)
        across, down = end[0] - x, end[1] - y
        if not across and not down:
            return
        if rolls.between(1, abs(across) + abs(down)) <= abs(across):
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1


def ruin(plot: Plot, purpose: str, walls: Area, fallen: int) -> None:
    """A room of which so many walls in a hundred have come down."""
    plot.room(purpose, walls)
    for side in "nesw":
        cells = list(edge(walls, side).cells())
        gap = max(2, len(cells) * fallen // 100)
        first = plot.rolls.between(0, len(cells) - gap)
        for index, cell in enumerate(cells[first : first + gap]):
            plot.put(cell, "=" if index == 0 and gap > 2 else plot.rolls.pick(",,."))


def _chambers(plot: Plot, purposes: list[str], prize: str, reach: tuple[int, int]) -> list[tuple[Cell, Cell]]:
    """Mark out nine chambers, three by three, and give the pairs of them to join: a ring, and two spokes."""
    rolls = plot.rolls
    spots = [rolls.cell(Area(x - 2, y - 1, x + 2, y + 1)) for y in (6, 16, 25) for x in (9, 28, 46)]
    for (x, y), purpose in zip(spots, ["way in", *rolls.shuffled(purposes), prize], strict=True):
        across, down = (most - rolls.between(0, 1) * (purpose != prize) for most in reach)
        plot.prize = plot.place(purpose, Area(x - across, y - down, x + across, y + down))
    plot.gates += [Area(x - 2, y - 1, x + 2, y + 1) for x, y in (spots[0], spots[2], spots[6])]
    pairs = [*pairwise((0, 1, 2, 5, 8, 7, 6, 3, 0)), (4, rolls.pick((1, 3))), (4, rolls.pick((5, 7)))]
    return [(spots[one], spots[other]) for one, other in pairs]


def tunnels(plot: Plot) -> None:
    """Narrow diggings with timber props, between dugouts where someone lives and keeps things."""
    purposes = ["store", "store", "camp", "camp", "diggings", "diggings", "diggings"]
    for start, end in _chambers(plot, purposes, "cache", (4, 3)):
        wander(plot, start, end)
    for room in plot.rooms:
        plot.fill(room.area, ".")
        for x in (room.area.left, room.area.right):
            for y in (room.area.top, room.area.bottom):
                plot.put((x, y), "&")
    plot.scatter(plot.inside, ",,,o", 70)
    plot.sign("MIND THE PROPS", "amber", Area(14, 0, 44, 3))


def caves(plot: Plot) -> None:
    """Round chambers with pools and stalagmites, and a shrine in the last."""
    purposes = ["grotto", "grotto", "grotto", "grotto", "pool", "pool", "camp"]
    for start, end in _chambers(plot, purposes, "shrine", (5, 3)):
        wander(plot, start, end, bore=plot.rolls.between(2, 3))
    for purpose, area in plot.rooms:
        plot.blob(Area(area.left - 3, area.top - 1, area.right + 3, area.bottom + 1), ".")
        if purpose == "pool":
            plot.blob(Area(area.left, area.top + 1, area.right - 1, area.bottom), "~")
        elif purpose == "grotto":
            plot.blob(Area(*area.centre, area.right + 2, area.bottom + 1), ";", ".")
    plot.scatter(plot.inside, ",", 50)


def ducts(plot: Plot) -> None:
    """Straight service ways on a grid, a drain down the middle, and plant rooms between."""
    rolls = plot.rolls
    columns = [3, rolls.between(17, 20), rolls.between(34, 37), 51]
    for x in columns:
        plot.fill(Area(x, 2, x + 1, 29), ":")
    for y in (2, 28):
        plot.fill(Area(1, y, 54, y + 1), ":")
        plot.fill(Area(7, y, 50, y), "==" + " " * 9)
    plot.place("drain", Area(1, 13, 54, 18), ":")
    plot.fill(Area(1, 15, 54, 16), "~")
    for x in columns:
        plot.fill(Area(x, 15, x + 1, 16), "_")
    purposes = [*rolls.shuffled(["pump room", "boiler room", "switch room", "store", "cistern"]), "cable vault"]
    for top, bottom in ((4, 12), (19, 27)):
        for west, east in pairwise(columns):
            doors = rolls.pick(("ne", "sw", "ns", "ew"))
            plot.prize = plot.room(purposes.pop(0), Area(west + 2, top, east - 1, bottom), doors, ".")
    plot.gates += [Area(1, 2, 6, 3), Area(49, 2, 54, 3), Area(1, 28, 6, 29)]
    plot.sign(f"UTILITY DUCT {rolls.between(2, 19)}", "amber", Area(1, 1, 54, 1))


def ruins(plot: Plot) -> None:
    """A buried street: broken houses to either side, fallen columns, and a chapel at the end."""
    rolls = plot.rolls
    plot.fill(Area(3, 4, 52, 28), ".")
    for x in range(0, 52, 6):
        for y in (1, 25):
            plot.blob(Area(x, y + rolls.between(0, 2), x + 7, y + 5), rolls.pick("..,"))
    plot.place("old street", Area(1, 13, 54, 17), ":")
    for y in (13, 17):
        plot.fill(Area(9, y, 52, y), "#   =   #   #   ,   ")
    for area, count in ((Area(6, 4, 52, 11), 4), (Area(4, 20, 35, 27), 3)):
        for bay in plot.bays(area, count):
            ruin(plot, "shell", Area(bay.left + 1, bay.top + rolls.between(0, 1), bay.right - 1, bay.bottom), 35)
    chapel = Area(37, 19, 52, 29)
    ruin(plot, "chapel", chapel, 15)
    plot.prize = plot.rooms[-1]
    plot.scatter(inset(plot.inside), ",,;", 90, ".:")
    plot.gates += [Area(1, 13, 4, 17), Area(51, 14, 54, 16)]
    for text, room in zip(rolls.shuffled(["SAL ON", "HOT L", "1906", "B NK"]), plot.rooms[1::2], strict=False):
        plot.sign(text, "amber", inset(room.area, -1))
