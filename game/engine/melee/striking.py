"""Blows, thrown weapons, and weapons lying on the ground."""

from game.engine.core import pushing
from game.engine.core.damage import backfire, settle
from game.engine.core.damage import strike as land
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import cut_power, distract
from game.engine.gunfire.blasts import detonate, go_wide, scatter
from game.engine.gunfire.shooting import mishap
from game.engine.space import perception
from game.engine.stealth import alarm, rousing
from game.model.base import replace
from game.model.components import Arms, Identity, Kit, Load, Place
from game.model.events import Fired
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.orders import Discard, Hurl, Strike, Take
from game.model.setup import NOBODY
from game.rules.core import damage
from game.rules.gunfire import shooting
from game.rules.melee import striking, throwing
from game.rules.space.cover import altitude, shelter_against
from game.rules.space.movement import has_run


def strike(resolver: Resolver, who: int, order: Strike) -> None:
    scene, target, weapon = resolver.scene, order.target, striking.weapon_of(resolver.scene, who)
    chance, guard = striking.strike_chance(scene, who, order), striking.defence(scene, target, who)
    mode = "entangle" if order.entangle else "stun" if order.stun else "charge" if has_run(scene, who) else "strike"
    perception.unveil(resolver, who)
    pushing.pay(resolver, who, order.push)
    resolver.emit(Fired(who, weapon.name, mode, 0, scene.at(target), target))
    roll = resolver.test(who, "attack", chance, target)
    lands = roll.success
    if lands and guard:
        nerves, second = scene.nerves[target], scene.clock.second
        resolver.amend(
            target,
            replace(scene.nerves[target], defended=second, defences=1 + nerves.defences * (nerves.defended == second)),
        )
        lands = not resolver.test(target, *guard, who).success
    blow = striking.blow_of(scene, who, order, roll.roll, critical=roll.critical)
    if lands and order.entangle:
        resolver.amend(target, replace(scene.nerves[target], stunned=1))
        distract(resolver, target)
        resolver.tell(target, "is entangled")
    elif lands and weapon.radius:
        detonate(resolver, who, weapon, weapon.name, scene.at(target), [blow], spared=[who])
    elif weapon.radius and not order.entangle:
        go_wide(resolver, who, target, scene.at(target), pushed=order.push)
    elif lands:
        land(resolver, who, target, blow)
    mishap(resolver, who, weapon, roll, spent=lands and "single-load" in weapon.tags)
    alarm.wake(resolver, target, "an attack")
    if "silent" not in weapon.tags:
        rousing.murmur(resolver, scene.at(who), scene.rules.noise.scuffle, "a scuffle")


def _give_up(resolver: Resolver, who: int, index: int) -> tuple[Weapon, Load]:
    """Take a weapon out of a kit. The one in hand stays in hand; if that was it, the first is taken up."""
    kit, arms = resolver.scene.kit[who], resolver.scene.arms[who]
    weapons, loads = list(kit.weapons), list(arms.loads)
    taken = weapons.pop(index), loads.pop(index)
    usable = next((place for place, weapon in enumerate(weapons) if "grenade" not in weapon.tags), 0)
    ready = usable if arms.ready == index else arms.ready - (arms.ready > index)
    resolver.set(who, replace(kit, weapons=tuple(weapons)), Arms(tuple(loads), ready))
    return taken


def _lay_down(resolver: Resolver, weapon: Weapon, load: Load, at: Cell) -> None:
    item = resolver.new_entity()
    resolver.set(item, Identity(weapon.name, NOBODY), Kit((weapon,)), Arms((load,)), Place(at))
    perception.reconsider(resolver, item)


def hurl(resolver: Resolver, who: int, order: Hurl) -> None:
    scene, target = resolver.scene, order.target
    weapon, chance = scene.kit[who].weapons[order.weapon], throwing.hurl_chance(scene, who, order)
    at = shooting.target_pose(scene, who, target).at
    perception.unveil(resolver, who)
    pushing.pay(resolver, who, order.push)
    resolver.emit(Fired(who, weapon.name, "hurl", 1, at, target))
    roll, ring = resolver.test(who, "attack", chance, target), "returning" in weapon.tags
    blow = damage.blow_of(
        scene.rules, weapon, roll.roll, critical=roll.critical, dex=damage.finesse(scene, who, weapon)
    )
    if weapon.radius:
        _give_up(resolver, who, order.weapon)
        if roll.success:
            detonate(resolver, who, weapon, weapon.name, at, [blow], altitude(scene, target))
        else:
            go_wide(resolver, who, target, at, pushed=order.push)
        backfire(resolver, who, weapon, roll)
        return
    if roll.fumble:
        cut_power(resolver, who)
    if roll.success:
        land(resolver, who, target, blow, shelter_against(scene, target, who))
    elif roll.fumble and (ring or "dangerous" in weapon.tags):
        at = scene.at(who)
        resolver.tell(who, "fumbles", detail=weapon.name)
        if (
            land(
                resolver, who, who, damage.blow_of(scene.rules, weapon)._replace(location="right arm" if ring else None)
            )
            and ring
        ):
            before = scene.body[who]
            resolver.amend(who, replace(scene.body[who], cut=True))
            resolver.tell(who, "is cut")
            settle(resolver, who, before)
    elif ring and throwing.returns(scene.rules, roll.chance.total, roll.roll):
        resolver.tell(who, "catches", detail=weapon.name)
        alarm.wake(resolver, target, "an attack")
        return
    else:
        at = scatter(resolver, who, at)
    _lay_down(resolver, *_give_up(resolver, who, order.weapon), at)
    alarm.wake(resolver, target, "an attack")
    rousing.murmur(resolver, at, scene.rules.noise.silent, "a clatter")


def take(resolver: Resolver, who: int, order: Take) -> None:
    scene = resolver.scene
    if order not in throwing.lying_near(scene, who):
        resolver.tell(who, "bumps")
        return
    weapon, load = _give_up(resolver, order.source, order.weapon)
    if order.source not in scene.body:
        resolver.remove(order.source, "place")
    kit, arms = scene.kit[who], scene.arms[who]
    ready = arms.ready if "grenade" in weapon.tags else len(kit.weapons)
    resolver.set(who, replace(kit, weapons=(*kit.weapons, weapon)), Arms((*arms.loads, load), ready))
    resolver.amend(who, replace(scene.trigger[who], spun=False))
    resolver.tell(who, "picks up", detail=weapon.name)


def discard(resolver: Resolver, who: int, _: Discard) -> None:
    weapon, load = _give_up(resolver, who, resolver.scene.arms[who].ready)
    resolver.amend(who, replace(resolver.scene.trigger[who], spun=False))
    resolver.tell(who, "discards", detail=weapon.name)
    _lay_down(resolver, weapon, load, resolver.scene.at(who))
