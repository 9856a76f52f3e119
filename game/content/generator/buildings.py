"""Sites that are buildings. The crew comes from the north-west, so the prize is put towards the south-east."""

from game.content.generator.plot import Plot, edge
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
