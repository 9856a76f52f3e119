"""Where the enemy is likeliest to show itself to a fighter: what a watch should face."""

from game.analysis.threat import known_enemies
from game.analysis.ways import nearest_enemies
from game.model.geometry import METRE, Cell, distance
from game.model.scene import View
from game.rules.gunfire import watching
from game.rules.space import paths, sight

NEAR = 10 * METRE
"""An enemy this far off counts half as much as one at arm's length."""


def _shows_at(view: View, who: int, here: Cell, at: Cell) -> Cell:
    """An enemy's cell if there is a line to it, or else where its shortest way here first comes into view."""
    if view.mount(who) or sight.clear(view, here, at):
        return at
    return next((cell for cell in reversed(paths.route(view, who, at) or ()) if sight.clear(view, here, cell)), at)


def ways_in(view: View, who: int) -> list[Cell]:
    """The cell in which each of the nearest known enemies would show itself.

    They are ranked by how many of those cells a watch on each would cover, and a nearer enemy counts for more.
    """
    here = view.at(view.vantage(who))
    enemies = (nearest_enemies(view, who) or known_enemies(view)).values()
    ways = [(_shows_at(view, who, here, at), NEAR * NEAR // (NEAR + distance(here, at))) for at in enemies]
    ways = [(cell, weight) for cell, weight in ways if cell != here]

    def catch(toward: Cell) -> int:
        return sum(weight for cell, weight in ways if watching.in_arc(view.rules, here, toward, cell))

    return sorted(dict(ways), key=catch, reverse=True)
