"""The net: where a decker can go, the chance and cost of each action, and the defence against ICE."""

from game.model import orders as o
from game.model.chance import Chance, Terms
from game.model.geometry import Cell, within
from game.model.net import Avatar
from game.model.net.orders import NetRefusal
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene, View
from game.rules.core import pushing
from game.rules.core.fighters import skill_chance, stat_chance
from game.rules.core.rolls import level_term, telling
from game.rules.net import decks, tracing
from game.rules.space import sight

NetOrder = o.Hack | o.Run | o.Use


def avatar_id(scene: Scene, who: int) -> int:
    return scene.deck[who].avatar


def avatar_of(scene: Scene, who: int) -> Avatar:
    return scene.avatar[scene.deck[who].avatar]


def node_of(scene: Scene, who: int) -> int | None:
    """The node that a fighter is in; None for anyone who is not jacked in."""
    return avatar_of(scene, who).node if who in scene.deck else None


def edge(scene: Scene, who: int) -> int:
    own = scene.rules.net.edge * (scene.has(who, "decker") and scene.sheet[who].level > 0)
    return min(scene.rules.net.push_cost, own + scene.knows(who, "overclock"))


def dead_zone(scene: Scene, cell: Cell) -> bool:
    return any(cell in zone for zone in scene.dead_zones)


def links(scene: Scene, node: int) -> list[int]:
    return sorted(sum(wire.ends) - node for wire in scene.wire.values() if node in wire.ends)


def hops_from(scene: Scene, node: int) -> dict[int, int]:
    """How many hops away each node is, by the wires in the scene."""
    found, ring = {node: 0}, [node]
    for here in ring:
        for there in links(scene, here):
            if there not in found:
                found[there] = found[here] + 1
                ring.append(there)
    return found


def hostiles(scene: Scene, node: int, side: str) -> list[int]:
    """The live ICE and the deckers of other sides in a node."""
    ice = (who for who, ice in scene.ice.items() if ice.node == node and ice.health)
    deckers = (who for who, avatar in scene.avatar.items() if avatar.node == node)
    present = (who for who in (*ice, *deckers) if not isinstance(scene, View) or scene.perceives(who))
    return sorted(who for who in present if scene.side_of(who) not in scene.team(side))


def barred(scene: Scene, node: int, side: str) -> bool:
    """Whether a barrier keeps a side from the node's devices, and from going on."""
    ice = (scene.ice[who] for who in hostiles(scene, node, side) if who in scene.ice)
    return any(each.kind == "barrier" and each.frozen < scene.clock.second for each in ice)


def is_wiped(scene: Scene, who: int) -> bool:
    """Whether a device is paydata that its owners erased before it was copied."""
    device = scene.device[who]
    return device.kind == "paydata" and device.done >= device.work and scene.owns(scene.side_of(who), device.node)


def can_lock(scene: Scene, cell: Cell) -> bool:
    """Whether a cell has a door that can be locked from afar: one that still stands, with nothing in its way."""
    terrain = scene.ground[cell]
    return bool(terrain.opens_to or terrain.shuts_to) and cell not in scene.occupant and cell not in scene.hulls


def purpose(order: o.Run) -> decks.Purpose:
    return decks.purpose(order.program)


def tier_of(scene: Scene, who: int, order: o.Run) -> int:
    """The tier of the program to be run. It is 0 for a one-shot, and for a program that is not loaded."""
    loaded = (program.tier for program in scene.deck[who].programs if program.name == order.program)
    return order.improvise or max(loaded, default=0)


def best_improvised(scene: Scene, who: int) -> int:
    software = scene.sheet[who].skills["software"]
    return (software >= scene.rules.net.trained) + (software >= scene.rules.net.specialist)


def cost(scene: Scene, who: int, order: NetOrder) -> int:
    """The Intellect that an action costs: a program's tier + 1, and the price of a push, each less Edge."""
    push = (scene.rules.net.push_cost - edge(scene, who)) * order.push
    if isinstance(order, o.Run) and order.program in decks.PROGRAMS:
        return push + max(0, tier_of(scene, who, order) + 1 - edge(scene, who))
    return push


def deck_term(rules: Ruleset, mine: int, theirs: int) -> int:
    """Decker against decker: the higher deck has +15, or +30 at twice the other's level or more."""
    return (
        rules.net.outclass_steps * rules.tests.step
        if mine >= rules.net.outclass_multiple * theirs
        else rules.tests.step
        if mine > theirs
        else 0
    )


def _locked_out(scene: Scene, who: int, device: int) -> int:
    """The levels that another side's Lockdown adds to a device. A view may hold a panel without its device."""
    theirs = device in scene.device and scene.side_of(device) != scene.side_of(who)
    return scene.device[device].lockdown if theirs else 0


def _terms_against(scene: Scene, who: int, target: int | None) -> Terms:
    if target is None:
        return {}
    if ice := scene.ice.get(target):
        return level_term(scene.rules, ice.level)
    if device := scene.device.get(target):
        return level_term(scene.rules, device.level + _locked_out(scene, who, target))
    if other := scene.avatar.get(target):
        better = deck_term(scene.rules, avatar_of(scene, who).deck, other.deck)
        return telling({"better deck": better, "target's datajack": scene.rules.tests.step * other.datajack})
    return {}


def hack_chance(scene: Scene, who: int, order: NetOrder) -> Chance | None:
    """The Software test that an action needs, if any. A device that the side holds needs none."""
    terms: Terms = {}
    if isinstance(order, o.Use):
        if scene.side_of(order.device) == scene.side_of(who):
            return None
        terms |= _terms_against(scene, who, order.device)
    elif isinstance(order, o.Hack) or purpose(order).tested:
        terms |= _terms_against(scene, who, order.target)
    elif not order.improvise:
        return None
    if isinstance(order, o.Run) and order.program == "skeleton key":
        terms["skeleton key"] = scene.rules.tests.step * tier_of(scene, who, order)
    if isinstance(order, o.Run) and order.improvise:
        terms["improvised"] = min(
            0,
            scene.sheet[who].skills["improvise"] // scene.rules.net.improvise_divisor
            - scene.rules.tests.step * order.improvise,
        )
    if avatar_of(scene, who).datajack:
        terms["datajack"] = scene.rules.tests.step
    if tracing.is_traced(scene, who):
        terms |= telling({"traced": -scene.rules.net.traced_steps * scene.rules.tests.step})
    return skill_chance(scene, who, "software", terms | pushing.term(scene.rules, order.push))


def attack_bonus(scene: Scene, who: int, order: o.Hack | o.Run) -> Terms:
    spike = {"spike": scene.rules.net.spike_per_tier * tier_of(scene, who, order)} if isinstance(order, o.Run) else {}
    return spike | ({"pushed": scene.rules.net.push_damage} if order.push else {})


def defence_chance(scene: Scene, who: int, level: int) -> Chance:
    """A decker defends against ICE or an infection with its undamaged INT. A datajack makes that harder."""
    terms = level_term(scene.rules, level) | (
        {"datajack": -scene.rules.tests.step} if avatar_of(scene, who).datajack else {}
    )
    return stat_chance(scene, who, "INT", terms)


def tamper_chance(scene: Scene, who: int, panel: int) -> Chance:
    box = scene.panel[panel]
    return skill_chance(scene, who, box.skill, level_term(scene.rules, box.level + _locked_out(scene, who, box.device)))


def check_jack_in(scene: Scene, who: int, order: o.JackIn) -> AnyRefusal | None:
    if who not in scene.deck or scene.deck[who].form == "controller":
        return NetRefusal.NO_DECK
    if order.node not in scene.node or not (
        scene.node[order.node].entry or scene.side_of(order.node) == scene.side_of(who)
    ):
        return Refusal.NO_ENTRY
    if dead_zone(scene, scene.at(who)):
        return NetRefusal.DEAD_ZONE
    return None if avatar_of(scene, who).intellect else NetRefusal.NO_INTELLECT


def check_rest(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    if who not in scene.deck:
        return NetRefusal.NO_DECK
    avatar = avatar_of(scene, who)
    return NetRefusal.RESTED if avatar.rested else NetRefusal.NOT_TIRED if avatar.intellect == avatar.most else None


def check_hop(scene: Scene, who: int, order: o.Hop) -> AnyRefusal | None:
    avatar = avatar_of(scene, who)
    assert avatar.node is not None
    if order.node not in links(scene, avatar.node):
        return Refusal.NO_LINK
    slips = order.node == avatar.came_from or avatar.ghost >= scene.clock.second
    return NetRefusal.BARRIER if barred(scene, avatar.node, scene.side_of(who)) and not slips else None


def _check_price(scene: Scene, who: int, order: NetOrder) -> AnyRefusal | None:
    if order.push and hack_chance(scene, who, order) is None:
        return NetRefusal.NO_PUSH
    return None if cost(scene, who, order) < avatar_of(scene, who).intellect else NetRefusal.NO_INTELLECT


def _check_foe(scene: Scene, who: int, target: int | None) -> AnyRefusal | None:
    node = node_of(scene, who)
    return None if node is not None and target in hostiles(scene, node, scene.side_of(who)) else NetRefusal.NO_FOE_HERE


def _check_device(scene: Scene, who: int, target: int | None) -> AnyRefusal | None:
    device = None if target is None else scene.device.get(target)
    if device is None or device.node != node_of(scene, who):
        return NetRefusal.NO_DEVICE
    return NetRefusal.BARRIER if barred(scene, device.node, scene.side_of(who)) else None


def _check_useful(scene: Scene, who: int, target: int, on: bool) -> AnyRefusal | None:
    device, held = scene.device[target], scene.side_of(target) == scene.side_of(who)
    if device.nature.by_hand:
        return Refusal.NO_USE if held else NetRefusal.BY_HAND
    if device.nature.wired == "files" and device.done >= device.work:
        return Refusal.NO_USE
    unchanged = not device.nature.switch or (device.on == on and device.nature.wired != "doors")
    return Refusal.NO_USE if held and unchanged else None


def check_hack(scene: Scene, who: int, order: o.Hack) -> AnyRefusal | None:
    return _check_foe(scene, who, order.target) or _check_price(scene, who, order)


def check_use(scene: Scene, who: int, order: o.Use) -> AnyRefusal | None:
    unusable = _check_device(scene, who, order.device) or _check_useful(scene, who, order.device, order.on)
    return unusable or _check_price(scene, who, order)


def check_run(scene: Scene, who: int, order: o.Run) -> AnyRefusal | None:
    if order.program in decks.ONE_SHOTS:
        if order.improvise or order.program not in scene.deck[who].one_shots:
            return NetRefusal.NO_PROGRAM
    elif order.program not in decks.PROGRAMS or tier_of(scene, who, order) < 1:
        return NetRefusal.NO_PROGRAM
    elif order.improvise > best_improvised(scene, who):
        return NetRefusal.UNTRAINED
    return _check_aim(scene, who, order) or _check_price(scene, who, order)


def _check_aim(scene: Scene, who: int, order: o.Run) -> AnyRefusal | None:
    target, side = order.target, scene.side_of(who)
    match purpose(order).aimed:
        case "foe":
            return _check_foe(scene, who, target)
        case "node":
            return None if target in scene.node and target != node_of(scene, who) else Refusal.NO_LINK
        case "device":
            if (refusal := _check_device(scene, who, target)) or target is None:
                return refusal
            if (scene.side_of(target) == side) != (order.program == "lockdown"):
                return Refusal.NO_USE
            return None if order.program == "lockdown" else _check_useful(scene, who, target, order.on)
        case "fighter":
            if target is None or target not in scene.enemies(side):
                return Refusal.NO_TARGET
            weapon = scene.weapon(target)
            if order.program == "glitch" and not (weapon and weapon.gun):
                return Refusal.NO_USE
            near = within(scene.at(who), scene.at(target), scene.rules.net.metres_per_tier * tier_of(scene, who, order))
            return None if near else Refusal.TOO_FAR
    avatar = avatar_of(scene, who)
    needless = order.program == "purge" and not avatar.infection and avatar.purge >= tier_of(scene, who, order)
    return Refusal.NO_USE if needless else None


def check_tamper(scene: Scene, who: int, order: o.Tamper) -> AnyRefusal | None:
    near = (
        order.panel in scene.panel
        and order.panel in scene.place
        and sight.within_reach(scene, who, scene.at(order.panel))
    )
    return None if near else NetRefusal.NO_PANEL


def intruders(scene: Scene, who: int) -> list[int]:
    """The minds in the net that this ICE could find."""
    minds = (
        mind for mind, avatar in scene.avatar.items() if avatar.node is not None and avatar.ghost < scene.clock.second
    )
    return [mind for mind in minds if not scene.allied(mind, who)]


def is_roused(scene: Scene, who: int) -> bool:
    """Whether ICE has anything to do this turn."""
    ice = scene.ice[who]
    if not ice.health or ice.frozen >= scene.clock.second:
        return False
    return any(ice.hunting or scene.avatar[mind].node == ice.node for mind in intruders(scene, who))
