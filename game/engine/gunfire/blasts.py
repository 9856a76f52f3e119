"""Explosions and grenades."""

from collections.abc import Sequence

from game.engine.core import pushing
from game.engine.core.damage import Harm, backfire, strike
from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.components import Cloud, Fuse, Identity, Initiative, Place
from game.model.events import Blasted, Fired, Forgot
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell
from game.model.orders import Breach, Lob, Prime
from game.model.setup import NOBODY
from game.model.terrain import RUBBLE
from game.rules.core.damage import Blow
from game.rules.gunfire import blasts, breaching
from game.rules.space.cover import shelter_of


def explode(
    resolver: Resolver,
    by: int,
    blast: Blasted,
    blows: Sequence[Blow],
    height: int = 0,
    spared: Sequence[int] = (),
    direct: Sequence[Blow] = (),
) -> None:
    """Land the blows on everyone in a blast, with cover counted from its centre.

    If there are `direct` blows, a person in the centre cell or beside it takes those instead.
    """
    scene = resolver.scene
    resolver.emit(blast)
    victims = [who for who in blasts.caught(scene, blast.at, blast.radius, height) if who not in spared]
    harms = [Harm(resolver, by, who, shelter_of(scene, who, blast.at)) for who in victims]
    for harm in harms:
        for blow in direct if direct and blasts.is_direct(scene, blast.at, harm.who) else blows:
            harm.land(blow)
    for harm in harms:
        harm.settle()
    if height == 0 and not blows[0].stun and (ruins := blasts.wreckage(scene, blast.at, blast.radius)):
        perception.reshape(resolver, *ruins)
    alarm.bang(resolver, blast.at, scene.rules.noise.blast)


def detonate(
    resolver: Resolver,
    who: int,
    weapon: Weapon,
    name: str,
    at: Cell,
    hits: Sequence[Blow],
    height: int = 0,
    spared: Sequence[int] = (),
) -> None:
    """An explosive that was fired, thrown or swung at someone hits, and goes off."""
    explode(resolver, who, Blasted(who, name, at, weapon.radius), hits, height, spared)


def go_wide(resolver: Resolver, who: int, target: int, at: Cell, *, pushed: bool) -> None:
    """An explosive misses. It hurts only its target, and only if the attack was pushed."""
    if pushed:
        strike(resolver, who, target, blasts.near_miss(resolver.scene, who))
    alarm.bang(resolver, at, resolver.scene.rules.noise.blast)


def scatter(resolver: Resolver, who: int, at: Cell) -> Cell:
    """Where a throw that missed this cell comes to rest."""
    direction = resolver.die(8, who, "scatter") - 1
    return blasts.scattered(
        resolver.scene, at, direction, resolver.throw(resolver.scene.rules.blasts.scatter, who, "bounce")
    )


def prime(resolver: Resolver, who: int, order: Prime) -> None:
    resolver.amend(who, replace(resolver.scene.trigger[who], primed=resolver.scene.clock.second, toward=order.at))
    resolver.tell(who, "primes")


def _light(resolver: Resolver, fuse: Fuse, at: Cell) -> int:
    """A grenade or charge becomes an entity whose turn comes just before its user's next."""
    live, rank = resolver.new_entity(), resolver.scene.initiative[fuse.by]
    identity = Identity(fuse.weapon.name, resolver.scene.side_of(fuse.by))
    resolver.set(live, identity, fuse, Initiative(rank.rank, rank.tiebreak + 1), Place(at))
    perception.reconsider(resolver, live)
    return live


def set_charge(resolver: Resolver, who: int, order: Breach) -> None:
    scene = resolver.scene
    slot = breaching.charges(scene, who)[0]
    weapon, load = scene.kit[who].weapons[slot], scene.arms[who].loads[slot]
    resolver.set_load(who, slot, replace(load, rounds=load.rounds - 1))
    resolver.tell(who, "sets a charge", detail=weapon.name)
    _light(resolver, Fuse(weapon, who, breaching.heading(scene.at(who), order.at)), order.at)


def _breach(resolver: Resolver, charge: int, fuse: Fuse, way: int) -> None:
    scene, at, weapon = resolver.scene, resolver.scene.at(charge), fuse.weapon
    hole, blasted = breaching.hole(scene, at, way), set(breaching.zone(scene, at, way, weapon.radius))
    spared = [who for who in scene.place if blasted.isdisjoint(scene.cells(who))]
    blow = blasts.grenade_blow(scene.rules, weapon, direct=False)
    explode(resolver, fuse.by, Blasted(charge, weapon.name, hole.beyond, weapon.radius), [blow], spared=spared)
    _vanish(resolver, charge)
    if hole.cells:
        perception.reshape(resolver, *((cell, RUBBLE.char) for cell in hole.cells))


def lob(resolver: Resolver, who: int, order: Lob) -> None:
    scene, weapon = resolver.scene, resolver.scene.kit[who].weapons[order.weapon]
    load = scene.arms[who].loads[order.weapon]
    resolver.set_load(who, order.weapon, replace(load, rounds=load.rounds - 1))
    perception.unveil(resolver, who)
    order = replace(order, push=pushing.pay(resolver, who, order.push))
    resolver.emit(Fired(who, weapon.name, "lob", 1, order.at))
    roll = resolver.test(who, "throw", blasts.lob_chance(scene, who, order))
    at = order.at if roll.success else scatter(resolver, who, order.at)
    grenade = _light(resolver, Fuse(weapon, who), at)
    at_once = blasts.goes_off_at_once(scene, who, weapon, order.at)
    resolver.amend(who, replace(scene.trigger[who], primed=0))
    if at_once:
        go_off(resolver, grenade)
    if blasts.leaves_action(scene.rules, weapon):
        resolver.amend(who, replace(scene.stance[who], spent=scene.stance[who].spent + METRE))
    backfire(resolver, who, weapon, roll)


def go_off(resolver: Resolver, grenade: int) -> None:
    fuse, at = resolver.scene.fuse[grenade], resolver.scene.at(grenade)
    weapon, by = fuse.weapon, fuse.by
    resolver.remove(grenade, "fuse", "initiative")
    if fuse.heading is not None:
        _breach(resolver, grenade, fuse, fuse.heading)
    elif weapon.smokes:
        _billow(resolver, grenade, weapon)
    else:
        plain, direct = (blasts.grenade_blow(resolver.scene.rules, weapon, direct=near) for near in (False, True))
        explode(resolver, by, Blasted(grenade, weapon.name, at, weapon.radius), [plain], direct=[direct])
        _vanish(resolver, grenade)


def _billow(resolver: Resolver, source: int, weapon: Weapon) -> None:
    scene, at = resolver.scene, resolver.scene.at(source)
    reached = blasts.zone(scene, at, weapon.radius or scene.rules.blasts.radius)
    cells = tuple(cell for cell in reached if not scene.ground[cell].wall) or (at,)
    resolver.set(source, Cloud(cells, scene.clock.second + scene.rules.blasts.smoke_seconds))
    resolver.tell(source, "smokes")
    perception.refresh(resolver)


def leave_smoke(resolver: Resolver, weapon: Weapon, at: Cell) -> None:
    """The cloud that a smoke weapon, other than a grenade, leaves where it was aimed."""
    if weapon.smokes:
        shell = resolver.new_entity()
        resolver.set(shell, Identity("A smoke shell", NOBODY), Place(at))
        _billow(resolver, shell, weapon)


def _vanish(resolver: Resolver, who: int) -> None:
    """Take a thing off the map, and out of the memory of every side: all can tell that its time is up."""
    resolver.remove(who, "place", "cloud")
    for side, view in resolver.world.views.items():
        if who in view.place:
            resolver.emit(Forgot(side, who))


def clear_smoke(resolver: Resolver) -> None:
    thinned = [who for who, cloud in resolver.scene.cloud.items() if cloud.until <= resolver.scene.clock.second]
    for who in thinned:
        _vanish(resolver, who)
    if thinned:
        perception.refresh(resolver)
