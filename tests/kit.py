"""A fight from a few lines, with the dice forced.

    bout = Bout(crew("Ada", (0, 0), weapon="Pistol"), foe("Bo", (9, 0)))
    events = bout.do("Ada", Fire(bout["Bo"]), attack=12, location="head", damage=2)
    assert only(events, Damaged).amount == 2

A unit takes the keys of a scenario's `[[unit]]`, and a bout those of its top level.
"""

import json

from game.content.scenario import from_text
from game.engine.core import objectives
from game.engine.core.resolver import Resolver
from game.engine.space import perception
from game.model.events import Did, Rolled
from game.model.log import PLAYER
from game.model.net import Avatar
from game.model.orders import Decision, Go, Wait
from game.rules.check import refusal
from game.rules.core.wounds import location_of
from game.rules.space import sight
from game.session.fight import Fight

FIELD = "\n".join(["." * 70] * 9)
PLAIN_HITS = {"shooting": {"telling": 0}}
"""Rules for a test that counts damage: called shots and close fire add none."""
FACE_OF = {location_of(face): face for face in range(1, 21)}


def crew(name="Ada", at=(0, 0), **keys):
    """A fighter of the first side. It shoots at 60 unless `skills` says otherwise."""
    return {"name": name, "side": "crew", "at": at, "skills": {"pistol": 60, "rifle": 60, "heavy": 60}, **keys}


def foe(name="Bo", at=(10, 0), **keys):
    return crew(name, at, **{"side": "foes", **keys})


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def to_toml(table):
    return "".join(f"{json.dumps(key)} = {_toml(value)}\n" for key, value in table.items())


def scenario(*units, map=FIELD, **top):
    """A scenario's text. The map's rows may be parted by any white space."""
    return to_toml({"map": "\n".join(map.split()), **top, "unit": units})


def setup_of(*units, **top):
    return from_text(scenario(*units, **top))


class ForcedDice:
    """Dice by purpose: a number for every such die, or a list that is used up in turn.

    Left alone, a d100 shows 50, a hit lands on the chest, a sound is placed exactly, and any other die shows 1,
    so that fighters of equal DEX act in the order they are listed.
    """

    def __init__(self, **faces):
        self.force(**faces)

    def force(self, **faces):
        self.faces = {name.replace("_", " "): list(f) if isinstance(f, list) else f for name, f in faces.items()}

    def roll(self, sides, throw):
        face = self.faces.get(throw.purpose)
        if isinstance(face, list):
            face = face.pop(0) if face else None
        if face is None:
            face = {"location": "chest", "heard": (sides + 1) // 2}.get(throw.purpose, 50 if sides == 100 else 1)
        face = FACE_OF.get(face, face)
        assert 1 <= face <= sides, f"a d{sides} for {throw.purpose} cannot show {face}"
        return face


class Bout:
    """A fight in which the test gives every order. The sides in `breakable` test morale, as a bot's side does."""

    def __init__(self, *units, breakable=(), path=None, **top):
        setup = setup_of(*units, **top)
        self.dice = ForcedDice()
        commanders = {side: "stand" if side in breakable else PLAYER for side in setup.sides}
        self.fight = Fight.start(setup, 0, commanders, path, self.dice)
        self._ids = {each.parts[0].name: who for who, each in enumerate(setup.recruits) if not each.has(Avatar)}
        self.fight.step()

    def __getitem__(self, name):
        return self._ids[name]

    @property
    def scene(self):
        return self.fight.world.truth

    @property
    def ended(self):
        """The winner and the reason, once there are any."""
        end = self.fight.world.ended
        return end and (end.winner, end.reason)

    def view(self, side="crew"):
        return self.fight.world.views[side]

    def at(self, name):
        return self.scene.at(self[name])

    def _idle(self, until):
        start = len(self.fight.steps)
        while not (until() or self.fight.over):
            who = self.fight.actor
            if who is None or self.fight.header.setup.recruits[who].script is not None:
                self.fight.step()
            else:
                self.fight.play(Decision(Wait()))
        return events_of(self.fight.steps[start:])

    def turn(self, name, **dice):
        """Everyone waits, or follows a script, until it is this fighter's turn. Gives the events on the way."""
        self.dice.force(**dice)
        events = self._idle(lambda: self.fight.actor == self[name])
        assert not self.fight.over, f"the fight ended before {name}'s turn"
        return events

    def until(self, second, **dice):
        """The same, until this second begins or the fight ends."""
        self.dice.force(**dice)
        return self._idle(lambda: self.scene.clock.second >= second)

    def do(self, name, *orders, **dice):
        """Give orders in this fighter's present or next turn, and get their events. A refusal is raised."""
        self.turn(name)
        self.dice.force(**dice)
        return events_of([self.fight.give(order) for order in orders])

    def refusal(self, name, order):
        self.turn(name)
        return refusal(self.fight.view, self[name], order)


def east(start, metres):
    """The order to go straight east from a cell."""
    return Go(tuple((start[0] + step, start[1]) for step in range(1, metres + 1)))


def events_of(steps):
    return [event for step in steps for event in step.events]


def every(events, kind):
    return [event for event in events if isinstance(event, kind)]


def only(events, kind):
    (event,) = every(events, kind)
    return event


def rolls_for(events, test):
    """The rolls of one kind of test."""
    return [roll for roll in every(events, Rolled) if roll.test == test]


def deeds(events):
    return [event.deed for event in every(events, Did)]


def shows(scene, who, eyes):
    """Whether any of these eyes sees a fighter, or lies under its aim."""
    return any(sight.sees(scene, eye, who) or sight.holds_down(scene, who, eye) for eye in eyes)


def befall(bout, happening):
    """Let a function of the table change the fight, as no order would, and give the events."""
    table = Resolver(bout.fight.world, bout.dice, bout.scene.squads)
    happening(table)
    perception.refresh(table)
    objectives.review(table)
    return table.events
