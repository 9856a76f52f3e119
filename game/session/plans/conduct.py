"""What a fighter does by itself: when it has no choice to make, and when it is left to fire at will."""

from collections.abc import Callable
from copy import copy

from game.analysis import attacks, held_aims, hush, onward
from game.analysis.answers import SHOTS, smoke_screen, way_out
from game.analysis.default_action import Choices, at_the_wheel
from game.analysis.mounted_guns import better_gun
from game.analysis.remembered import recalled
from game.analysis.suggestion import out_of_the_fire, runs_low, spare_gun
from game.analysis.tells import Tell, against
from game.analysis.threat import Exposure, known_enemies, placed_enemies
from game.analysis.ways import is_fleeing
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import METRE, Cell, distance
from game.model.refusal import Refusal
from game.model.scene import View
from game.rules import check
from game.rules.core import fallen
from game.rules.core.wounds import crawling
from game.rules.gunfire import recoil, shooting
from game.rules.melee import striking
from game.rules.net import decking
from game.rules.space import movement, paths, sight
from game.rules.space.cover import cover_from
from game.rules.vehicles import driving
from game.session.plans import safety
from game.session.plans.steps import USUAL_ODDS, AnyStep, GoTo

COLD_TRAIL = 8
"""The seconds after which a lost enemy does not count as contact."""
DOOMED = 0.5
"""The chance of being put out by a blast from which a crawler who cannot leave it has no choice that matters."""
LONGEST_CRAWL = 10
"""The seconds' crawl from the objective beyond which it gives a crawler nothing to decide."""
WORTH_ASKING = 40
"""The chance to hurt, in percent, from which a passenger's shot with its own gun is the player's to choose."""
RUINOUS_RECOIL = -30
WILD = 5
"""The chance to hit, in percent, at which a round is thrown away."""


def in_contact(view: View) -> bool:
    fresh = (who for who, contact in view.contacts.items() if view.clock.second - contact.second < COLD_TRAIL)
    return not all(is_fleeing(view, who) for who in (*view.enemies(view.side), *fresh))


def is_quiet(view: View) -> bool:
    """Whether every enemy that the side has seen and can place had noticed nothing."""
    return all(view.nerves[enemy].unaware for enemy in placed_enemies(view) if enemy in view.nerves)


def is_afoot_in_a_fight(view: View, who: int) -> bool:
    """Whether a fighter is on foot in an open fight: not aboard, in the net or sneaking.

    Practice on dummies does not count, since each shot there is the player's to try.
    """
    enemies = known_enemies(view)
    practising = bool(enemies) and all(enemy in view.body and view.has(enemy, "dummy") for enemy in enemies)
    return not (view.mount(who) or who in view.hull or view.nerves[who].absent or hush.is_hushed(view) or practising)


def possible(view: View, who: int, *orders: o.AnyOrder | None) -> o.AnyOrder | None:
    """The first of these orders that would not be refused."""
    return next((order for order in orders if order and check.refusal(view, who, order) is None), None)


def targets_in_line(view: View, who: int) -> tuple[int, ...]:
    return tuple(enemy for enemy in view.enemies(view.side) if shooting.check_target(view, who, enemy) is None)


def openings(view: View, who: int) -> tuple[int, ...]:
    """The enemies at whom a fighter has a shot, and in a fight, those to whom a walk would give it a line."""
    lined = targets_in_line(view, who)
    rest = [enemy for enemy in view.enemies(view.side) if enemy not in lined and not is_fleeing(view, enemy)]
    if not rest or check.hindrance(view, who, o.Go) or view.mount(who) or hush.is_hushed(view):
        return lined
    cells, down = paths.Reach(view, who, max(0, movement.walk_left(view, who))).costs, view.stance[who].down

    def shows(enemy: int) -> bool:
        at, low = view.at(enemy), sight.is_down(view, enemy)
        return any(sight.exposed(view, cell, at, a_down=down, b_down=low) for cell in cells)

    return (*lined, *filter(shows, rest))


def smoke_left(view: View, who: int) -> int:
    """The seconds until the smoke clears that hides a known enemy from a fighter with no target, or else 0."""
    if not view.cloud or view.mount(who) or targets_in_line(view, who):
        return 0
    here, enemies, clear_air = view.at(who), known_enemies(view).values(), copy(view)
    lasts = [0]
    for source, cloud in view.cloud.items():
        clear_air.screens = {}
        lines = [at for at in enemies if sight.clear(clear_air, here, at)]
        clear_air.screens = {source: frozenset(cloud.cells)}
        if here in cloud.cells or not all(sight.clear(clear_air, here, at) for at in lines):
            lasts.append(cloud.until - view.clock.second + 1)
    return max(lasts)


def is_passenger(view: View, who: int) -> bool:
    """Whether a fighter rides in a vehicle that someone else is driving along."""
    seat = view.seat.get(who)
    if seat is None or seat.number == 0 or view.nerves[who].absent:
        return False
    moving = view.motion[seat.vehicle].speed and view.hull[seat.vehicle].hp
    return bool(moving) and driving.driver_of(view, seat.vehicle) is not None


def sits_tight(view: View, who: int) -> bool:
    """Whether one who is in a parked vehicle has nothing to do but wait for the rest."""
    seat = view.seat.get(who)
    parked = seat is not None and not view.motion[seat.vehicle].speed and not view.nerves[who].absent
    afoot = any(other not in view.seat and other not in view.hull for other in view.squads[view.side])
    return parked and afoot and hush.is_hushed(view)


def should_drive_off(view: View, who: int) -> bool:
    """Whether a driver has everyone aboard, and all that is left is to leave."""
    aboard = all(other in view.seat or other in view.hull for other in view.squads[view.side])
    return aboard and at_the_wheel(view, who) is not None and onward.exit_of(view) is not None


def _is_reloading(view: View, who: int) -> bool:
    return who in view.task and view.task[who].name == "reloading" and not check.refusal(view, who, o.Reload())


def is_nearly_dry(view: View, who: int, spent: int = 0) -> bool:
    """Whether firing so many would leave under a third of a magazine in all."""
    load, weapon = view.load(who), view.weapon(who)
    return weapon is not None and load.spare is not None and 3 * (load.rounds + load.spare - spent) < weapon.magazine


def _keeps_to_singles(view: View, who: int) -> bool:
    """Whether a fighter's recoil has reached its control, or it is short of rounds."""
    weapon = view.weapon(who)
    if weapon is None or not weapon.gun or weapon.rotary:
        return False
    return view.trigger[who].recoil >= recoil.control(view, who, weapon) or is_nearly_dry(view, who)


def is_lavish(view: View, who: int, order: o.AnyOrder) -> bool:
    """Whether it is a spray, or a longer burst than the gun need fire."""
    weapon = view.weapon(who)
    if weapon is None or not isinstance(order, o.Fire):
        return isinstance(order, o.Spray)
    return shooting.rounds_of(order) > max(2, shooting.shortest_burst(view.rules, weapon))


def cannot_afford(view: View, who: int, order: o.AnyOrder) -> bool:
    """Whether it is lavish, and the spare rounds are counted."""
    return is_lavish(view, who, order) and view.load(who).spare is not None


def rounds_in(order: o.AnyOrder) -> int:
    return shooting.rounds_of(order) if isinstance(order, o.Fire) else order.rounds if isinstance(order, o.Spray) else 0


def spends_its_last(view: View, who: int, order: o.AnyOrder) -> bool:
    """Whether it is a burst or a spray that would leave the fighter nearly dry, however short the gun lets it be."""
    return rounds_in(order) > 2 and is_nearly_dry(view, who, rounds_in(order))


def is_wasteful(view: View, who: int, option: attacks.AttackOption) -> bool:
    """Whether an attack spends rounds that a fighter should not spend unasked."""
    if cannot_afford(view, who, option.order):
        return True
    if not isinstance(option.order, o.Fire) or option.rounds == 1:
        return False
    return _keeps_to_singles(view, who) or (option.rounds == 2 and option.chances[-1].total <= WILD)


def watch(view: View, who: int) -> o.Watch:
    """The watch that a fighter keeps unasked."""
    best = attacks.best_watch(view, who)
    return replace(best, shots=1) if _keeps_to_singles(view, who) or _kicks_too_hard(view, who) else best


def _kicks_too_hard(view: View, who: int) -> bool:
    """Whether a watch's first double would ruin its second. Singles neither suffer from recoil nor add to it."""
    weapon = view.weapon(who)
    if weapon is None or not weapon.gun or view.rules.shooting.watch_targets < 2:
        return False
    after = view.trigger[who].recoil + sum(recoil.kicks(view.rules, weapon, "double"))
    return recoil.penalties(view.rules, after, recoil.control(view, who, weapon), weapon, "double")[0] <= RUINOUS_RECOIL


def faces_the_pinned(view: View, who: int) -> bool:
    """Whether its turn begins with a pinned enemy to shoot at, or to hold an aim on. An old pin may be long over."""
    stale = {enemy for enemy, contact in view.contacts.items() if view.clock.second - contact.second > 1}
    pinned = {enemy for enemy in known_enemies(view) if enemy in view.nerves and view.nerves[enemy].pinned} - stale
    if not pinned or view.stance[who].spent:
        return False
    return not pinned.isdisjoint((*targets_in_line(view, who), *held_aims.hidden_targets(view, who)))


def _sparing(view: View, who: int, option: attacks.AttackOption) -> attacks.AttackOption:
    """A single in place of a wasteful shot, or else the shortest burst."""
    others = attacks.options(view, who, option.target) if is_wasteful(view, who, option) else []
    return next((each for each in others if isinstance(each.order, o.Fire)), option)


def shot(choices: Choices, odds: int, wanted: Callable[[int], bool] = lambda _: True) -> o.AnyOrder | None:
    """The best attack from where it stands with these odds to hurt, a pin counting as a quarter of a wound."""
    view, who = choices.view, choices.who
    for option in (_sparing(view, who, each) for each in choices.favourites()):
        hope = option.forecast.wound + option.forecast.pinned / 4
        if 100 * hope >= odds and wanted(option.target) and not attacks.needs_thought(view, option):
            return option.order
    return None


def _aim(choices: Choices) -> o.AnyOrder | None:
    """A second's aim at a target that only long odds protect."""
    view, who = choices.view, choices.who
    if view.trigger[who].aim_at is not None or is_passenger(view, who):
        return None
    hurtable = (option for option in choices.favourites() if not attacks.is_futile(option))
    return possible(view, who, *(o.Aim(option.target) for option in hurtable))


def upkeep(view: View, who: int) -> o.AnyOrder | None:
    """The order that sees to a gun that is jammed, runs low, or is empty for good."""
    if _is_reloading(view, who) or (runs_low(view, who) and check.refusal(view, who, o.Unjam())):
        return o.Reload()
    spent = shooting.check_gun(view, who) is Refusal.EMPTY and not view.stance[who].spent
    spare = spare_gun(view, who) if spent else None
    return possible(view, who, o.Unjam(), spare.order if spare else None)


def only_way_to_fire(view: View, who: int) -> o.AnyOrder | None:
    """The order that sees to a jammed or empty gun, if there is no other loaded one to take up."""
    if _is_reloading(view, who):
        return o.Reload()
    if not shooting.check_gun(view, who) or not (runs_low(view, who) or possible(view, who, o.Unjam())):
        return None
    return None if spare_gun(view, who) else possible(view, who, o.Unjam(), o.Reload())


def is_needed_for_the_job(view: View, who: int) -> bool:
    """Whether it has a job at hand, has a place to get to, or is the nearest to the work that its side has to do."""
    current = view.objective(view.side)
    if current is None or current[1].kind == "defeat":
        return False
    area = current[1].area
    if area is None or onward.at_hand(view, who):
        return True
    if onward.exit_of(view) or current[1].kind in ("hold", "reach"):
        return view.at(who) not in area
    job = view.objectives[current[0]]
    if job.kind != "sabotage":
        return True
    return who == min(view.squads[view.side], key=lambda other: distance(view.at(other), area.centre))


def runs_for_the_objective(view: View, step: AnyStep) -> bool:
    area = view.destination(view.side)
    return isinstance(step, GoTo) and area is not None and step.goal in area


def hides_from(view: View, cell: Cell, shooter: Cell) -> bool:
    """Whether lying down in a cell is out of a shooter's line."""
    return not sight.exposed(view, cell, shooter, a_down=True)


def ducks_from(view: View, who: int, tell: Tell) -> bool:
    """Whether a threat is a gun from which lying down hides a fighter."""
    view = recalled(view)[0] if tell.remembered else view
    gun = tell.act in SHOTS and not sight.finds_a_gap(view, tell.who, who)
    return gun and not view.mount(who) and hides_from(view, view.at(who), view.at(view.vantage(tell.who)))


def _should_duck(view: View, who: int) -> bool:
    return any(ducks_from(view, who, tell) for tell in against(safety.known_tells(view), who))


def _evasion(view: View, who: int) -> o.AnyOrder | None:
    """It leaves a burning wreck, and lies low under a gun that is ready for it, if that hides it."""
    if escape := out_of_the_fire(view, who):
        return escape
    if _should_duck(view, who):
        return possible(view, who, o.Drop()) or upkeep(view, who) or o.Wait()
    return None


def at_will(view: View, who: int, odds: int, choices: Choices | None = None) -> o.AnyOrder:
    """Stay put and fire, or get ready to."""
    if order := _evasion(view, who):
        return order
    if _is_reloading(view, who):
        return o.Reload()
    if (held := view.trigger[who].aim_at) is not None and held_aims.can_hold(view, who, held):
        return o.Aim(held)
    choices = choices or Choices(view, who)
    if order := better_gun(view, who) or shot(choices, odds) or upkeep(view, who) or _aim(choices):
        return order
    rises = known_enemies(view) and held_aims.is_free_to_rise(view, who) and not safety.is_watched(view, who)
    return o.Rise() if rises else possible(view, who, None if is_passenger(view, who) else watch(view, who)) or o.Wait()


def unplanned(view: View, who: int, choices: Choices | None = None) -> o.AnyOrder:
    """The order of a fighter with no plan, which fires at will but starts no fight.

    A driver brakes, and a decker defends itself.
    """
    if (vehicle := at_the_wheel(view, who)) is not None:
        from game.ai.vehicles import steering  # A fight opens without it.

        if braking := steering.brake(view, vehicle):
            return braking
    if (node := decking.node_of(view, who)) is not None:
        foes = (foe for foe in decking.hostiles(view, node, view.side) if foe in view.sighted)
        return possible(view, who, *map(o.Hack, foes)) or o.Wait()
    return (upkeep(view, who) or o.Wait()) if is_quiet(view) else at_will(view, who, USUAL_ODDS, choices)


def out_of_harms_way(view: View, who: int, order: o.AnyOrder) -> o.AnyOrder | None:
    """In place of an order that would leave a fighter in a blast: get out of it, or do not go in."""
    if safety.in_blast(view, who):
        return safety.escape(view, who)
    return unplanned(view, who) if isinstance(order, o.Go) else None


def _cover_is_plainly_right(view: View, who: int) -> bool:
    """Whether getting down hides a fighter from all of a serious risk, with no enemy near enough to walk round."""
    here, enemies = view.at(who), known_enemies(view).values()
    lined_up = [at for at in enemies if sight.clear(view, at, here)]
    near = any(distance(here, at) <= movement.full_move(view, who) for at in enemies)
    hides = bool(lined_up) and not near and all(cover_from(view, here, at) for at in lined_up)
    return hides and safety.risk(view, who) >= safety.SERIOUS


def after_running(view: View, who: int) -> o.AnyOrder | None:
    """How one who has run, and is going no further, ends its turn. None if it could still strike a blow."""
    if possible(view, who, *map(o.Strike, striking.neighbours_of(view, who))):
        return None
    hides = _cover_is_plainly_right(view, who) or _should_duck(view, who)
    return possible(view, who, o.Drop() if hides else None) or o.Wait()


def idle_gunner(view: View, who: int) -> o.AnyOrder | None:
    """The order for a passenger with nothing worth a shot, or for a turret with no target."""
    if view.sheet[who].spells or view.nerves[who].absent:
        return None
    if is_passenger(view, who):
        mounted = view.seat[who].gun is not None or better_gun(view, who)
        choices = Choices(view, who)
        worth_asking = choices.enemies if mounted else shot(choices, WORTH_ASKING)
        return None if worth_asking else unplanned(view, who, choices)
    if who in view.hull and (check.hindrance(view, who, o.Fire) or not Choices(view, who).targets):
        return upkeep(view, who) or possible(view, who, o.Watch()) or o.Wait()
    return None


def forced(view: View, who: int) -> o.AnyOrder | None:
    """The only sensible order for one who is pinned, is reloading, or has run as far as it can."""
    if view.nerves[who].absent or at_the_wheel(view, who) is not None:
        return None
    if view.nerves[who].pinned or _is_reloading(view, who):
        return upkeep(view, who) or o.Wait()
    return after_running(view, who) if is_spent(view, who) else None


def is_spent(view: View, who: int) -> bool:
    return movement.has_run(view, who) and movement.run_left(view, who) < METRE


def _has_work(view: View, who: int) -> bool:
    """Whether a crawler has a place to crawl to, a job or a dying friend within reach, or a deck or spells."""
    current, area = view.objective(view.side), view.destination(view.side)
    reach = LONGEST_CRAWL * movement.full_move(view, who)
    far = area is not None and min(distance(view.at(who), cell) for cell in area.cells()) > reach
    if (
        (current and current[1].kind != "defeat" and not far)
        or who in view.deck
        or view.sheet[who].spells
        or who in view.task
    ):
        return True
    dying = (other for other in view.out if other in view.place and fallen.seconds_left(view, other))
    return any(possible(view, who, o.Staunch(other)) for other in dying)


def is_stranded(view: View, who: int) -> bool:
    """Whether one who can only crawl has nothing to decide, while a friend is still on its feet."""
    if not crawling(view.body[who]) or view.mount(who) or who in view.hull or view.nerves[who].absent:
        return False
    if all(crawling(view.body[other]) for other in view.squads[view.side]):
        return False
    threats = against(safety.known_tells(view), who)
    if any(tell.act in safety.BLASTS and tell.victims[who].out >= DOOMED for tell in threats):
        return safety.escape(view, who) is None
    choices = Choices(view, who)
    if choices.best or choices.lurker or _has_work(view, who):
        return False
    return not (any(smoke_screen(view, who, tell) for tell in threats) or way_out(Exposure(view, who), threats))
