"""Tossing a coin, or putting out a lamp or a camera."""

from game.explain.text import Row, Span, sentence
from game.model.geometry import Cell, within
from game.model.orders import Lure, Smash
from game.rules import check
from game.rules.space import sight
from game.rules.stealth import cones, noticing, tricks
from game.ui.fight.modes.base import CursorMode
from game.ui.map.marks import Mark, Marks
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action


class DistractMode(CursorMode):
    deed = "do it"
    brief_card = True

    @property
    def order(self) -> Lure | Smash:
        return Smash(self.cursor) if self.cursor in tricks.fittings(self.view, self.view.side) else Lure(self.cursor)

    @property
    def _places(self) -> dict[int, Cell]:
        return {guard: beats[0].at for guard, beats in cones.trusted(self.view).items()}

    def stops(self) -> list[Cell]:
        fittings = tricks.fittings(self.view, self.view.side)
        return self.nearest_first([cell for cell in fittings if sight.clear(self.view, self.here, cell)])

    def confirm(self) -> None:
        self.screen.give(self.order)

    def actions(self) -> list[Action]:
        label, brief = ("Put it out", "put out") if isinstance(self.order, Smash) else ("Toss a coin", "toss")
        tab, *others = super().actions()
        return [self.offer("confirm", label, self.order, brief), tab._replace(brief="next lamp"), *others]

    def overlay(self) -> tuple[Marks, Marks]:
        drawn = tricks.lured(self.view, self._places, self.cursor) if isinstance(self.order, Lure) else None
        ring = {} if drawn is None else {self._places[drawn]: Mark("", "", "accent", 100)}
        return {}, ring | self.cursor_mark()

    def _coin(self) -> tuple[str, str]:
        view, stealth = self.view, self.view.rules.stealth
        guard = tricks.lured(view, self._places, self.cursor)
        if guard is None:
            return f"No known guard is within {stealth.lure} m of it.", "dim"
        name, vigil = view.identity[guard].name, view.vigil[guard]
        if vigil.mood == "calm" and vigil.doubts + 1 >= stealth.doubts:
            return f"{name} has been stirred too often, and calls a search.", "bad"
        return f"{name} turns to it, walks over, looks round and goes back.", "good"

    def _shot(self) -> tuple[str, str]:
        view, weapon = self.view, self.view.weapon(self.who)
        if weapon is None or sight.within_reach(view, self.who, self.cursor):
            return "By hand, in silence.", "good"
        earshot = noticing.earshot(view.rules, weapon)
        if "silent" not in weapon.tags:
            return f"The shot is loud: it wakes everyone within {earshot} m.", "foe bold"
        places = self._places.items()
        near = (guard for guard, at in places if within(at, self.here, earshot) or within(at, self.cursor, earshot))
        if names := ", ".join(view.identity[guard].name for guard in near if guard not in view.lens):
            return f"One silent round. It brings {names} to look.", "bad"
        return "One silent round, which no known guard will hear.", "good"

    def panel(self, width: int) -> list[Row]:
        if self.cursor == self.here and isinstance(self.order, Lure):
            hint = f"Point where a coin is to land. {keys.shown('next')} finds a lamp or camera to put out."
            return [layout.heading("Distract", width), *layout.prose(hint, width, "dim")]
        coin = isinstance(self.order, Lure)
        refusal = check.refusal(self.view, self.who, self.order)
        text, tone = (f"{sentence(refusal)}.", "bad") if refusal else self._coin() if coin else self._shot()
        return [
            layout.heading(Span("Toss a coin" if coin else "Put it out", "bold"), width),
            *layout.prose(text, width, tone),
        ]
