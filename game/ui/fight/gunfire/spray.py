"""Spraying a place, whether or not anyone can be seen there."""

from collections import Counter
from functools import cached_property

from game.analysis import attacks
from game.analysis.threat import known_enemies
from game.explain.text import Row, Span, percent, row, sentence
from game.model.geometry import Cell, square
from game.model.orders import Spray
from game.rules import check
from game.rules.core import odds, rolls
from game.rules.gunfire import shooting, suppression, wear
from game.ui.fight.attack_rows import burst_rows, stray_rows
from game.ui.fight.modes.base import CursorMode, ModeHost
from game.ui.map.marks import Marks, side_tone, stroke, wash
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action


class SprayMode(CursorMode):
    deed = "spray there"
    brief_card = True

    def __init__(self, screen: ModeHost, start: Cell | None = None) -> None:
        super().__init__(screen)
        self.most = shooting.longest_burst(self.view, self.who)
        weapon = self.view.weapon(self.who)
        assert weapon is not None
        self.here, self.least = (
            self.view.at(self.view.vantage(self.who)),
            shooting.shortest_burst(self.view.rules, weapon),
        )
        self.rounds = max(self.least, min(self.view.rules.suppression.rounds_for_luck, self.most))
        if start:
            self.point_at(start)
        elif self.stops():
            self.cycle(1)

    @property
    def order(self) -> Spray:
        return Spray(self.cursor, self.rounds)

    @cached_property
    def _stops(self) -> list[Cell]:
        places = known_enemies(self.view).values()
        cells = [cell for cell in places if check.refusal(self.view, self.who, Spray(cell, self.rounds)) is None]
        return self.thickest_first(cells, self.view.rules.suppression.spray_radius, self._menace)

    def _menace(self, enemy: int) -> float:
        """An enemy's weight in the choice of a mark. One who has a gun or is near outweighs a crowd that is far off."""
        seen = enemy in self.view.body and enemy in self.view.place
        return min(1.0, attacks.urgency(self.view, self.who, enemy)) ** 2 if seen else 1

    def _why_untouched(self, other: int) -> str:
        view = self.view
        if self.rounds < view.rules.suppression.rounds_for_luck:
            unhurt = "too few rounds to hit"
        else:
            exposed = other in suppression.sprayed(view, self.who, self.cursor, self.rounds)
            unhurt = "too tough" if exposed else "not exposed in the square"
        return f"{unhurt}, and {'fearless' if other in view.sheet and view.has(other, 'fearless') else 'will not dive'}"

    def stops(self) -> list[Cell]:
        return self._stops

    def confirm(self) -> None:
        self.screen.give(self.order)

    def lengthen(self, by: int) -> None:
        self.rounds = max(self.least, min(self.most, self.rounds + by))

    def actions(self) -> list[Action]:
        return [
            self.offer("spray", "Spray", self.order, "spray"),
            *(self.offer(name, "Spray", self.order) for name in ("confirm", "fire")),
            Action("longer", "More rounds", lambda: self.lengthen(1), brief="longer"),
            Action("shorter", "Fewer rounds", lambda: self.lengthen(-1), brief="shorter"),
            *super().actions(),
        ]

    def overlay(self) -> tuple[Marks, Marks]:
        if check.refusal(self.view, self.who, self.order):
            return {}, self.cursor_mark()
        zone = wash(suppression.beaten_zone(self.view, self.here, self.cursor), "bad", 10, "°")
        zone |= wash(suppression.wide_zone(self.view, self.cursor, self.rounds), "bad", 10, "°")
        zone |= wash(wear.line_beyond(self.view, self.here, self.cursor), "accent", 14, stroke(self.here, self.cursor))
        return zone | wash(
            square(self.cursor, self.view.rules.suppression.spray_radius).cells(), "bad", 30, "*"
        ), self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        view, rows = self.view, [layout.heading(f"Spray {self.rounds} rounds", width)]
        if refusal := check.refusal(view, self.who, self.order):
            return rows + layout.prose(sentence(refusal), width, "bad")
        if view.ground[self.cursor].opens_to and wear.line_beyond(view, self.here, self.cursor):
            metres = view.rules.cover.stray_range
            through = f"Goes through the door: the first who stands in line within {metres} m tests Luck or is hit."
            rows += layout.prose(through, width, "good")
        rows += stray_rows(view, self.who, self.cursor, width) + burst_rows(
            view, self.who, self.cursor, self.rounds, width
        )
        rows.append(layout.spread([], row(Span("hurt  pin", "dim")), width))
        zone = suppression.beaten_zone(view, self.here, self.cursor)
        under = suppression.under_fire_of(view, self.who, self.cursor, self.rounds)
        forecasts = {other: odds.forecast(view, self.who, other, self.order) for other in under}
        untouched = Counter[str]()
        for other in sorted(under, key=lambda other: (not view.spares(view.side, other), -forecasts[other].wound)):
            forecast = forecasts[other]
            if percent(forecast.wound) == percent(forecast.pinned) == percent(0) and not view.spares(view.side, other):
                untouched[self._why_untouched(other)] += 1
                continue
            name = Span(view.identity[other].name, side_tone(view, other, self.screen.stage.home))
            rows.append(layout.spread([name], row(f"{percent(forecast.wound)} {percent(forecast.pinned):>4}"), width))
        for other, contact in view.contacts.items():
            beaten = contact.at in zone or contact.at in suppression.wide_zone(view, self.cursor, self.rounds)
            if beaten and other in view.sheet and suppression.can_be_pinned(view, other):
                nerve = suppression.nerve_chance(
                    view, other, self.rounds, suppression.wildness(view, self.who), self.who
                )
                dives = 1 - rolls.likelihood(view.rules, nerve) / 10_000
                rows.append(
                    layout.spread(row(Span(f"{view.identity[other].name}?", "foe")), row(percent(dives)), width)
                )
        for why, number in untouched.items():
            rows += layout.prose(f"{number} untouched: {why}.", width, "dim")
        enough = view.rules.suppression.rounds_for_luck
        luck = f"With {enough} rounds or more, those exposed in the square test Luck or are hit."
        return [*rows, [], *layout.prose(f"All along the line test Nerve, even behind cover. {luck}", width, "dim")]
