"""The mode a turn starts in: keys step and give orders, and the mouse previews and goes."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from game.analysis import attacks, hush
from game.analysis.alternatives import Kind
from game.analysis.default_action import Choices
from game.analysis.mounted_guns import better_gun
from game.analysis.suggestion import Suggestion, watches_blind
from game.explain.core.wording import rescues
from game.explain.subjects import offered
from game.explain.text import Row, Span, row, sentence
from game.model import orders as o
from game.model.geometry import Cell, neighbours
from game.model.refusal import Refusal
from game.rules import check
from game.rules.gunfire import blasts, breaching, shooting
from game.rules.space import movement, sight
from game.rules.stealth import tricks
from game.rules.vehicles import riding
from game.session.plans import quick
from game.session.plans.conduct import in_contact
from game.ui.fight import moving_out
from game.ui.fight.alarm import alarm_rows, arc_rows, cooked_rows
from game.ui.fight.alternative_rows import KEYS
from game.ui.fight.exposure import exposure_rows
from game.ui.fight.guard_rows import guard_rows
from game.ui.fight.inspect import cell_rows, entity_at
from game.ui.fight.modes.aim import AimMode, hidden_at
from game.ui.fight.modes.base import Mode
from game.ui.fight.modes.breach import BreachMode
from game.ui.fight.modes.cast import CastMode
from game.ui.fight.modes.chore_actions import ChoreActions
from game.ui.fight.modes.distract import DistractMode
from game.ui.fight.modes.go import GoMode, go_by_click
from game.ui.fight.modes.lob import LobMode, ScanMode
from game.ui.fight.modes.look import LookMode
from game.ui.fight.modes.plan import PlanMode
from game.ui.fight.modes.rising import get_up
from game.ui.fight.modes.spray import SprayMode
from game.ui.fight.modes.taking_up import is_final, take_up
from game.ui.fight.modes.watch import WatchMode
from game.ui.fight.preview import Preview
from game.ui.fight.second_click import ASKS, LINE_AGAIN, lit_line
from game.ui.fight.turn import TurnPanel
from game.ui.map import camera
from game.ui.map.marks import Marks
from game.ui.toolkit import drumming, keys, layout
from game.ui.toolkit.dialogs import Confirmation
from game.ui.toolkit.keys import Action

_LACKS = {
    "distract": "there is no guard to lure, and no lamp to put out",
    "jack": "this fighter has no deck",
    "cast": "this fighter knows no spell",
    "grenade": "this fighter has no grenade",
    "breach": "this fighter has no wall charge",
    "perk": "no perk of this fighter gives it an action now",
    "scan": "that takes a vehicle with sensors",
}
"""What a speciality's key says to a fighter who is not offered it."""
_OPEN_A_CURSOR = ("grenade", "breach", "scan")
_BERTHS = {"fire": len("attack"), "go": len("go"), "end turn": len("end"), "stance": len("down")}
"""The orders that keep their places on the key bar from turn to turn, with room for the longest word of each."""


class CommandMode(Mode):
    _pointed: Cell | None = None
    _preview: Preview | None = None

    @cached_property
    def turn(self) -> TurnPanel:
        panel = TurnPanel(self.exposure, self.known_tells(), self.screen.fight.steadfast)
        self.screen.planner.discretion.remind(panel)
        panel.habit = self.screen.aim_habits.get(self.who)
        return panel

    @cached_property
    def _chores(self) -> ChoreActions:
        return ChoreActions(self, Action("fire", "Attack…", lambda: self.aim(push=True), self.turn.cannot_fire))

    @property
    def needs_room(self) -> bool:
        return len(self.turn.offered) > 1 and not self.turn.alternatives.threats

    def _open(self, *kinds: Kind, otherwise: Callable[[], None]) -> Callable[[], None]:
        """What a key does: it takes up the alternative that the panel shows under it, if there is one."""

        def run() -> None:
            one = self.turn.alternatives.first(*kinds)
            return take_up(self.screen, one, self.turn.offered) if one else otherwise()

        return run

    @cached_property
    def _reach(self) -> Marks:
        return {} if check.hindrance(self.view, self.who, o.Go) else self.reach

    def actions(self) -> list[Action]:
        return self._actions

    @cached_property
    def _actions(self) -> list[Action]:
        view, who, screen = self.view, self.who, self.screen
        down, watch = view.stance[who].down, attacks.best_watch(view, who)
        no_burst = check.hindrance(view, who, o.Spray) or shooting.check_gun(view, who, burst=True)
        shots = {1: "a single", 2: "a double"}
        other = o.Watch(1 if watch.shots == 2 else 2, watch.toward)
        verb = "attack" if shooting.check_gun(view, who) else "fire"
        label = f"Get up and {verb}" if self.turn.must_rise else verb.capitalize()
        rise = self.offer("stance", "Get up", o.Rise(), "up", lambda: get_up(self))
        no_aim = None if self.turn.hidden else self.turn.cannot_fire
        if self.turn.cannot_fire and self.turn.hidden:
            label, verb = "Hold an aim on an enemy's cover", "aim"
        actions = [
            self._mounted_fire() or Action("fire", label, self.aim, no_aim, verb),
            self._obvious(),
            Action("next", "", self._open("spoil", "pin", otherwise=self.aim), None if self.turn.targets else no_aim),
            Action("aim", "", self._open("aim", "hold aim", otherwise=self.aim), no_aim),
            *self._specialities(),
            *moving_out.actions(screen),
            Action(
                "go",
                "Go to a place",
                self._open("leave", otherwise=lambda: screen.enter(GoMode(screen, None, self.turn.offered))),
                check.hindrance(view, who, o.Go),
                "go",
            ),
            self.offer("end turn", "End the turn", o.Wait(), "end"),
            rise if down else self.offer("stance", "Get down", o.Drop(), "down"),
            self._chores.reload(),
            self._watch("watch", f"Watch: {shots[watch.shots]} at an enemy who moves", watch, "watch"),
            *self._chores.uses(self.turn.alternatives.first("aid")),
            Action(
                "undo",
                "Take back the last step",
                screen.undo,
                None if screen.fight.can_undo else "no step that revealed nothing",
                "undo",
            ),
            self._chores.push(),
            Action(
                "spray",
                "Spray a place",
                self._open("spray", otherwise=lambda: screen.enter(SprayMode(screen))),
                no_burst,
                "spray",
            ),
            Action("look", "Look", lambda: screen.enter(LookMode(screen)), brief="look"),
            self._watch("", f"Watch with {shots[other.shots]}", other),
            self._watch("keep watching", "Keep watching", watch, keep=True),
            self.offer("hold", "Hold here", o.Wait(), run=lambda: screen.give(o.Wait(), quick.holding())),
            *(self._follow(friend) for friend in view.squads[view.side][:8] if friend != who and not view.mount(who)),
            *self._chores.family("switch", "Change weapon", offered(view, who, "switch"), Refusal.NO_WEAPON),
            *(self._chores.carry_out("", *chore[:3]) for chore in offered(view, who, "more")),
            self.offer("", "Withdraw: this fighter leaves the fight for good", o.Withdraw(), run=self._ask_to_withdraw),
            *(Action(name, "", screen.command, lack) for name, lack in _LACKS.items()),
        ]
        return [action._replace(berth=_BERTHS.get(action.name, 0)) for action in actions]

    def _mounted_fire(self) -> Action | None:
        """A rider who works none of the vehicle's guns takes the best first. Tab still aims its own weapon."""
        mount = self.view.mount(self.who)
        gun = better_gun(self.view, self.who) if mount and mount.gun is None else None
        if gun is None:
            return None
        return Action(
            "fire", "Take the best gun and fire", lambda: self.screen.give(gun, then=self._aim_if_able), brief="fire"
        )

    def _obvious(self) -> Action:
        """What Enter does, as the panel says."""
        default = self.turn.default
        if default is None:
            return Action("confirm", "", self.screen.command, self.turn.cannot_fire or "no target worth a shot")
        return self.offer("confirm", "", default.order, run=lambda: self._take(default))

    def _take(self, default: Suggestion) -> None:
        if default.attack and self.turn.gives_pause(default.attack):
            self.screen.enter(AimMode(self.screen, default.enemy, remembering=False))
            self.screen.guard.arm(drumming.PAUSE)
        else:
            self.screen.give(default.order, quick.carrying_on(self.view, self.who, default))

    def _watch(self, name: str, label: str, order: o.Watch, brief: str = "", *, keep: bool = False) -> Action:
        """One who could see nothing from behind its cover gets up first. A watch all round has no arc to choose."""
        screen, who = self.screen, self.who

        def watch() -> None:
            if name == "watch" and order.toward is not None:
                screen.enter(WatchMode(screen))
            else:
                screen.give(order, quick.watching(screen.fight.view, who, order) if keep else ())

        if not watches_blind(self.view, who) or check.refusal(self.view, who, order):
            return self.offer(name, label, order, brief, watch)
        label = f"Get up and {label[0].lower()}{label[1:]}"
        stuck = (
            check.refusal(self.view, who, o.Rise()) and "it cannot get up, and would see nothing from behind its cover"
        )
        return Action(name, label, lambda: get_up(self, watch), stuck, brief)

    def choose(self, name: str) -> bool:
        if name.startswith(ASKS):
            if self.second_click.comes(name := name.removeprefix(ASKS), LINE_AGAIN):
                self.screen.click(name)
            return True
        screen, steps = self.screen, len(self.screen.fight.steps)
        line, (kind, _, number) = lit_line(screen.side.rows, name), name.partition(":")
        if name == "flank":
            screen.enter(going := GoMode(screen))
            going.next_post()
            line = line if going.cursor != going.here else None
        elif kind == "alternative" and int(number) < len(self.turn.offered):
            take_up(screen, self.turn.offered[int(number)], self.turn.offered)
        elif name == "cooked":
            screen.click("grenade")
        else:
            return kind == "alternative"
        if line and screen.mode is not self and len(screen.fight.steps) == steps:
            screen.side.keep_under_pointer(line)
            screen.say(LINE_AGAIN)
        return True

    def engage(self, other: int) -> bool:
        """Aim at the one who was clicked. The click may only be to see who it is, so it never gets a fighter up."""
        able = other in self.turn.targets and not (self.turn.must_rise or self.turn.cannot_fire)
        if able := able or other in self.turn.hidden:
            self.aim(other)
        return able

    def _specialities(self) -> Iterable[Action]:
        """What only some fighters can do, and so is offered only to them."""
        view, who, screen = self.view, self.who, self.screen
        if who in view.deck:
            yield from self._chores.family(
                "jack", "Jack in, or rig", offered(view, who, "jack"), "no net or vehicle to link to"
            )
        if knacks := offered(view, who, "perk"):
            yield from self._chores.family("perk", "Use a perk", knacks, "")
        if view.sheet[who].spells:
            yield Action(
                "cast",
                "Cast a spell",
                lambda: screen.enter(CastMode(screen)),
                check.hindrance(view, who, o.Cast),
                "cast",
            )
        if blasts.grenades(view, who):
            yield Action(
                "grenade",
                "Throw the cooked grenade" if blasts.is_cooked(view, who) else "Throw a grenade",
                self._open("smoke", "screen", "grenade", otherwise=lambda: screen.enter(LobMode(screen))),
                check.refusal(view, who, o.Prime()),
                "grenade",
                rare=blasts.is_cooked(view, who),
            )
        if view.rules.stealth.cones and (hush.is_hushed(view) or tricks.fittings(view, view.side)):
            label, refusal = "Toss a coin, or put out a lamp or camera", check.hindrance(view, who, o.Lure)
            brief = "distract" * hush.is_hushed(view)
            yield Action("distract", label, lambda: screen.enter(DistractMode(screen)), refusal, brief)
        if breaching.charges(view, who):
            walls = [check.refusal(view, who, o.Breach(cell)) for cell in neighbours(self.here)]
            refusal = None if None in walls else next((why for why in walls if why is not Refusal.NO_WALL), walls[0])
            yield Action(
                "breach", "Set a wall charge", lambda: screen.enter(BreachMode(screen)), refusal, "charge", rare=True
            )
        if sight.has_sensors(view, who):
            yield Action(
                "scan",
                "Scan the ground",
                lambda: screen.enter(ScanMode(screen)),
                check.hindrance(view, who, o.Scan),
                "scan",
                rare=True,
            )

    def _ask_to_withdraw(self) -> None:
        screen, name = self.screen, self.view.identity[self.who].name
        question = f"Withdraw {name}? There is no coming back."
        screen.app.push_screen(Confirmation(question, "Stay and fight", "Withdraw", lambda: screen.give(o.Withdraw())))

    def _follow(self, leader: int) -> Action:
        def follow() -> None:
            self.screen.planner.follow(self.who, leader)
            self.screen.proceed()

        return Action("", f"Follow {self.view.identity[leader].name}", follow)

    def aim(self, target: int | None = None, *, push: bool = False) -> None:
        screen = self.screen
        if self.turn.must_rise and target is None:
            get_up(self, lambda: self._aim_if_able(push))
        else:
            screen.enter(AimMode(screen, target, push=push))

    def _aim_if_able(self, push: bool = False) -> None:
        """It opens on an enemy who has set something up against the crew, if one is in line."""
        choices = Choices(self.screen.fight.view, self.who)
        if choices.enemies or choices.hidden:
            crew, found = choices.view.squads[choices.view.side], self.known_tells()
            menaces = (tell.who for tell in found if tell.who in choices.enemies and set(crew) & set(tell.victims))
            self.screen.enter(AimMode(self.screen, next(menaces, None), push=push))
        else:
            self.screen.say("No enemy in sight from here.")

    def step(self, direction: Cell) -> None:
        view, who = self.view, self.who
        cell = (self.here[0] + direction[0], self.here[1] + direction[1])
        other = view.occupant.get(cell)
        if refusal := check.hindrance(view, who, o.Go):
            self.screen.say(f"{sentence(refusal)}: {keys.shown('use')} lists what can be done.")
            return
        if other is not None and view.hostile(view.side, other):
            self.screen.give(self.turn.bump(other))
            return
        if view.ground[cell].locked or cell in view.hulls:
            self.screen.perform(self._chores.at(cell))
            return
        path: tuple[Cell, ...] = (cell,)
        while (other := view.occupant.get(path[-1])) is not None and not view.hostile(view.side, other):
            path += ((path[-1][0] + direction[0], path[-1][1] + direction[1]),)
        cost = sum(hop.cost for hop in movement.hops(view, who, path))
        if cost <= movement.run_left(view, who):
            self.screen.give(o.Go(path))
        elif view.stance[who].spent and in_contact(view):
            self.screen.say(f"No Move left this second. Press {keys.shown('end turn')} to end the turn.")
        else:
            self.screen.travel(path[-1])

    def target_at(self, cell: Cell) -> int | None:
        other = entity_at(self.view, cell)
        return other if other in self.turn.targets else None

    def hover(self, cell: Cell) -> None:
        self._pointed = None if cell == self.here else cell
        self.hides_card = self._pointed is not None and entity_at(self.view, cell) is not None
        bare = self._pointed and self._reach and not self.hides_card and not self.view.ground[cell].solid
        self._preview = Preview(self.view, self.who, cell) if bare else None

    def _can_help_at(self, cell: Cell) -> bool:
        """Whether someone lies there who could be staunched or dragged from here."""
        orders = (chore.order for chore in rescues(self.view, self.who))
        return any(isinstance(order, o.Staunch | o.Drag) and self.view.at(order.target) == cell for order in orders)

    def pick(self, cell: Cell) -> None:
        """A click goes to a place, aims, helps the fallen, and gets into a vehicle that no enemy is using."""
        view, other = self.view, entity_at(self.view, cell)
        boardable = (
            other is not None and other in view.chassis and view.side_of(other) not in view.squads.keys() - {view.side}
        )
        if (hidden := hidden_at(view, self.turn.hidden, cell)) is not None:
            self.aim(hidden)
        elif other is None and self._can_help_at(cell):
            self.screen.perform(self._chores.within_reach())
        elif other is None:
            go_by_click(self, cell)
        elif other == self.who:
            self.screen.click("more" if movement.walk_left(view, other) >= 0 else "end turn")
        elif boardable and (view.mount(self.who) or riding.within_reach(view, self.who, other)):
            self.screen.perform(self._chores.at(cell))
        elif boardable:
            go_by_click(self, cell)
        elif other in self.turn.targets:
            self.aim(other)
        elif other in view.squads[view.side]:
            self.screen.enter(PlanMode(self.screen, other))
        else:
            self.screen.enter(LookMode(self.screen, cell))

    @cached_property
    def _focus(self) -> Sequence[Cell]:
        return camera.of_turn(self.exposure, self.turn.foremost)

    def focus(self) -> Sequence[Cell]:
        return self._focus

    def overlay(self) -> tuple[Marks, Marks]:
        move = self._preview or (None if self.screen.briefing_up else self.turn.suggested_move)
        return (self._reach | move.marks() if move else self._reach), {}

    def panel(self, width: int) -> list[Row]:
        view = self.view
        if self._preview:
            return self._over_enter(self._preview.rows(self.exposure, width, self.screen.fight.steadfast), width)
        if self._pointed and self.hides_card:
            return self._over_enter(cell_rows(view, self._pointed, view.side, width), width)
        if self.screen.briefing_up:
            return self.screen.briefing_panel(width)
        threats, found = self.turn.alternatives.threats, self.known_tells()
        over = self.fire_warning(width) + cooked_rows(view, self.who, width)
        over += alarm_rows(view, self.who, threats, width) or arc_rows(view, self.who, found, width)
        hushed, openings = hush.is_hushed(view), self.openings(width)
        dangers = (
            guard_rows(view, self.who, width) if hushed else exposure_rows(self.exposure, self.exposure.staying, width)
        )
        kept = 1 + bool(self.exposure.flanker(self.exposure.staying)) if threats else 3
        room = self.screen.panel_room - len(over) - len(openings) - min(len(dangers), kept)
        return self.second_click.guarding([*over, *self.turn.rows(width, room), *openings, *dangers], self._final)

    def _over_enter(self, pointed: list[Row], width: int) -> list[Row]:
        """What the pointer rests on is for a click, so Enter's own order stays in sight below it."""
        enter = [] if self.screen.briefing_up else self.turn.enter_rows(width)[:3]
        below = [layout.heading("With no click", width), *enter] if enter else []
        return pointed[: self.screen.panel_room - len(below)] + below if below else pointed

    @cached_property
    def _final(self) -> set[str]:
        """The actions of the panel's lines that give an order at once. The other lines open a mode or a list."""
        listed = (f"alternative:{at}" for at, one in enumerate(self.turn.offered) if is_final(self.view, self.who, one))
        openings = (each for each in self.actions() if each.rare and each.name not in _OPEN_A_CURSOR)
        jobs = (each.name for each in openings if not each.label.endswith("…"))
        return {"confirm", "keep watching", "fire", *listed, *jobs}

    def fire_warning(self, width: int) -> list[Row]:
        """For a fighter in a burning wreck."""
        seat = self.view.seat.get(self.who)
        if seat is None or not self.view.hull[seat.vehicle].fuse:
            return []
        return layout.prose(f"ON FIRE, and about to explode. {keys.shown('use')} gets out.", width, "foe bold")

    def openings(self, width: int) -> list[Row]:
        """What this fighter could do here and now that it usually cannot, and that the key bar may have no room for."""
        listed = {KEYS[one.kind][0] for one in self.turn.offered} | {"grenade"}
        return [
            layout.clickable(line, action.name)
            for action in self.actions()
            if action.rare and action.refusal is None and action.name not in listed
            for line in layout.wrap(row(Span(f"{action.key} ", "accent bold"), action.label), width, 2)
        ]
