"""Explosions and grenades."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine import perception
from game.engine.hits import Harm, backfire
from game.engine.table import Table
from game.model.components import Cloud, Fuse, Identity, Initiative, Place
from game.model.events import Blasted, Fired, Forgot
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.orders import Lob, Prime
from game.model.setup import NOBODY
from game.rules import blasts, damage
from game.rules.cover import shelter_of
from game.rules.damage import Blow


def explode(
    table: Table, by: int, blast: Blasted, blows: Sequence[Blow], height: int = 0, spared: Sequence[int] = ()
) -> None:
    """Land the blows on all in a blast, with cover counted from its centre."""
    scene = table.scene
    table.emit(blast)
    victims = [who for who in blasts.caught(scene, blast.at, blast.radius, height) if who not in spared]
    harms = [Harm(table, by, who, shelter_of(scene, who, blast.at)) for who in victims]
    for harm in harms:
        for blow in blows:
            harm.land(blow)
    for harm in harms:
        harm.settle()
    if height == 0 and not blows[0].stun and (ruins := blasts.wreckage(scene, blast.at, blast.radius)):
        perception.reshape(table, *ruins)
    perception.bang(table, blast.at, scene.rules.noise.blast)


def detonate(
    table: Table,
    who: int,
    weapon: Weapon,
    name: str,
    at: Cell,
    hits: Sequence[Blow],
    height: int = 0,
    spared: Sequence[int] = (),
) -> None:
    """An explosive that was fired, thrown or swung at someone goes off: with its hits, or with none as a near miss."""
    blast = Blasted(who, name, at, weapon.radius if hits else table.scene.rules.blasts.radius)
    explode(table, who, blast, hits or [blasts.near_miss(table.scene, who)], height, spared)


def scatter(table: Table, who: int, at: Cell) -> Cell:
    """Where a throw that missed this cell comes to rest."""
    direction = table.die(8, who, "scatter") - 1
    return blasts.scattered(table.scene, at, direction, table.throw(table.scene.rules.blasts.scatter, who, "bounce"))


def prime(table: Table, who: int, _: Prime) -> None:
    table.amend(who, table.scene.trigger, primed=table.scene.clock.second)
    table.tell(who, "primes")


def lob(table: Table, who: int, order: Lob) -> None:
    """The grenade becomes an entity whose turn comes just before the thrower's next."""
    scene, weapon = table.scene, table.scene.kit[who].weapons[order.weapon]
    load, rank = scene.arms[who].loads[order.weapon], scene.initiative[who]
    table.set_load(who, order.weapon, replace(load, rounds=load.rounds - 1))
    perception.unveil(table, who)
    table.emit(Fired(who, weapon.name, "lob", 1, order.at))
    roll = table.test(who, "throw", blasts.lob_chance(scene, who, order))
    at = order.at if roll.success else scatter(table, who, order.at)
    grenade = table.new_entity()
    table.set(
        grenade,
        Identity(weapon.name, scene.side_of(who)),
        Fuse(weapon, who),
        Initiative(rank.rank, rank.tiebreak + 1),
        Place(at),
    )
    perception.reconsider(table, grenade)
    if blasts.is_cooked(scene, who):
        go_off(table, grenade)
    backfire(table, who, weapon, roll)


def go_off(table: Table, grenade: int) -> None:
    fuse, at = table.scene.fuse[grenade], table.scene.at(grenade)
    weapon, by = fuse.weapon, fuse.by
    table.remove(grenade, "fuse", "initiative")
    if "smoke" in weapon.tags:
        _billow(table, grenade, weapon)
    else:
        explode(
            table, by, Blasted(grenade, weapon.name, at, weapon.radius), [damage.blow_of(table.scene.rules, weapon)]
        )
        _vanish(table, grenade)


def _billow(table: Table, source: int, weapon: Weapon) -> None:
    scene, at = table.scene, table.scene.at(source)
    reached = blasts.zone(scene, at, weapon.radius or scene.rules.blasts.radius)
    cells = tuple(cell for cell in reached if not scene.ground[cell].wall) or (at,)
    table.set(source, Cloud(cells, scene.clock.second + scene.rules.blasts.smoke_seconds))
    table.tell(source, "smokes")
    perception.refresh(table)


def leave_smoke(table: Table, weapon: Weapon, at: Cell) -> None:
    """The cloud that a smoke weapon, other than a grenade, leaves where it was aimed."""
    if "smoke" in weapon.tags:
        shell = table.new_entity()
        table.set(shell, Identity("A smoke shell", NOBODY), Place(at))
        _billow(table, shell, weapon)


def _vanish(table: Table, who: int) -> None:
    """Take a thing off the map, and out of the memory of every side: all can tell that its time is up."""
    table.remove(who, "place", "cloud")
    for side, view in table.world.views.items():
        if who in view.place:
            table.emit(Forgot(side, who))


def clear_smoke(table: Table) -> None:
    thinned = [who for who, cloud in table.scene.cloud.items() if cloud.until <= table.scene.clock.second]
    for who in thinned:
        _vanish(table, who)
    if thinned:
        perception.refresh(table)
