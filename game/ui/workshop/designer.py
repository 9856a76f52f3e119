"""Designing a weapon or an armour in a few words, while its die follows."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from game.content import keeping, own_gear
from game.content.catalogue import look_up
from game.content.entry import LONGEST_NAME, Entry, Problems
from game.content.gear import WEAPON_SKILLS, read_armour, read_weapon
from game.content.writing import to_toml
from game.explain.listing import listing
from game.explain.text import Row, Span, row, sentence
from game.model.chance import Die
from game.model.errors import BadInput
from game.model.gear import GUN_SKILLS, Armour, Weapon
from game.model.ruleset.prose import filled
from game.rules.core import gear
from game.ui.toolkit import layout
from game.ui.toolkit.forms import Form, turned
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.picker import Option, Picker, switched
from game.ui.toolkit.prompt import Prompt

_STARTS: dict[str, dict[str, Any]] = {
    "weapon": {"name": "Custom weapon", "skill": "rifle", "size": "medium", "tech": "civilian", "calibre": "medium"},
    "armour": {"name": "Custom armour", "material": "light modern", "coverage": "partial"},
}
_DIALS: dict[str, tuple[Sequence[str], str]] = {
    "skill": (WEAPON_SKILLS, "The skill that it is used with."),
    "size": (gear.SIZES, "Each size up is a rung up the ladder."),
    "tech": (gear.TECHS, "Each step in tech is a rung up the ladder."),
    "calibre": (tuple(gear.CALIBRES), "A heavier calibre adds more recoil with each shot."),
    "material": (tuple(gear.MATERIALS), "Slashing does better against a light material, and crushing a heavy one."),
    "coverage": (gear.COVERAGES, "Cumbersome armour slows its wearer, and immobile stops them, unless it is powered."),
}


def _ladder(rungs: Sequence[Die], die: Die) -> Row:
    return [Span(f" {rung} ", "ground bold on accent" if rung == die else "dim") for rung in rungs]


class Design:
    def __init__(self, kind: str, then: Callable[[dict[str, Any]], object]) -> None:
        self.kind, self._then = kind, then
        self.choices: dict[str, Any] = _STARTS[kind] | {"tags": []}

    @property
    def table(self) -> dict[str, Any]:
        gun = self.choices.get("skill") in GUN_SKILLS
        return {key: held for key, held in self.choices.items() if held and (gun or key != "calibre")}

    def worked_out(self) -> tuple[Weapon | Armour, list[str]]:
        """The thing, and whatever is impossible about it."""
        top = Entry(Problems(""), "", {}, own_gear.own_gear())
        thing = read_weapon(top, self.table) if self.kind == "weapon" else read_armour(top, self.table)
        assert thing is not None
        return thing, [sentence(problem.cause) + "." for problem in top.problems.found]

    def summary(self, width: int) -> list[Row]:
        thing, faults = self.worked_out()
        if isinstance(thing, Weapon):
            ladder = _ladder(gear.LADDER, thing.damage)
        else:
            dice = {gear.armour_die(material, cover) for material in gear.MATERIALS for cover in gear.COVERAGES}
            ladder = _ladder(sorted(dice, key=lambda die: die.highest), thing.die)
        words = Span(faults[0], "bad") if faults else Span(listing(thing).words, "dim")
        return [[], layout.centred(ladder, width), layout.centred(layout.clip([words], width), width), []]

    def _die(self) -> Row:
        return row(Span(f" {listing(self.worked_out()[0]).figure} ", "ground bold on accent"))

    def _turn(self, key: str, by: int) -> None:
        self.choices[key] = turned(_DIALS[key][0], self.choices[key], by)

    def _pick_tags(self, form: Form) -> None:
        tags = gear.WEAPON_TAGS if self.kind == "weapon" else gear.ARMOUR_TAGS
        traded: dict[str, Collection[str]] = (
            {"▼ ": gear.BENEFITS, "▲ ": gear.DRAWBACKS} if self.kind == "weapon" else {}
        )
        options = [
            Option(
                tag,
                next((arrow for arrow, group in traded.items() if tag in group), "  ")
                + filled(effect, form.game.rules_in_force),
            )
            for tag, effect in tags.items()
            if tag != "mounted"
        ]

        def switch(option: Option) -> None:
            self.choices["tags"] = switched(self.choices["tags"], option.name)

        form.app.push_screen(Picker("Tags", options, switch, lambda: self.choices["tags"], self._die))

    def _rename(self, form: Form) -> None:
        rename = partial(self.choices.__setitem__, "name")
        form.app.push_screen(Prompt("Its name", self.choices["name"], rename, most=LONGEST_NAME, check=needs_name))

    def _take(self, form: Form, *, keep: bool) -> None:
        name = self.choices["name"]
        if faults := self.worked_out()[1]:
            raise BadInput(*faults)
        if keep and look_up(self.kind, name):
            raise BadInput(f"'{name}' is in the catalogue already; give this one another name.")
        if keep:
            keeping.keep_new(own_gear.FOLDER, name, to_toml({self.kind: [self.table]}))
        form.close()
        self._then(self.table)

    def items(self, form: Form) -> list[Item]:
        tags = "A benefit (▼) is a rung down, and a drawback (▲) a rung up." if self.kind == "weapon" else ""
        return [
            Item("Name", "", partial(self._rename, form), self.choices["name"]),
            *(
                dial(key.capitalize(), note, self.choices[key], partial(self._turn, key))
                for key, (_, note) in _DIALS.items()
                if key in self.table
            ),
            Item("Tags", tags, partial(self._pick_tags, form), ", ".join(self.choices["tags"]) or "none"),
            Item("Take it", "For this fighter only.", partial(self._take, form, keep=False)),
            Item(
                "Take it, and add it to your catalogue",
                "It is written to your gear folder, and any scenario or squad can then name it.",
                partial(self._take, form, keep=True),
            ),
        ]

    def form(self) -> Form:
        return Form(f"Design {'a weapon' if self.kind == 'weapon' else 'an armour'}", self.items, self.summary)


def needs_name(text: str) -> str | None:
    return None if text else "It needs a name."
