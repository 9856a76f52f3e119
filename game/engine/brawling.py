"""Blows, thrown weapons, and weapons lying on the ground."""

from msgspec.structs import replace

from game.engine import firing, perception
from game.engine.blasting import detonate, scatter
from game.engine.hits import backfire, settle
from game.engine.hits import strike as land
from game.engine.table import Table
from game.engine.upsets import distract
from game.model.components import Arms, Identity, Kit, Load, Place
from game.model.events import Fired
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.orders import Discard, Hurl, Strike, Take
from game.model.setup import NOBODY
from game.rules import damage, melee, shooting, throwing
from game.rules.cover import altitude, shelter_against


def strike(table: Table, who: int, order: Strike) -> None:
    scene, target, weapon = table.scene, order.target, melee.weapon_of(table.scene, who)
    chance, guard = melee.strike_chance(scene, who, order), melee.defence(scene, target, who)
    mode = (
        "entangle" if order.entangle else "stun" if order.stun else "charge" if "charge" in chance.terms else "strike"
    )
    perception.unveil(table, who)
    table.emit(Fired(who, weapon.name, mode, 0, scene.at(target), target))
    roll = table.test(who, "attack", chance, target)
    lands = roll.success
    if lands and guard:
        nerves, second = scene.nerves[target], scene.clock.second
        table.amend(target, scene.nerves, defended=second, defences=1 + nerves.defences * (nerves.defended == second))
        lands = not table.test(target, *guard, who).success
    blow = melee.blow_of(scene, who, order, roll.roll, critical=roll.critical)
    if lands and order.entangle:
        table.amend(target, scene.nerves, stunned=1)
        distract(table, target)
        table.tell(target, "is entangled")
    elif weapon.radius and not order.entangle:
        detonate(table, who, weapon, weapon.name, scene.at(target), [blow] * lands, spared=[who])
    elif lands:
        land(table, who, target, blow)
    firing.mishap(table, who, weapon, roll, spent=lands and "single-load" in weapon.tags)
    perception.wake(table, target, "an attack")
    if "silent" not in weapon.tags:
        perception.bang(table, scene.at(who), scene.rules.noise.scuffle)


def _give_up(table: Table, who: int, index: int) -> tuple[Weapon, Load]:
    """Take a weapon out of a kit. The one in hand stays in hand; if that was it, the first is taken up."""
    kit, arms = table.scene.kit[who], table.scene.arms[who]
    weapons, loads = list(kit.weapons), list(arms.loads)
    taken = weapons.pop(index), loads.pop(index)
    usable = next((place for place, weapon in enumerate(weapons) if "grenade" not in weapon.tags), 0)
    ready = usable if arms.ready == index else arms.ready - (arms.ready > index)
    table.set(who, replace(kit, weapons=tuple(weapons)), Arms(tuple(loads), ready))
    return taken


def _lay_down(table: Table, weapon: Weapon, load: Load, at: Cell) -> None:
    item = table.new_entity()
    table.set(item, Identity(weapon.name, NOBODY), Kit((weapon,)), Arms((load,)), Place(at))
    perception.reconsider(table, item)


def hurl(table: Table, who: int, order: Hurl) -> None:
    scene, target = table.scene, order.target
    weapon, chance = scene.kit[who].weapons[order.weapon], throwing.hurl_chance(scene, who, order)
    at = shooting.target_pose(scene, who, target).at
    perception.unveil(table, who)
    table.emit(Fired(who, weapon.name, "hurl", 1, at, target))
    roll, ring = table.test(who, "attack", chance, target), "returning" in weapon.tags
    blow = damage.blow_of(
        scene.rules, weapon, roll.roll, critical=roll.critical, dex=damage.finesse(scene, who, weapon)
    )
    if weapon.radius:
        _give_up(table, who, order.weapon)
        detonate(table, who, weapon, weapon.name, at, [blow] * roll.success, altitude(scene, target))
        backfire(table, who, weapon, roll)
        return
    if roll.success:
        land(table, who, target, blow, shelter_against(scene, target, who))
    elif roll.fumble and (ring or "dangerous" in weapon.tags):
        at = scene.at(who)
        table.tell(who, "fumbles", detail=weapon.name)
        if (
            land(table, who, who, damage.blow_of(scene.rules, weapon)._replace(location="right arm" if ring else None))
            and ring
        ):
            before = scene.body[who]
            table.amend(who, scene.body, cut=True)
            table.tell(who, "is cut")
            settle(table, who, before)
    elif ring and throwing.returns(scene.rules, chance.total, roll.roll):
        table.tell(who, "catches", detail=weapon.name)
        perception.wake(table, target, "an attack")
        return
    else:
        at = scatter(table, who, at)
    _lay_down(table, *_give_up(table, who, order.weapon), at)
    perception.wake(table, target, "an attack")
    perception.bang(table, at, scene.rules.noise.silent)


def take(table: Table, who: int, order: Take) -> None:
    scene = table.scene
    if order not in throwing.lying_near(scene, who):
        table.tell(who, "bumps")
        return
    weapon, load = _give_up(table, order.source, order.weapon)
    if order.source not in scene.body:
        table.remove(order.source, "place")
    kit, arms = scene.kit[who], scene.arms[who]
    ready = arms.ready if "grenade" in weapon.tags else len(kit.weapons)
    table.set(who, replace(kit, weapons=(*kit.weapons, weapon)), Arms((*arms.loads, load), ready))
    table.amend(who, scene.trigger, spun=False)
    table.tell(who, "picks up", detail=weapon.name)


def discard(table: Table, who: int, _: Discard) -> None:
    weapon, load = _give_up(table, who, table.scene.arms[who].ready)
    table.amend(who, table.scene.trigger, spun=False)
    table.tell(who, "discards", detail=weapon.name)
    _lay_down(table, weapon, load, table.scene.at(who))
