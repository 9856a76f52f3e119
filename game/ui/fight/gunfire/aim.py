"""The aim panel: choose a target and a way of attacking it."""

from collections.abc import Sequence

from game.analysis import answers, attacks, held_aims, hush
from game.analysis.default_action import Choices
from game.analysis.tells import Tell
from game.analysis.ways import is_fleeing
from game.explain import describe, terms
from game.explain.text import Row, Span, percent, row, whole_metres
from game.model.events import Fired
from game.model.geometry import Cell, distance
from game.model.orders import Aim, Fire, Go, Spray, Strike
from game.model.scene import View
from game.rules.core import pushing
from game.rules.gunfire import blasts, shooting, suppression, wear
from game.rules.space.cover import shelter_against
from game.rules.space.lines import line_of_fire
from game.session.fight import Fight
from game.session.plans import quick
from game.session.plans.steps import Repeat
from game.session.refereeing import RefereedFight
from game.ui.fight import attack_rows, cards
from game.ui.fight.alarm import noun
from game.ui.fight.inspect import entity_at
from game.ui.fight.modes.base import AimHabit, Mode, ModeHost
from game.ui.fight.preview import Preview
from game.ui.map.marks import Mark, Marks, stroke, wash
from game.ui.teaching.odds import ODDS_KEY, show_odds
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action


def _way(option: attacks.AttackOption) -> str:
    return option.name.partition(" ")[0]


def _same_way(option: attacks.AttackOption, habit: AimHabit) -> bool:
    """A burst may be shorter than it was, when the magazine runs low."""
    return _way(option) == habit.way and option.rounds <= habit.rounds


def _burst_length(view: View, who: int, habit: AimHabit | None) -> int:
    weapon = view.weapon(who)
    long = habit is not None and weapon is not None and habit.rounds > shooting.shortest_burst(view.rules, weapon)
    rounds = habit.rounds if habit and long else view.rules.suppression.rounds_for_luck
    return min(rounds, shooting.longest_burst(view, who))


def _preferred(options: list[attacks.AttackOption], habit: AimHabit | None) -> attacks.AttackOption | None:
    """What comes before the best attack: a called shot, or else the way that the player last picked."""
    same = [option for option in options if habit and option.rounds and _same_way(option, habit)]
    sound = (option for option in reversed(same) if not (option.friends or attacks.is_hopeless(option)))
    return next((each for each in options if each.called), None) or next(sound, None)


def opening_attack(view: View, who: int, best: attacks.AttackOption, habit: AimHabit | None) -> attacks.AttackOption:
    """The attack that the fire key opens on."""
    options = attacks.options(view, who, best.target, _burst_length(view, who, habit))
    return _preferred(options, habit) or (attacks.favourite(view, options) if habit else best)


def last_target(fight: Fight, who: int) -> int | None:
    """Whom a fighter last fired at, even in a shot just undone. A watch's shot does not count, as nobody chose it."""
    steps = fight.steps + (fight.just_undone if isinstance(fight, RefereedFight) else [])
    shots = (event for step in reversed(steps) for event in step.events if isinstance(event, Fired))
    return next((shot.target for shot in shots if shot.who == who and not shot.on_watch), None)


def kept_attack(choices: Choices, found: Sequence[Tell], last: int | None) -> attacks.AttackOption | None:
    """The best attack on the last target, if that is still a fair one and no other has a claim.

    An enemy in line who threatens the crew has one, and so has any that the fighter has aimed at since.
    """
    view, who = choices.view, choices.who
    if last is None or last not in choices.enemies or is_fleeing(view, last):
        return None
    menaces = (tell.who for tell in found if not set(tell.victims).isdisjoint(view.squads[view.side]))
    if any(other != last and other in choices.enemies for other in (*menaces, view.trigger[who].aim_at)):
        return None
    option = attacks.favourite(view, attacks.options(view, who, last))
    return None if option.friends or attacks.is_hopeless(option) else option


def hidden_at(view: View, hidden: Sequence[int], cell: Cell) -> int | None:
    """The one of them who lies in a cell, or whose marker does."""
    return next((enemy for enemy in hidden if view.placed(enemy) == cell), None)


class AimMode(Mode):
    brief_card = True
    takes_orders = True

    def __init__(
        self,
        screen: ModeHost,
        target: int | None = None,
        *,
        push: bool = False,
        remembering: bool = True,
        way: str = "",
    ) -> None:
        """There must be something to attack or aim at. `way` names the attack to open on, if not the best."""
        super().__init__(screen)
        self.push = push
        self.here = self.view.at(self.view.vantage(self.who))
        choices = Choices(self.view, self.who)
        self.hidden = [enemy for enemy in choices.hidden if enemy not in choices.targets]
        self.targets = list(dict.fromkeys((*choices.enemies, *self.hidden, *choices.targets)))
        self._habit = screen.aim_habits.get(self.who) if remembering else None
        self.rounds = _burst_length(self.view, self.who, self._habit)
        if way and not way.endswith(f" {self.rounds}"):
            self.rounds = _burst_length(self.view, self.who, None)
        if target is None or target not in self.targets:
            first = kept_attack(choices, self.known_tells(), last_target(screen.fight, self.who)) or choices.best
            target = first.target if first else self.targets[0]
        self.tells = {tell.who: tell for tell in self.known_tells()}
        self._open_on(target)
        self._choose_way(way)
        self._opened_on = self.option.name
        self._aims_first = bool(way) and self.aiming

    def _aim_at(self, target: int) -> None:
        """A choice to aim first is kept, even past a target that leaves no such choice."""
        self._note_habit()
        if self._aimed and self.options:
            self._aims_first = self.aiming
        self._open_on(target)
        if self._aims_first and self._aimed:
            self.index = len(self.options)
            self._opened_on = self.option.name

    def _open_on(self, target: int) -> None:
        self.target = target
        self._aimed: tuple[View, attacks.AttackOption] | None
        self.options: list[attacks.AttackOption]
        if self.holding:
            self._aimed, self.options, self.index = attacks.on_rising(self.view, self.who, target), [], 0
            self._opened_on = self.option.name
            return
        self._aimed = attacks.after_aiming(self.view, self.who, target)
        self.options = attacks.options(self.view, self.who, target, self.rounds, push=self.push)
        self._offered = attacks.favourite(self.view, self.options)
        self.index = self.options.index(_preferred(self.options, self._habit) or self._offered)
        self._opened_on = self.option.name

    def _choose_way(self, name: str) -> None:
        self.index = next((index for index, option in enumerate(self.listed) if option.name == name), self.index)

    @property
    def listed(self) -> list[attacks.AttackOption]:
        """The attacks that can be made now, and last the one that a second of aim would give."""
        return [*self.options, self._aimed[1]] if self._aimed else self.options

    @property
    def aiming(self) -> bool:
        return self.index == len(self.options)

    @property
    def holding(self) -> bool:
        """Whether the target is out of sight behind its cover, so that all there is to do is aim at that."""
        return self.target in self.hidden

    @property
    def _view_then(self) -> View:
        """The view as it will be when the chosen attack is made."""
        return self._aimed[0] if self._aimed and self.aiming else self.view

    def _note_habit(self) -> None:
        """A way of firing that the player picked out is kept, for other targets and later turns."""
        option = self.option
        if option.name != self._opened_on and not self.aiming:
            self._habit = AimHabit(_way(option), option.rounds) if option.name != self._offered.name else None

    def toggle_push(self) -> None:
        super().toggle_push()
        chosen = self.option.name
        self._aim_at(self.target)
        self._choose_way(chosen)

    def _push_rows(self) -> list[Row]:
        order, rules = self.option.order, self.view.rules.pushing
        if isinstance(order, Spray) or self.aiming:
            return []
        hard = isinstance(order, Strike) and order.hard
        return self.push_rows(order.push, f"+{rules.damage} damage, {rules.stun} stun" * hard)

    @property
    def option(self) -> attacks.AttackOption:
        return self.listed[self.index]

    def attack(self) -> None:
        """A blow from afar goes there first, and is struck if it still can be."""
        screen, option = self.screen, self.option
        self._note_habit()
        screen.aim_habits[self.who] = self._habit
        if self.aiming:
            self._take_aim()
        elif option.path:
            screen.give(Go(option.path), then=lambda: screen.give(option.order))
        else:
            screen.give(option.order)

    def _show_aim(self) -> None:
        """As outside this panel, the key shows the aimed shot first, and takes the aim when it is pressed again."""
        if self._aimed and not self.aiming:
            self.index = len(self.options)
        else:
            self._take_aim()

    def _take_aim(self) -> None:
        self.screen.give(Aim(self.target), quick.holding_aim(self.view, self.who, self.target) if self.holding else ())

    def actions(self) -> list[Action]:
        order, screen = self.option.order, self.screen
        alone = None if len(self.targets) > 1 else "no other target"
        only = None if len(self.listed) > 1 else "no other way to attack"
        manual = None if self._bursts else "no choice of burst"
        verb = "take aim" if self.aiming else "fire" if isinstance(order, Fire | Spray) else "attack"
        verb, label = ("hold aim", "Hold the aim until something changes") if self.holding else (verb, "Attack")
        aim = f"Aim for a second: +{self.view.rules.tests.step} on the next shot"
        once = {
            "not from here": self.option.path,
            "not while aiming": self.aiming,
            "not while pushing": pushing.is_pushed(order),
        }
        keep = Action(
            "keep firing",
            "Keep at it",
            lambda: screen.give(order, (Repeat(order),)),
            next((reason for reason, holds in once.items() if holds), None),
            "keep on",
        )
        return [
            Action("fire", label, self.attack, brief=verb),
            Action("confirm", label, self.attack),
            Action("next", "Next target", lambda: self.cycle(1), alone, "target"),
            Action("previous", "Previous target", lambda: self.cycle(-1), alone),
            Action("mode", "Next way of attacking", lambda: self.step((0, 1)), only, "mode"),
            self.offer(
                "aim", label if self.holding else aim, Aim(self.target), "aim" * (not self.holding), self._show_aim
            ),
            self.push_action(),
            *super().actions(),
            Action("longer", "Longer burst", lambda: self.lengthen(1), manual, "rounds"),
            Action("shorter", "Shorter burst", lambda: self.lengthen(-1), manual),
            keep,
            Action("", "Aim for one second only", lambda: screen.give(Aim(self.target), quick.for_a_second())),
            Action("odds", "The odds in full", self._show_odds, own_keys=(ODDS_KEY,)),
        ]

    def _glimpse_rows(self, width: int) -> list[Row]:
        lying = held_aims.lowered(self._view_then, self.target)
        if not shooting.fires_at_a_throw(lying, self.who, self.target):
            return []
        needs = terms.needed(lying.rules, shooting.shot_chances(lying, self.who, Fire(self.target))[0])
        return layout.prose(f"A throw from cover draws the shot too, and it needs {needs}.", width, "dim")

    def _show_odds(self) -> None:
        show_odds(self.screen.app, self._view_then, self.who, self.target, self.option.order)

    @property
    def _bursts(self) -> bool:
        weapon = self.view.weapon(self.who)
        adjustable = weapon is not None and shooting.shortest_burst(self.view.rules, weapon) < weapon.burst
        return adjustable and any(option.rounds > 2 for option in self.options)

    def cycle(self, by: int) -> None:
        self._aim_at(self.targets[(self.targets.index(self.target) + by) % len(self.targets)])

    def lengthen(self, by: int) -> None:
        """Change the long burst, and choose it unless the spray is chosen."""
        if not self._bursts:
            return
        spraying = isinstance(self.option.order, Spray)
        self.rounds = max(
            self.view.rules.shooting.shortest_burst, min(shooting.longest_burst(self.view, self.who), self.rounds + by)
        )
        self.options = attacks.options(self.view, self.who, self.target, self.rounds, push=self.push)
        self.index = max(
            index
            for index, option in enumerate(self.options)
            if isinstance(option.order, (Fire, Spray) if spraying else Fire)
        )

    def step(self, direction: Cell) -> None:
        if direction[1]:
            self.index = (self.index + direction[1]) % len(self.listed)
        else:
            self.cycle(direction[0])

    def pick(self, cell: Cell) -> None:
        other = hidden_at(self.view, self.hidden, cell)
        other = entity_at(self.view, cell) if other is None else other
        if other is None or not self.engage(other):
            self.screen.command()

    def engage(self, other: int) -> bool:
        if other == self.target:
            self.attack()
        elif other in self.targets:
            self._aim_at(other)
        return other in self.targets

    def choose(self, name: str) -> bool:
        kind, _, number = name.partition(":")
        if kind == "option" and int(number) == self.index:
            self.attack()
        elif kind == "option":
            self.index = int(number)
        elif kind == "target":
            self._aim_at(int(number))
        return kind in ("option", "target")

    def focus(self) -> Sequence[Cell]:
        return [self._view_then.at(self.target), self.here]

    def overlay(self) -> tuple[Marks, Marks]:
        view, option, weapon = self._view_then, self.option, self.view.weapon(self.who)
        there = shooting.target_pose(view, self.who, self.target).at
        marks = wash(suppression.beaten_zone(view, self.here, there) if option.rounds > 2 else (), "bad", 9, "°")
        marks |= wash(suppression.wide_zone(view, there, option.rounds), "bad", 9, "°")
        if option.rounds and weapon and not weapon.radius:
            marks |= wash(wear.line_beyond(view, self.here, there), "accent", 10, stroke(self.here, there))
        if option.rounds and weapon and weapon.radius:
            marks |= wash(blasts.zone(view, there, weapon.radius), "bad", 25, "*")
        line = Mark("●" if option.path else stroke(self.here, there), "accent", "accent", 14, "bold", faint=True)
        marks |= dict.fromkeys(option.path or line_of_fire(view.ground, self.here, there)[1:-1], line)
        if option.rounds and (shelter := shelter_against(view, self.target, self.who)):
            marks[shelter.at] = Mark(tint="bad", strength=45)
        return marks, {there: Mark("◎◂", "ground", "accent", 100, "bold")}

    def _target_rows(self, width: int) -> list[Row]:
        """What this target has set up, and the other targets who threaten the crew."""
        view, rows = self.view, []
        if tell := self.tells.get(self.target):
            crew = (view.identity[victim].name for victim in tell.victims if view.side_of(victim) == view.side)
            on = f" on {names}" if (names := ", ".join(crew)) else ""
            rows.append(layout.clip(row(Span(f"! Its {noun(tell)}{on}", "foe bold")), width))
        others = [
            Span(f" !{view.identity[other].name}", "foe bold", f"target:{other}")
            for other in self.targets
            if other != self.target and other in self.tells and self.tells[other].victims
        ]
        return [*rows, layout.clip(row(Span("Threats:", "dim"), *others), width)] if others else rows

    def _spoil_rows(self) -> list[Row]:
        tell = self.tells.get(self.target)
        if tell is None or self.aiming:
            return []
        chance = percent(answers.spoil_chance(self.view, tell, self.option))
        return [row(Span(f"{chance} to {'stop' if tell.act == 'charge' else 'spoil'} it", "good bold"))]

    def panel(self, width: int) -> list[Row]:
        view, target = self.view, self.target
        states = ["hidden"] if self.holding else describe.conditions(view, target)[:1]
        unasked = self.screen.planner.spares_prompts and not hush.is_hushed(view)
        then = "Fires by itself next second:" if unasked else "Next second, if it stays:"
        when = "At once, if it gets up:" if self.holding else then
        path = self.option.path
        note = ", ".join([whole_metres(distance(self.here, self._view_then.at(target))), *states])
        name = Span(f" {view.identity[target].name} ", "ground bold on foe", "next")
        names = ["called shot" if each.called else each.name for each in self.options]
        names += [option.name for option in self.listed[len(names) :]]
        above = [
            layout.heading(name, width, row(Span(note, "dim"))),
            cards.total(view, target, width),
            *self._target_rows(width),
            *attack_rows.table(self.view.rules, self.listed, names, self.index, width),
        ]
        below = [
            *(self._push_rows() if self.push else []),
            *self._spoil_rows(),
            *([row(Span(when, "accent"))] if self.aiming else []),
            *(Preview(view, self.who, path[-1], path).warning(width) if path else []),
            *attack_rows.working(self._view_then, self.who, target, self.option, width),
            *(self._glimpse_rows(width) if self.holding else []),
            *([] if self.push else self._push_rows()),
        ]
        kicks = attack_rows.recoil_table(view, self.who, self.options, width)
        fits = len(above) + len(kicks) + len(below) <= self.screen.panel_room
        wanted = self.screen.stage.header.refereed or (fits and attack_rows.recoil_bites(self.options))
        return above + kicks * wanted + below
