"""What must be true of any made map, worked out from the scenario alone."""

from game.model.components import Body, Place, Post
from game.model.geometry import DIRECTIONS


def walkable(ground, origin, barred="#|X"):
    """The cells that can be reached in straight steps, without a window or a key."""
    seen, queue = {origin}, [origin]
    for x, y in queue:
        for cell in ((x + dx, y + dy) for dx, dy in DIRECTIONS[::2]):
            if cell not in seen and ground[cell].char not in barred:
                seen.add(cell)
                queue.append(cell)
    return seen


def places(setup):
    return [recruit.part(Place).at for recruit in setup.recruits if recruit.has(Body)]


def unreachable(setup):
    """The fighters' cells, the stops of their rounds and the objectives that the first fighter cannot walk to."""
    reached = walkable(setup.ground, places(setup)[0])
    goals = [goal.text for goal in setup.objectives if goal.area and reached.isdisjoint(goal.area.cells())]
    stops = [cell for recruit in setup.recruits if recruit.has(Post) for cell in recruit.part(Post).route]
    return goals + [cell for cell in places(setup) + stops if cell not in reached]
