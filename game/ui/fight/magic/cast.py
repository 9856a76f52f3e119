"""Casting: choose a spell, its force and its target, with the drain in view."""

from game.analysis.threat import known_enemies
from game.explain import terms
from game.explain.chores import odds_of
from game.explain.text import Row, Span, percent, row, sentence
from game.model.geometry import Cell, square, within
from game.model.orders import Cast
from game.model.ruleset.prose import filled
from game.rules import check
from game.rules.core import rolls
from game.rules.core.damage import Blow
from game.rules.gunfire import blasts
from game.rules.magic import spells as spells_rules
from game.ui.fight.gunfire.lob import caught_rows
from game.ui.fight.modes.base import CursorMode, ModeHost
from game.ui.map.marks import Marks, wash
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action


class CastMode(CursorMode):
    deed = "cast it"
    hides_card = True

    def __init__(self, screen: ModeHost) -> None:
        super().__init__(screen)
        self.sheet = self.view.sheet[self.who]
        self.force = spells_rules.safe_force(self.view.rules, self.sheet.level)
        self._choose_spell(0)

    def _choose_spell(self, index: int) -> None:
        self.spell = self.sheet.spells[index % len(self.sheet.spells)]
        if stops := self.stops():
            self.point_at(stops[0])

    def _order_at(self, cell: Cell) -> Cast:
        view = self.view
        if spells_rules.SPELLS[self.spell].aimed == "place":
            return Cast(self.spell, self.force, at=cell, push=self.push)
        there = sorted((who for who in view.body if who in view.place and view.at(who) == cell), key=view.fighting)
        return Cast(self.spell, self.force, there[-1] if there else view.hulls.get(cell), push=self.push)

    @property
    def order(self) -> Cast:
        return self._order_at(self.cursor)

    def stops(self) -> list[Cell]:
        view, hostile = self.view, spells_rules.SPELLS[self.spell].aimed in ("enemy", "place")
        friends = [view.at(who) for who in view.body if who in view.place and view.spares(view.side, who)]
        radius, enemies = spells_rules.radius(Cast(self.spell, self.force)), list(known_enemies(view).values())
        cells = self.thickest_first(enemies, radius) if radius else self.nearest_first(enemies if hostile else friends)
        return [cell for cell in cells if check.refusal(view, self.who, self._order_at(cell)) is None]

    def confirm(self) -> None:
        self.screen.give(self.order)

    def _set_force(self, force: int) -> None:
        self.force = max(1, min(spells_rules.most_force(self.view.rules, self.sheet.level), force))

    def choose(self, name: str) -> bool:
        kind, _, number = name.partition(":")
        if kind in ("spell", "force"):
            (self._choose_spell if kind == "spell" else self._set_force)(int(number))
        return kind in ("spell", "force")

    def actions(self) -> list[Action]:
        return [
            self.offer("cast", "Cast", self.order, "cast"),
            *(self.offer(name, "Cast", self.order) for name in ("confirm", "fire")),
            Action(
                "mode", "Next spell", lambda: self._choose_spell(self.sheet.spells.index(self.spell) + 1), brief="spell"
            ),
            Action("longer", "More force", lambda: self._set_force(self.force + 1), brief="force"),
            Action("shorter", "Less force", lambda: self._set_force(self.force - 1)),
            self.push_action(),
            *super().actions(),
        ]

    def overlay(self) -> tuple[Marks, Marks]:
        radius = 0 if check.refusal(self.view, self.who, self.order) else spells_rules.radius(self.order)
        near = [cell for cell in square(self.cursor, radius).cells() if within(self.cursor, cell, radius)]
        cells = blasts.zone(self.view, self.cursor, radius) if self.spell == "blast" else near
        return wash(cells if radius else (), "violet", 25, "*"), self.cursor_mark()

    def _force_rows(self, width: int) -> list[Row]:
        """For each force: where its drain goes, the chance of none, the mean, and the chance of going out."""
        view, who = self.view, self.who
        rows = [layout.spread(row(Span("force drain", "dim")), row(Span("none  mean  out", "dim")), width)]
        for force in range(1, spells_rules.most_force(view.rules, self.sheet.level) + 1):
            stat, spread = spells_rules.drained_stat(view, who, force), spells_rules.drain_odds(view, who, force)
            mean = sum(points * chance for points, chance in spread.items())
            emptied = sum(chance for points, chance in spread.items() if points >= self.sheet.stats[stat])
            left = row(
                Span("▸" * (force == self.force) or " ", "accent"),
                f"{force} {view.rules.magic.drain[force - 1]!s:<4}",
                Span(stat, "violet" if stat == "POW" else "bad bold"),
            )
            right = row(
                f"{percent(spread.get(0, 0)):>4}{mean:6.1f}",
                Span(f"{percent(emptied) if emptied else '-':>5}", "bad bold" if emptied else "dim"),
            )
            line = layout.spread(left, right, width)
            rows.append(
                layout.clickable(layout.highlighted(line, width) if force == self.force else line, f"force:{force}")
            )
        return rows

    def _effect_rows(self, width: int) -> list[Row]:
        view, who, order = self.view, self.who, self.order
        if refusal := check.refusal(view, who, order):
            return layout.prose(f"{sentence(refusal)}.", width, "bad")
        chance = spells_rules.cast_chance(view, who, order)
        on = f" on {view.identity[order.target].name}" if order.target is not None else ""
        rows = [
            layout.clip(row(Span(odds_of(view.rules, chance), "accent bold"), f" to cast{on}"), width),
            *layout.listed(terms.chance_items(chance), width, "dim"),
            *self.push_rows(self.push),
        ]
        if order.spell == "bolt":
            result = spells_rules.bolt_forecast(view, who, order)
            rows.append(row(f"{percent(result.wound)} to hurt, {percent(result.out)} to put out"))
        elif order.spell == "fear":
            for enemy in spells_rules.frightened(view, who, self.cursor, spells_rules.radius(order)):
                dives = 1 - rolls.likelihood(view.rules, spells_rules.fear_chance(view, enemy, self.force)) / 10_000
                name = Span(view.identity[enemy].name, "foe")
                rows.append(layout.spread([name], row(f"dives {percent(dives)}"), width))
        elif order.spell == "blast":
            rows += caught_rows(
                self, Blow(view.rules.magic.blast[self.force - 1], ("fire",)), spells_rules.radius(order), width
            )
        return rows

    def panel(self, width: int) -> list[Row]:
        stats, text = self.sheet.stats, filled(spells_rules.SPELLS[self.spell].text, self.view.rules)
        spells = [
            span
            for index, spell in enumerate(self.sheet.spells)
            for span in row(Span(spell, "ground bold on violet" if spell == self.spell else "", f"spell:{index}"), " ")
        ]
        return [
            layout.heading(
                Span(self.view.identity[self.who].name, "dim bold"),
                width,
                row(Span(f"POW {stats['POW']} ", "violet"), Span(f"CON {stats['CON']}", "bad")),
            ),
            *layout.wrap(spells, width),
            *self._force_rows(width),
            *self._effect_rows(width),
            *layout.prose(f"{self.spell.capitalize()}: {text}.", width, "dim"),
        ]
