"""Running a save's orders again, to see that they give the same events."""

from typing import NamedTuple

from game.engine.refereeing import objection
from game.record.reader import Save
from game.session.fight import Fight
from game.session.playable import check_playable


class Difference(NamedTuple):
    line: int
    saved: object
    now: object
    """The event as it comes out now. Either this or `saved` is None if that run has no more events."""


def verify(save: Save) -> Difference | None:
    """Run a save's orders again, and give the first event that comes out otherwise."""
    check_playable(save)
    fight = Fight(save.header)
    for line, step in zip(save.lines, save.steps, strict=True):
        if step.ruling and objection(fight.world.truth, step.ruling):
            return Difference(line, step.ruling, None)
        if not step.ruling and (step.decision is None) != (fight.actor is None):
            return Difference(line, step.decision, None)
        again = fight.take_step(step.decision, step.ruling, step.faces).events
        if again != step.events:
            pairs = zip((*step.events, None), (*again, None), strict=False)
            return next(Difference(line, saved, now) for saved, now in pairs if saved != now)
    return None
