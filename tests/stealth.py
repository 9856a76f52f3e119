"""Guards with cones, for the tests of stealth."""

from game.model.orders import Decision, Wait
from tests.kit import events_of, foe

SNEAK = {"skills": {"stealth": 60, "pistol": 60, "spot": 12}, "stats": {"DEX": 14, "SIZ": 12}}
"""It acts before a guard, and walks 4 m."""


def guard(name="Bo", at=(20, 4), facing="west", **keys):
    return foe(name, at, traits=["unaware"], facing=facing, skills={"spot": 20}, **keys)


def seconds(bout, count):
    """The crew waits and a bot runs the guards, until so many more seconds have begun. Gives the events."""
    fight, start, until = bout.fight, len(bout.fight.steps), bout.scene.clock.second + count
    while not fight.over and bout.scene.clock.second < until:
        if fight.actor is None:
            fight.step()
        else:
            fight.play(Decision(Wait()) if fight.view.side == "crew" else fight.advice())
    return events_of(fight.steps[start:])
