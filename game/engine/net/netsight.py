"""What each side has found in the net. Nodes, wires and devices stay found; ICE and deckers are seen only when met."""

from collections.abc import Iterable

from game.engine.core.resolver import Resolver
from game.model.base import replace
from game.model.events import Lost, Sighted
from game.model.scene import Scene, View
from game.rules.net import decking


def _manned(scene: Scene, side: str) -> set[int]:
    return {
        avatar.node for who, avatar in scene.avatar.items() if avatar.node is not None and scene.side_of(who) == side
    }


def _would_see(scene: Scene, side: str, who: int, node: int | None) -> bool:
    """A side sees whatever is in a node with one of its deckers, and its ICE sees any decker that is not a ghost."""
    if node in _manned(scene, side):
        return True
    plain = who in scene.avatar and scene.avatar[who].ghost < scene.clock.second
    return plain and any(
        ice.node == node and ice.health and scene.side_of(guard) == side for guard, ice in scene.ice.items()
    )


def reveal(resolver: Resolver, view: View, nodes: Iterable[int]) -> None:
    """Show a side all that is in these nodes, and the wires and nodes that lead from them."""
    scene = resolver.scene
    for node in sorted(nodes):
        wires = [who for who, wire in scene.wire.items() if node in wire.ends]
        inside = [
            who for rows in (scene.device, scene.ice, scene.avatar) for who, part in rows.items() if part.node == node
        ]
        for who in (node, *decking.links(scene, node), *wires, *inside):
            if not view.perceives(who):
                resolver.emit(Sighted(view.side, who))


def read_directory(resolver: Resolver, view: View, entry: int) -> None:
    """Show a side every node, wire and device that an entry leads to. ICE and deckers are not listed."""
    scene = resolver.scene
    nodes = decking.hops_from(scene, entry)
    wires = (who for who, wire in scene.wire.items() if wire.ends[0] in nodes)
    for who in (*nodes, *wires, *(who for who, device in scene.device.items() if device.node in nodes)):
        if not view.perceives(who):
            resolver.emit(Sighted(view.side, who))


def survey(resolver: Resolver) -> None:
    scene = resolver.scene
    for side, view in resolver.world.views.items() if scene.node else ():
        if any(scene.side_of(who) == side for who in scene.deck):
            for node in (node for node in scene.node if scene.node[node].entry and not view.perceives(node)):
                resolver.emit(Sighted(side, node))
        reveal(resolver, view, _manned(scene, side))
        roamers = [
            (who, part.node)
            for rows in (scene.ice, scene.avatar)
            for who, part in rows.items()
            if scene.side_of(who) != side
        ]
        for who, where in roamers:
            seen = _would_see(scene, side, who, where)
            if seen != (who in view.sighted):
                resolver.emit(Sighted(side, who) if seen else Lost(side, who))


def move(resolver: Resolver, who: int, node: int | None) -> None:
    """Move ICE or an avatar. Sides that will lose sight of it do so first, and so do not learn where it went."""
    scene = resolver.scene
    for side, view in resolver.world.views.items():
        if who in view.sighted and node is not None and not _would_see(scene, side, who, node):
            resolver.emit(Lost(side, who))
    if who in scene.ice and node is not None:
        resolver.amend(who, replace(scene.ice[who], node=node))
    else:
        resolver.amend(who, replace(scene.avatar[who], node=node, came_from=scene.avatar[who].node))
    survey(resolver)
