"""When the weapon in hand is no use against anything in sight: another gun, a step back, a throw, or a blow."""

from game.ai.core import objectives, upkeep
from game.ai.gunfire.blasts import SAFE_MARGIN, endangers, harmful_grenades
from game.ai.melee import blows
from game.ai.situation import Foe, Situation
from game.ai.space import travel
from game.model.gear import Weapon
from game.model.geometry import METRE, distance, within
from game.model.orders import Decision, Hurl, Lob, Ready, Strike, Wait
from game.model.refusal import Refusal
from game.rules.gunfire import blasts, shooting
from game.rules.melee import striking, throwing
from game.rules.space import paths, sight
from game.rules.space.cover import altitude


def _change_gun(s: Situation, guns: list[int]) -> Decision | None:
    """One that is loaded and clear, if there is any."""
    loads = s.view.arms[s.who].loads
    index = min(guns, key=lambda index: loads[index].jammed or not loads[index].rounds)
    return s.decide(Ready(index), "a gun that is of use against them")


def _step_back(s: Situation, weapon: Weapon, foe: Foe, clearance: int, budget: int) -> Decision | None:
    """Get out of a weapon's own blast, to where the target is still in line."""
    view, at = s.view, shooting.target_pose(s.view, s.who, foe.who).at
    if not blows.can_hurt(view, weapon, foe.who) or blows.in_blast(view, s.who, weapon, foe.who) not in ([], [s.who]):
        return None
    if not within(s.here, at, clearance):
        return None
    reach = paths.Reach(view, s.who, budget)
    cell = next((cell for cell in reach.costs if not within(cell, at, clearance) and sight.clear(view, cell, at)), None)
    return cell and s.go(reach.path_to(cell), "stepping back out of the blast", aim="cover", goal=cell)


def _make_room(s: Situation, guns: list[int], *, running: bool) -> Decision | None:
    weapons = s.view.kit[s.who].weapons
    budget = s.move if running else s.move // 2
    clearances = {index: weapons[index].radius for index in guns if weapons[index].radius}
    clearances |= {index: grenade.radius + SAFE_MARGIN for index, grenade in harmful_grenades(s)}
    for index, clearance in clearances.items() if s.move and not s.stance.spent else ():
        if decision := _step_back(s, weapons[index], s.marks[0], clearance, budget):
            return decision
    return None


def _lob(s: Situation) -> Decision | None:
    view = s.view
    for index, weapon in harmful_grenades(s):
        for foe in s.marks:
            at = shooting.target_pose(view, s.who, foe.who).at
            if altitude(view, foe.who) or at in s.perils or endangers(s, at, weapon.radius):
                continue
            if blows.can_hurt(view, weapon, foe.who) and not blasts.check_lob(view, s.who, Lob(index, at)):
                return s.decide(Lob(index, at), "a grenade, as no gun will serve", aim="grenade", since=s.second)
    return None


def _hurl(s: Situation) -> Decision | None:
    view = s.view
    orders = (Hurl(index, foe.who) for index in throwing.throwable(view, s.who) for foe in s.marks)
    order = next(
        (o for o in orders if not throwing.check_hurl(view, s.who, o) and blows.hurl_worth(view, s.who, o)), None
    )
    return s.decide(order, "a throw, as nothing else will reach", since=s.second) if order else None


def _come_into_range(s: Situation) -> Decision | None:
    """Go towards a mark that is too far off for the throw that would hurt it."""
    view, weapons = s.view, s.view.kit[s.who].weapons
    for foe in () if objectives.errand(s) else s.marks:
        hurls = (throwing.check_hurl(view, s.who, Hurl(i, foe.who)) for i in range(len(weapons)))
        short = [index for index, refusal in enumerate(hurls) if refusal is Refusal.TOO_FAR]
        if not (altitude(view, foe.who) or within(s.here, foe.at, blasts.longest_throw(view, s.who))):
            short += [index for index, _ in harmful_grenades(s)]
        if any(blows.can_hurt(view, weapons[index], foe.who) for index in short):
            return travel.head_for(s, foe.at, "getting within a throw", aim="advance")
    return None


def _best_blow(s: Situation, target: int) -> tuple[int, int | None]:
    """What it is worth, and the weapon to draw for it. Drawing costs a blow, so that must be twice as good."""
    view, ready = s.view, s.view.arms[s.who].ready
    held = blows.swing_worth(view, s.who, striking.weapon_of(view, s.who), target)
    weapons = enumerate(view.kit[s.who].weapons)
    others = [(blows.swing_worth(view, s.who, weapon, target), index) for index, weapon in weapons if index != ready]
    best = max(others, default=(0, None))
    return best if best[0] > 2 * held else (held, None)


def _close(s: Situation, foe: Foe) -> Decision | None:
    """Strike, or get to where it can. A long way is gone only with nothing better to do."""
    view, cells = s.view, s.view.cells(foe.who)
    worth, draw = _best_blow(s, foe.who)
    if not worth or altitude(view, foe.who):
        return None
    if striking.check_strike(view, s.who, Strike(foe.who)) is None:
        order = Strike(foe.who) if draw is None else Ready(draw)
        return s.rise("up to fight") or s.decide(order, "a blow, as no gun will serve", aim="brawl", since=s.second)
    if not s.move:
        return None
    why, nearest = "closing, as no gun will serve", min(cells, key=lambda cell: distance(s.here, cell))
    if distance(s.here, nearest) > s.move + METRE:
        waiting = objectives.errand(s) or s.idle <= s.profile.patience
        return None if waiting else travel.head_for(s, nearest, why, aim="rush")
    reach = paths.Reach(view, s.who, 2 * s.move)
    cell = next((cell for cell in reach.costs if striking.reaches_from(view, cell, foe.who)), None)
    return cell and (s.go(reach.path_to(cell), why, aim="rush") or s.decide(Wait(), why))


def make_do(s: Situation) -> Decision | None:
    view = s.view
    if s.nerves.pinned or not s.marks or s.here in s.perils or (s.armed and s.gun and upkeep.is_of_use(s, s.gun)):
        return None
    if blows.spares_lives(view):
        return None
    guns = blows.guns_of(view, s.who)
    if useful := [index for index in guns if upkeep.is_of_use(s, view.kit[s.who].weapons[index])]:
        return None if view.arms[s.who].ready in useful else _change_gun(s, useful)
    return (
        _lob(s)
        or _make_room(s, guns, running=False)
        or next(filter(None, (_close(s, foe) for foe in s.marks)), None)
        or _make_room(s, guns, running=True)
        or ((_hurl(s) or _come_into_range(s)) if s.idle > s.profile.patience else None)
    )
