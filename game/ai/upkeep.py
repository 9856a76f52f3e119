"""Keeping a gun in hand that will fire: reloading, clearing jams, and changing weapon."""

from game.ai import footwork
from game.ai.situation import Situation
from game.model.geometry import METRE
from game.model.orders import Decision, Ready, Reload, Unjam

NO_TIME = 8 * METRE
"""With an enemy this close, drawing a loaded gun beats reloading."""


def _other_gun(s: Situation, *, loaded: bool) -> Decision | None:
    arms = s.view.arms[s.who]
    for index, (weapon, load) in enumerate(zip(s.view.kit[s.who].weapons, arms.loads, strict=True)):
        usable = (load.rounds and not load.jammed) if loaded else (load.rounds or load.spare != 0)
        if index != arms.ready and weapon.gun and usable:
            return s.decide(Ready(index), "going for another gun")
    return None


def _reload(s: Situation, why: str) -> Decision | None:
    decision = s.decide(Reload(), why, since=s.busy)
    return decision and (footwork.duck(s) or decision)


def rearm(s: Situation) -> Decision | None:
    """See to a gun that will not fire, from cover if there is any."""
    view = s.view
    if s.gun is None or (view.load(s.who).rounds == 0 and view.load(s.who).spare == 0):
        return _other_gun(s, loaded=False)
    load, task = view.load(s.who), view.task.get(s.who)
    if task and task.name == "reloading":
        return _reload(s, "finishing the reload")
    if not load.rounds:
        pressed = s.targets and s.targets[0].away <= NO_TIME
        return (pressed and _other_gun(s, loaded=True)) or footwork.reposition(s) or _reload(s, "the gun is empty")
    if load.jammed and (decision := s.decide(Unjam(), "clearing a jam")):
        return footwork.duck(s) or decision
    return None


def top_up(s: Situation) -> Decision | None:
    """Use a lull, or a second spent pinned, to fill a gun that is running low."""
    if s.gun is None:
        return None
    rounds, full = s.view.load(s.who).rounds, s.gun.magazine
    if s.nerves.pinned:
        return _reload(s, "pinned, so reloading") if 2 * rounds <= full else None
    low = 4 * rounds <= full if s.foes else 3 * rounds <= 2 * full
    return _reload(s, "reloading in a lull") if low and not s.targets and footwork.covered(s) else None
