"""Shots, bursts, sprays, aim and watch."""

from msgspec.structs import replace

from game.engine import perception
from game.engine.hits import Harm
from game.engine.suppressing import suppress
from game.engine.table import Table
from game.model.components import Load
from game.model.events import Fired, Rolled
from game.model.gear import Weapon
from game.model.orders import Aim, Fire, Spray, Watch
from game.rules import damage, recoil, shooting, sight, suppression


def set_load(table: Table, who: int, load: Load) -> None:
    """Change the state of the weapon in hand."""
    arms = table.scene.arms[who]
    table.amend(who, table.scene.arms, loads=(*arms.loads[: arms.ready], load, *arms.loads[arms.ready + 1 :]))


def _discharge(table: Table, weapon: Weapon, shot: Fired) -> None:
    """What any shot gives away: the flash, then the noise."""
    scene, who = table.scene, shot.who
    table.amend(who, scene.trigger, fired=True, flash="silent" not in weapon.tags, aim=0, aim_at=None, watch=0)
    if scene.dark:
        perception.reconsider(table, who)
    table.emit(shot)


def _spend(table: Table, who: int, weapon: Weapon, rounds: int, kick: int) -> None:
    scene, load = table.scene, table.scene.load(who)
    set_load(table, who, replace(load, rounds=load.rounds - rounds))
    table.amend(who, scene.trigger, recoil=scene.trigger[who].recoil + kick)
    perception.noise(table, who, sight.earshot(weapon), "a shot")


def mishap(table: Table, who: int, weapon: Weapon, roll: Rolled) -> None:
    """What a very bad roll does to the weapon and its wielder."""
    if (weapon.gun and roll.roll == shooting.JAM_ROLL) or (roll.fumble and "powered" in weapon.tags):
        set_load(table, who, replace(table.scene.load(who), jammed=True))
        table.tell(who, "jams", detail=weapon.name)
    if roll.fumble and "dangerous" in weapon.tags:
        harm = Harm(table, who, who, None)
        harm.land(damage.blow_of(weapon))
        harm.settle()


def fire(table: Table, who: int, order: Fire, *, on_watch: bool = False) -> None:
    scene, weapon = table.scene, table.scene.weapon(who)
    assert weapon is not None
    here, there = scene.at(who), scene.at(order.target)
    chances = shooting.shot_chances(scene, who, order)
    under = suppression.under_fire(scene, here, there) if order.mode == "burst" else []
    _discharge(
        table, weapon, Fired(who, weapon.name, order.mode, shooting.rounds_of(order), there, order.target, on_watch)
    )
    harm = Harm(table, who, order.target, here)
    shots = 0
    for chance in chances:
        roll = table.test(who, "attack", chance, order.target)
        shots += 1
        if roll.success:
            for hit in range(shooting.hits_of(order, chance.total, roll.roll)):
                harm.land(damage.blow_of(weapon, roll.roll, critical=roll.critical and hit == 0))
        mishap(table, who, weapon, roll)
        if scene.load(who).jammed or not scene.fighting(who):
            break
    harm.settle()
    rounds = order.rounds if order.mode == "burst" else shots
    _spend(table, who, weapon, rounds, sum(recoil.kicks(weapon, order.mode)[:shots]))
    suppress(table, who, here, under, rounds)


def spray(table: Table, who: int, order: Spray) -> None:
    scene, weapon = table.scene, table.scene.weapon(who)
    assert weapon is not None
    here = scene.at(who)
    under = suppression.under_fire(scene, here, order.at)
    _discharge(table, weapon, Fired(who, weapon.name, "spray", order.rounds, order.at))
    for victim in suppression.sprayed(scene, who, order.at, order.rounds):
        if (
            scene.fighting(victim)
            and not table.test(victim, "luck", suppression.luck_chance(scene, victim, who), who).success
        ):
            harm = Harm(table, who, victim, here)
            harm.land(damage.blow_of(weapon))
            harm.settle()
    _spend(table, who, weapon, order.rounds, sum(recoil.kicks(weapon, "spray")))
    suppress(table, who, here, under, order.rounds)


def aim(table: Table, who: int, order: Aim) -> None:
    trigger, weapon = table.scene.trigger[who], table.scene.weapon(who)
    assert weapon is not None
    seconds = min(shooting.most_aim(weapon), 1 + (trigger.aim if trigger.aim_at == order.target else 0))
    table.amend(who, table.scene.trigger, aim_at=order.target, aim=seconds)
    table.tell(who, "aims", order.target, str(seconds))


def watch(table: Table, who: int, order: Watch) -> None:
    table.amend(who, table.scene.trigger, watch=order.shots)
    table.tell(who, "watches")


def watchers(table: Table, mover: int) -> list[int]:
    """The enemies on watch who have the mover in their sight, quickest first."""
    scene, side = table.scene, table.scene.side_of(mover)
    alert = [who for who in scene.enemies(side) if scene.trigger[who].watch and sight.sees(scene, who, mover)]
    return sorted(alert, key=lambda who: (-scene.initiative[who].rank, -scene.initiative[who].tiebreak))


def draw_fire(table: Table, mover: int) -> None:
    """A fighter has moved or risen: each watcher takes its shot."""
    scene = table.scene
    for who in watchers(table, mover):
        order = Fire(mover, "double" if scene.trigger[who].watch == 2 else "single")
        if scene.fighting(who) and scene.trigger[who].watch and shooting.check_fire(scene, who, order) is None:
            fire(table, who, order, on_watch=True)
