"""Keeping a gun in hand that will fire: reloading, clearing jams, and changing weapon."""

from game.ai.melee import blows
from game.ai.situation import FRESH, Situation
from game.ai.space import footwork
from game.analysis import harm_tables
from game.model.gear import Weapon
from game.model.geometry import METRE
from game.model.orders import Decision, Ready, Reload, Unjam
from game.model.refusal import Refusal
from game.rules.core import knacks, odds, tasks
from game.rules.gunfire import shooting

LOW = 15
"""The percentage of a magazine at which a fighter reloads with enemies about."""
NO_TIME = 8 * METRE
"""With an enemy this close, drawing a loaded gun beats reloading."""


def is_of_use(s: Situation, gun: Weapon) -> bool:
    """Whether a gun serves against any of the fighter's marks. With none in sight, any gun will do."""
    return not s.marks or any(blows.serves(s.view, s.who, gun, foe.who) for foe in s.marks)


def _other_gun(s: Situation, *, loaded: bool) -> Decision | None:
    arms = s.view.arms[s.who]
    if s.view.armament(s.who)[0] != s.who:
        return None
    for index, (weapon, load) in enumerate(zip(s.view.kit[s.who].weapons, arms.loads, strict=True)):
        usable = (load.rounds and not load.jammed) if loaded else (load.rounds or load.spare != 0)
        if (
            index != arms.ready
            and weapon.gun
            and usable
            and not (loaded and (weapon.radius or not is_of_use(s, weapon)))
        ):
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
        pressed = s.targets and (s.targets[0].away <= NO_TIME or knacks.draws_freely(view, s.who))
        # It gives one second to finding cover, or two with empty guns could circle a pillar for ever.
        moved = s.plan.aim == "cover" and not s.stance.spent
        return (
            (pressed and _other_gun(s, loaded=True))
            or (None if moved else footwork.take_cover(s))
            or _reload(s, "the gun is empty")
        )
    if load.jammed and (decision := s.decide(Unjam(), "clearing a jam")):
        return footwork.duck(s) or decision
    return None


def choose_gun(s: Situation) -> Decision | None:
    """Take up whatever does twice as much to the nearest vehicle, and put a rocket launcher away when none is left."""
    view = s.view
    if s.gun is None or len(view.kit[s.who].weapons) < 2 or view.armament(s.who)[0] != s.who:
        return None
    if not s.vehicles:
        lately = any(foe.who in view.seat and foe.age <= FRESH for foe in s.foes) if view.seat else False
        return _other_gun(s, loaded=True) if "rocket" in s.gun.tags and s.targets and not lately else None
    guard, skills = odds.guard_of(view, s.vehicles[0].who, None), view.sheet[s.who].skills
    pairs = enumerate(zip(view.kit[s.who].weapons, view.arms[s.who].loads, strict=True))
    worths = {
        index: harm_tables.usual_damage(view.rules, weapon, skills[weapon.skill], guard)
        for index, (weapon, load) in pairs
        if weapon.gun and (load.rounds or load.spare != 0) and is_of_use(s, weapon)
    }
    best = max(worths, key=worths.__getitem__, default=None)
    if best is None or worths[best] <= 2 * worths.get(view.arms[s.who].ready, 0):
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
