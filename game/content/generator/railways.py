"""Rails, and the trains that stand on them."""

from game.content.generator.plot import Plot, Room, edge, inset
from game.model.geometry import Area

CARRIAGE = 11


def lay_rails(plot: Plot, bed: Area) -> None:
    plot.fill(bed, "_")
    plot.fill(Area(bed.left, bed.top + 1, bed.right, bed.top + 1), "-")
    plot.fill(Area(bed.left, bed.bottom - 1, bed.right, bed.bottom - 1), "-")


def _carriage(plot: Plot, walls: Area) -> Room:
    plot.fill(walls, ".")
    plot.outline(walls)
    for side in "nesw":
        wall = list(edge(walls, side).cells())
        beyond = [(x, y + (side == "s") - (side == "n")) for x, y in wall]
        if side in "ew":
            plot.let_in(wall, "+")
        elif doors := [cell for cell, far in zip(wall, beyond, strict=True) if plot[far] in "+/"]:
            plot.cells.update(dict.fromkeys(doors, "."))
        elif all(plot[cell] not in "#|+" for cell in beyond):
            plot.let_in(wall, plot.rolls.pick(("|/||#||/|", "|+||#||+|")))
    return Room("carriage", inset(walls))


def run_trains(plot: Plot, right: int) -> None:
    """Lay each railway's tracks, on to the ends of the lot where nothing is in the way, and stand a train on one."""
    beds = []
    for room in [room for room in plot.rooms if room.purpose == "railway"]:
        area = room.area
        level = [other for _, other in plot.rooms if other.top - 1 <= area.bottom and area.top <= other.bottom + 1]
        west = area.left if any(other.right < area.left for other in level) else 0
        east = area.right if any(other.left > area.right for other in level) else right
        for top in range(area.top, area.bottom, 6):
            lay_rails(plot, bed := Area(west, top, east, top + 4))
            plot.kept.update(cell for cell in bed.cells() if cell not in area)
            beds.append((room, Area(area.left + 1, top, area.right - 1, top + 4)))
    if beds:
        room, bed = plot.rolls.pick(beds)
        count = min(2, (bed.right - bed.left + 2) // (CARRIAGE + 1))
        first = plot.rolls.between(bed.left, bed.right + 2 - count * (CARRIAGE + 1))
        for x in range(first, first + count * (CARRIAGE + 1), CARRIAGE + 1):
            plot.rooms.append(_carriage(plot, Area(x, bed.top, x + CARRIAGE - 1, bed.bottom)))
            plot.links.append((room, plot.rooms[-1]))
