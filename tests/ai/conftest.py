import pytest

from game.content.scenario import from_text
from game.model.components import Nerves
from game.model.events import Balked, Changed
from game.model.ruleset import STANDARD
from game.rules.core.wounds import wound
from game.session.fight import Fight
from game.world.apply import apply


class Trial:
    """A small fight between a bot, on side `a`, and whatever side `b` is given."""

    def __init__(self, rows, *units, bot="veteran", enemy="stand", top="", seconds=60, lame=None, broken=None):
        tables = "".join(
            f'[[unit]]\nname = "{name}"\nside = "{name[0]}"\n{f"at = {list(at)}" if at else ""}\n{rest}\n'
            for name, at, rest in units
        )
        ground = "\n".join(rows)
        setup = from_text(f"seconds = {seconds}\n{top}\nmap = '''\n{ground}\n'''\n{tables}")
        self.fight = Fight.start(setup, 1, {"a": bot, "b": enemy})
        self.truth = self.fight.world.truth
        self.fight.step()
        if lame is not None:
            body = self.truth.body[lame]
            apply(self.fight.world, Changed(lame, (wound(STANDARD, body, "left leg", body.part("left leg").boxes)[0],)))
        if broken is not None:
            apply(self.fight.world, Changed(broken, (Nerves(fleeing=True),)))
        self.decisions = []
        while not self.fight.over:
            who, step = self.fight.actor, self.fight.step()
            if step.decision:
                self.decisions.append((who, step.decision))
        self.ended = self.fight.world.ended
        assert self.events(Balked) == []

    def events(self, kind):
        return [event for step in self.fight.steps for event in step.events if isinstance(event, kind)]

    def orders(self, who=0):
        return [decision.order for actor, decision in self.decisions if actor == who]

    def kinds(self, who=0):
        return [type(order).__name__ for order in self.orders(who)]


@pytest.fixture
def trial():
    return Trial
