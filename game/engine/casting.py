"""Spells: the effect first, and then the drain."""

from game.engine import perception
from game.engine.blasting import explode
from game.engine.draining import drain
from game.engine.hits import strike
from game.engine.suppressing import dive
from game.engine.table import Table
from game.engine.working import revive
from game.model.components import Charm
from game.model.events import Blasted, Damaged, Fired, Healed, Rolled
from game.model.geometry import Cell
from game.model.orders import Cast
from game.rules import damage, magic, wounds
from game.rules.damage import Blow


def cast(table: Table, who: int, order: Cast) -> None:
    scene, spell = table.scene, magic.SPELLS[order.spell]
    target = None if spell.aimed == "place" else order.target
    at = order.at if target is None else scene.at(target)
    assert at is not None
    chance = magic.cast_chance(scene, who, order)
    if spell.aimed in ("enemy", "place"):
        perception.unveil(table, who)
    table.emit(Fired(who, order.spell.capitalize(), "cast" if target is None else "cast on", order.force, at, target))
    roll = table.test(who, "attack" if spell.aimed == "enemy" else "cast", chance, target)
    if roll.success:
        _take_effect(table, who, order, roll, at)
    if target is not None:
        perception.wake(table, target, "an attack")
    _suffer_drain(table, who, order.force)


def _take_effect(table: Table, who: int, order: Cast, roll: Rolled, at: Cell) -> None:
    scene, force, second = table.scene, order.force, table.scene.clock.second
    target = who if order.target is None else order.target
    match order.spell:
        case "bolt":
            strike(
                table, who, target, damage.blow_of(scene.rules, magic.bolt(scene.rules, force), critical=roll.critical)
            )
        case "blast":
            blast = Blasted(who, "A ball of fire", at, magic.radius(order))
            explode(table, who, blast, [Blow(scene.rules.magic.blast[force - 1], ("fire", "explosive"))])
        case "fear":
            for enemy in magic.frightened(scene, who, at, magic.radius(order)):
                perception.wake(table, enemy, "dread")
                if not table.test(enemy, "nerve", magic.fear_chance(scene, enemy, force), who).success:
                    dive(table, enemy, scene.at(who))
        case "heal":
            _heal(table, who, target, scene.rules.magic.heal_per_force * force)
        case "ward":
            table.set(
                target,
                Charm(force + 1, second + scene.rules.magic.ward_seconds, scene.charm.get(target, Charm()).veiled),
            )
            table.tell(target, "is warded", detail=str(force + 1))
        case "veil":
            charm = scene.charm.get(target, Charm())
            table.set(target, Charm(charm.ward, charm.warded, second + magic.veil_seconds(scene.rules, force)))
            table.tell(target, "is veiled")
            perception.reconsider(table, target)


def _heal(table: Table, who: int, patient: int, boxes: int) -> None:
    while boxes and (location := wounds.worst(table.scene.body[patient])):
        body, cleared = wounds.heal(table.scene.body[patient], location, boxes)
        table.set(patient, body)
        table.emit(Healed(patient, who, location, cleared))
        boxes -= cleared
    revive(table, patient)


def _suffer_drain(table: Table, who: int, force: int) -> None:
    scene, die = table.scene, table.scene.rules.magic.drain[force - 1]
    stat, save = magic.drained_stat(scene, who, force), table.test(who, "drain", magic.save_chance(scene, who))
    face = table.throw(die, who, "drain die")
    points = magic.drain_after(scene.rules, face, saved=save.success, critical=save.critical)
    table.emit(
        Damaged(who, None, stat, 0, die, face, 0, points, other={"saved": points - face} if save.success else {})
    )
    if points:
        drain(table, who, stat, points, "out" if stat == "POW" else "dead")


def fade(table: Table) -> None:
    """At the end of a second, the charms whose time is up."""
    scene = table.scene
    for who, charm in list(scene.charm.items()):
        if 0 < charm.warded <= scene.clock.second:
            table.amend(who, scene.charm, ward=0, warded=0)
        if 0 < charm.veiled <= scene.clock.second:
            perception.unveil(table, who)
