"""Spells: the effect first, and then the drain."""

from game.engine.core import pushing
from game.engine.core.damage import strike
from game.engine.core.draining import drain
from game.engine.core.resolver import Resolver
from game.engine.core.tasks import mend, revive
from game.engine.gunfire.blasts import explode
from game.engine.gunfire.suppression import dive
from game.engine.space import perception
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.components import Charm
from game.model.events import Blasted, Damaged, Fired, Rolled
from game.model.geometry import Cell
from game.model.orders import Cast
from game.rules.core import damage
from game.rules.core.damage import Blow
from game.rules.magic import spells


def cast(resolver: Resolver, who: int, order: Cast) -> None:
    scene, spell = resolver.scene, spells.SPELLS[order.spell]
    target = None if spell.aimed == "place" else order.target
    at = order.at if target is None else scene.at(target)
    assert at is not None
    chance = spells.cast_chance(scene, who, order)
    if spell.aimed in ("enemy", "place"):
        perception.unveil(resolver, who)
    pushing.pay(resolver, who, order.push)
    resolver.emit(
        Fired(who, order.spell.capitalize(), "cast" if target is None else "cast on", order.force, at, target)
    )
    roll = resolver.test(who, "attack" if spell.aimed == "enemy" else "cast", chance, target)
    if roll.success:
        _take_effect(resolver, who, order, roll, at)
    if target is not None:
        alarm.wake(resolver, target, "an attack")
    _suffer_drain(resolver, who, order.force)


def _take_effect(resolver: Resolver, who: int, order: Cast, roll: Rolled, at: Cell) -> None:
    scene, force, second = resolver.scene, order.force, resolver.scene.clock.second
    target = who if order.target is None else order.target
    match order.spell:
        case "bolt":
            strike(
                resolver,
                who,
                target,
                damage.blow_of(scene.rules, spells.bolt(scene.rules, force), critical=roll.critical),
            )
        case "blast":
            blast = Blasted(who, "A ball of fire", at, spells.radius(order))
            explode(resolver, who, blast, [Blow(scene.rules.magic.blast[force - 1], ("fire", "explosive"))])
        case "fear":
            for enemy in spells.frightened(scene, who, at, spells.radius(order)):
                alarm.wake(resolver, enemy, "dread")
                if not resolver.test(enemy, "nerve", spells.fear_chance(scene, enemy, force), who).success:
                    dive(resolver, enemy, scene.at(who))
        case "heal":
            mend(resolver, who, target, scene.rules.magic.heal_per_force * force)
            revive(resolver, target)
        case "ward":
            resolver.set(
                target,
                Charm(force + 1, second + scene.rules.magic.ward_seconds, scene.charm.get(target, Charm()).veiled),
            )
            resolver.tell(target, "is warded", detail=str(force + 1))
        case "veil":
            charm = scene.charm.get(target, Charm())
            resolver.set(target, Charm(charm.ward, charm.warded, second + spells.veil_seconds(scene.rules, force)))
            resolver.tell(target, "is veiled")
            perception.reconsider(resolver, target)


def _suffer_drain(resolver: Resolver, who: int, force: int) -> None:
    scene, die = resolver.scene, resolver.scene.rules.magic.drain[force - 1]
    stat, save = spells.drained_stat(scene, who, force), resolver.test(who, "drain", spells.save_chance(scene, who))
    face = resolver.throw(die, who, "drain die")
    points = spells.drain_after(scene.rules, face, saved=save.success, critical=save.critical)
    resolver.emit(
        Damaged(who, None, stat, 0, die, face, 0, points, other={"saved": points - face} if save.success else {})
    )
    if points:
        drain(resolver, who, stat, points, "out" if stat == "POW" else "dead")


def fade(resolver: Resolver) -> None:
    """At the end of a second, end the wards and veils whose time is up."""
    scene = resolver.scene
    for who, charm in list(scene.charm.items()):
        if 0 < charm.warded <= scene.clock.second:
            resolver.amend(who, replace(scene.charm[who], ward=0, warded=0))
        if 0 < charm.veiled <= scene.clock.second:
            perception.unveil(resolver, who)
