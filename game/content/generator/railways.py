"""Sites with trains in them."""

from game.content.generator.plot import Plot, Room, inset
from game.content.generator.streets import frontage
from game.model.geometry import Area

CARRIAGE = 13


def track(plot: Plot, top: int) -> None:
    """Two rails from side to side, in a bed four rows deep."""
    plot.fill(Area(1, top, plot.width - 2, top + 3), "_")
    plot.fill(Area(1, top + 1, plot.width - 2, top + 2), "-")


def _train(plot: Plot, left: int, top: int, carriages: int) -> list[Room]:
    rooms = []
    for x in range(left, left + carriages * (CARRIAGE + 1), CARRIAGE + 1):
        walls = Area(x, top, x + CARRIAGE - 1, top + 4)
        rooms.append(plot.room("carriage", walls, floor="."))
        for side in "ns":
            plot.opening(walls, side, "|/|||#|||/|" if plot.rolls.chance(60) else "|+|||#|||+|")
        for side in "ew":
            plot.opening(walls, side, "+")
    return rooms


def station(plot: Plot) -> None:
    """A ticket hall with its barriers, two platforms, and a train between them."""
    rolls = plot.rolls
    frontage(plot)
    left = rolls.between(12, 18)
    hall = Area(left, 9, left + 20, 15)
    plot.room("ticket hall", hall)
    plot.room("shop", Area(left - 8, 9, left, 15), "es", ".")
    plot.suite(Area(hall.right, 9, hall.right + 15, 15), ["waiting room", "left luggage"], "s")
    plot.opening(hall, "n", "|++|###|++|")
    plot.opening(hall, "s", "=:=:=:=:=:=")
    plot.place("platform", Area(1, 16, 54, 18), ":")
    track(plot, 20)
    plot.fill(Area(1, 19, 54, 19), "_")
    _train(plot, rolls.between(3, 9), 19, 3)
    plot.place("platform", Area(1, 24, 43, 26), ":")
    track(plot, 27)
    plot.fill(Area(44, 24, 54, 24), ":")
    plot.fill(Area(40, 28, 40, 29), "%")
    plot.fill(Area(41, 27, 43, 30), ".")
    plot.prize = plot.room("signal box", Area(44, 25, 55, 31), "nw")
    plot.opening(inset(plot.prize.area, -1), "n", "||||")
    plot.sign("PLATFORM 1", "green", Area(left - 8, 15, left + 6, 15))
    plot.sign(f"{rolls.pick(['TRANSBAY', 'BAYSHORE', 'KING ST'])} STATION", "cyan", Area(20, 0, 54, 0))


def subway(plot: Plot) -> None:
    """An island platform on pillars between two tunnels, with service rooms in the rock to either side."""
    rolls = plot.rolls
    track(plot, 8)
    track(plot, 20)
    plot.fill(Area(1, 19, 54, 19), "_")
    left, right = rolls.between(9, 12), rolls.between(45, 48)
    for bay in plot.bays(Area(left, 12, right, 18), 3):
        plot.place("island platform", bay, ":")
    for y in (13, 17):
        plot.fill(Area(left + 2, y, right - 1, y), "#    ")
    _train(plot, rolls.between(12, 22), 19, 2)
    hall = Area(left + 8, 1, left + 26, 7)
    plot.room("ticket hall", hall)
    plot.opening(hall, "s", "=:=:=:=")
    plot.room("pump room", Area(hall.right, 1, hall.right + 10, 7), "sw", ".")
    plot.fill(Area(left, 24, right + 4, 24), ".")
    plot.suite(Area(left + 4, 25, 40, 31), ["store", "camp"], "n", ".")
    plot.prize = plot.room("control room", Area(40, 25, 53, 31), "nw")
    plot.fill(Area(4, 12, 5, 18), ".")
    plot.stamp((6, 8), ["=", "=", " ", "%"])
    plot.scatter(Area(1, 8, 54, 11), ",,o", 14)
    plot.gates += [Area(1, 8, 4, 11), Area(51, 8, 54, 11), Area(1, 19, 4, 23)]
    name = rolls.pick(["EUREKA", "LAGUNA", "CIVIC CENTER"])
    plot.sign(f"SUBWAY: {name}", "cyan", Area(1, 7, hall.left, 7))
    plot.sign("OUTBOUND", "green", Area(1, 24, left, 24))
