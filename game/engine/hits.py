"""A hit landing on a body, a machine or a swarm, and what its damage comes to."""

from msgspec.structs import replace

from game.engine import links, morale, perception
from game.engine.table import Table
from game.engine.upsets import daze, distract
from game.model.chance import Die
from game.model.components import Body, Hull
from game.model.events import Damaged, Rolled, Shielded
from game.model.gear import Weapon
from game.model.terrain import RUBBLE
from game.rules import blasts, damage, wounds
from game.rules.cover import SHIELDS, Shelter
from game.rules.damage import Blow


class Harm:
    """The hits of one attack on one target. They land together: cover breaks and wounds tell once all are in."""

    def __init__(self, table: Table, by: int, who: int, shelter: Shelter | None = None) -> None:
        self.table, self.by, self.who = table, by, who
        self._body, self._hull = table.scene.body.get(who), table.scene.hull.get(who)
        self._shelter = shelter
        self._smashed: Shelter | None = None
        self._dazing = False

    def land(self, blow: Blow, dice: int | None = None) -> int:
        """Give the damage done. `dice` is for a blow whose dice have been thrown already."""
        hit = self._on_hull(blow, dice) if self._hull else self._on_body(blow, dice)
        self.table.emit(hit)
        self._dazing |= "dazing" in blow.tags and (isinstance(hit, Damaged) or "explosive" in blow.tags)
        return hit.amount if isinstance(hit, Damaged) else 0

    def _throw(self, blow: Blow, die: Die, dice: int | None) -> int:
        return dice if dice is not None else die.highest if blow.critical else self.table.throw(die, self.by, "damage")

    def _on_hull(self, blow: Blow, dice: int | None) -> Damaged:
        table, who, hull, die = (
            self.table,
            self.who,
            self.table.scene.hull[self.who],
            damage.hull_die(self.table.scene.rules, blow),
        )
        dice = self._throw(blow, die, dice)
        if "collision" in blow.tags and who in table.scene.chassis and "crash cage" in table.scene.chassis[who].tags:
            hull = replace(hull, armour=hull.armour + self.table.scene.rules.crashes.cage_armour)
        bonus, other = damage.against_hull(self.table.scene.rules, blow, dice, hull)
        rolled = dice + sum(bonus.values())
        amount = max(0, rolled + sum(other.values()))
        table.amend(who, table.scene.hull, hp=max(0, hull.hp - amount))
        return Damaged(who, self.by, "hull", 0, die, rolled, 0, amount, bonus, None, other, blow.critical)

    def _on_body(self, blow: Blow, dice: int | None) -> Damaged | Shielded:
        table, scene, by, who = self.table, self.table.scene, self.by, self.who
        d20 = table.die(20, by, "location") if blow.location is None else 0
        location = blow.location or wounds.location_of(d20)
        shelter = self._shelter if self._shelter and location in SHIELDS[self._shelter.cover] else None
        if shelter and not shelter.flimsy:
            return Shielded(who, by, location, d20, shelter.at)
        armour = scene.kit[who].armour
        heavy = armour is not None and armour.heavy
        dice = self._throw(blow, blow.die, dice)
        bonus = damage.bonuses(scene.rules, blow, dice, heavy=heavy)
        rolled = dice + sum(bonus.values())
        worn = damage.protection(scene.rules, armour, blow)
        stopped = damage.stopped(scene.rules, table.throw(worn, by, "armour"), armour) if worn else 0
        crushed = damage.pierced(scene.rules, blow, stopped, heavy=heavy)
        other = {"crushed through": crushed} if crushed else {}
        if shelter:
            other["flimsy cover"] = -damage.stopped(scene.rules, table.throw(Die(1, shelter.flimsy), by, "cover"))
            self._smashed = shelter
        if who in scene.charm and scene.charm[who].ward:
            other["ward"] = -scene.charm[who].ward
        amount = max(0, rolled - stopped + sum(other.values()))
        if swarm := scene.swarm.get(who):
            marked = min(swarm.members, damage.swarm_toll(blow, amount, swarm))
            table.amend(who, scene.swarm, members=swarm.members - marked)
            other |= {"lost on the swarm": marked - amount} if marked != amount else {}
            return Damaged(who, by, "swarm", 0, blow.die, rolled, stopped, marked, bonus, worn, other, blow.critical)
        if not scene.has(who, "dummy"):
            body, marked = wounds.wound(scene.rules, scene.body[who], location, amount, stun=blow.stun)
            other |= {"limb can take no more": marked - amount} if marked < amount else {}
            amount = marked
            table.set(who, body)
        return Damaged(
            who, by, location, d20, blow.die, rolled, stopped, amount, bonus, worn, other, blow.critical, blow.stun
        )

    def settle(self) -> None:
        table, who = self.table, self.who
        if self._smashed and table.scene.ground[self._smashed.at].flimsy:
            table.tell(self.by, "smashes", who)
            perception.reshape(table, (self._smashed.at, RUBBLE.char))
        if self._hull:
            _settle_hull(table, who, self._hull)
        elif who in table.scene.swarm and not table.scene.swarm[who].members and table.scene.fighting(who):
            morale.leave_fight(table, who, "dead")
            morale.shake(table, table.scene.side_of(who))
        elif who in table.scene.swarm and not table.scene.swarm[who].members:
            morale.finish_off(table, who, "dead")
        elif self._body:
            settle(table, who, self._body)
        perception.wake(table, who, "an attack")
        if self._dazing and table.scene.fighting(who) and not self._hull:
            _reel(table, who)


def _reel(table: Table, who: int) -> None:
    """A test of CON, or lose a turn and be dazed."""
    scene = table.scene
    if not table.test(who, "resist", blasts.reel_chance(scene, who)).success:
        daze(table, who, scene.clock.second + scene.rules.blasts.dazed_seconds, stunned=1)
        distract(table, who)
        table.tell(who, "reels")


def strike(table: Table, by: int, who: int, blow: Blow, shelter: Shelter | None = None) -> int:
    """An attack of one hit. Gives the damage done."""
    harm = Harm(table, by, who, shelter)
    done = harm.land(blow)
    harm.settle()
    return done


def backfire(table: Table, who: int, weapon: Weapon, roll: Rolled) -> None:
    """A fumble with a dangerous weapon hits its wielder, or the vehicle through which a rigger fires it."""
    if roll.fumble and "dangerous" in weapon.tags:
        wielder = table.scene.vantage(who)
        table.tell(wielder, "fumbles", detail=weapon.name)
        strike(table, who, wielder, damage.blow_of(table.scene.rules, weapon))


def _settle_hull(table: Table, who: int, before: Hull) -> None:
    scene = table.scene
    hull = scene.hull[who]
    if hull.hp:
        if who in scene.motion and scene.motion[who].speed and before.hp - hull.hp >= scene.rules.driving.jolt:
            table.amend(who, scene.motion, jolted=True)
    elif before.hp and scene.fighting(who):
        morale.leave_fight(table, who, "dead")
    elif before.hp and who in scene.chassis and not hull.fuse:
        burns = hull.size > 0
        if burns:
            table.amend(
                who,
                scene.hull,
                fuse=scene.clock.second
                + scene.rules.crashes.fuse_seconds
                + table.throw(scene.rules.crashes.fuse, who, "fuse"),
            )
        table.tell(who, "burns" if burns else "is wrecked")


def settle(table: Table, who: int, before: Body) -> None:
    """Give a fighter's new wounds their effects."""
    scene = table.scene
    body = scene.body[who]
    if body == before:
        return
    fate = wounds.fate(scene.rules, body)
    if fate and who in scene.out:
        morale.finish_off(table, who, fate)
    elif fate:
        counted = scene.nerves[who].fleeing
        morale.leave_fight(table, who, fate)
        if not counted:
            morale.shake(table, scene.side_of(who))
    elif who not in scene.out:
        if body.total.marked > before.total.marked:
            links.flinch(table, who)
        if wounds.arms_lost(body) > wounds.arms_lost(before):
            table.tell(who, "one-handed")
        if wounds.crawling(body) and not wounds.crawling(before):
            table.tell(who, "crawls")
            table.amend(who, scene.stance, down=who not in scene.seat, ran=False, carry=0)
            perception.reconsider(table, who)
