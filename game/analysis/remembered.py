"""What enemies were seen to set up before they went out of sight, for as long as it may still hold."""

from copy import copy

from game.model.components import Place
from game.model.scene import Scene, View
from game.rules.gunfire import blasts


def has_yet_to_act(scene: Scene, who: int) -> bool:
    """In this second."""
    return who in scene.clock.order[scene.clock.turn + 1 :]


def _still_holds(view: View, who: int) -> bool:
    """A grenade is thrown, and a watch ends, in the next turn. An aim may be kept until smoke has cleared.

    One who has been heard since has fired or moved, and so has lost its aim or watch.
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


def recalled(view: View) -> tuple[View, list[int]]:
    """The view as if those enemies were in sight at their markers, and who they are."""
    afoot = (who for who in view.contacts if who in view.body and who not in view.seat and view.vantage(who) == who)
    those = sorted(who for who in afoot if who not in view.out and _still_holds(view, who))
    if not those:
        return view, []
    then = copy(view)
    then.place = view.place | {who: Place(view.contacts[who].at) for who in those}
    then.sighted = view.sighted | set(those)
    return then, those
