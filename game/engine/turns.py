"""What happens to a fighter as its turn begins and ends."""

from game.engine import links, perception
from game.engine.morale import leave_fight
from game.engine.table import Table
from game.model.components import Trigger
from game.model.events import Done
from game.model.geometry import METRE
from game.rules import movement

_AT_REST = Trigger()


def begin_turn(table: Table, who: int) -> None:
    scene = table.scene
    trigger, nerves = scene.trigger[who], scene.nerves[who]
    if scene.stance[who].spent:
        table.amend(who, scene.stance, spent=0)
    if trigger != _AT_REST:
        recoil, spun = (trigger.recoil, trigger.spun) if trigger.fired else (0, False)
        table.amend(who, scene.trigger, recoil=recoil, spun=spun, fired=False, flash=False, watch=0)
    if trigger.flash and scene.dark:
        perception.reconsider(table, who)
    if who in scene.link:
        links.show_flash(table, who, False)
    if nerves.stunned:
        table.amend(who, scene.nerves, stunned=nerves.stunned - 1)
        table.tell(who, "stunned")
        end_turn(table, who)
    elif nerves.unaware:
        perception.notice(table, who)
        if not scene.nerves[who].unaware:
            end_turn(table, who)  # Noticing takes the turn: the intruders have a second to stop the shout.
    elif nerves.fleeing and not any(who in view.sighted for view in table.world.views.values()):
        leave_fight(table, who, "fled")
        end_turn(table, who)
    elif nerves.alarmed:
        perception.shout(table, who)


def end_turn(table: Table, who: int, carry: int = 0) -> None:
    scene = table.scene
    stance = scene.stance[who]
    ran = stance.ran and stance.spent > max(scene.rules.movement.crawl * METRE, movement.walk_limit(scene, who))
    if ran != stance.ran or carry or stance.carry:
        table.amend(who, scene.stance, ran=ran, carry=min(carry, movement.most_carry(scene.rules)))
    if scene.nerves[who].pinned:
        table.amend(who, scene.nerves, pinned=False)
    table.emit(Done())
