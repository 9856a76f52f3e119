"""Keeping a gun in hand that will fire: reloading, clearing jams, and changing weapon."""

from game.ai.melee import blows
from game.ai.situation import FRESH, Situation
from game.ai.space import footwork
from game.analysis import harm_tables
from game.model.gear import Weapon
from game.model.geometry import METRE
from game.model.orders import Decision, Ready, Reload, Unjam
from game.model.refusal import Refusal
from game.rules.core import odds, tasks
from game.rules.gunfire import shooting

LOW = 15
"""The percentage of a magazine at which a fighter reloads with enemies about."""
NO_TIME = 8 * METRE
"""With an enemy this close, drawing a loaded gun beats reloading."""


def is_of_use(s: Situation, gun: Weapon) -> bool:
    """Whether a gun serves against any of the fighter's marks. With none in sight, any gun will do."""
    return not s.marks or any(blows.serves(s.view, s.who, gun, foe.who) for foe in s.marks)


def _is_pressed(s: Situation) -> bool:
    """Whether drawing a loaded gun beats reloading: an enemy is close, or the draw is quick."""
    return bool(s.targets) and (s.targets[0].away <= NO_TIME or s.view.knows(s.who, "quick draw"))


def _other_gun(s: Situation, *, loaded: bool) -> Decision | None:
    """Any that is not dry or, with `loaded`, one without a blast that will fire at once and is of use."""
    view = s.view
    if view.armament(s.who)[0] != s.who:
        return None
    arms, weapons = view.arms[s.who], view.kit[s.who].weapons
    for index in blows.guns_of(view, s.who):
        gun, load = weapons[index], arms.loads[index]
        will_fire = load.rounds and not load.jammed
        if index != arms.ready and (not loaded or (will_fire and not gun.radius and is_of_use(s, gun))):
            return s.decide(Ready(index), "going for another gun")
    return None


def _reload(s: Situation, why: str) -> Decision | None:
    decision = s.decide(Reload(), why, since=s.busy)
    return decision and (footwork.duck(s) or decision)


def rearm(s: Situation) -> Decision | None:
    """See to a gun that will not fire, from cover if there is any."""
    view = s.view
    if s.gun is None:
        return _other_gun(s, loaded=False)
    load, task = view.load(s.who), view.task.get(s.who)
    empty = not s.armed and shooting.check_gun(view, s.who) is Refusal.EMPTY
    if empty and tasks.check_reload(view, s.who, None):
        return _other_gun(s, loaded=False)
    if task and task.name == "reloading":
        return _reload(s, "finishing the reload")
    if empty:
        # It gives one second to finding cover, or two with empty guns could circle a pillar for ever.
        moved = s.plan.aim == "cover" and not s.stance.spent
        return (
            (_other_gun(s, loaded=True) if _is_pressed(s) else None)
            or (None if moved else footwork.take_cover(s))
            or _reload(s, "the gun is empty")
        )
    if load.jammed and (decision := s.decide(Unjam(), "clearing a jam")):
        return footwork.duck(s) or decision
    return None


def choose_gun(s: Situation) -> Decision | None:
    """Take up whatever does twice as much to the nearest vehicle, and put a rocket launcher away when none is left.

    An empty gun is not taken up while `rearm` would put it away again.
    """
    view = s.view
    if s.gun is None or len(view.kit[s.who].weapons) < 2 or view.armament(s.who)[0] != s.who:
        return None
    if not s.vehicles:
        lately = any(foe.who in view.seat and foe.age <= FRESH for foe in s.foes) if view.seat else False
        return _other_gun(s, loaded=True) if "rocket" in s.gun.tags and s.targets and not lately else None
    guard, skills = odds.guard_of(view, s.vehicles[0].who, None), view.sheet[s.who].skills
    arms, weapons, pressed = view.arms[s.who], view.kit[s.who].weapons, _is_pressed(s)
    guns = (i for i in blows.guns_of(view, s.who) if i == arms.ready or arms.loads[i].rounds or not pressed)
    worths = {
        index: harm_tables.usual_damage(view.rules, weapons[index], skills[weapons[index].skill], guard)
        for index in guns
        if is_of_use(s, weapons[index])
    }
    best = max(worths, key=worths.__getitem__, default=None)
    if best is None or worths[best] <= 2 * worths.get(arms.ready, 0):
        return None
    return s.decide(Ready(best), "a heavier weapon for the vehicle")


def top_up(s: Situation) -> Decision | None:
    """Use a lull, or a second spent pinned, to fill a gun that is running low."""
    if s.gun is None:
        return None
    rounds, full = s.view.load(s.who).rounds, s.gun.magazine
    if s.nerves.pinned:
        return _reload(s, "pinned, so reloading") if 2 * rounds <= full else None
    low = 100 * rounds <= LOW * full if s.foes else 3 * rounds <= 2 * full
    return _reload(s, "reloading in a lull") if low and not s.marks and footwork.covered(s) else None
