"""A hit landing on a body, a machine or a swarm, and what its damage comes to."""

from game.engine.core import bleeding, morale
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import cut_power, daze, distract, spoil
from game.engine.net import links
from game.engine.space import perception
from game.engine.stealth import alarm
from game.model.base import replace
from game.model.chance import Die
from game.model.components import Body, Hull
from game.model.events import Damaged, Rolled, Shielded
from game.model.gear import Weapon
from game.model.terrain import RUBBLE
from game.rules.core import damage, fallen, wounds
from game.rules.core.damage import Blow
from game.rules.gunfire import blasts, suppression
from game.rules.space.cover import SHIELDS, Shelter


class Harm:
    """The hits of one attack on one target.

    Call `land` for each hit and then `settle`, so that the cover breaks and the target falls only after the last.
    """

    def __init__(self, resolver: Resolver, by: int, who: int, shelter: Shelter | None = None) -> None:
        self.resolver, self.by, self.who = resolver, by, who
        self._body, self._hull = resolver.scene.body.get(who), resolver.scene.hull.get(who)
        self._shelter = shelter
        self._smashed: Shelter | None = None
        self._dazing = self._shocked = False

    def land(self, blow: Blow, dice: int | None = None) -> int:
        """Give the damage done. `dice` is for a blow whose dice have been thrown already."""
        hit = self._on_hull(blow, dice) if self._hull else self._on_body(blow, dice)
        self.resolver.emit(hit)
        self._dazing |= "dazing" in blow.tags and (isinstance(hit, Damaged) or "explosive" in blow.tags)
        self._shocked |= "shock" in blow.tags and isinstance(hit, Damaged)
        return hit.amount if isinstance(hit, Damaged) else 0

    def _throw(self, blow: Blow, die: Die, dice: int | None) -> int:
        return (
            dice if dice is not None else die.highest if blow.critical else self.resolver.throw(die, self.by, "damage")
        )

    def _on_hull(self, blow: Blow, dice: int | None) -> Damaged:
        resolver, who, hull, die = (
            self.resolver,
            self.who,
            self.resolver.scene.hull[self.who],
            damage.hull_die(self.resolver.scene.rules, blow),
        )
        dice = self._throw(blow, die, dice)
        if (
            "collision" in blow.tags
            and who in resolver.scene.chassis
            and "crash cage" in resolver.scene.chassis[who].tags
        ):
            hull = replace(hull, armour=hull.armour + self.resolver.scene.rules.crashes.cage_armour)
        bonus, other = damage.against_hull(self.resolver.scene.rules, blow, dice, hull)
        rolled = dice + sum(bonus.values())
        amount = max(0, rolled + sum(other.values()))
        resolver.amend(who, replace(resolver.scene.hull[who], hp=max(0, hull.hp - amount)))
        return Damaged(who, self.by, "hull", 0, die, rolled, 0, amount, bonus, None, other, blow.critical)

    def _on_body(self, blow: Blow, dice: int | None) -> Damaged | Shielded:
        resolver, scene, by, who = self.resolver, self.resolver.scene, self.by, self.who
        d20 = resolver.die(20, by, "location") if blow.location is None else 0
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
        stopped = damage.stopped(scene.rules, resolver.throw(worn, by, "armour"), armour) if worn else 0
        crushed = damage.pierced(scene.rules, blow, stopped, heavy=heavy)
        other = {"crushed through": crushed} if crushed else {}
        if shelter:
            other["flimsy cover"] = -damage.stopped(scene.rules, resolver.throw(Die(1, shelter.flimsy), by, "cover"))
            self._smashed = shelter
        if who in scene.charm and scene.charm[who].ward:
            other["ward"] = -scene.charm[who].ward
        amount = max(0, rolled - stopped + sum(other.values()))
        if swarm := scene.swarm.get(who):
            marked = min(swarm.members, damage.swarm_toll(blow, amount, swarm))
            resolver.amend(who, replace(scene.swarm[who], members=swarm.members - marked))
            other |= {"lost on the swarm": marked - amount} if marked != amount else {}
            return Damaged(who, by, "swarm", 0, blow.die, rolled, stopped, marked, bonus, worn, other, blow.critical)
        if not scene.has(who, "dummy"):
            if fallen.is_spared(scene, who):
                most = wounds.short_of_death(scene.rules, scene.body[who], location, stun=blow.stun)
                other |= {"die-hard": most - amount} if most < amount else {}
                amount = min(amount, most)
            body, marked = wounds.wound(scene.rules, scene.body[who], location, amount, stun=blow.stun)
            other |= {"limb can take no more": marked - amount} if marked < amount else {}
            amount = marked
            resolver.set(who, body)
        return Damaged(
            who, by, location, d20, blow.die, rolled, stopped, amount, bonus, worn, other, blow.critical, blow.stun
        )

    def settle(self) -> None:
        resolver, who = self.resolver, self.who
        if self._smashed and resolver.scene.ground[self._smashed.at].flimsy:
            resolver.tell(self.by, "smashes", who)
            perception.reshape(resolver, (self._smashed.at, RUBBLE.char))
        if self._hull:
            _settle_hull(resolver, who, self._hull)
        elif who in resolver.scene.swarm and not resolver.scene.swarm[who].members and resolver.scene.fighting(who):
            morale.leave_fight(resolver, who, "dead")
            morale.shake(resolver, resolver.scene.side_of(who))
        elif who in resolver.scene.swarm and not resolver.scene.swarm[who].members:
            morale.finish_off(resolver, who, "dead")
        elif self._body:
            settle(resolver, who, self._body)
        alarm.wake(resolver, who, "an attack")
        if self._shocked:
            cut_power(resolver, who)
        if self._dazing and resolver.scene.fighting(who) and not self._hull:
            _reel(resolver, who)


def _reel(resolver: Resolver, who: int) -> None:
    """The victim of a dazing hit tests CON. If it fails, it loses a turn and is dazed."""
    scene = resolver.scene
    if not resolver.test(who, "resist", blasts.reel_chance(scene, who)).success:
        daze(resolver, who, scene.clock.second + scene.rules.blasts.dazed_seconds, stunned=1)
        distract(resolver, who)
        resolver.tell(who, "reels")


def strike(resolver: Resolver, by: int, who: int, blow: Blow, shelter: Shelter | None = None) -> int:
    """Land and settle an attack of one hit, and give the damage done."""
    harm = Harm(resolver, by, who, shelter)
    done = harm.land(blow)
    harm.settle()
    return done


def backfire(resolver: Resolver, who: int, weapon: Weapon, roll: Rolled) -> None:
    """A fumble with a dangerous weapon hits its wielder, or the vehicle through which a rigger fires it.

    Any fumble with a weapon of its own cuts the power of the wielder's armour.
    """
    if roll.fumble and resolver.scene.armament(who)[0] == who:
        cut_power(resolver, who)
    if roll.fumble and "dangerous" in weapon.tags:
        wielder = resolver.scene.vantage(who)
        resolver.tell(wielder, "fumbles", detail=weapon.name)
        strike(resolver, who, wielder, damage.blow_of(resolver.scene.rules, weapon))


def _settle_hull(resolver: Resolver, who: int, before: Hull) -> None:
    scene = resolver.scene
    hull = scene.hull[who]
    if hull.hp:
        if who in scene.motion and scene.motion[who].speed and before.hp - hull.hp >= scene.rules.driving.jolt:
            resolver.amend(who, replace(scene.motion[who], jolted=True))
    elif before.hp and scene.fighting(who):
        morale.leave_fight(resolver, who, "dead")
    elif before.hp and who in scene.chassis and not hull.fuse:
        burns = hull.size > 0
        if burns:
            resolver.amend(
                who,
                replace(
                    scene.hull[who],
                    fuse=scene.clock.second
                    + scene.rules.crashes.fuse_seconds
                    + resolver.throw(scene.rules.crashes.fuse, who, "fuse"),
                ),
            )
        resolver.tell(who, "burns" if burns else "is wrecked")


def settle(resolver: Resolver, who: int, before: Body) -> None:
    """Give a fighter's new wounds their effects."""
    scene = resolver.scene
    body = scene.body[who]
    if body == before:
        return
    fate = wounds.fate(scene.rules, body)
    if fate and who in scene.out:
        morale.finish_off(resolver, who, fate)
        bleeding.start(resolver, who, before)
    elif fate:
        counted = scene.nerves[who].fleeing
        morale.leave_fight(resolver, who, fate)
        bleeding.start(resolver, who, before)
        if not counted:
            morale.shake(resolver, scene.side_of(who), who)
    elif who not in scene.out:
        if body.total.marked > before.total.marked:
            links.flinch(resolver, who)
            if suppression.wound_spoils(scene, who):
                spoil(resolver, who)
        if wounds.arms_lost(body) > wounds.arms_lost(before):
            resolver.tell(who, "one-handed")
        if wounds.crawling(body) and not wounds.crawling(before):
            resolver.tell(who, "crawls")
            resolver.amend(who, replace(scene.stance[who], down=who not in scene.seat, ran=False, carry=0))
            perception.reconsider(resolver, who)
            morale.shake(resolver, scene.side_of(who))
