"""The squad builder. Every change is checked, and saved at once."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random

from textual.app import ComposeResult

from game.campaign import recruiting
from game.campaign.lore import lore
from game.content import keeping, squads
from game.content.entry import LONGEST_NAME, printable
from game.content.squads import MOST_MEMBERS, SPECIALITIES, Member, Squad
from game.content.typed_figures import MOST_SKILL, MOST_STAT, read_figures
from game.content.writing import to_toml
from game.explain.text import Row, Span, row, sentence
from game.model.components import STATS, Sheet
from game.model.errors import BadInput, fault_of
from game.model.ruleset.prose import filled
from game.model.words import Skill, Stat
from game.rules.core.fighters import SKILLS
from game.rules.core.perks import PERKS
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.forms import Field, Fields, Form, Number, ask, attempt, turned
from game.ui.toolkit.key_bar import KeyBar
from game.ui.toolkit.keys import Action
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.page import Page
from game.ui.toolkit.panel import Panel
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt
from game.ui.workshop.designer import needs_name
from game.ui.workshop.outfitting import Outfitter
from game.ui.workshop.sheets import sheet_rows, worked_out

FIRST_FOUR = ("gunner", "criminal", "medic", "decker")
FORM_WIDTH, SHEET_WIDTH = 40, 35
_ELSEWHERE = "The squad's file was changed elsewhere, and has been read again."
_STAT_NOTES = {
    "STR": "Strength: control of recoil, melee damage, and athletics.",
    "CON": "Constitution: with SIZ, hit points.",
    "SIZ": "Size: with CON, hit points; with DEX, Move.",
    "DEX": "Dexterity: who acts first, Move, shooting, athletics and handling.",
    "INT": "Intellect: hit points in the net, tech skills and handling.",
    "POW": "Power: Nerve, Luck, shooting, tech skills and magic.",
    "CHA": "Charisma: contacts.",
}


def new_squad(name: str, dice: Random) -> Path:
    squad = Squad(name, [])
    for speciality in FIRST_FOUR:
        squad.members.append(recruiting.recruit(speciality, squad.members, dice))
    return keeping.keep_new(squads.FOLDER, name, to_toml(squad.table))


class SquadBuilder(Page):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.file, self._dice = squads.SquadFile(path), Random()
        self._top, self._body, self._keys = Panel("top", "raised"), Panel("menu", "ground"), KeyBar()
        self.fields = Fields(self, self._items)
        self.index, self.refusal = 0, ""
        self._past: list[tuple[str, int]] = []
        self._trouble = ""

    @property
    def squad(self) -> Squad:
        return self.file.squad

    @property
    def member(self) -> Member:
        return self.squad.members[self.index]

    # Changes

    def _catch_up(self) -> bool:
        """Reload the file if it was changed elsewhere, and return whether it was. That clears the history for undo."""
        if self.file.unsaved or not self.file.stale:
            return False
        name = self.member["name"]
        self.file.reload()
        names = [member["name"] for member in self.squad.members]
        self.index = names.index(name) if name in names else min(self.index, len(names) - 1)
        self._past.clear()
        return True

    def _follows_file(self) -> bool:
        """Catch up with the file before a key or a click.

        Return False if the member on show has gone, so that the input is ignored.
        """
        name, self.refusal = self.member["name"], ""
        with suppress(BadInput):  # A mistake in the file is named when a change is tried.
            if self._catch_up():
                self.refusal = _ELSEWHERE
        return bool(self.member["name"] == name)

    def _require_fresh(self) -> None:
        if self._catch_up():
            raise BadInput(f"{_ELSEWHERE} Make your change again.")

    def _write(self) -> None:
        try:
            self.file.save()
            self._trouble = ""
        except BadInput as error:
            self._trouble = error.cause

    def _keep(self, squad: Squad) -> None:
        self._require_fresh()
        before = self.file.text, self.index
        self.file.change(squad)
        self._past.append(before)
        self.index = min(self.index, len(self.squad.members) - 1)
        self._write()

    def _change(self, change: Callable[[Member], str | None]) -> None:
        members = deepcopy(self.squad.members)
        self.refusal = change(members[self.index]) or ""
        if not self.refusal:
            self._keep(Squad(self.squad.name, list(map(recruiting.tidied, members))))

    def _set(self, values: Member) -> None:
        attempt(self, lambda: self._change(lambda member: member.update(values)))

    def _rename(self, name: str) -> None:
        self._keep(self.squad.renamed(self.member["name"], name))

    def _undo(self) -> None:
        self._require_fresh()
        text, self.index = self._past.pop()
        self.file.go_back(text)
        self._write()

    def _ask_name(self, title: str, name: str, then: Callable[[str], object]) -> None:
        self.app.push_screen(
            Prompt(title, name, lambda text: attempt(self, lambda: then(text)), most=LONGEST_NAME, check=needs_name)
        )

    def _type_in(self, figures: dict[str, int]) -> None:
        attempt(self, lambda: self._change(lambda member: recruiting.type_in(member, figures)))

    def _ask_figures(self) -> None:
        hint = f"The stats in order ({' '.join(STATS)}), or by name; then any skills. Such as: DEX 16, rifle 65."
        title = f"{self.member['name']}'s figures, from a sheet"
        self.app.push_screen(
            Prompt(title, "", lambda text: self._type_in(read_figures(text)), hint=hint, check=fault_of(read_figures))
        )

    def _add(self) -> None:
        def join(option: Option) -> None:
            members = self.squad.members
            self._keep(Squad(self.squad.name, [*members, recruiting.recruit(option.name, members, self._dice)]))
            self.index = len(members)

        options = [Option(name, lore().specialities[name].text) for name in SPECIALITIES]
        self.app.push_screen(Picker("Who joins?", options, join))

    def _dismiss(self) -> None:
        self._keep(Squad(self.squad.name, [other for other in self.squad.members if other is not self.member]))

    def _disband(self) -> None:
        self._require_fresh()
        if not self.file.stale:
            keeping.remove(self.file.path)
        self._abandon()

    def _abandon(self) -> None:
        self._trouble = ""
        self.close()

    def _leave(self) -> None:
        self._write()
        if self._trouble:
            answers = ("t", "Try again", self._leave), ("X", "Throw the changes away", self._abandon)
            ask(self, f"The squad is not saved: {self._trouble}", *answers)
        else:
            self.close()

    def save(self) -> str | None:
        if self._trouble:
            self._write()
        return self._trouble or None

    def on_unmount(self) -> None:
        if trouble := self.save():
            self.game.lost.append(f"the squad could not be saved: {trouble}")

    def _show(self, by: int) -> None:
        self.index = (self.index + by) % len(self.squad.members)

    # Fields

    def _dial(self, label: str, note: str, value: object, shift: Callable[[Member, int], str | None]) -> Item:
        return dial(label, note, str(value), lambda by: self._change(lambda member: shift(member, by)))

    def _typed(self, label: str, note: str, name: str, figure: int, least: int, most: int) -> Number:
        return Number(label, note, figure, least, most, lambda typed: self._type_in({name: typed}), title=name)

    def _stat(self, stat: Stat) -> Field:
        value = recruiting.stats(self.member)[stat]
        label = f"{stat}  {'▰' * min(18, value)}{'▱' * (18 - value)}"
        if "typed" in self.member:
            return self._typed(label, _STAT_NOTES[stat], stat, value, 1, MOST_STAT)
        return self._dial(
            label, _STAT_NOTES[stat], f"{value:>2}", lambda member, by: recruiting.shift_stat(member, stat, by)
        )

    def _skills(self, _: Form) -> list[Field]:
        figures, points = worked_out(self.member).part(Sheet).skills, self.member.get("points", {})

        def skill(name: Skill) -> Field:
            if "typed" in self.member:
                return self._typed(name, self.refusal, name, figures[name], 0, MOST_SKILL)
            label, value = f"{name} {'◆' * points.get(name, 0)}", f"{figures[name]:>3}"
            return self._dial(label, self.refusal, value, lambda member, by: recruiting.shift_points(member, name, by))

        return list(map(skill, SKILLS))

    def _points_left(self, width: int) -> list[Row]:
        if "typed" in self.member:
            return layout.prose("Type each figure as it stands on the sheet", width, "good")
        return layout.prose(f"{recruiting.skill_points_left(self.member)} to spend, at +15 each", width, "good")

    def _items(self) -> list[Field]:
        member, speciality = self.member, self.member.get("speciality", "")
        rename = partial(self._ask_name, "Name", member["name"], self._rename)
        method = "rolled" if "rolled" in member else "bought"
        typed = "as typed" * ("typed" in member)
        return [
            Item("Name", "What the crew calls them.", rename, member["name"]),
            self._dial(
                "Speciality",
                lore().specialities[speciality].text if speciality else "Training, and the usual kit.",
                speciality or "none",
                lambda member, by: recruiting.specialise(member, turned(SPECIALITIES, speciality, by)),
            ),
            self._dial(
                "Level",
                "Two skill points at level 1, and one more a level. Level 0 is a raw recruit.",
                recruiting.level(member),
                recruiting.shift_level,
            ),
            self._dial(
                "Stats",
                "Roll 2d6 + 6 for each, or buy them, and add the extra points. Or type in an existing character.",
                typed or f"{method}, {recruiting.stat_points_left(member)} to spend",
                lambda member, _: recruiting.buy(member) if "rolled" in member else recruiting.roll(member, self._dice),
            ),
            *map(self._stat, STATS),
            Item(
                "Skills",
                "Each can be typed." if typed else "A skill point is +15.",
                lambda: self.app.push_screen(Form(f"{member['name']}'s skills", self._skills, self._points_left)),
                typed or f"{recruiting.skill_points_left(member)} to spend",
            ),
            Item("Perks", "One for each level.", self._choose_perks, ", ".join(member.get("perks", ())) or "none"),
            *Outfitter(self, lambda: self.member, self._set).items(),
        ]

    def _choose_perks(self) -> None:
        def switch(option: Option) -> None:
            self._change(lambda member: recruiting.switch_perk(member, option.name))

        options = [Option(perk, filled(text, self.game.rules_in_force)) for perk, text in PERKS.items()]
        self.app.push_screen(Picker("Perks", options, switch, lambda: list(self.member.get("perks", ()))))

    # The page

    def contents(self) -> ComposeResult:
        yield from (self._top, self._body, self._keys)

    def actions(self) -> list[Action]:
        size, name = len(self.squad.members), self.squad.name
        rename = partial(
            self._ask_name, "The squad's name", name, lambda text: self._keep(Squad(text, self.squad.members))
        )
        delete = partial(
            ask, self, f"Delete {name} for good?", ("n", "Keep it", self.redraw), ("D", "Delete it", self._disband)
        )
        roll = partial(self._change, lambda member: recruiting.roll(member, self._dice))
        return [
            Action("confirm", "Change", self.fields.use),
            Action("next", "Next member", partial(self._show, 1), brief="next"),
            Action("previous", "Member before", partial(self._show, -1)),
            Action("roll", "Roll the stats", roll, None, "roll", ("r",)),
            Action("type in", "Type in an existing character", self._ask_figures, None, "type in", ("t",)),
            Action(
                "add", "Add a member", self._add, "the squad is full" if size == MOST_MEMBERS else None, "add", ("a",)
            ),
            Action(
                "dismiss", "Dismiss", self._dismiss, "a squad needs someone" if size == 1 else None, "dismiss", ("d",)
            ),
            Action("undo", "Undo", self._undo, None if self._past else "nothing has changed", "undo"),
            Action("rename", "Rename the squad", rename, None, "rename", ("N",)),
            Action("disband", "Delete the squad", delete, None, "delete", ("X",)),
            Action("back", "Back", self._leave, brief="back"),
            Action("quit", "Back", self._leave),
            Action("help", "Help", self._help, brief="help"),
            *(action for action in self.game.common_actions() if action.name != "help"),
        ]

    def _help(self) -> None:
        actions = [action for action in self.actions() if action.name not in ("quit", "help")]
        self.app.push_screen(Chooser("Arrows pick a line and change it. Changes are saved", actions, self.perform))

    def perform(self, action: Action) -> None:
        self.refusal = f"{sentence(action.refusal)}." if action.refusal else ""
        super().perform(action._replace(run=lambda: attempt(self, action.run)))

    def own_keys(self) -> set[str]:
        return super().own_keys() | Fields.KEYS

    def press(self, key: str) -> None:
        if self._follows_file() and not self.fields.press(key):
            super().press(key)
        self.redraw()

    def click(self, name: str) -> None:
        if not self._follows_file():
            self.redraw()
            return
        if name.isdigit():
            self.index = min(int(name), len(self.squad.members) - 1)
        elif not self.fields.click(name):
            super().click(name)
        self.redraw()

    def scroll_by(self, rows: int) -> None:
        self.fields.go_to(self.fields.list.index + rows)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def _tabs(self, width: int) -> Row:
        members = self.squad.members
        each = max(2, width // len(members) - 3)
        tabs: Row = []
        for index, member in enumerate(members):
            tone = "ground bold on friend" if index == self.index else "text on raised"
            tabs += row(Span(f" {layout.fit(member['name'], each).rstrip()} ", tone, str(index)), " ")
        return tabs

    def redraw(self) -> None:
        width, height = self._body.size
        if not width or self.cramped:
            return
        others = [index for index in range(len(self.squad.members)) if index != self.index]
        beside = others[: max(0, (width - FORM_WIDTH - 2) // (SHEET_WIDTH + 3) - 1)]
        sheets = [(index, sheet_rows(self.squad.members[index], SHEET_WIDTH)) for index in (self.index, *beside)]
        used = FORM_WIDTH + len(sheets) * (SHEET_WIDTH + 3)
        margin, roomy = " " * ((width - used) // 2), height > 26
        room = min(26, height - 3 - 3 * roomy)
        fields = self.fields.rows(FORM_WIDTH, room)
        rows = [*[[]] * roomy, row(margin, *self._tabs(used)), *[[]] * roomy]
        for y in range(room):
            line = row(margin, *(fields[y] if y < len(fields) else [" " * FORM_WIDTH]))
            for index, sheet in sheets:
                part = layout.spread(sheet[y] if y < len(sheet) else [], [], SHEET_WIDTH)
                dimmed = [
                    span._replace(tone="line" if span.tone == "line" else "dim", action=str(index)) for span in part
                ]
                line += row(Span(" │ ", "line"), *(part if index == self.index else dimmed))
            rows.append(line)
        note = layout.prose(self.refusal or self.fields.chosen.note, used, "bad" if self.refusal else "dim")
        self._body.show([*rows, *[[]] * roomy, *(row(margin, *line) for line in note)])
        title = row(Span(self.squad.name, "pink bold", "rename"), Span("  squad builder", "dim"))
        state = Span(f"saved in {printable(self.file.path.name)}", "dim")
        if self._trouble:
            state = Span(f" NOT SAVED: {self._trouble} ", "ground bold on foe")
        self._top.show([layout.spread(title, layout.clip([state], 38), width - 2)])
        self._keys.offer(self.actions())
