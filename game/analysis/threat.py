"""What a cell would expose a fighter to, from what its side knows.

Each attack is put to the check that its order would have to pass, in a copy of the view with the fighter moved.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from math import prod
from typing import Literal, NamedTuple

from game.analysis import gunners, held_aims, tells
from game.analysis.declared import declared_by
from game.analysis.harm_tables import usual_orders
from game.analysis.remembered import is_as_last_seen, is_cold, recalled
from game.analysis.supposing import supposing
from game.model.base import replace
from game.model.chance import Chance
from game.model.components import Link, Place, Trigger
from game.model.gear import Weapon
from game.model.geometry import METRE, Cell, distance, within
from game.model.orders import Cast, Fire, Hurl, Strike
from game.model.refusal import Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene, View
from game.model.terrain import RUBBLE, Cover
from game.rules.core import damage, odds, rolls
from game.rules.gunfire import blasts, recoil, rotary, shooting, telling
from game.rules.gunfire.shooting import Pose
from game.rules.gunfire.volleys import volleys
from game.rules.magic import spells
from game.rules.melee import panic, striking, throwing
from game.rules.space import movement, paths, sight
from game.rules.space.cover import cover_from, in_hull, shelter_against, shelter_from
from game.rules.stealth import noticing

Kind = Literal["shot", "called shot", "grenade", "spell", "throw", "blow", "charge", "notice"]


class Threat(NamedTuple):
    who: int
    kind: Kind
    chance: Chance | None
    """The chance of one attack or Spot test. None for a grenade."""
    cover: Cover = Cover.NONE
    hurt: float = 0.0
    """The chance that it wounds, by its best way of attacking or the one that it has set up."""
    drawn: float = 0.0
    """The part of that which comes from an aim that goes off first, and which nothing done afterwards can stop."""
    guessed: bool = False
    """Whether it is a machine's gun, worked from afar by someone whose figures are assumed."""

    def unless(self, stopped: float) -> float:
        """The chance that it wounds, if it has this chance of being stopped before its turn."""
        return self.drawn + (self.hurt - self.drawn) * (1 - stopped)


class Flanker(NamedTuple):
    who: int
    panic: float
    """The chance that the fighter whom it outflanks fails its Nerve."""


def placed_enemies(view: View) -> dict[int, Cell]:
    """Where each enemy is, or was last seen or heard."""
    places = {who: contact.at for who, contact in view.contacts.items()}
    places.update((who, view.at(who)) for who in view.enemies(view.side))
    return dict(sorted(places.items()))


def known_enemies(view: View) -> dict[int, Cell]:
    """Those whose place is still worth acting on."""
    return {who: at for who, at in placed_enemies(view).items() if not is_cold(view, who)}


def _can_act(view: View, enemy: int) -> bool:
    """Whether an enemy can attack in its next turn. One who is out of sight may have got over a pin or a stun."""
    nerves = view.nerves[enemy]
    held = is_as_last_seen(view, enemy) and (nerves.pinned or nerves.stunned)
    return not (held or nerves.fleeing or nerves.absent or view.has(enemy, "dummy"))


def _cover(scene: View, who: int, enemy: int) -> Cover:
    shelter = shelter_against(scene, who, enemy)
    return shelter.cover if shelter else Cover.NONE


@lru_cache(maxsize=4096)
def _wounds(
    rules: Ruleset,
    weapon: Weapon,
    order: Fire,
    needs: tuple[tuple[int, int], ...],
    guard: odds.Guard,
    placing: telling.Placing,
    doubled: bool,
    dex: int,
) -> float:
    """The `wound` of a shot's forecast, without the cost of the rest. `needs` has each roll's chance and edge."""
    chances = [Chance({"": total}, ("",) * (edge > 0), ("",) * (edge < 0)) for total, edge in needs]
    landing = volleys(rules, weapon, order, chances, doubled=doubled, dex=dex, placing=placing)
    return sum(share * (1 - odds.volley_damage(rules, volley, guard).get(0, 0)) for volley, share in landing.items())


def shot_hurts(scene: Scene, enemy: int, order: Fire) -> float:
    weapon = scene.weapon(enemy)
    assert weapon is not None
    needs = tuple((chance.total, chance.edge) for chance in shooting.shot_chances(scene, enemy, order))
    guard = odds.full_guard(scene, order.target, None if weapon.radius else shelter_against(scene, order.target, enemy))
    placing = telling.placing_of(scene, enemy, weapon, order)
    doubled, dex = bool(weapon.rotary) and rotary.doubles(scene, enemy, order), damage.finesse(scene, enemy, weapon)
    return max(0.0, _wounds(scene.rules, weapon, replace(order, target=0), needs, guard, placing, doubled, dex))


def either(chances: Iterable[float]) -> float:
    """The chance of at least one of some independent things."""
    return 1 - prod(1 - chance for chance in chances)


class Exposure:
    """What could be done to one fighter before its next turn, in any pose. It holds until the view changes."""

    def __init__(self, view: View, who: int, like: "Exposure | None" = None) -> None:
        """`like` is another exposure of this fighter, with everyone in the same place. Its searches are reused."""
        self.view, self.who = view, who
        placed = {enemy: at for enemy, at in known_enemies(view).items() if enemy in view.body}
        self._enemies = [enemy for enemy in placed if _can_act(view, enemy)]
        self._scene = scene = tells.next_turn(view, placed)
        scene.place = view.place | {enemy: Place(at) for enemy, at in placed.items()}
        scene.occupant = {cell: other for cell, other in view.occupant.items() if other != who}
        self._recalled, unseen = recalled(view)
        scene.trigger |= dict.fromkeys(placed.keys() - self._recalled.sighted, Trigger())
        self._gunners = gunners.enlist(scene, self._enemies)
        self.staying = shooting.pose_of(scene, who)
        """Its pose if it goes no further."""
        self.blasts = tells.live_grenades(view)
        for other in (other for squad in (*view.squads.values(), unseen) for other in squad if other != who):
            cook = declared_by(self._recalled, other)
            if cook and cook.act == "cook" and cook.at:
                blast = tells.cooked_blast(tells.next_turn(self._recalled, [other]), other, cook.at)
                if blast:
                    self.blasts[other] = blast
        self._moves: dict[int, int] = like._moves if like else {}
        self._screens = {enemy: tells.screens_for(view, enemy) for enemy in self._enemies}
        self._run_ups: dict[int, paths.Reach] = like._run_ups if like else {}
        self._flank_runs: dict[int, list[Cell]] = {}
        self._flankers: dict[Pose, Flanker | None] = {}
        self._hurts: dict[object, float] = {}
        self._found: dict[Pose, list[Threat]] = {}

    @cached_property
    def _brawlers(self) -> dict[int, tuple[Cell, int]]:
        """Those who can only strike, each with its place and the distance beyond which it is no threat."""
        scene, found = self._scene, {}
        for enemy in self._enemies:
            weapon = scene.weapon(enemy)
            from_afar = scene.sheet[enemy].spells or (weapon and weapon.gun) or throwing.throwable(scene, enemy)
            if not (from_afar or scene.nerves[enemy].unaware or enemy in scene.seat):
                found[enemy] = scene.at(enemy), self._charge_range(enemy)
        return found

    def _charge_range(self, enemy: int) -> int:
        return self._run(enemy) + 2 * METRE

    def _run(self, enemy: int) -> int:
        if enemy not in self._moves:
            self._moves[enemy] = tells.next_run(self.view, enemy)
        return self._moves[enemy]

    @cached_property
    def _walk(self) -> set[Cell]:
        return set(paths.Reach(self.view, self.who, max(0, movement.walk_left(self.view, self.who))).costs)

    @cached_property
    def _drawn(self) -> dict[bool, dict[int, float]]:
        """The aims that go off at a step, and at getting up."""
        return {rising: held_aims.drawn(self._recalled, self.who, rising=rising) for rising in (False, True)}

    def standing_at(self, cell: Cell) -> Pose:
        """On its feet in a cell, having run there if it is more than a walk away."""
        return Pose(cell, False, True, cell not in self._walk)

    def hurt(self, pose: Pose, stopped: Mapping[int, float] | None = None) -> float:
        """The chance of a wound if all who could attack it did so. `stopped` has the chance that one will not."""
        threats = (threat.unless((stopped or {}).get(threat.who, 0)) for threat in self.at(pose))
        return either([*threats, *self._uncovered(pose)])

    def cook_near(self, cell: Cell) -> int | None:
        """An enemy whose cooked grenade could reach a cell, if it threw as far off its mark as the rules allow."""
        view, drift = self.view, self.view.rules.blasts.cook_drift
        cooks = (who for who in self.blasts if who in view.body and view.hostile(view.side, who))
        near = (who for who in cooks if within(cell, self.blasts[who].at, self.blasts[who].weapon.radius + drift))
        return next(near, None)

    def _uncovered(self, pose: Pose) -> Iterable[float]:
        """The blasts that only the fighter's cover keeps off, where another blast may first blow that away."""
        view, known = self.view, self.blasts
        for source, blast in known.items() if pose.down else ():
            shelter = shelter_from(view, pose.at, blast.at) if pose.at in blast.cells else None
            if shelter is None or shelter.flimsy:
                continue
            others = (other for each, other in known.items() if each != source and "stun" not in other.weapon.tags)
            if any((shelter.at, RUBBLE.char) in blasts.wreckage(view, one.at, one.weapon.radius) for one in others):
                yield odds.outcome(view, self.who, {(blast.blow(view, direct=False),): 1.0}, None).wound

    def at(self, pose: Pose) -> list[Threat]:
        """The worst first."""
        if pose not in self._found:
            found = self._in_flames() if in_hull(self.view, self.who) else self._threats(pose)
            self._found[pose] = sorted(found, key=lambda threat: -threat.hurt)
        return self._found[pose]

    def _in_flames(self) -> list[Threat]:
        """The only threat to one in a hull."""
        hurts = ((source, blast.on(self.view, self.who).hurt) for source, blast in self.blasts.items())
        return [Threat(source, "grenade", None, hurt=hurt) for source, hurt in hurts if hurt]

    def threatens(self, pose: Pose, sources: Collection[int], least: float) -> bool:
        """Whether any of these is so likely to wound. It is quicker than `at`, since it stops at the first."""
        if self._gunners or in_hull(self.view, self.who) or not self.blasts.keys().isdisjoint(sources):
            return any(threat.who in sources and threat.hurt >= least for threat in self.at(pose))
        threats = self._fighters(pose, [enemy for enemy in self._enemies if enemy in sources])
        return any(threat and threat.hurt >= least for threat in threats)

    def flanker(self, pose: Pose) -> Flanker | None:
        """The nearest known gun that could get round the fighter's cover in its next move, if no watch met it."""
        if pose not in self._flankers:
            self._flankers[pose] = self._flanker(pose)
        return self._flankers[pose]

    def _flanker(self, pose: Pose) -> Flanker | None:
        who, nerves, stance = self.who, self._scene.nerves[self.who], self._scene.stance[self.who]
        parts = Place(pose.at), replace(stance, down=pose.down), replace(nerves, rushed=-1), Trigger()
        scene = supposing(self._scene, who, *parts)
        if not (scene.rules.morale.outflank and panic.has_wits_to_lose(scene, who)):
            return None
        guns = (enemy for enemy in self._enemies if (weapon := scene.weapon(enemy)) and weapon.gun)
        for enemy in sorted(guns, key=lambda enemy: distance(pose.at, scene.at(enemy))):
            start, scene.screens = scene.at(enemy), self._screens[enemy]
            near = within(pose.at, start, scene.rules.morale.outflank + self._run(enemy) // METRE + 1)
            if not (near and cover_from(scene, pose.at, start)) or enemy in scene.seat or scene.has(enemy, "fixed"):
                continue
            if enemy not in self._flank_runs:
                self._flank_runs[enemy] = list(tells.run_up(self._scene, enemy, self._run(enemy)).costs)
            free = (cell for cell in self._flank_runs[enemy] if cell not in scene.occupant)
            end = next((cell for cell in free if panic.is_outflanked(scene, who, start, cell)), None)
            if end and (test := panic.startled_by(scene, enemy, start, end).get(who)):
                return Flanker(enemy, 1 - rolls.likelihood(scene.rules, test) / 10_000)
        return None

    def _fighters(self, pose: Pose, enemies: list[int]) -> Iterator[Threat | None]:
        """The threat from each of these. The fighter is moved into the pose in `_scene`, and is left there."""
        scene, who = self._scene, self.who
        if who not in scene.seat:
            scene.place[who] = Place(pose.at)
            scene.stance[who] = replace(self.view.stance[who], down=pose.down, ran=pose.ran)
        rises = self.view.stance[who].down and not pose.down
        drawn = self._drawn[rises] if rises or pose.at != self.staying.at else {}
        return (self._after_aim(enemy, drawn[enemy]) if enemy in drawn else self._fighter(enemy) for enemy in enemies)

    def _threats(self, pose: Pose) -> list[Threat]:
        scene, who = self._scene, self.who
        found = dict(zip(self._enemies, self._fighters(pose, self._enemies), strict=True))
        self._take_up_guns(found)
        for source, blast in self.blasts.items():
            if hurt := blast.on(scene, who).hurt:
                found[source] = Threat(source, "grenade", None, hurt=hurt)
            else:
                found.pop(source, None)
        return list(filter(None, found.values()))

    def _take_up_guns(self, found: dict[int, Threat | None]) -> None:
        """Give the vehicles' free guns to those in whose hands they add most, one to each."""

        def gain(shot: Threat) -> float:
            own = found.get(shot.who)
            return shot.hurt - own.hurt if own else shot.hurt

        shots = [(shot, gunner.mount) for gunner in self._gunners if (shot := self._at_gun(gunner))]
        taken = set[tuple[int, int | None]]()
        for shot, mount in sorted(shots, key=lambda each: -gain(each[0])):
            if (mount.vehicle, mount.gun) not in taken and (gain(shot) > 0 or not found.get(shot.who)):
                found[shot.who] = shot
                taken.add((mount.vehicle, mount.gun))

    def _at_gun(self, gunner: gunners.Gunner) -> Threat | None:
        scene, (enemy, mount) = self._scene, gunner
        seats, links = scene.seat, scene.link
        if isinstance(mount, Link):
            scene.link = links | {enemy: mount}
        else:
            scene.seat = seats | {enemy: mount}
        scene.screens = tells.screens_for(self.view, enemy)
        shot = self._from_afar(enemy)
        scene.seat, scene.link = seats, links
        return shot and shot._replace(who=gunner.source, guessed=gunner.is_remote)

    def _after_aim(self, enemy: int, hurt: float) -> Threat:
        """The threat from an enemy whose aim goes off as the fighter stirs, and who still has its own turn."""
        scene, weapon = self._scene, self._scene.weapon(enemy)
        assert weapon is not None
        aiming = scene.trigger[enemy]
        kick = self.view.trigger[enemy].recoil + sum(recoil.kicks(scene.rules, weapon, "single"))
        scene.trigger[enemy] = replace(aiming, aim=0, aim_at=None, recoil=kick)
        then = self._fighter(enemy) or Threat(enemy, "shot", None)
        scene.trigger[enemy] = aiming
        return then._replace(kind="called shot", hurt=1 - (1 - hurt) * (1 - then.hurt), drawn=hurt)

    def _fighter(self, enemy: int) -> Threat | None:
        scene, who = self._scene, self.who
        scene.screens = self._screens[enemy]
        if brawler := self._brawlers.get(enemy):
            return self._blow(enemy) if distance(brawler[0], scene.place[who].at) <= brawler[1] else None
        if enemy in scene.sighted and scene.nerves[enemy].unaware:
            if enemy in scene.vigil or not sight.sees(scene, enemy, who):
                return None
            return Threat(enemy, "notice", noticing.spot_chance(scene, enemy, who), _cover(scene, who, enemy))
        threat = self._from_afar(enemy)
        if threat or enemy in scene.seat:
            return threat
        return self._blow(enemy) or self._throw(enemy)

    def _once(self, enemy: int, how: object, chance: Chance, work: Callable[[], float]) -> float:
        """The chance that an attack wounds. `work` is done only once for all cells that are alike to that attack."""
        scene = self._scene
        shelter, here = shelter_against(scene, self.who, enemy), scene.at(scene.vantage(enemy))
        close = telling.is_close(scene.rules, here, scene.at(self.who))
        down = scene.stance[self.who].down
        key = enemy, how, chance.total, chance.edge, shelter and (shelter.cover, shelter.flimsy), close, down
        if key not in self._hurts:
            self._hurts[key] = max(0.0, work())
        return self._hurts[key]

    def _from_afar(self, enemy: int) -> Threat | None:
        """An enemy's spell, or else its shot. One who is out of sight may have reloaded."""
        scene, who, weapon = self._scene, self.who, self._scene.weapon(enemy)
        if not (scene.sheet[enemy].spells or (weapon and weapon.gun)) or shooting.check_target(scene, enemy, who):
            return None
        if spells.check_cast(scene, enemy, bolt := Cast("bolt", 1, who)) is None:
            chance = spells.cast_chance(scene, enemy, bolt)
            hurt = self._once(enemy, bolt, chance, lambda: spells.bolt_forecast(scene, enemy, bolt).wound)
            return Threat(enemy, "spell", chance, hurt=hurt)
        refusal, unseen = shooting.check_gun(scene, enemy), enemy not in scene.sighted
        if weapon is None or (refusal and not (unseen and refusal in (Refusal.EMPTY, Refusal.JAMMED))):
            return None
        poses = shooting.firing_pose(scene, enemy), shooting.pose_of(scene, who)
        chance = shooting.plain_chance(scene, enemy, who, weapon, *poses)
        aimed = scene.trigger[enemy].aim_at == who

        def best() -> float:
            orders = [replace(order, target=who) for order in usual_orders(scene.rules, weapon)]
            able = [order for order in orders if unseen or shooting.check_fire(scene, enemy, order) is None]
            return max((shot_hurts(scene, enemy, order) for order in (able[:1] if aimed else able)), default=0.0)

        kind: Kind = "called shot" if aimed and tells.is_called(scene, enemy, who) else "shot"
        hurt = self._once(enemy, (aimed, scene.armament(enemy)), chance, best)
        return Threat(enemy, kind, chance, _cover(scene, who, enemy), hurt)

    def _blow(self, enemy: int) -> Threat | None:
        """The blow of an enemy in sight who can get within arm's reach in its turn."""
        scene, who = self._scene, self.who
        if enemy not in scene.sighted or distance(scene.at(enemy), scene.at(who)) > self._charge_range(enemy):
            return None
        if enemy not in self._run_ups:
            self._run_ups[enemy] = tells.run_up(scene, enemy, self._run(enemy))
        cell = tells.striking_place(scene, self._run_ups[enemy], who)
        if cell is None:
            return None
        charging, order = self._run_ups[enemy].costs[cell] > movement.walk_limit(scene, enemy), Strike(who)
        chance = striking.strike_chance(scene, enemy, order, charging=charging)
        hurt = self._once(enemy, order, chance, lambda: striking.forecast(scene, enemy, order, charging=charging).wound)
        return Threat(enemy, "charge" if charging else "blow", chance, hurt=hurt)

    def _throw(self, enemy: int) -> Threat | None:
        scene, who = self._scene, self.who
        hurls = (Hurl(index, who) for index in throwing.throwable(scene, enemy))
        order = next((order for order in hurls if throwing.check_hurl(scene, enemy, order) is None), None)
        if order is None:
            return None
        chance = throwing.hurl_chance(scene, enemy, order)
        hurt = self._once(enemy, order, chance, lambda: throwing.forecast(scene, enemy, order).wound)
        return Threat(enemy, "throw", chance, _cover(scene, who, enemy), hurt)


def threats(view: View, who: int, pose: Pose) -> list[Threat]:
    """The known enemies that could attack a fighter in this pose, from where they are or by running up. Worst first."""
    enemies = known_enemies(view)
    return [threat for threat in Exposure(view, who).at(pose) if threat.who in view.chassis or threat.who in enemies]
