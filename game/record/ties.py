"""Whether the parts in a save that name other entities name the right kind. Each check says yes or no."""

from game.model import components as c
from game.model import net as n
from game.model.base import Component
from game.model.scene import Scene
from game.model.setup import Setup

INNATE = (c.Body, c.Swarm, c.Hull, c.Chassis, n.Deck, n.Avatar, n.Node, n.Wire, n.Ice, n.Device, n.Lens, n.ControlPanel)
"""An entity has each of these from its arrival to the end, or never."""


def _is(setup: Setup, who: int | None, kind: type[Component]) -> bool:
    return who is not None and 0 <= who < len(setup.recruits) and setup.recruits[who].has(kind)


def _paired(setup: Setup, decker: int, mind: int) -> bool:
    """A deck and an avatar name each other, and arrive together."""
    if not (_is(setup, decker, n.Deck) and _is(setup, decker, c.Body) and _is(setup, mind, n.Avatar)):
        return False
    body, avatar = setup.recruits[decker], setup.recruits[mind]
    mutual = body.part(n.Deck).avatar == mind and avatar.part(n.Avatar).decker == decker
    return mutual and avatar.arrives <= body.arrives and avatar.alarm <= body.alarm


def _in_net(setup: Setup, who: int | None, kind: type[Component]) -> bool:
    """The net is there from the first second."""
    return (
        who is not None and _is(setup, who, kind) and setup.recruits[who].arrives <= 1 and not setup.recruits[who].alarm
    )


def _mounted(setup: Setup, who: int, mount: c.Seat | c.Link) -> bool:
    if mount.vehicle == who or not _is(setup, mount.vehicle, c.Chassis):
        return False
    if isinstance(mount, c.Link) and not _is(setup, who, n.Deck):
        return False
    return mount.gun is None or 0 <= mount.gun < len(setup.recruits[mount.vehicle].part(c.Kit).weapons)


def tied(setup: Setup, who: int, part: Component) -> bool:
    """Whether an entity can have this part, and all that it names is as it should be."""
    if isinstance(part, INNATE) and not _is(setup, who, type(part)):
        return False
    match part:
        case c.Seat() | c.Link():
            return _mounted(setup, who, part)
        case c.Vigil():
            return _is(setup, who, c.Body) or _is(setup, who, n.Lens)
        case c.Bleeding():
            return _is(setup, who, c.Body)
        case c.Dragging():
            return _is(setup, who, c.Body) and _is(setup, part.who, c.Body) and 0 < part.pace <= 100
        case c.Fuse():
            return _is(setup, part.by, c.Body)
        case n.Deck():
            return _paired(setup, who, part.avatar)
        case n.Avatar():
            return _paired(setup, part.decker, who) and (part.node is None or _in_net(setup, part.node, n.Node))
        case n.Wire():
            return all(_in_net(setup, end, n.Node) for end in part.ends)
        case n.Ice():
            return _in_net(setup, part.node, n.Node)
        case n.Device():
            unit = part.unit is None or _is(setup, part.unit, c.Hull) or _is(setup, part.unit, n.Lens)
            return unit and _in_net(setup, part.node, n.Node)
        case n.ControlPanel():
            return _in_net(setup, part.device, n.Device)
    return True


def at_rest(scene: Scene) -> bool:
    """Whether riders have their vehicles, grenades their places, and absent minds somewhere to be."""
    carried = all(seat.vehicle in scene.place for who, seat in scene.seat.items() if scene.fighting(who))
    placed = all(
        who in scene.place for who in (*scene.fuse, *scene.cloud, *(rig.vehicle for rig in scene.link.values()))
    )
    minds = all(
        deck.avatar in scene.avatar
        and scene.nerves[who].absent == (who in scene.link or scene.avatar[deck.avatar].node is not None)
        for who, deck in scene.deck.items()
    )
    actor = scene.clock.actor
    present = actor is None or actor in scene.deck or actor not in scene.nerves or not scene.nerves[actor].absent
    dying = all(who in scene.out and who in scene.place for who in scene.bleeding)
    held = all(hold.who in scene.body and hold.who in scene.place for hold in scene.dragging.values())
    return dying and held and carried and placed and minds and present
