"""Sites under the sky."""

from game.content.generator.plot import Plot, inset
from game.content.generator.streets import frontage
from game.content.generator.underground import ruin, wander
from game.model.geometry import Area


def park(plot: Plot) -> None:
    """Paths that wind between trees to a bandstand, a playground, and a boathouse on the pond."""
    rolls = plot.rolls
    frontage(plot, ";")
    plot.fill(Area(1, 8, 54, 8), "o")
    west, east, stand = rolls.between(8, 13), rolls.between(42, 48), (rolls.between(20, 24), rolls.between(14, 16))
    for start, end in (((west, 7), stand), ((east, 7), stand), (stand, (14, 26)), ((14, 26), (42, 28))):
        wander(plot, start, end)
    wander(plot, (east, 8), (49, 22))
    pond = Area(rolls.between(25, 28), 17, 44, 27)
    plot.blob(pond, "~")
    plot.fill(Area(pond.centre[0], 16, pond.centre[0] + 1, 28), ".")
    plot.stamp((stand[0] - 4, stand[1] - 3), [" #=:::=# ", "=:::::::=", *[":" * 9] * 3, "=:::::::=", " #=:::=# "])
    plot.place("bandstand", Area(stand[0] - 3, stand[1] - 2, stand[0] + 3, stand[1] + 2))
    plot.place("playground", Area(4, 22, 14, 29), ".")
    plot.prize = plot.room("boathouse", Area(43, 22, 53, 29), "nw", ".")
    plot.glaze(inset(plot.prize.area, -1), "ew")
    for area in (Area(1, 9, 16, 20), Area(27, 9, 40, 16), Area(41, 9, 54, 20), Area(16, 20, 27, 30)):
        plot.place("lawn", area)
        plot.scatter(area, "T", 7, ";")
    plot.lamps += [stand, (pond.centre[0], 22)]
    plot.sign(f"{rolls.pick(['DOLORES', 'BUENA VISTA', 'LINCOLN'])} PARK", "green", Area(20, 0, 54, 0))


def waste_ground(plot: Plot) -> None:
    """A broken hoarding, then weeds, rubble, scrap, the stumps of walls, and a shack."""
    rolls, lot = plot.rolls, Area(1, 9, 54, 30)
    frontage(plot)
    plot.fill(Area(1, 8, 54, 8), "&&&&&&,.&&&o&&&..,")
    for ground in ";;;;;;,,,,~~":
        x, y = rolls.cell(Area(1, 9, 48, 27))
        plot.blob(Area(x, y, x + rolls.between(5, 10), y + rolls.between(2, 5)), ground)
    for column, bay in enumerate(plot.bays(Area(2, 10, 41, 30), 3)):
        for row, patch in enumerate(plot.bays(bay, 2, upright=True)):
            if (column + row) % 2:
                ruin(plot, "shell", inset(patch), 45)
            else:
                plot.place("scrap heap", patch)
    plot.place("camp", Area(43, 10, 53, 20))
    plot.prize = plot.room("shack", Area(43, 22, 53, 29), "nw", ".")
    plot.opening(inset(plot.prize.area, -1), "s", "&&&&")
    plot.opening(inset(plot.prize.area, -1), "e", "&&")
    plot.scatter(lot, ",,,o", 30, ".;")
    plot.sign("CONDEMNED: KEEP OUT", "pink", Area(20, 0, 54, 0))
