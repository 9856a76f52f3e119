"""A player who draws plans and gives orders by hand at random, through the `Planner`, as the fight's screen does."""

from random import Random

import msgspec

from game.analysis import hush
from game.analysis.default_action import at_the_wheel
from game.analysis.tells import tells
from game.analysis.threat import Exposure, known_enemies
from game.model import orders as o
from game.model.refusal import AnyRefusal
from game.rules import check
from game.rules.gunfire import blasts
from game.rules.net import decking
from game.session.plans import drafting, quick
from game.session.plans import steps as s
from game.session.plans.planner import Planner
from game.ui.fight.turn import TurnPanel
from tests.monkey import any_order

PANEL = (30, 14)
"""The width of the turn's panel, and its room in rows."""


def any_steps(dice, draft):
    """Something that the plan's panel offers."""
    view, (x, y) = draft.view, draft.end
    cell = (
        max(0, min(view.ground.width - 1, x + dice.randint(-9, 9))),
        max(0, min(view.ground.height - 1, y + dice.randint(-9, 9))),
    )
    kind = dice.choice(("go", "go", "go", "at", "other", "plain", "plain"))
    if kind == "go":
        move = draft.move(cell, dice.choice(s.PACES), covered=dice.random() < 0.2)
        return () if isinstance(move, AnyRefusal) else (move,)
    if kind == "plain":
        code, odds = dice.choice(s.GO_CODES), dice.choice((0, 10, 60))
        plain = (s.KeepWatch(cell), s.Suppress(cell), s.TakeCover(), s.Perform(o.Reload()))
        lobs = (s.Perform(o.Lob(index, cell)) for index in blasts.grenades(view, draft.who))
        return (dice.choice((*plain, *lobs, s.AwaitCode(code), s.FireAtWill(odds))),)
    places = [*draft.doors()[:2], *map(view.at, sorted(view.place))]
    offers = draft.at(dice.choice(places)) if kind == "at" else list(draft.others())
    return dice.choice(offers).steps if offers else ()


def meddle(dice, view, planner):
    """What a player might do at a stop."""
    for who in view.squads[view.side]:
        if dice.random() < (0.15 if planner.steps(who) else 0.6):
            steps = planner.steps(who)[: dice.randint(0, 2)]
            for _ in range(dice.randint(1, 3)):
                more = any_steps(dice, drafting.Draft(view, who, steps))
                steps = drafting.extended(steps, more) if more else steps
            planner.draw(who, steps)
    if (codes := list(planner.awaited(view))) and dice.random() < 0.6:
        planner.release(view, dice.choice(codes))
    if dice.random() < 0.2:
        planner.plans = msgspec.json.decode(msgspec.json.encode(planner.plans), type=dict[int, s.Plan])
    dice.choice((planner.run, planner.run, planner.run, planner.halt))()


def _taking_up(view, who, one):
    """The first order of one of the panel's alternatives, with its steps, if it is an attack or a throw."""
    if one.kind in ("aim", "hold aim"):
        target = one.attack.target
        return o.Aim(target), quick.holding_aim(view, who, target) if one.kind == "hold aim" else ()
    if one.attack:
        return o.Go(one.attack.path) if one.attack.path else one.attack.order, ()
    return (one.throw, ()) if one.throw else None


def _lasting(dice, view, who):
    """The orders that carry on by themselves: an aim, a blow, a run at an enemy, a watch and a hold."""
    found = [(o.Watch(), quick.watching(view, who, o.Watch())), (o.Wait(), quick.holding())]
    for enemy in view.enemies(view.side):
        found += [(o.Aim(enemy), ()), (o.Aim(enemy), quick.holding_aim(view, who, enemy))]
        found.append((o.Strike(enemy, stun=dice.random() < 0.3), ()))
    if (places := list(known_enemies(view).values())) and not check.hindrance(view, who, o.Go):
        goal = dice.choice(places)
        if path := hush.quiet_way(view, who, goal):
            found.append((hush.first_move(view, who, path), quick.going(view, who, goal, path)))
    return [(order, steps) for order, steps in found if check.refusal(view, who, order) is None]


class RandomPlayer:
    """Plays one side. After `most_prompts` it hands that side to the bot. A refused order raises Refused."""

    def __init__(self, fight, seed, most_prompts):
        self.fight, self.dice, self.planner = fight, Random(seed), Planner()
        self.prompts, self.most_prompts = 0, most_prompts
        self.meddling = self.dice.choice((0, 0.15, 0.5))
        """The share of prompts at which plans are drawn. A drawn plan keeps a hand order from carrying on."""
        self.followed = []
        """The first step of the plan, for each order that a plan gave."""

    def step(self):
        fight, planner = self.fight, self.planner
        view, who = fight.view, fight.actor
        if self.prompts >= self.most_prompts:
            return fight.play(fight.advice())
        if self.dice.random() < 0.02:
            planner.pause()
        if order := self._unasked(view, who):
            return fight.give(order)
        self.prompts += 1
        panel = self._panel(view, who)
        if self.dice.random() < self.meddling:
            meddle(self.dice, view, planner)
            if order := self._unasked(view, who):
                return fight.give(order)
        order, steps = self._by_hand(view, who, panel)
        steps = quick.seeing_through(view, who, order, steps)
        step = fight.give(order)
        planner.note(fight.world.view_of(who), who, order, steps)
        return step

    def _unasked(self, view, who):
        steps, order = self.planner.steps(who), self.planner.next(view, who)
        self.followed += steps[:1] if order else ()
        return order

    def _panel(self, view, who):
        """Drawn in full. A decker in the net and a driver have panels of another kind."""
        if decking.node_of(view, who) is not None or at_the_wheel(view, who) is not None:
            return None
        panel = TurnPanel(Exposure(view, who), tells(view), self.fight.steadfast)
        panel.rows(*PANEL)
        return panel

    def _by_hand(self, view, who, panel):
        """What Enter gives, an alternative, an order that carries on, the bot's order, or any order at all."""
        dice, found = self.dice, []
        way = dice.choice(("enter", "enter", "alternative", "alternative", "lasting", "lasting", "bot", "any"))
        if way == "any":
            return any_order(dice, view, who), ()
        if way == "enter" and panel and panel.default:
            return panel.default.order, quick.carrying_on(view, who, panel.default)
        if way == "alternative" and panel:
            found = [*filter(None, (_taking_up(view, who, one) for one in panel.offered))]
        elif way == "lasting":
            found = _lasting(dice, view, who)
        return dice.choice(found) if found else (self.fight.advice().order, ())
