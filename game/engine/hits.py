"""A hit landing: location, cover, damage, armour, and what the wounds come to."""

from game.engine import morale, perception
from game.engine.table import Table
from game.model.chance import Die
from game.model.components import Body, Out
from game.model.events import Damaged, Fell, Shielded
from game.model.geometry import Cell
from game.model.terrain import RUBBLE
from game.rules import damage, wounds
from game.rules.cover import SHIELDS, Shelter, shelter_from
from game.rules.damage import Blow


class Harm:
    """The hits of one attack on one fighter. They land together: cover breaks and wounds tell once all are in."""

    def __init__(self, table: Table, by: int, who: int, origin: Cell | None) -> None:
        """`origin` is where cover counts from; None for an attack that no cover stops."""
        self.table, self.by, self.who = table, by, who
        self._before = table.scene.body[who]
        self._shelter = shelter_from(table.scene, table.scene.at(who), origin) if origin else None
        self._smashed: Shelter | None = None

    def land(self, blow: Blow) -> None:
        table, scene, by, who = self.table, self.table.scene, self.by, self.who
        d20 = table.die(20, by, "location")
        location = wounds.location_of(d20)
        shelter = self._shelter if self._shelter and location in SHIELDS[self._shelter.cover] else None
        if shelter and not shelter.flimsy:
            table.emit(Shielded(who, by, location, d20, shelter.at))
            return
        armour = scene.kit[who].armour
        heavy = armour is not None and armour.heavy
        bonus = damage.bonuses(blow, heavy=heavy)
        rolled = (blow.die.highest if blow.critical else table.throw(blow.die, by, "damage")) + sum(bonus.values())
        worn = damage.protection(armour, blow)
        stopped = damage.stopped(table.throw(worn, by, "armour"), armour) if worn else 0
        other = {"crushed through": 1} if damage.pierced(blow, stopped, heavy=heavy) else {}
        if shelter:
            other["flimsy cover"] = -damage.stopped(table.throw(Die(1, shelter.flimsy), by, "cover"))
            self._smashed = shelter
        amount = max(0, rolled - stopped + sum(other.values()))
        if not scene.has(who, "dummy"):
            body, marked = wounds.wound(scene.body[who], location, amount, stun=blow.stun)
            if marked < amount:
                other["limb can take no more"] = marked - amount
            amount = marked
            table.set(who, body)
        table.emit(
            Damaged(
                who, by, location, d20, blow.die, rolled, stopped, amount, bonus, worn, other, blow.critical, blow.stun
            )
        )

    def settle(self) -> None:
        if self._smashed:
            self.table.tell(self.by, "smashes", self.who)
            perception.reshape(self.table, (self._smashed.at, RUBBLE.char))
        settle(self.table, self.who, self._before)
        perception.wake(self.table, self.who, "an attack")


def settle(table: Table, who: int, before: Body) -> None:
    """Give a fighter's new wounds their effects."""
    scene = table.scene
    body = scene.body[who]
    if body == before:
        return
    fate = wounds.fate(body)
    if fate and who in scene.out:
        if fate == "dead" != scene.out[who].fate:
            table.set(who, Out(fate))
            table.emit(Fell(who, fate))
    elif fate:
        counted = scene.nerves[who].fleeing
        morale.leave_fight(table, who, fate)
        if not counted:
            morale.shake(table, scene.side_of(who))
    else:
        if wounds.arms_lost(body) > wounds.arms_lost(before):
            table.tell(who, "one-handed")
        if wounds.crawling(body) and not wounds.crawling(before):
            table.tell(who, "crawls")
            table.amend(who, scene.stance, down=True, ran=False, carry=0)
            perception.reconsider(table, who)
