"""Doing the job: picking things up, cracking and planting, taking people alive, and seeing them out."""

from game.ai.core import objectives
from game.ai.gunfire import firefight
from game.ai.situation import FRESH, Situation
from game.ai.space import search, travel
from game.ai.vehicles import riding
from game.analysis import onward
from game.model.geometry import METRE, Area, Cell, distance, within
from game.model.orders import Decision, Drag, Grab, Handle, HoldUp, Release, Staunch, Strike, Wait
from game.model.setup import BRINGING, Objective
from game.rules.core import fallen
from game.rules.jobs import captives, prizes
from game.rules.jobs.response import alarm_since
from game.rules.space import paths, sight

TOO_HOT = 8 * METRE
"""No work is begun with an enemy in the fight and in sight this near."""
DETOUR = 12
"""The most cells that a fighter goes out of its way for loot."""
ESCORT = 8 * METRE
"""How far ahead of a bearer the others get."""
CRAWL = 5
"""The metres that a crippled friend is left to cover by itself."""


def _is_engaged(s: Situation, but: tuple[int, ...] = ()) -> bool:
    fresh = (foe for foe in s.foes if foe.age <= FRESH and foe.who not in but)
    return any(foe.who not in s.view.nerves or not s.view.nerves[foe.who].unaware for foe in fresh)


def _is_nearest(s: Situation, at: Cell) -> bool:
    view = s.view
    free = (who for who in view.squads[view.side] if prizes.can_carry(view, who) and not view.mount(who))
    hands = [who for who in free if not (view.nerves[who].absent or who in view.dragging)]
    ranked = ((fallen.is_crippled(view, who), distance(view.at(who), at), who) for who in hands)
    return bool(hands) and s.who == min(ranked)[-1]


def _grab(s: Situation) -> Decision | None:
    view = s.view
    grabs = (Grab(view.holdings[prize].at) for prize in prizes.lying(view, view.side))
    return next(filter(None, (s.decide(order, "picking it up", since=s.second) for order in grabs)), None)


def _labour(s: Situation) -> Decision | None:
    """Loot is left alone once the alarm is up, unless the work has begun."""
    view = s.view
    begun = view.task[s.who].on if s.who in view.task else None
    hot = any(foe.away <= TOO_HOT and not view.nerves[foe.who].unaware for foe in s.targets)
    for labour in prizes.labours(view, view.side):
        if labour.at != begun:
            taken = any(task.on == labour.at for task in view.task.values())
            greedy = labour.name == "cracking" and prizes.is_loot(view, labour.subject)
            if hot or taken or (greedy and not _has_time(s)):
                continue
        if prizes.check_handle(view, s.who, Handle(labour.at)) is None:
            why = "planting the charge" if labour.name == "planting" else "cracking it open"
            return s.decide(Handle(labour.at), why, since=s.second) or s.decide(Wait(), why, since=s.second)
    return None


def _has_time(s: Situation) -> bool:
    return s.knows("stealth") and alarm_since(s.view) is None and not _is_engaged(s)


def _loot(s: Situation) -> Decision | None:
    """Go for loot that is close by, while no guard is in sight."""
    view = s.view
    if s.targets or s.who in view.dragging or not _has_time(s):
        return None
    for prize in prizes.lying(view, view.side):
        at = view.holdings[prize].at
        if prizes.is_loot(view, prize) and within(s.here, at, DETOUR) and sight.clear(view, s.here, at):
            way = paths.route(view, s.who, at) if _is_nearest(s, at) else None
            if way and way[-1] == at and len(way) <= DETOUR:
                return s.go(way, "going for the loot", since=s.second)
    return None


def _hush(s: Situation) -> Decision | None:
    """Stop a witness before it can phone, which it does only about the first side and its allies."""
    view = s.view
    if view.side not in view.team(next(iter(view.squads))) or not s.knows("stealth"):
        return None
    witnessed = any(view.nerves[who].phones for who in captives.cowed_by(view, s.who))
    return s.decide(HoldUp(), "quieting a witness") if witnessed else None


def _subdue(s: Situation, job: Objective) -> Decision | None:
    """Take the mark at gunpoint if that will do, and otherwise by hand, once its friends are dealt with."""
    view = s.view
    for mark in (who for who in job.who if who not in view.out):
        if mark in captives.cowed_by(view, s.who) and (holding := s.decide(HoldUp(), "taking the mark alive")):
            return holding
        if view.fighting(mark) and (blow := s.decide(Strike(mark, stun=True), "knocking the mark out", since=s.second)):
            return blow
        at = view.placed(mark)
        if at is None:
            looked = s.plan.aim == "sweep" or within(s.here, view.wanted[view.side, mark], 2)
            return search.sweep(s) if looked else None
        if not view.nerves.get(mark, s.nerves).unaware and not _is_engaged(s, but=job.who):
            return travel.head_for(s, at, "closing on the mark", aim="objective", since=s.second) or s.decide(
                Wait(), "closing on the mark"
            )
    return None


def _bring(s: Situation, job: Objective) -> Decision | None:
    view, hold = s.view, s.view.dragging.get(s.who)
    for who in (who for who in job.who if fallen.seconds_left(view, who)):
        why = "keeping them alive"
        if sight.can_touch(view, s.who, who):
            return s.decide(Staunch(who), why, since=s.second) or s.decide(Wait(), why)
        if _is_nearest(s, view.at(who)):
            return travel.head_for(s, view.at(who), why, aim="aid", since=s.second)
    if job.area is None:
        return None
    if hold and hold.who in job.who:
        if view.at(hold.who) in job.area and view.to_collect(job):
            return s.decide(Release(), "going back for the rest")
        return riding.embark(s) or travel.head_for(
            s, objectives.place_in(s, job.area), "bringing them out", since=s.second
        )
    takings = (s.decide(Drag(who), "taking them by the arm", since=s.second) for who in view.to_collect(job))
    return next(filter(None, takings), None)


def _escort(s: Situation, job: Objective) -> Decision | None:
    """Wait for a bearer who has fallen behind."""
    view = s.view
    bearer = riding.bearer_afoot(view)
    if bearer is None or bearer == s.who or job.area is None or s.who in view.dragging or _is_engaged(s):
        return None
    way_out = job.area.centre
    ahead = distance(s.here, way_out) + ESCORT < distance(view.at(bearer), way_out)
    return objectives.stay(s, f"covering {view.identity[bearer].name}") if ahead and not s.stance.spent else None


def _pull_in(s: Situation, way_out: Area, why: str) -> Decision | None:
    """Go far enough into the way out for a dragged friend to follow, if its middle is blocked, as by a car."""
    view = s.view
    if paths.route(view, s.who, way_out.centre):
        return None
    free = [cell for cell in objectives.floor_of(s, way_out) if view.occupant.get(cell, s.who) == s.who]
    for cell in sorted((cell for cell in free if cell not in view.hulls), key=lambda cell: distance(s.here, cell)):
        way = (s.here, *(paths.route(view, s.who, cell) or ()))
        if len(way) > 1 and way[-1] == cell and way[-2] in free:
            return travel.head_for(s, cell, why, since=s.second)
    return None


def _help_along(s: Situation, way_out: Area) -> Decision | None:
    """On the way out, the nearest drags a friend who can only crawl. The friend lets itself be dragged."""
    view, hold = s.view, s.view.dragging.get(s.who)
    if fallen.bearer_of(view, s.who) is not None:
        return firefight.shoot(s) or s.decide(Wait(), "being dragged")
    if hold and view.fighting(hold.who):
        if view.at(hold.who) in way_out:
            return s.decide(Release(), "safe at the way out")
        why = "dragging a friend out"
        going = riding.embark(s) or travel.head_for(s, way_out.centre, why, since=s.second) or _pull_in(s, way_out, why)
        return going or firefight.shoot(s) or s.decide(Wait(), why)  # Letting go is free, and it would take hold again.
    if hold or fallen.is_crippled(view, s.who) or _is_engaged(s):
        return None
    for friend in view.squads[view.side]:
        there = view.at(friend)
        stranded = fallen.is_crippled(view, friend) and fallen.bearer_of(view, friend) is None and there not in way_out
        if stranded and not within(there, onward.way_out(view, friend) or there, CRAWL) and _is_nearest(s, there):
            return s.decide(Drag(friend), "taking hold of a friend", since=s.second) or travel.head_for(
                s, there, "going back for a friend", aim="aid", since=s.second
            )
    return None


def work(s: Situation) -> Decision | None:
    view = s.view
    current = view.objective(view.side) if view.objectives else None
    if s.nerves.unaware or s.nerves.absent or not (current or view.prizes) or not prizes.can_carry(view, s.who):
        return None
    decision = _grab(s) if view.prizes else None
    if decision or s.who in view.seat or s.here in s.perils:
        return decision
    job = view.objectives[current[0]] if current else None
    if view.neutrals:
        decision = _hush(s)
    if job and job.kind in BRINGING:
        decision = decision or _bring(s, job) or _subdue(s, job)
    if view.prizes or (job and job.kind == "sabotage"):
        decision = decision or _labour(s) or _loot(s)
    if not decision and view.rules.fallen.drag_percent and (area := onward.exit_of(view)):
        decision = _help_along(s, area)
    return decision or (_escort(s, job) if job and job.required else None)
