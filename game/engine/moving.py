"""Going places, lying down and getting up, and doors."""

from game.engine import firing, perception
from game.engine.table import Table
from game.engine.turns import end_turn
from game.model.geometry import METRE
from game.model.orders import Door, Drop, Go, Rise, Wait
from game.rules import movement


def _pay(table: Table, who: int, cost: int) -> None:
    stance = table.scene.stance[who]
    spent = stance.spent + cost
    ran = stance.ran or (not stance.down and spent > movement.walk_limit(table.scene, who))
    table.amend(who, table.scene.stance, spent=spent, ran=ran)


def go(table: Table, who: int, order: Go) -> None:
    """Follow the path a hop at a time, until it ends, the second runs out, or a new enemy comes into sight."""
    scene, view = table.scene, table.world.view_of(who)
    way = movement.hops(scene, who, order.path)
    left, owed = movement.run_left(scene, who), 0
    blocked = movement.length(way) < len(order.path)
    exhausted, trail = False, [scene.at(who)]  # The cells in which it may have been all that kept someone in sight.
    watchers = [enemy for enemy in scene.enemies(view.side) if scene.trigger[enemy].watch]
    for hop in way:
        if hop.cost > left:
            exhausted = True
            break
        left, owed = left - hop.cost, owed + hop.cost
        known = view.sighted.copy()
        if doors := [(cell, opened) for cell in hop.cells if (opened := scene.ground[cell].opens_to)]:
            trail.append(scene.at(who))
            perception.reshape(table, *doors)
        perception.step(table, who, hop.cells)
        surprised = view.sighted != known and any(map(scene.fighting, view.sighted - known))
        fired_on = watchers and firing.watchers(table, who, watchers)
        if fired_on or view.sighted != known:
            trail.append(hop.cells[-1])
        if fired_on:
            _pay(table, who, owed)
            firing.draw_fire(table, who)
            left, owed = movement.run_left(scene, who), 0
        if surprised or not scene.fighting(who):
            blocked = False
            break
    _pay(table, who, owed)
    perception.halt(table, who, trail)
    if exhausted:
        end_turn(table, who, max(0, left))
    elif blocked:
        table.tell(who, "bumps")
        end_turn(table, who)


def drop(table: Table, who: int, _: Drop) -> None:
    table.tell(who, "drops")
    table.amend(who, table.scene.stance, down=True, carry=0)
    perception.reconsider(table, who)


def rise(table: Table, who: int, _: Rise) -> None:
    table.amend(who, table.scene.stance, down=False, carry=0)
    perception.reconsider(table, who)
    table.tell(who, "rises")
    firing.draw_fire(table, who)


def door(table: Table, who: int, order: Door) -> None:
    terrain = table.scene.ground[order.at]
    _pay(table, who, table.scene.rules.movement.door * METRE)
    if terrain.locked or order.at in table.scene.occupant or order.at in table.scene.hulls:
        table.tell(who, "bumps")
        return
    table.tell(who, "opens" if terrain.opens_to else "shuts")
    perception.reshape(table, (order.at, terrain.opens_to or terrain.shuts_to))


def wait(table: Table, who: int, _: Wait) -> None:
    """A run that has left too little for any step keeps its fraction."""
    left = movement.run_left(table.scene, who)
    end_turn(table, who, left if table.scene.stance[who].spent and 0 < left < METRE else 0)
