"""Shots, bursts, sprays, aim and watch."""

from collections.abc import Collection, Iterable

from game.engine.core import pushing
from game.engine.core.damage import Harm, backfire, strike
from game.engine.core.resolver import Resolver
from game.engine.core.upsets import daze, lose_aim
from game.engine.gunfire.blasts import detonate, go_wide, leave_smoke
from game.engine.gunfire.suppression import roll_to_flinch, suppress
from game.engine.net import links
from game.engine.space import perception
from game.engine.stealth import alarm, rousing
from game.model.base import replace
from game.model.events import Fired, Rolled
from game.model.gear import Weapon
from game.model.geometry import Cell
from game.model.orders import Aim, Fire, Mode, Spray, Watch
from game.rules.core import damage
from game.rules.core.damage import Blow
from game.rules.gunfire import recoil, rotary, shooting, suppression, telling, watching, wear
from game.rules.space import sight
from game.rules.space.cover import altitude, shelter_against
from game.rules.stealth import noticing
from game.rules.vehicles import driving, riding


def _discharge(resolver: Resolver, weapon: Weapon, shot: Fired) -> None:
    """Show the muzzle flash, end any veil or watch, and tell of the shot. A rigger's flash is on its vehicle."""
    scene, who, flash = resolver.scene, shot.who, sight.flashes(weapon)
    resolver.amend(who, replace(scene.trigger[who], fired=True, flash=flash and who not in scene.link, watch=0))
    if weapon.rotary:
        resolver.amend(who, replace(scene.trigger[who], toward=shot.at))
    perception.unveil(resolver, who)
    if scene.dark and who in scene.link:
        links.show_flash(resolver, who, flash)
    elif scene.dark:
        perception.reconsider(resolver, who)
    resolver.emit(replace(shot, through=scene.vantage(who)) if who in scene.link else shot)


def _spend(resolver: Resolver, who: int, weapon: Weapon, gun: tuple[int, int], rounds: int, kick: int) -> None:
    """After a second of fire, spend the aim and the rounds, add the recoil or test STR, and make the noise."""
    scene = resolver.scene
    lose_aim(resolver, who)
    load = scene.arms[gun[0]].loads[gun[1]]
    resolver.set_load(*gun, replace(load, rounds=load.rounds - rounds))
    resolver.amend(who, replace(scene.trigger[who], recoil=scene.trigger[who].recoil + kick, spun=bool(weapon.rotary)))
    working = scene.fighting(who) and scene.armament(who) == gun
    if weapon.rotary and working and not resolver.test(who, "torque", rotary.torque_chance(scene, who)).success:
        for shaken in dict.fromkeys((*riding.crew(scene, gun[0]), who)):
            daze(resolver, shaken, scene.clock.second + scene.rules.rotary.dazed_seconds)
    report = rousing.betray if "silent" in weapon.tags else alarm.noise
    report(resolver, scene.vantage(who), noticing.earshot(scene.rules, weapon), "a shot")


def mishap(resolver: Resolver, who: int, weapon: Weapon, roll: Rolled, *, spent: bool = False) -> None:
    """What a very bad roll does to the weapon in hand, and to its wielder. One that is `spent` stops regardless."""
    scene = resolver.scene
    fails = damage.stops_working(scene.rules, weapon, roll.roll, roll.chance.total)
    # An untrained brawler strikes with the weapon in hand, less some of its tags.
    if (fails or spent) and (held := scene.weapon(who)) and replace(held, tags=weapon.tags) == weapon:
        resolver.set_load(*scene.armament(who), replace(scene.load(who), jammed=True))
        resolver.tell(who, "jams" if weapon.gun else "must reset", detail=weapon.name)
    backfire(resolver, who, weapon, roll)


def _stray(resolver: Resolver, who: int, at: Cell, rounds: int, blow: Blow, spared: Collection[int] = ()) -> None:
    """The rounds that miss go on, to the first who is standing in their way."""
    scene = resolver.scene
    victim = wear.in_the_way(scene, who, at) if rounds > 0 else None
    if victim is None or victim in spared:
        return
    if not resolver.test(victim, "stray", wear.stray_chance(scene, victim, rounds), who).success:
        shelter = shelter_against(scene, victim, who)
        strike(resolver, who, victim, blow, shelter if shelter and not scene.ground[shelter.at].opens_to else None)


def _chew(resolver: Resolver, who: int, weapon: Weapon, at: Cell, rounds: int) -> None:
    """A burst or spray may bring down the cover that it is fired at."""
    scene = resolver.scene
    cell, chance = wear.cover_struck(scene, who, at), wear.wear_chance(scene, weapon, rounds)
    lower = cell and wear.worn(scene.ground[cell])
    if cell and lower and chance and resolver.test(who, "wear", chance, at=cell).success:
        perception.reshape(resolver, (cell, lower.char))


def fire(resolver: Resolver, who: int, order: Fire, *, on_watch: bool = False, on_aim: bool = False) -> None:
    scene, weapon, gun = resolver.scene, resolver.scene.weapon(who), resolver.scene.armament(who)
    assert weapon is not None
    here, there = scene.at(scene.vantage(who)), shooting.target_pose(scene, who, order.target).at
    chances, doubled = shooting.shot_chances(scene, who, order), rotary.doubles(scene, who, order)
    under = suppression.under_fire_of(scene, who, there, order.rounds) if order.mode == "burst" else []
    placing, wild = telling.placing_of(scene, who, weapon, order), suppression.wildness(scene, who)
    aloft = altitude(scene, order.target) > 0
    pushing.pay(resolver, who, order.push)
    shot = Fired(who, weapon.name, order.mode, shooting.rounds_of(order), there, order.target, on_watch, on_aim=on_aim)
    _discharge(resolver, weapon, shot)
    harm = None if weapon.radius else Harm(resolver, who, order.target, shelter_against(scene, order.target, who))
    shots, landed, dex = 0, 0, damage.finesse(scene, who, weapon)
    for chance in chances:
        roll = resolver.test(who, "attack", chance, order.target)
        shots += 1
        hits = range(shooting.hits_of(scene.rules, order, roll.chance.total, roll.roll) if roll.success else 0)
        blows = [
            damage.blow_of(scene.rules, weapon, roll.roll, critical=roll.critical and not hit, doubled=doubled, dex=dex)
            for hit in hits
        ]
        if harm is None and not blows:
            go_wide(resolver, who, order.target, there, pushed=order.push and shots == 1)
        elif harm is None:
            detonate(resolver, who, weapon, f"{weapon.name} round", there, blows, altitude(scene, order.target))
        else:
            for blow in blows:
                harm.land(placing.of(blow))
            landed += len(blows)
        mishap(resolver, who, weapon, roll)
        if scene.arms[gun[0]].loads[gun[1]].jammed or not scene.fighting(who):
            break
    if harm:
        harm.settle()
    leave_smoke(resolver, weapon, there)
    rounds = order.rounds if order.mode == "burst" else shots
    _spend(resolver, who, weapon, gun, rounds, sum(recoil.kicks(scene.rules, weapon, order.mode)[:shots]))
    if harm and not aloft:
        _stray(resolver, who, there, rounds - landed, damage.blow_of(scene.rules, weapon))
    if order.mode == "burst":
        if not aloft:
            _chew(resolver, who, weapon, there, rounds)
        suppress(resolver, who, here, under, rounds, wild)


def spray(resolver: Resolver, who: int, order: Spray) -> None:
    scene, weapon, gun = resolver.scene, resolver.scene.weapon(who), resolver.scene.armament(who)
    assert weapon is not None
    here, under = scene.at(scene.vantage(who)), suppression.under_fire_of(scene, who, order.at, order.rounds)
    wild = suppression.wildness(scene, who)
    blow = damage.blow_of(scene.rules, weapon, doubled=rotary.doubles(scene, who, order))
    _discharge(resolver, weapon, Fired(who, weapon.name, "spray", order.rounds, order.at))
    tested = suppression.sprayed(scene, who, order.at, order.rounds)
    for victim in tested:
        if (
            scene.fighting(victim)
            and not resolver.test(victim, "luck", suppression.luck_chance(scene, victim, who), who).success
        ):
            strike(resolver, who, victim, blow, shelter_against(scene, victim, who))
    leave_smoke(resolver, weapon, order.at)
    _spend(resolver, who, weapon, gun, order.rounds, sum(recoil.kicks(scene.rules, weapon, "spray")))
    _stray(resolver, who, order.at, order.rounds, blow, tested)
    _chew(resolver, who, weapon, order.at, order.rounds)
    suppress(resolver, who, here, under, order.rounds, wild)


def aim(resolver: Resolver, who: int, order: Aim) -> None:
    before = resolver.scene.trigger[who].aim_at
    weapon = resolver.scene.weapon(who)
    assert weapon is not None
    seconds = shooting.aim_after(resolver.scene, who, order.target, weapon)
    resolver.amend(who, replace(resolver.scene.trigger[who], aim_at=order.target, aim=seconds))
    if any(target is not None and sight.is_down(resolver.scene, target) for target in (before, order.target)):
        perception.reconsider(resolver, who)
    resolver.tell(who, "aims", order.target, str(seconds))


def watch(resolver: Resolver, who: int, order: Watch) -> None:
    toward = watching.direction(resolver.world.view_of(who), who, order)
    resolver.amend(who, replace(resolver.scene.trigger[who], watch=order.shots, toward=toward, fired_on=()))
    resolver.tell(who, "watches")


def watchers(resolver: Resolver, mover: int, among: Iterable[int] | None = None) -> list[int]:
    """The enemies on watch who have the mover in their arc and their sight, quickest first."""
    scene, alert = resolver.scene, []
    for who in watching.on_watch_for(scene, mover) if among is None else among:
        waiting = watching.waits_for(scene, who, mover)
        facing = waiting and any(watching.covers(scene, who, cell) for cell in scene.cells(mover))
        if facing and sight.sees(scene, scene.vantage(who), mover):
            alert.append(who)
    if len(alert) > 1:
        alert.sort(key=lambda who: (-scene.initiative[who].rank, -scene.initiative[who].tiebreak))
    return alert


def _fire_on_watch(resolver: Resolver, who: int, mover: int, order: Fire) -> None:
    """Firing ends a watch. It is taken up again while there are targets left to it, and a gun that will fire."""
    scene, before = resolver.scene, resolver.scene.trigger[who]
    fire(resolver, who, order, on_watch=True)
    roll_to_flinch(resolver, who, order.target)
    if not scene.fighting(who):
        return
    fired_on = (*before.fired_on, mover)
    if scene.knows(who, "hair trigger") and not before.extra:
        resolver.amend(who, replace(scene.trigger[who], watch=before.watch, extra=True))
        resolver.tell(who, "acts again", detail="hair trigger")
    elif len(fired_on) < scene.rules.shooting.watch_targets and not shooting.check_gun(scene, who, before.watch):
        resolver.amend(who, replace(scene.trigger[who], watch=before.watch, fired_on=fired_on))


def draw_fire(resolver: Resolver, mover: int) -> None:
    """Each watcher fires at a unit that has moved or got up. It picks a vehicle's driver, if it has a shot."""
    scene = resolver.scene
    if mover in scene.chassis and driving.driver_of(scene, mover) is None:
        return
    for who in watchers(resolver, mover):
        driver = driving.driver_of(scene, mover) if mover in scene.chassis else None
        mode: Mode = "double" if scene.trigger[who].watch == 2 else "single"
        orders = [
            Fire(target, mode) for target in (driver if driver in scene.seat else None, mover) if target is not None
        ]
        if scene.fighting(who) and scene.trigger[who].watch:
            order = next((order for order in orders if shooting.check_fire(scene, who, order) is None), None)
            if order:
                _fire_on_watch(resolver, who, mover, order)


def draw_aimed_fire(resolver: Resolver, mover: int) -> None:
    """A fighter has risen, or is about to step: each enemy who has it in the sights takes the shot."""
    for who in shooting.aiming_at(resolver.scene, mover):
        if resolver.scene.trigger[who].aim and shooting.check_fire(resolver.scene, who, Fire(mover)) is None:
            fire(resolver, who, Fire(mover), on_aim=True)
