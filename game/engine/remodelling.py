"""A referee's changes to the ground and the net."""

from game.engine.core.resolver import Resolver
from game.engine.net import devices, netsight
from game.engine.space import perception
from game.model.base import replace
from game.model.components import Identity
from game.model.geometry import Cell
from game.model.net import Device, Ice
from game.model.rulings import Amend, Remodel, Ruled
from game.model.scene import Scene
from game.model.terrain import TERRAINS, Terrain
from game.rules.vehicles import course


def obstructions(scene: Scene, terrain: Terrain) -> dict[Cell, str]:
    """The cells that cannot become this ground, each with the name of what is in the way."""
    found = {}
    for cell, who in scene.hulls.items():
        if terrain.cover or not course.bears(scene.rules, scene.chassis[who], scene.hull[who], terrain):
            found[cell] = scene.identity[who].name
    if terrain.cover:
        loose = (who for who in scene.place if who in scene.fuse or (who in scene.kit and who not in scene.chassis))
        found |= {scene.at(who): scene.identity[who].name for who in loose}
        prizes = zip(scene.prizes, scene.holdings, strict=True)
        found |= {holding.at: f"the {prize.name}" for prize, holding in prizes if holding.by is None}
    return found


def objection(scene: Scene, ruling: Remodel) -> str | None:
    blocked = obstructions(scene, TERRAINS[ruling.terrain])
    if not ruling.cells:
        return "nothing would change"
    return next((f"{blocked[cell]} is there" for cell in ruling.cells if cell in blocked), None)


def remodel(resolver: Resolver, ruling: Remodel) -> Ruled:
    """Only a side that sees all of the change is told of it. The others find it as they come upon it."""
    scene, cells, terrain = resolver.scene, ruling.cells, TERRAINS[ruling.terrain]
    was, before = scene.ground[cells[0]], {side: view.ground for side, view in resolver.world.views.items()}
    perception.reshape(resolver, *((cell, terrain.char) for cell in cells))
    for who, device in list(scene.device.items()):
        if device.kind == "door" and set(cells).intersection(device.cells):
            resolver.amend(who, replace(device, on=any(scene.ground[cell].locked for cell in device.cells)))
    onlookers = tuple(
        side
        for side, view in resolver.world.views.items()
        if all(before[side][cell] != view.ground[cell] == terrain for cell in cells)
    )
    if len(cells) == 1:
        return Ruled(f"the ground at {list(cells[0])} changes: {was.name} → {terrain.name}", sides=onlookers)
    return Ruled(
        f"{len(cells)} cells from {list(cells[0])} to {list(cells[-1])} become {terrain.name}", sides=onlookers
    )


def in_net(scene: Scene, who: int) -> bool:
    return any(who in table for table in (scene.node, scene.ice, scene.device, scene.avatar))


def rewire(resolver: Resolver, ruling: Amend) -> None:
    """A device that is switched or changes hands does on the map what it would for a decker."""
    scene, who = resolver.scene, ruling.who
    for part in ruling.parts:
        match part:
            case Ice() if who in scene.ice and part.node != scene.ice[who].node:
                netsight.move(resolver, who, part.node)
                resolver.amend(who, part)
            case Device() if who in scene.device and part.nature.switch and part.on != scene.device[who].on:
                resolver.amend(who, replace(part, on=not part.on))
                devices.SWITCHES[part.kind](resolver, who, part.on)
            case Identity() if who in scene.device:
                resolver.amend(who, part)
                if (unit := scene.device[who].unit) is not None and unit in scene.place:
                    devices.turn_unit(resolver, part.side, unit)
            case _:
                resolver.set(who, part)
