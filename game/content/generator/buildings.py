"""Sites that are buildings. The crew comes from the north-west, so the prize is put towards the south-east."""

from game.content.generator.plot import Plot, Room, edge, inset, size
from game.content.generator.streets import frontage
from game.model.geometry import Area


def office_tower(plot: Plot) -> None:
    """A glass front, a lobby with its lifts, and offices off a corridor behind."""
    rolls = plot.rolls
    frontage(plot)
    shell = Area(rolls.between(4, 6), 10, rolls.between(49, 51), 29)
    hall, middle = rolls.between(19, 20), rolls.between(24, 30)
    plot.fill(Area(shell.left, 8, shell.right, 8), "T;;;;" + " " * 4)
    plot.room("corridor", Area(shell.left, hall, shell.right, hall + 3), "ew")
    lobby = Area(middle - 8, shell.top, middle + 8, hall)
    plot.room("lobby", lobby)
    plot.room("open-plan office", Area(shell.left, shell.top, lobby.left, hall), "se", ".")
    plot.room("open-plan office", Area(lobby.right, shell.top, shell.right, hall), "sw", ".")
    plot.opening(lobby, "n", "|||||++|||||")
    plot.opening(lobby, "s", "::#########::")
    plot.stamp((middle - 4, hall - 2), ["##+###+##", "#:::#:::#"])
    plot.sign("LIFTS", "amber", edge(lobby, "s"))
    back = Area(shell.left, hall + 3, shell.right - 11, shell.bottom)
    plot.suite(back, ["boardroom", "office", "kitchen", rolls.pick(["laboratory", "office"])], "n", ".")
    plot.prize = plot.room("server room", Area(back.right, back.top, shell.right, shell.bottom), "nw")
    plot.glaze(shell, "new", "||||#")
    plot.sign(f"{plot.owner} TOWER", "cyan", Area(20, 0, 54, 0))


def shopping_centre(plot: Plot) -> None:
    """Two rows of glass-fronted shops on a concourse with a fountain, and a supermarket at the end."""
    rolls = plot.rolls
    frontage(plot)
    way_in, end = rolls.between(17, 22), rolls.between(41, 43)
    mall = Area(3, 15, end, 24)
    plot.room("concourse", mall)
    shops = plot.suite(Area(3, 9, way_in, 15), ["shop"] * 2, "s", ".")
    shops += plot.suite(Area(way_in + 5, 9, end, 15), ["shop"] * 2, "s", ".")
    for shop in shops:
        plot.opening(inset(shop.area, -1), "s", "|||/|||"[: size(shop.area)[0]])
    for shop in plot.suite(Area(3, 24, end, 30), ["shop"] * 3 + ["food court"], "n", "."):
        plot.opening(inset(shop.area, -1), "n", "||||//||||"[: size(shop.area)[0]])
    plot.fill(Area(way_in + 1, 9, way_in + 4, 15), ":")
    plot.stamp((way_in + 1, 9), ["|++|"])
    plot.room("supermarket", Area(end, 9, 53, 24), "n", ".")
    plot.prize = plot.room("cash office", Area(end, 24, 53, 30), "nw")
    plot.opening(mall, "e", "|:==:==|")
    plot.opening(mall, "w", "||++||")
    plot.sign(f"{plot.owner} MALL", "pink", Area(20, 0, 54, 0))


def civic_offices(plot: Plot) -> None:
    """Columns on a plaza, a hall of counters, the council chamber, and a wing to each side."""
    rolls = plot.rolls
    frontage(plot, ";")
    left, right = rolls.between(16, 18), rolls.between(37, 39)
    plot.fill(Area(left, 8, right, 13), ":")
    plot.fill(Area(left + 2, 11, right - 1, 11), "#  ")
    plot.stamp((left + 4, 9), ["=====" + " " * (right - left - 17) + "====="])
    hall, chamber = Area(left, 13, right, 21), Area(left, 21, right, 30)
    plot.room("public hall", hall, "ew")
    plot.room("council chamber", chamber, "ew", ".")
    plot.suite(Area(4, 10, left, 30), ["registry", "registry", "mayor's office"], "e", ".")
    plot.suite(Area(right, 10, 51, 22), ["registry", "cells"], "w", ".")
    plot.prize = plot.room("archive", Area(right, 22, 51, 30), "nwe")
    plot.opening(hall, "n", "+##++##+")
    plot.opening(hall, "s", "+##########+")
    plot.stamp((left + 3, 18), [("=|=" * 7)[: right - left - 5]])
    plot.glaze(Area(4, 10, 51, 30), "new", "#|#")
    plot.sign("CITY HALL", "amber", Area(20, 0, 54, 0))


def museum(plot: Plot) -> None:
    """Galleries that open into one another, round a great hall with a skeleton in it."""
    rolls = plot.rolls
    frontage(plot, ";")
    left, right = rolls.between(17, 19), rolls.between(37, 39)
    plot.place("sculpture garden", Area(2, 8, left - 1, 11))
    plot.place("sculpture garden", Area(right + 1, 8, 53, 11))
    plot.fill(Area(left + 5, 8, right - 5, 9), ":")
    hall = Area(left, 10, right, 23)
    plot.room("great hall", hall)
    kinds = rolls.shuffled(["picture gallery", "antiquities", "gem room", "armoury"])
    wings = (Area(3, 12, left, 21), Area(3, 21, left, 30), Area(right, 12, 52, 22), Area(left, 23, right, 30))
    for kind, walls in zip(kinds, wings, strict=True):
        plot.room(kind, walls, floor=".")
    plot.prize = plot.room("vault", Area(right, 22, 52, 30), "nw")
    for walls, side in ((wings[0], "e"), (wings[0], "s"), (wings[3], "w"), (wings[2], "w")):
        plot.opening(walls, side, "...")
    for x, across in ((left + 1, 1), (right - 1, -1)):
        for y, down in ((11, 1), (22, -1)):
            plot.cells.update(dict.fromkeys([(x, y), (x + across, y), (x, y + down)], "#"))
    plot.opening(hall, "s", "::::")
    plot.opening(hall, "n", "|#|++|#|")
    plot.door(wings[1], "w")
    plot.door(wings[2], "e")
    plot.sign(f"{plot.owner} MUSEUM", "violet", Area(20, 0, 54, 0))


def warehouse(plot: Plot) -> None:
    """A fenced yard of containers, loading doors, and one great floor of racks."""
    rolls = plot.rolls
    frontage(plot)
    dock, cage = rolls.between(21, 24), rolls.between(41, 43)
    plot.fill(Area(1, 8, 54, 8), "&")
    plot.fill(Area(dock - 9, 7, dock - 2, 30), "_")
    plot.stamp((47, 8), ["..."])
    ports = rolls.shuffled(["KOBE", "OSLO", "BUSAN", "LAGOS", "LIMA", "PERTH"])
    for y in range(10, 29, 4):
        x = rolls.between(2, dock - 17)
        plot.fill(Area(x, y, x + 6, y + 1), "#")
        plot.sign(ports.pop(), "amber", Area(x, y, x + 6, y))
    plot.place("yard", Area(1, 9, dock - 10, 30))
    shell = Area(dock, 11, 52, 30)
    plot.outline(shell)
    plot.fill(inset(shell), ":")
    plot.place("loading bay", Area(dock + 1, 12, dock + 5, 29))
    plot.place("racks", Area(dock + 5, 12, cage - 1, 29))
    plot.place("racks", Area(cage - 1, 16, 51, 23))
    office = Area(cage, 11, 52, 16)
    plot.room("dispatch", office, "nw", ".")
    plot.opening(office, "s", "||||")
    plot.prize = plot.room("bonded store", Area(cage, 23, 52, 30), "nw")
    for y in (14, 20, 26):
        plot.fill(Area(dock, y, dock, y + 2), rolls.pick("//+"))
    plot.cars.append(Area(dock - 5, y := rolls.pick((17, 23)), dock - 2, y + 1))
    plot.sign(f"{plot.owner} FREIGHT", "amber", Area(dock, 11, cage, 11))


def mansion(plot: Plot) -> None:
    """A hedge, a drive round a fountain, a house with two wings, and a pool."""
    rolls = plot.rolls
    frontage(plot, ";")
    middle = rolls.between(31, 34)
    plot.fill(Area(1, 8, 54, 8), "&")
    plot.fill(Area(middle - 2, 7, middle + 2, 10), "_")
    plot.blob(Area(middle - 9, 9, middle + 9, 17), "_")
    plot.stamp((middle - 2, 11), [" === ", "=~%~=", " === "])
    plot.cars.append(Area(middle + 4, 13, middle + 7, 14))
    plot.stamp((rolls.between(4, 8), 8), [";;"])
    west, east = middle - 17, middle + 18
    hall = Area(middle - 6, 17, middle + 6, 24)
    plot.room("hall", hall, "ew")
    first, second, third = rolls.shuffled(["dining room", "drawing room", "library"])
    plot.room(first, Area(west, 13, hall.left - 4, 22), "s", ".")
    plot.room(second, Area(hall.right + 5, 13, east, 22), "s", ".")
    plot.room("corridor", Area(hall.left - 4, 17, hall.left, 22), "ws")
    plot.room("corridor", Area(hall.right, 17, hall.right + 5, 22), "es")
    plot.room("kitchen", Area(west, 22, hall.left, 29), "we")
    plot.room(third, Area(hall.left, 24, hall.right, 29), "ne", ".")
    plot.prize = plot.room("study", Area(hall.right, 22, east, 29), "e", ".")
    plot.opening(hall, "n", "|#+++#|")
    plot.glaze(Area(west, 13, east, 29), "nesw", "#||")
    plot.place("terrace", Area(2, 19, west - 2, 29), ":")
    plot.fill(Area(4, 21, west - 5, 27), "~")
    plot.place("garden", Area(1, 9, west - 1, 18))
    plot.sign(f"{plot.owner} HOUSE", "violet", Area(20, 0, 54, 0))


def _flat(plot: Plot, walls: Area, side: str) -> Room:
    """A living room that opens to one side, and a bedroom off it."""
    cut = walls.right - 4
    plot.room("bedroom", Area(cut, walls.top, walls.right, walls.bottom), "w", ".")
    return plot.room("living room", Area(walls.left, walls.top, cut, walls.bottom), side, ".")


def housing(plot: Plot) -> None:
    """Rows of small flats along a hallway, with a laundry and a yard behind."""
    rolls = plot.rolls
    frontage(plot)
    shell, stairs = Area(3, 9, 52, 24), rolls.pick((14, 25))
    plot.room("corridor", Area(3, 15, 52, 18), "ew")
    plot.room("stairwell", Area(stairs, 9, stairs + 5, 15), "ns")
    lefts = [x if x < stairs else x + 5 for x in range(3, 47, 11)]
    for number, left in enumerate(lefts, 1):
        _flat(plot, Area(left, 9, left + 11, 15), "s")
        plot.sign(f"{number}A", "amber", Area(left, 15, left + 7, 15))
    for number, left in enumerate((3, 14, 30), 1):
        _flat(plot, Area(left, 18, left + 11, 24), "n")
        plot.sign(f"{number}B", "amber", Area(left, 18, left + 7, 18))
    plot.room("laundry", Area(25, 18, 30, 24), "ns")
    plot.prize = plot.room("safe house", Area(41, 18, 52, 27), "nw", ".")
    plot.glaze(shell, "ns", "#|##")
    plot.place("back yard", Area(3, 26, 39, 30), ";")
    plot.sign(f"{rolls.pick(['SUNSET', 'BAYVIEW', 'ALAMO'])} APARTMENTS", "pink", Area(20, 0, 54, 0))
