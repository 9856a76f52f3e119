"""The referee's hand on the map: choosing a unit, and placing, moving and removing."""

from functools import partial
from pathlib import Path

from game.content import squads
from game.engine.refereeing import is_unit, objection
from game.explain.text import Row, Span, row
from game.model import components as c
from game.model.errors import BadInput, fault_of
from game.model.footprint import footprint
from game.model.geometry import COMPASS, Cell
from game.model.rulings import Dismiss, Enlist, Remodel, Shift
from game.model.setup import NOBODY
from game.model.terrain import DOOR, LOCKED_DOOR, OPEN_DOOR
from game.record.folder import name_of
from game.session.enlisting import Contingent, Pattern, patterns
from game.ui.fight.inspect import cell_rows, entities_at, fighter_rows, thing_rows
from game.ui.map.marks import Mark, Marks, initial
from game.ui.referee.form import UnitForm
from game.ui.referee.painting import Painting
from game.ui.referee.tool import CursorTool, ToolHost
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt
from game.ui.toolkit.typed_path import completed, typed_path

EAST = COMPASS.index("east")
DOORS = (DOOR, OPEN_DOOR, LOCKED_DOOR)
"""In the order in which the referee turns them."""


def _squad_option(path: Path) -> Option:
    """A squad that cannot be read is still listed, and choosing it shows what is wrong."""
    try:
        squad = squads.load_squad(path)
    except BadInput:
        return Option(name_of(path), "it cannot be read", path)
    return Option(squad.name, ", ".join(member["name"] for member in squad.members), path)


class Choosing(CursorTool):
    def __init__(self, screen: ToolHost, cursor: Cell, chosen: int | None = None) -> None:
        super().__init__(screen, cursor)
        self._chosen = chosen

    @property
    def who(self) -> int | None:
        """The unit under the cursor: of several, the one that was last gone to."""
        there = [who for who in entities_at(self.scene, self.cursor) if is_unit(self.scene, who)]
        return self._chosen if self._chosen in there else next(iter(there), None)

    def actions(self) -> list[Action]:
        no_one = "there is no unit under the cursor" if self.who is None else None
        no_door = None if no_one and self.scene.ground[self.cursor] in DOORS else "there is no free door here"
        return [
            Action("confirm", "Edit this unit", self._edit, no_one, "edit"),
            Action("confirm", "Open, shut or lock this door", self._work_door, no_door, "open, shut, lock"),
            Action("move", "Move this unit", self._move, no_one, "move", ("m",)),
            Action("remove", "Take this unit off the table", self._remove, no_one, "remove", ("x", "delete")),
            Action("place here", "Place a new unit", self.place, brief="place", own_keys=("P", "p")),
            Action("ground", "Change the ground", self.paint, brief="ground", own_keys=("g",)),
            Action("next", "Next unit", partial(self._cycle, 1), brief="next"),
            Action("previous", "Previous unit", partial(self._cycle, -1)),
            Action("back", "Back to the fight", self.screen.play_on, brief="play on"),
        ]

    def _cycle(self, by: int) -> None:
        units, who = sorted(who for who in self.scene.place if is_unit(self.scene, who)), self.who
        if units:
            self.go_to(units[(min(0, by) if who is None else units.index(who) + by) % len(units)])

    def go_to(self, who: int) -> None:
        if is_unit(self.scene, who):
            self._chosen = who
            self.cursor = self._keyed = self.scene.at(who)

    def _edit(self) -> None:
        if (who := self.who) is not None:
            self.screen.app.push_screen(UnitForm(self.scene, who, self.screen.stage.home, self.screen.rule))

    def _work_door(self) -> None:
        door = DOORS[(DOORS.index(self.scene.ground[self.cursor]) + 1) % len(DOORS)]
        self.screen.rule(Remodel((self.cursor,), door.char))

    def paint(self) -> None:
        def leave(cursor: Cell) -> None:
            self.screen.use(Choosing(self.screen, cursor))

        self.screen.use(tool := Painting(self.screen, self.cursor, leave))
        tool.pick()

    def _move(self) -> None:
        if (who := self.who) is not None:
            self.screen.use(Moving(self.screen, who))

    def _remove(self) -> None:
        if (who := self.who) is not None:
            self.screen.rule(Dismiss(who))

    def place(self) -> None:
        def take_up(option: Option) -> None:
            assert isinstance(option.value, Pattern)
            self.screen.use(Fielding(self.screen, self.cursor, option.value))
            self.screen.redraw()

        options = [Option(one.name, one.summary, one) for one in patterns()]
        self.screen.app.push_screen(Picker("Place", options, take_up))

    def bring_squad(self) -> None:
        """Ask for a squad to place, either one of the player's own or one from any file."""

        def take_up(path: Path) -> None:
            self.screen.use(Mustering(self.screen, self.cursor, Contingent(squads.load_squad(path), self.scene.rules)))
            self.screen.redraw()

        def choose(option: Option) -> None:
            if isinstance(option.value, Path):
                take_up(option.value)
            else:
                self.screen.app.push_screen(
                    Prompt(
                        "A squad's file",
                        "",
                        lambda text: take_up(typed_path(text)),
                        check=fault_of(lambda text: squads.load_squad(typed_path(text))),
                        complete=partial(completed, suffix=".toml"),
                    )
                )

        options = [*map(_squad_option, squads.saved()), Option("From a file…", "type its path, or drop it here")]
        self.screen.app.push_screen(Picker("Bring in a squad", options, choose))

    def point(self, cell: Cell, button: int) -> None:
        """A click chooses, and a second one edits. The camera follows a click on bare ground."""
        if button == 1 and cell == self.cursor:
            self.screen.click("confirm")
        elif button == 1:
            self.cursor = cell
            self._keyed = cell if self.who is None else self._keyed
        elif button:
            self.screen.play_on()

    def marks(self) -> Marks:
        if self.who is None:
            return {self.cursor: Mark("╳ ", "ground", "accent", 100, "bold", faint=True)}
        return dict.fromkeys(self.scene.cells(self.who), Mark("", "", "accent", 100))

    def panel(self, width: int) -> list[Row]:
        scene, who, home = self.scene, self.who, self.screen.stage.home
        if who is None:
            advice = layout.prose(
                "Point at a unit to edit, move or remove it, or at a door to open, shut or lock it.", width, "dim"
            )
            return [*cell_rows(scene, self.cursor, home, width), [], *advice]
        place = layout.heading(
            Span(scene.side_of(who) or "no side", "dim bold"), width, row(Span(str(list(self.cursor)), "dim"))
        )
        return [place, *(fighter_rows if who in scene.body else thing_rows)(scene, who, home, width)]


class Carrying(CursorTool):
    """A unit follows the cursor, until it is put down."""

    def __init__(
        self, screen: ToolHost, cursor: Cell, name: str, side: str, chassis: c.Chassis | None, heading: int
    ) -> None:
        super().__init__(screen, cursor)
        self.name, self.side, self.chassis, self.heading = name, side, chassis, heading

    def ruling(self) -> Enlist | Shift:
        raise NotImplementedError

    def put_down(self) -> None:
        self.screen.rule(self.ruling())

    def actions(self) -> list[Action]:
        turn = Action("turn", "Turn it", self._turn, brief="turn", own_keys=("r",))
        return [
            Action("confirm", "Put it here", self.put_down, objection(self.scene, self.ruling()), "put it here"),
            *([turn] if self.chassis else []),
            Action("back", "Done", self._leave, brief="back"),
        ]

    def _turn(self) -> None:
        self.heading = (self.heading + 1) % len(COMPASS)

    def _leave(self) -> None:
        self.screen.use(Choosing(self.screen, self.cursor))

    def point(self, cell: Cell, button: int) -> None:
        self.cursor = cell
        if button:
            self.screen.click("confirm" if button == 1 else "back")

    def marks(self) -> Marks:
        tone = "bad" if objection(self.scene, self.ruling()) else "good"
        if self.chassis is None:
            letter = initial(self.name, friend=self.side == self.screen.stage.home)
            return {self.cursor: Mark("╳ " if tone == "bad" else f"{letter} ", "ground", tone, 100, "bold", faint=True)}
        cells = footprint(self.cursor, self.chassis.width, self.chassis.length, self.heading)
        glyph = "╳ " if tone == "bad" else "↑◥→◢↓◣←◤"[self.heading] + " "
        return dict.fromkeys(cells, Mark(glyph, "ground", tone, 100, "bold", faint=True))

    def panel(self, width: int) -> list[Row]:
        fault = objection(self.scene, self.ruling())
        seated = not self.chassis and self.cursor in self.scene.hulls
        verdict = f"Not there: {fault}." if fault else "It takes a seat." if seated else "There is room."
        return [
            layout.heading(Span(f" {self.name} ", "ground bold on accent"), width, row(str(list(self.cursor)))),
            *([layout.clickable(row(Span("heading ", "dim"), COMPASS[self.heading]), "turn")] if self.chassis else []),
            *layout.prose(verdict, width, "bad" if fault else "good"),
        ]


class Moving(Carrying):
    def __init__(self, screen: ToolHost, who: int) -> None:
        scene = screen.session.world.truth
        heading = scene.motion[who].heading if who in scene.motion else 0
        identity = scene.identity[who]
        super().__init__(screen, scene.at(who), identity.name, identity.side, scene.chassis.get(who), heading)
        self.who = who

    def ruling(self) -> Shift:
        return Shift(self.who, self.cursor, self.heading)

    def put_down(self) -> None:
        self.screen.use(Choosing(self.screen, self.cursor, self.who))
        super().put_down()


class Recruiting(Carrying):
    """Newcomers follow the cursor, for a side that can be chosen."""

    def __init__(self, screen: ToolHost, cursor: Cell, name: str, summary: str, chassis: c.Chassis | None) -> None:
        sides = screen.session.header.setup.sides
        super().__init__(screen, cursor, name, sides[-1], chassis, EAST)
        self._summary, self._sides = summary, (*sides, NOBODY) if chassis else sides

    def actions(self) -> list[Action]:
        *first, last = super().actions()
        return [*first, Action("next", "For another side", self._next_side, brief="side"), last._replace(brief="done")]

    def _next_side(self) -> None:
        self.side = self._sides[(self._sides.index(self.side) + 1) % len(self._sides)]

    def panel(self, width: int) -> list[Row]:
        title, *rest = super().panel(width)
        tone = "friend" if self.side == self.screen.stage.home else "foe" if self.side else "stone"
        side = row(Span("side ", "dim"), Span(f"◂ {self.side or 'none'} ▸", f"{tone} bold"))
        return [title, layout.clickable(side, "next"), *rest, [], *layout.prose(self._summary, width, "dim")]


class Fielding(Recruiting):
    """Places a unit from the catalogue. The tool stays active afterwards, so that several can be placed."""

    def __init__(self, screen: ToolHost, cursor: Cell, pattern: Pattern) -> None:
        chassis = pattern.unit.part(c.Chassis) if pattern.unit.has(c.Chassis) else None
        super().__init__(screen, cursor, pattern.name, pattern.summary, chassis)
        self.pattern = pattern

    def ruling(self) -> Enlist:
        return self.pattern.enlist(self.fight.world, self.side, self.cursor, self.heading)


class Mustering(Recruiting):
    """A whole squad, which gathers round the cursor."""

    def __init__(self, screen: ToolHost, cursor: Cell, party: Contingent) -> None:
        super().__init__(screen, cursor, party.name, ", ".join(name for name, _ in party.members), None)
        self.party, self.side = party, screen.session.header.setup.sides[0]

    def ruling(self) -> Enlist:
        return self.party.enlist(self.fight.world, self.side, self.cursor)

    def put_down(self) -> None:
        self._leave()
        super().put_down()

    def marks(self) -> Marks:
        if objection(self.scene, ruling := self.ruling()):
            return super().marks()
        friend = self.side == self.screen.stage.home
        return {
            one.part(c.Place).at: Mark(
                f"{initial(one.part(c.Identity).name, friend=friend)} ", "ground", "good", 100, "bold", faint=True
            )
            for one in ruling.recruits
            if one.has(c.Place)
        }
