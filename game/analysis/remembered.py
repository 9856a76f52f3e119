"""What a side saw of enemies before they went out of sight, for as long as it may still hold."""

from copy import copy

from game.analysis.supposing import supposing
from game.model.base import replace
from game.model.components import Place, Stance, Trigger
from game.model.geometry import Cell
from game.model.scene import Scene, View
from game.rules.gunfire import blasts
from game.rules.space import sight

LATELY = 4
"""The seconds for which one who dropped behind cover is taken to be there still."""
COLD = 10
"""The seconds after which an enemy is all but sure to have left its marker."""


def has_yet_to_act(scene: Scene, who: int) -> bool:
    """Whether a fighter's turn in this second is still to come."""
    return who in scene.clock.order[scene.clock.turn + 1 :]


def _still_holds(view: View, who: int) -> bool:
    """Whether what an unseen enemy had set up may still be in force.

    A grenade is thrown, and a watch ends, in the enemy's next turn. An aim may be kept until smoke has cleared. One who
    has been heard since has fired or moved, and so has lost its aim or watch.
    """
    trigger, contact = view.trigger[who], view.contacts[who]
    if blasts.is_cooking(view, who):
        return True
    unseen_for = view.clock.second - contact.second
    if contact.heard:
        return False
    if trigger.aim and trigger.aim_at is not None:
        return unseen_for <= view.rules.blasts.smoke_seconds + 1
    return bool(trigger.watch) and unseen_for <= has_yet_to_act(view, who)


def is_as_last_seen(view: View, who: int) -> bool:
    """Whether a fighter is in sight, or has surely had no turn since it was."""
    contact = view.contacts.get(who)
    if contact is None:
        return who in view.sighted
    return not contact.heard and contact.second == view.clock.second and has_yet_to_act(view, who)


def has_fled(view: View, who: int) -> bool:
    """Whether an enemy was fleeing when it went out of sight. Such a one leaves the fight in its next turn."""
    return who in view.contacts and who in view.nerves and view.nerves[who].fleeing


def is_cold(view: View, who: int) -> bool:
    """Whether an enemy is only a marker that no longer says where it is. A guard who has noticed nothing stays put."""
    if who not in view.contacts or (who in view.nerves and view.nerves[who].unaware):
        return False
    return has_fled(view, who) or view.clock.second - view.contacts[who].second >= COLD


def is_seen_empty(view: View, who: int, at: Cell) -> bool:
    """Whether the side would see an unseen enemy, if it were lying in this cell."""
    there = supposing(view, who, Place(at), Trigger(), Stance(down=True), afoot=True)
    return sight.seen_by(there, sight.eyes(view, view.side), who)


def _marked(view: View) -> list[int]:
    """The enemies on foot who have been seen, and are now only markers."""
    known = (who for who in sorted(view.contacts) if who in view.body and who not in view.out)
    return [who for who in known if who not in view.seat and view.vantage(who) == who]


def _at_markers(view: View, those: list[int]) -> View:
    if not those:
        return view
    then = copy(view)
    then.place = view.place | {who: Place(view.contacts[who].at) for who in those}
    then.sighted = view.sighted | set(those)
    return then


def recalled(view: View) -> tuple[View, list[int]]:
    """The view as if the unseen who have something set up were in sight at their markers, and who they are."""
    those = [who for who in _marked(view) if _still_holds(view, who)]
    return _at_markers(view, those), those


def lying_low(view: View) -> View:
    """The view with the enemies who lately dropped out of sight lying at their markers, unless seen to be gone."""
    lately = (who for who in _marked(view) if view.clock.second - view.contacts[who].second <= LATELY)
    those = [who for who in lately if view.stance[who].down and not view.contacts[who].heard]
    those = [who for who in those if not is_seen_empty(view, who, view.contacts[who].at)]
    then = _at_markers(view, those)
    for who in those:
        side = view.side_of(who)
        then.occupant = {view.contacts[who].at: who} | then.occupant
        then.squads = then.squads | {side: (*then.squads[side], who)}
        then.active_sides = then.active_sides if side in then.active_sides else (*then.active_sides, side)
        if not is_as_last_seen(view, who):
            then.nerves = then.nerves | {who: replace(view.nerves[who], pinned=False)}
    return then
