"""Drawing a whole site: its plan, the way in, the ways through, and the furniture."""

from game.content.generator import buildings, ways
from game.content.generator.brief import UNDERGROUND
from game.content.generator.furniture import furnish
from game.content.generator.plot import Plot
from game.content.generator.rolls import Rolls
from game.content.generator.streets import add_district


def draw(seed: int, site: str, owner: str, entry: str | None, *, chase: bool) -> Plot:
    plot = Plot(Rolls(seed, "plan"), owner)
    buildings.office_tower(plot)
    ways.join_up(plot, "+")
    ways.add_second_way(plot, "+")
    if chase and site not in UNDERGROUND:
        add_district(plot)
    furnish(plot)
    if plot.rolls.chance(50):
        plot.mirror()
    return plot
