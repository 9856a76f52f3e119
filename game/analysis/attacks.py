"""The ways of attacking a target, each with its odds, for the aim panel to compare."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from game.analysis import held_aims
from game.analysis.supposing import supposing
from game.analysis.tells import next_turn, prepared_shot
from game.analysis.ways_in import ways_in
from game.model import orders as o
from game.model.base import replace
from game.model.chance import Chance
from game.model.geometry import DIAGONAL, Cell, distance, neighbours
from game.model.scene import View
from game.rules import check
from game.rules.core import objectives, odds, pushing
from game.rules.gunfire import blasts, recoil, rotary, shooting, suppression, telling, watching, wear
from game.rules.melee import striking, throwing
from game.rules.space import movement, paths, sight
from game.rules.space.cover import altitude, shelter_against
from game.rules.vehicles import riding

Attack = o.Fire | o.Spray | o.Strike | o.Hurl
URGENT_SECONDS = 3
"""An enemy with a blade that is this far off is as urgent as one with a gun."""
HOPELESS = 0.03
"""A shot that is less likely than this to hurt, with a pin counted as a quarter of a wound, is not worth its turn."""
WORTH_A_BLADE = 0.2
"""A throw that is less likely than this to hurt is not worth the weapon."""


@dataclass
class AttackOption:
    name: str
    order: Attack
    chances: list[Chance]
    """The chance of each attack roll, or for a spray, that of the target's Luck."""
    foresee: Callable[[int], odds.Forecast]
    """What it would do to someone. That is slow to work out, so it waits until it is asked for."""
    target: int
    friends: Sequence[int] = ()
    """Those of the attacker's side who would be under it."""
    rounds: int = 0
    path: tuple[Cell, ...] = ()
    """The way to the target, for a blow that needs a move first."""
    also_caught: Sequence[int] = ()
    """The other enemies that a spray catches."""
    charging: bool = False
    called: bool = False
    """Whether it is a called shot."""

    @cached_property
    def forecast(self) -> odds.Forecast:
        return self.foresee(self.target)

    @cached_property
    def others(self) -> tuple[odds.Forecast, ...]:
        return tuple(map(self.foresee, self.also_caught))


def is_to_live(view: View, target: int) -> bool:
    """Whether this target's death would lose the side its job."""
    return objectives.must_spare_lives(view, view.side) or (view.side, target) in view.wanted


def worth(view: View, option: AttackOption) -> float:
    """The score by which attacks are ranked. Harm counts most, then a pin, and each round spent costs a little.

    Where the target must live, a blow to stun comes before all else.
    """
    forecast, stuns = option.forecast, isinstance(option.order, o.Strike) and option.order.stun
    value = forecast.out + 0.7 * forecast.wound + 0.25 * forecast.pinned - 0.003 * min(10, option.rounds)
    value += sum(other.out + 0.7 * other.wound for other in option.others)
    value -= 0.3 * (len(option.friends) + isinstance(option.order, o.Hurl))
    return value + stuns * (2 if is_to_live(view, option.target) else -0.05)


def _outdone(option: AttackOption, choices: list[AttackOption]) -> bool:
    """Whether this is a plain single, and a double begins with the same roll and has a second that may well hit."""
    doubles = (other.chances for other in choices if len(other.chances) == 2)
    single = isinstance(option.order, o.Fire) and option.rounds == 1 and not option.called
    return single and any(first == option.chances[0] and second.total > 0 for first, second in doubles)


def _is_thrown_away(option: AttackOption) -> bool:
    return isinstance(option.order, o.Hurl) and option.forecast.wound < WORTH_A_BLADE


def favourite(view: View, choices: list[AttackOption]) -> AttackOption:
    """The attack of most worth. It endangers no friend and throws no weapon away, if any other will do.

    Worths are rounded, so that the last digits of a float never decide a tie.
    """
    sound = [option for option in choices if not _is_thrown_away(option)] or choices
    safe = [option for option in sound if not option.friends] or sound
    contenders = [option for option in safe if not _outdone(option, safe)]
    return max(contenders, key=lambda option: round(worth(view, option), 6))


def is_futile(option: AttackOption) -> bool:
    """Whether a shot could neither hurt nor pin, as with a rifle against a tank."""
    return isinstance(option.order, o.Fire) and not (option.forecast.pinned or max(option.forecast.damage))


def is_hopeless(option: AttackOption) -> bool:
    hope = sum(each.wound + each.pinned / 4 for each in (option.forecast, *option.others))
    return hope < HOPELESS if option.rounds else _is_thrown_away(option)


def needs_thought(view: View, option: AttackOption) -> bool:
    """Whether an attack has a cost that the player should see on the aim panel before it is made."""
    deadly = not (isinstance(option.order, o.Strike) and option.order.stun)
    costly = option.friends or option.path or pushing.is_pushed(option.order)
    return bool(costly) or isinstance(option.order, o.Hurl) or (deadly and is_to_live(view, option.target))


def friends_under(view: View, who: int, order: o.Fire | o.Spray, target: int | None) -> list[int]:
    """Those whom the side would spare, and whom gunfire may hit. Only a spray can have no target."""
    weapon = view.weapon(who)
    assert weapon is not None
    if target is not None:
        at, height = shooting.target_pose(view, who, target).at, altitude(view, target)
    else:
        assert isinstance(order, o.Spray)
        at, height = order.at, 0
    rounds = order.rounds if isinstance(order, o.Spray) else shooting.rounds_of(order)
    under = suppression.under_fire_of(view, who, at, rounds) if rounds > 2 else []
    under += blasts.caught(view, at, weapon.radius, height) if weapon.radius else []
    if not weapon.radius and (behind := wear.in_the_way(view, who, at)) is not None:
        under.append(behind)
    return [other for other in dict.fromkeys(under) if other != target and view.spares(view.side, other)]


def _shot(view: View, who: int, target: int, order: o.Fire | o.Spray) -> AttackOption:
    weapon = view.weapon(who)
    assert weapon is not None
    if isinstance(order, o.Spray):
        name, rounds, chances = f"spray {order.rounds}", order.rounds, [suppression.luck_chance(view, target, who)]
    else:
        name, rounds = f"burst {order.rounds}" if order.mode == "burst" else order.mode, shooting.rounds_of(order)
        name = ("steady" if order.steady else "doubled") if rotary.spun_up(view, who) else name
        chances = shooting.shot_chances(view, who, order)
    friends = friends_under(view, who, order, target)
    sprayed = suppression.sprayed(view, who, order.at, rounds) if isinstance(order, o.Spray) else ()
    others = [other for other in sprayed if other != target and other not in friends]
    foresee = partial(odds.forecast, view, who, order=order, chances=chances)
    called = isinstance(order, o.Fire) and telling.placing_of(view, who, weapon, order).location is not None
    return AttackOption(name, order, chances, foresee, target, friends, rounds, (), others, called=called)


def after_aiming(view: View, who: int, target: int) -> tuple[View, AttackOption] | None:
    """The view in the next turn after a second of aim, and the shot that it gives if the target stays where it is.

    The target has had a turn by then, so it is no longer pinned and has not run.
    """
    weapon, trigger = view.weapon(who), view.trigger[who]
    if weapon is None or check.refusal(view, who, o.Aim(target)):
        return None
    seconds = shooting.aim_after(view, who, target, weapon)
    aiming = replace(trigger, aim_at=target, aim=seconds, recoil=0, spun=False)
    later = supposing(next_turn(view, []), who, aiming, replace(view.stance[who], spent=0))
    if target in view.body:
        rested = replace(view.stance[target], ran=False), replace(view.nerves[target], pinned=False)
        later = supposing(later, target, *rested)
    order = prepared_shot(later, who, target)
    if order is None:
        return None
    option = _shot(later, who, target, order)
    option.name = "aim first"
    return later, option


def on_rising(view: View, who: int, target: int) -> tuple[View, AttackOption]:
    """The view as one of the `hidden_targets` gets up, and the shot that an aim held on it would then fire."""
    weapon = view.weapon(who)
    assert weapon is not None
    seconds = shooting.aim_after(view, who, target, weapon)
    then = supposing(held_aims.risen(view, target), who, replace(view.trigger[who], aim_at=target, aim=seconds))
    option = _shot(then, who, target, o.Fire(target))
    option.name = "hold aim"
    return then, option


def _fire_orders(view: View, who: int, target: int, rounds: int) -> Iterator[o.Fire | o.Spray]:
    weapon = view.weapon(who)
    if weapon is None or not weapon.gun:
        return
    least = shooting.shortest_burst(view.rules, weapon)
    rounds = max(least, min(rounds, shooting.longest_burst(view, who)))
    yield from (o.Fire(target), o.Fire(target, "double"))
    yield from (o.Fire(target, "burst", length) for length in dict.fromkeys((least, rounds)))
    if rotary.spun_up(view, who):
        yield o.Fire(target, "burst", least, steady=True)
    if (
        rounds >= view.rules.suppression.rounds_for_luck
        and target in view.body
        and shooting.check_target(view, who, target) is None
    ):
        yield o.Spray(view.at(target), rounds)


def _approach(view: View, who: int, target: int) -> tuple[tuple[Cell, ...], bool] | None:
    """The path to arm's reach of a target and whether it takes a charge; None if no blow can be struck this turn.

    Only a fighter with something to strike with is offered the move.
    """
    if check.refusal(view, who, o.Strike(target)) is None:
        return (), movement.walk_left(view, who) < 0
    weapon = view.weapon(who)
    gunman = (
        weapon is not None and weapon.gun and shooting.check_gun(view, who) is None and not is_to_live(view, target)
    )
    if gunman or target not in view.enemies(view.side) or target in view.seat or check.hindrance(view, who, o.Strike):
        return None
    there = view.at(target)
    if distance(view.at(who), there) > movement.run_left(view, who) + DIAGONAL:
        return None
    reach = paths.Reach(view, who, movement.run_left(view, who))
    cell = next((cell for cell in reach.costs if cell in neighbours(there) and sight.clear(view, cell, there)), None)
    path = reach.path_to(cell) if cell else ()
    return (path, reach.costs[path[-1]] > movement.walk_left(view, who)) if path else None


def blows(view: View, who: int, target: int, *, push: bool = False) -> list[AttackOption]:
    """The ways of striking a target. Entangling one who is too strong to hold otherwise is always pushed."""
    approach, weapon = _approach(view, who, target), striking.weapon_of(view, who)
    if approach is None:
        return []
    path, charging = approach
    ways = {"charge" if charging else "strike": o.Strike(target, push=push)}
    if push:
        ways["hard"] = o.Strike(target, push=True, hard=True)
    if target in view.body and target not in view.hull and target not in view.swarm:
        ways["to stun"] = o.Strike(target, stun=True, push=push)
        if push:
            ways["hard stun"] = o.Strike(target, stun=True, push=True, hard=True)
        if striking.can_entangle(weapon) and target not in view.seat:
            ways["entangle"] = o.Strike(target, entangle=True, push=push or striking.might(view, target) > 0)

    def blow(name: str, order: o.Strike) -> AttackOption:
        chances = [striking.strike_chance(view, who, order, charging=charging)]
        return AttackOption(
            name,
            order,
            chances,
            lambda _: striking.forecast(view, who, order, charging=charging),
            target,
            path=path,
            charging=charging,
        )

    return [blow(name, order) for name, order in ways.items() if pushing.check_push(view, who, order) is None]


def _throw(view: View, who: int, order: o.Hurl) -> AttackOption:
    chances = [throwing.hurl_chance(view, who, order)]
    weapons = view.kit[who].weapons
    several = len({weapons[index] for index in throwing.throwable(view, who)}) > 1
    name = f"throw {weapons[order.weapon].name.split()[-1].lower()}" if several else "throw"
    return AttackOption(name, order, chances, lambda _: throwing.forecast(view, who, order), order.target)


def _hurls(view: View, who: int, target: int) -> Iterator[o.Hurl]:
    """A throw at the target for each kind of weapon that can be thrown."""
    kinds = {view.kit[who].weapons[index]: index for index in throwing.throwable(view, who)}
    return (order for index in kinds.values() if check.refusal(view, who, order := o.Hurl(index, target)) is None)


def options(view: View, who: int, target: int, rounds: int | None = None, *, push: bool = False) -> list[AttackOption]:
    """Every way of attacking a target this turn, with `rounds` for the long burst and the spray."""
    rounds = view.rules.suppression.rounds_for_luck if rounds is None else rounds
    ways = _fire_orders(view, who, target, rounds)
    pushed = (replace(order, push=push) if isinstance(order, o.Fire) else order for order in ways)
    shots = (order for order in pushed if check.refusal(view, who, order) is None)
    thrown = (_throw(view, who, order) for order in (replace(hurl, push=push) for hurl in _hurls(view, who, target)))
    return [*(_shot(view, who, target, order) for order in shots), *blows(view, who, target, push=push), *thrown]


def urgency(view: View, who: int, target: int) -> float:
    """How much a target matters. It is 1 for a gunner or a caster, and grows for others as they come nearer."""
    weapon = view.weapon(target)
    if (weapon and weapon.gun) or view.sheet[target].spells:
        return 1.0
    return URGENT_SECONDS / max(1, distance(view.at(who), view.at(target)) / max(1, movement.full_move(view, target)))


def _quarry(view: View) -> Sequence[int]:
    current = view.objective(view.side)
    return current[1].who if current and current[1].kind == "defeat" else ()


def is_idle_vehicle(view: View, target: int) -> bool:
    """A vehicle that the side is not here to wreck, and that no enemy is in or could be working unseen."""
    if target not in view.chassis or target in _quarry(view):
        return False
    chassis = view.chassis[target]
    busy = view.motion[target].speed or riding.crew(view, target) or chassis.receiver or chassis.cabin == "hull"
    return not (busy and view.hull[target].hp and view.hostile(view.side, target))


def promises(view: View, who: int) -> dict[int, float]:
    """All that can be attacked, each with a rough worth: a shot's mean damage, or a number below 0 for a blow."""
    weapon, quarry = view.weapon(who), _quarry(view)
    found: dict[int, float] = {}
    for target in (*view.enemies(view.side), *sorted(view.chassis.keys() & view.sighted)):
        shot = next(
            (order for order in _fire_orders(view, who, target, 0) if check.refusal(view, who, order) is None), None
        )
        if isinstance(shot, o.Fire) and weapon:
            guard = odds.guard_of(view, target, shelter_against(view, target, who))
            value = odds.shot_damage(view, who, shot, guard)
        elif _approach(view, who, target) or any(_hurls(view, who, target)):
            value = -distance(view.at(who), view.at(target))
        else:
            continue
        if target in view.chassis:
            found[target] = value * 4 if value > 0 and target in quarry else value // 2
        else:
            found[target] = value * urgency(view, who, target) if value > 0 else value
    return found


def targets(view: View, who: int) -> list[int]:
    """All that can be attacked. First is one about to shout, then the one aimed at, and idle vehicles are last."""
    promise, quarry = promises(view, who), _quarry(view)

    def rank(target: int) -> tuple[bool, bool, bool, bool, float]:
        nerves = view.nerves.get(target)
        fights = not (nerves and nerves.fleeing) or target in quarry
        aimed = target == view.trigger[who].aim_at
        return bool(nerves and nerves.alarmed), aimed, not is_idle_vehicle(view, target), fights, promise[target]

    return sorted(promise, key=rank, reverse=True)


def best_watch(view: View, who: int) -> o.Watch:
    """A watch that faces the enemy's likeliest way in. It fires a double, unless recoil would spoil that."""
    weapon = view.weapon(who)
    narrow = view.rules.shooting.watch_arc != watching.ALL_ROUND and check.refusal(view, who, o.Watch()) is None
    toward = next(iter(ways_in(view, who)), None) if narrow else None
    if weapon is None or check.refusal(view, who, o.Watch(2)):
        return o.Watch(1, toward)
    penalties = recoil.penalties(
        view.rules, view.trigger[who].recoil, recoil.control(view, who, weapon), weapon, "double"
    )
    return o.Watch(2 if sum(penalties) > -30 else 1, toward)
