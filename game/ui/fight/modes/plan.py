"""Drawing the plan of any of the crew. It takes no time, and gives no order."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from game.analysis import flanking, places
from game.analysis.tells import arc
from game.analysis.threat import known_enemies
from game.explain.describe import known_as
from game.explain.text import Row, Span, row, sentence
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import Cell
from game.model.refusal import AnyRefusal, Refusal
from game.rules import check
from game.rules.gunfire import blasts, shooting
from game.rules.space import sight
from game.session.plans import drafting
from game.session.plans import steps as s
from game.session.plans.drafting import Addition, Draft
from game.session.plans.steps import Steps, is_casual
from game.session.plans.timetable import Slot
from game.ui.fight import plan_panel
from game.ui.fight.inspect import entity_at
from game.ui.fight.modes.base import CursorMode, Mode, ModeHost
from game.ui.fight.plan_marks import marks_of
from game.ui.map.job_marks import objective_places
from game.ui.map.marks import Marks, wash
from game.ui.toolkit import keys, layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About

Tool = Literal["go", "watch", "spray", "grenade"]
"""What the cursor places. Each is the name of its action."""
_ASKS: dict[Tool, str] = {"watch": "Watch which way?", "spray": "Suppress where?", "grenade": "Throw where?"}
MOST_DOORS = 4
ODDS_STEP, LEAST_ODDS, MOST_ODDS = 10, 0, 90


class PlanMode(CursorMode):
    hides_card = True

    def __init__(self, screen: ModeHost, who: int | None = None) -> None:
        super().__init__(screen)
        self.pace: s.Pace = "run"
        self.covered = True
        self._select(self.who if who is None else who)

    # The plan

    def _select(self, who: int) -> None:
        planner = self.screen.planner
        self.who, self.here = who, self.view.at(self.view.vantage(who))
        vars(self).pop("exposure", None)
        self._earlier: list[Steps] = []
        self._load(() if who in planner.plans and is_casual(planner.plans[who]) else planner.steps(who))
        self.point_at(self.draft.end)

    def _load(self, steps: Steps) -> None:
        self.steps, self.draft = steps, Draft(self.view, self.who, steps)
        self.tool: Tool = "go"
        self._held: int | None = None
        """The place in the plan of the waypoint that is being moved. The draft then stops short of it."""
        self._stops: dict[Tool, list[Cell]] = {}
        self._shown: tuple[object, list[Slot], str] = (None, [], "")
        self._actions: list[Action] = []
        self._buttons: dict[object, plan_panel.PlanButtons] = {}

    def _change(self, steps: Steps) -> None:
        self._earlier.append(self.steps)
        self.screen.planner.draw(self.who, steps)
        self._load(steps)

    def add(self, *steps: s.AnyStep) -> None:
        if len(self.steps) >= drafting.MOST_STEPS:
            self.screen.say(f"A plan has at most {drafting.MOST_STEPS} steps.")
        else:
            self._change(drafting.extended(self.steps, steps))
            self.cursor = self.draft.end

    def _undo(self) -> None:
        """Take back the last change, or the last step if nothing has been changed."""
        steps = self._earlier.pop() if self._earlier else self.steps[:-1]
        self.screen.planner.draw(self.who, steps)
        self._load(steps)

    def _wait(self) -> None:
        """Add a wait for a go-code. If the last step is such a wait already, change it to the next code."""
        last = self.steps[-1] if self.steps else None
        if isinstance(last, s.AwaitCode):
            code = s.GO_CODES[(s.GO_CODES.index(last.code) + 1) % len(s.GO_CODES)]
            self._change((*self.steps[:-1], s.AwaitCode(code)))
        else:
            self.add(s.AwaitCode(self.draft.next_code))

    def _shift_odds(self, by: int) -> None:
        last = self.steps[-1]
        assert isinstance(last, s.FireAtWill)
        self._change((*self.steps[:-1], replace(last, odds=max(LEAST_ODDS, min(MOST_ODDS, last.odds + by)))))

    def _offer(self, title: str, additions: Iterable[Addition], *more: Action) -> None:
        choices = [*(Action("", label, partial(self.add, *steps)) for label, steps in additions), *more]
        self.screen.app.push_screen(Chooser(title, choices, self.screen.perform))

    # The cursor

    def grab(self, cell: Cell) -> bool:
        """Take hold of the waypoint in a cell, in anyone's plan."""
        for who in (self.who, *self.view.squads[self.view.side]):
            if (index := drafting.waypoints(self.screen.planner.steps(who)).get(cell)) is not None:
                if who != self.who:
                    camera = self._keyed
                    self._select(who)
                    self._keyed = camera
                self._load(self.steps)
                self._held, self.draft, self.cursor = index, Draft(self.view, who, self.steps[:index]), cell
                return True
        return False

    @property
    def holding(self) -> bool:
        return self._held is not None

    def _take_up(self, tool: Tool) -> None:
        """Change to a tool. If it is in hand already, use it at the cursor."""
        if tool == self.tool and not self.holding:
            self.confirm()
            return
        self._load(self.steps)
        self.tool = tool
        if tool != "go" and self.stops() and self.cursor not in self.stops():
            self.cycle(1)

    def _pointed_steps(self) -> Steps | str:
        """What the cursor would add to the draft, or why nothing."""
        draft, cell, who = self.draft, self.cursor, self.who
        if self._held is not None:
            return draft.moved(self.steps[self._held :], cell, roughly=True) or Refusal.NO_WAY
        if cell == draft.end:
            return ""
        if self.tool == "watch":
            return (s.KeepWatch(cell),)
        if self.tool == "spray":
            return (s.Suppress(cell),) if sight.clear(draft.view, draft.end, cell) else Refusal.NO_LINE
        if self.tool == "grenade":
            lob = o.Lob(blasts.grenades(draft.view, who)[0], cell)
            return blasts.check_lob(draft.view, who, lob) or (s.Perform(lob),)
        move = draft.move(cell, self.pace, covered=self.covered)
        return move if isinstance(move, AnyRefusal) else (move,)

    def _preview(self) -> tuple[list[Slot], str]:
        """The plan as it would be, and why the cursor adds nothing, if it does not."""
        state = (self.cursor, self.tool, self.pace, self.covered)
        if state != self._shown[0]:
            more, table = self._pointed_steps(), self.draft.table
            if isinstance(more, str):
                self._shown = (state, table.then(*self.steps[len(table.slots) :]).slots, more)
            else:
                self._shown = (state, table.then(*more).slots, "")
        return self._shown[1:]

    def confirm(self) -> None:
        cell, more = self.cursor, self._pointed_steps()
        if self._held is not None:
            if moved := self.draft.moved(self.steps[self._held :], cell):
                self._change((*self.steps[: self._held], *moved))
            else:
                self._load(self.steps)
        elif self.tool == "go" and self._uses(cell):
            return
        elif isinstance(more, str):
            self.screen.say(f"{sentence(more)}." if more else "Move the cursor first.")
        elif self.tool == "grenade" and len(kinds := self.draft.throws(cell)) > 1:
            self._offer("Which grenade?", kinds)
        else:
            self.add(*more)

    def _uses(self, cell: Cell) -> bool:
        """Choose the friend, take the waypoint or list the uses of whatever is in a cell. False if it has none."""
        view, other = self.view, entity_at(self.view, cell)
        if other is not None and other != self.who and self.engage(other, point=False):
            return True
        if self.grab(cell):
            return True
        if additions := self.draft.at(cell):
            thing = view.hulls.get(cell, other)
            move = self._pointed_steps()
            only_going = [] if isinstance(move, str) or cell in view.hulls else [Addition("Only go there", move)]
            title = view.ground[cell].name if thing is None else known_as(view, thing)
            self._offer(sentence(title), [*additions, *only_going])
        return bool(additions)

    def engage(self, other: int, *, point: bool = True) -> bool:
        if other in self.view.squads[self.view.side] and self.tool == "go":
            self._select(other)
            return True
        return point and super().engage(other)

    def stops(self) -> list[Cell]:
        """For a move: flanks, doors, and the places that a move by hand is offered. Otherwise enemies, then doors."""
        if self.tool not in self._stops:
            draft = self.draft
            doors = draft.doors()[:MOST_DOORS]
            if self.tool != "go":
                cells = [*self.nearest_first(list(known_enemies(self.view).values())), *doors]
            elif draft.view.mount(self.who):
                cells = [area.centre for area, _ in objective_places(self.view, self.view.side)]
            else:
                cells = [*flanking.posts(draft.ways), *doors, *places.worth_going(draft.view, self.who)]
            self._stops[self.tool] = list(dict.fromkeys(cells))
        return self._stops[self.tool]

    # Actions

    def _next_fighter(self) -> None:
        crew = self.view.squads[self.view.side]
        self._select(crew[(crew.index(self.who) + 1) % len(crew)])

    def _next_pace(self) -> None:
        self.pace = s.PACES[(s.PACES.index(self.pace) + 1) % len(s.PACES)]

    def _toggle_way(self) -> None:
        self.covered = not self.covered

    def _back(self) -> None:
        if self.tool == "go" and not self.holding:
            self.screen.command()
        else:
            self._load(self.steps)

    def choose(self, name: str) -> bool:
        kind, _, word = name.partition(":")
        if kind == "pace":
            self.pace = next((pace for pace in s.PACES if pace == word), self.pace)
        elif kind == "way":
            self.covered = word == "covered"
        return bool(word) and kind in ("pace", "way")

    def _step_actions(self) -> list[Action]:
        view, who = self.draft.view, self.who
        weapon, afoot = view.weapon(who), check.hindrance(view, who, o.Go)
        no_gun = None if weapon and weapon.gun else Refusal.NO_GUN
        no_burst = no_gun or (None if weapon and weapon.burst else shooting.check_gun(view, who, burst=True))
        no_grenade = None if blasts.grenades(view, who) else Refusal.NO_GRENADE
        no_odds = None if self.steps and isinstance(self.steps[-1], s.FireAtWill) else "the last step has no odds"
        empty = None if self.steps else "the plan is empty"
        return [
            Action("fire", "Fire at will", partial(self.add, s.FireAtWill())),
            Action("watch", "Watch an arc", partial(self._take_up, "watch"), no_gun),
            Action("spray", "Suppress a place until dry", partial(self._take_up, "spray"), no_burst),
            Action("grenade", "Throw a grenade", partial(self._take_up, "grenade"), no_grenade),
            Action("stance", "Take cover", partial(self.add, s.TakeCover()), afoot),
            Action("reload", "Reload", partial(self.add, s.Perform(o.Reload())), no_gun),
            Action("go-code", "Wait for a go-code; again for the next code", self._wait),
            Action("use", "Aid, board, hack, follow and more", lambda: self._offer("Then", self.draft.others())),
            Action("undo", "Take back the last change", self._undo, None if self._earlier else empty),
            Action("clear", "Clear the plan", partial(self._change, ()), empty, own_keys=("X", "delete")),
            Action("pace", "Run, walk or crawl", self._next_pace, afoot, own_keys=("p",)),
            Action("mode", "The covered way, or the shortest", self._toggle_way, afoot),
            Action("longer", "Fire only at better odds", partial(self._shift_odds, ODDS_STEP), no_odds),
            Action("shorter", "Fire at worse odds too", partial(self._shift_odds, -ODDS_STEP), no_odds),
            Action("go", "", partial(self._take_up, "go")),
        ]

    def actions(self) -> list[Action]:
        self._actions = self._actions or self._step_actions()
        placing = self.tool != "go" or self.holding
        return [
            Action("confirm", "Put it at the cursor", self.confirm, brief="here" if placing else "go"),
            Action("plan", "The next fighter's plan", self._next_fighter, brief="fighter"),
            Action("next", "The next place of note", partial(self.cycle, 1), brief="place"),
            Action("previous", "", partial(self.cycle, -1)),
            *self._actions,
            Action("back", "Back", self._back, brief="cancel" if placing else "done"),
        ]

    def cycle(self, by: int) -> None:
        if self.stops():
            super().cycle(by)

    def about(self) -> About:
        text = (
            "Each click, or Enter, adds a waypoint; on a door, a vehicle or the like it lists what can be done there. "
            "Drag a waypoint to move it, or pick it up with Enter. The times are seconds of the clock, or after a "
            f"go-code. Nothing happens until {keys.shown('run clock')} runs the clock."
        )
        return About("Plans", text, "plans", [action for action in self.actions() if action.label])

    # Drawing

    def _area(self) -> Marks:
        view, who, cell = self.draft.view, self.who, self.cursor
        if self.tool == "watch" and cell != self.draft.end:
            return wash(arc(view, who, cell), "accent", 10, "°")
        if self.tool == "grenade" and not self._preview()[1]:
            radius = view.kit[who].weapons[blasts.grenades(view, who)[0]].radius
            return wash(blasts.zone(view, cell, radius), "bad", 25, "*")
        return {}

    def overlay(self) -> tuple[Marks, Marks]:
        plan = marks_of(self.view, self.who, self._preview()[0], self.screen.cell_width, "accent")
        return self._area() | plan, self.cursor_mark()

    def _note(self, slots: list[Slot], refusal: str, width: int) -> list[Row]:
        """A note on the cell under the cursor."""
        view, cell, terrain = self.draft.view, self.cursor, self.view.ground[self.cursor]
        if self.tool != "go":
            return [row(Span(sentence(refusal), "bad") if refusal else Span(_ASKS[self.tool], "good"))]
        if self.holding:
            return [row(Span("Move it where?", "good"))]
        if terrain.locked or terrain.opens_to or cell in view.hulls:
            return [keys.button("confirm", "what to do with it", "good")]
        if cell in drafting.waypoints(self.steps):
            return [keys.button("confirm", "or a drag moves it", "dim")]
        if refusal or len(slots) == len(self.steps):
            return [row(Span(sentence(refusal), "bad") if refusal else Span("Point at where to go.", "dim"))]
        end, enemies = slots[-1].at, known_enemies(view)
        open_to = [known_as(view, enemy) for enemy, at in enemies.items() if flanking.bare(view, end, at)]
        flanked = [known_as(view, enemy) for enemy in flanking.flanked_from(view, self.who, end)]
        notes = (("Flanks", flanked, "good"), ("No cover from", open_to, "bad"))
        return [
            layout.clip(row(Span(f"{lead} {', '.join(names)}", tone)), width) for lead, names, tone in notes if names
        ]

    def panel(self, width: int) -> list[Row]:
        slots, refusal = self._preview()
        if (state := (self.pace, self.tool, self.covered)) not in self._buttons:
            self._buttons[state] = plan_panel.buttons(self.actions(), self.pace, self.tool, covered=self.covered)
        sheet = plan_panel.PlanSheet(self.view, self.who, slots, len(self.draft.steps))
        note = self._note(slots, refusal, width)
        return plan_panel.rows(sheet, self._buttons[state], note, width, self.screen.side.size.height)


def dragging(mode: Mode, origin: Cell) -> Mode:
    """The mode that goes on with a drag from a cell: one that has hold of the waypoint there, if there is one."""
    planning = mode if isinstance(mode, PlanMode) else PlanMode(mode.screen)
    return planning if planning.holding or planning.grab(origin) else mode
