"""Where a recruit comes on, when something is in its place."""

from itertools import islice

from game.model.components import Chassis, Hull, Motion, Place
from game.model.footprint import footprint
from game.model.geometry import Area, Cell, distance
from game.model.scene import Scene
from game.model.setup import Recruit
from game.rules.space import paths
from game.rules.vehicles import course

MOST_BERTHS = 1500
"""How many of the nearest cells are tried for a vehicle: in the open, all within about 27 m."""


def footing(scene: Scene, at: Cell) -> Cell | None:
    """A fighter's place, or the nearest free cell: one that no wall parts from it, if there is any."""
    ground = scene.ground
    own = [] if ground[at].solid else [at]
    if cell := paths.first_free(scene, own) or paths.first_free(scene, paths.outwards(ground, at)):
        return cell
    floor = (cell for cell in Area(0, 0, ground.width - 1, ground.height - 1).cells() if not ground[cell].cover)
    return paths.first_free(scene, sorted(floor, key=lambda cell: distance(at, cell)))


def berth(scene: Scene, recruit: Recruit) -> tuple[Cell, int] | None:
    """The nearest place and heading at which a vehicle fits. It is turned only if it fits nowhere as it is."""
    chassis, hull, motion, ground = recruit.part(Chassis), recruit.part(Hull), recruit.part(Motion), scene.ground
    aloft, start = motion.altitude > 0, recruit.part(Place).at
    flying = (who for who, other in scene.motion.items() if other.altitude > 0 and who in scene.place)
    taken = {cell for who in flying for cell in scene.cells(who)} if aloft else {*scene.occupant, *scene.hulls}

    def is_clear(cell: Cell) -> bool:
        if cell not in ground or cell in taken:
            return False
        return aloft or (
            course.bears(scene.rules, chassis, hull, ground[cell])
            and not course.smashes(scene.rules, hull, ground[cell])
        )

    def fits(at: Cell, heading: int) -> bool:
        return all(map(is_clear, footprint(at, chassis.width, chassis.length, heading)))

    if fits(start, motion.heading):
        return start, motion.heading
    near = list(filter(is_clear, islice(paths.outwards(ground, start), MOST_BERTHS)))
    headings = ((motion.heading + turn) % 8 for turn in (0, 4, 2, 6, 1, 7, 3, 5))
    return next(((at, heading) for heading in headings for at in near if fits(at, heading)), None)
