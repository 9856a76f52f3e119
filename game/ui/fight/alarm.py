"""The rows that tell a fighter what is set up against it, and what it can do about that."""

from collections.abc import Sequence
from functools import cached_property

from game.analysis import answers, attacks, held_aims
from game.analysis.tells import Tell, against
from game.analysis.threat import Exposure
from game.explain.names import lowered
from game.explain.text import Row, Span, percent, row
from game.model.orders import Rise
from game.model.scene import Scene
from game.rules import check
from game.ui.toolkit import keys, layout

MOST_NAMED = 2
RISKY = 0.25
"""An answer that leaves this much chance of a wound from others is not shown as a good one."""
_NOUNS = {"spin": "spinning gun", "cook": "cooked grenade"}


def noun(tell: Tell) -> str:
    return _NOUNS.get(tell.act, tell.act)


def named(scene: Scene, tell: Tell) -> str:
    name = scene.identity[tell.who].name
    return f"A live {lowered(name)}" if tell.act == "grenade" else f"{name}'s {noun(tell)}"


class Alarm:
    def __init__(self, exposure: Exposure, found: Sequence[Tell]) -> None:
        self.exposure, self.view, self.who = exposure, exposure.view, exposure.who
        self.threats = against(found, self.who)
        watches = (tell for tell in found if tell.act == "watch" and self.view.hostile(self.view.side, tell.who))
        self._watchers = [tell.who for tell in watches if self.view.at(self.who) in tell.cells]

    @cached_property
    def way_out(self) -> answers.WayOut | None:
        """From all of them, or else from the worst."""
        if not self.threats:
            return None
        way = answers.way_out(self.exposure, self.threats)
        return way or (answers.way_out(self.exposure, self.threats[:1]) if self.threats[1:] else None)

    @cached_property
    def way_out_once_up(self) -> answers.WayOut | None:
        """For one who is lying down, and could get up without drawing an aim."""
        view, who = self.view, self.who
        if not self.threats or check.refusal(view, who, Rise()) or held_aims.drawn(view, who, rising=True):
            return None
        return answers.way_out(Exposure(held_aims.risen(view, who), who), self.threats)

    @cached_property
    def spoiler(self) -> tuple[Tell, attacks.AttackOption] | None:
        """For the worst that can be spoilt."""
        options = ((tell, answers.best_spoiler(self.view, self.who, tell)) for tell in self.threats[:MOST_NAMED])
        return next(((tell, option) for tell, option in options if option), None)

    @cached_property
    def smoke(self) -> answers.SmokeScreen | None:
        """Against the worst that smoke can stop."""
        screens = (answers.smoke_screen(self.view, self.who, tell) for tell in self.threats[:MOST_NAMED])
        return next(filter(None, screens), None)

    def rows(self, width: int) -> list[Row]:
        rows, drawn = list[Row](), held_aims.drawn(self.view, self.who)
        for tell in self.threats[:MOST_NAMED]:
            hurt, out = tell.victims[self.who]
            banner = Span(layout.fit(f"! {named(self.view, tell)}", width), "ground bold on foe", f"unit:{tell.who}")
            odds = "If it rises: {} hurt" if tell.act == "held aim" else "{} to hurt, {} out"
            rows += [[banner], row(Span(f"  {odds.format(percent(hurt), percent(out))}", "foe bold"))]
            if tell.act == "held aim" and (gap := self.view.rules.shooting.gap_seconds):
                left = max(1, gap - self.view.trigger[tell.who].aim)
                rows.append(row(Span(f"  It finds a gap in {left} s", "foe")))
            if tell.who in drawn:
                rows.append(row(Span(f"  A step draws it: {percent(drawn[tell.who])}", "foe")))
        if more := self.threats[MOST_NAMED:]:
            rows.append(row(Span(f"  and {len(more)} more", "foe")))
        return [*rows, *self._answers(width)] if rows else self._arc_rows(width)

    def _arc_rows(self, width: int) -> list[Row]:
        """One who is up sees on the move preview what a step would draw. One who is down is told here."""
        if not (self._watchers and self.view.stance[self.who].down):
            return []
        names = ", ".join(self.view.identity[watcher].name for watcher in self._watchers)
        return layout.prose(f"Rising draws fire from {names}", width, "foe bold")

    def _answers(self, width: int) -> list[Row]:
        def answer(action: str, words: str, note: str, risk: float = 0) -> Row:
            figure = Span(note, "bad" if risk >= RISKY else "good")
            return layout.clickable(layout.spread(keys.button(action, words), [figure], width), action)

        rows, held = [], self.threats[0].act == "held aim"
        if held or answers.hides_by_dropping(self.exposure, self.threats[0]):
            left = self.exposure.hurt(self.exposure.staying._replace(down=True))
            action, words = ("end turn", "stay down") if held else ("stance", "get down")
            rows.append(answer(action, words, f"{percent(left)} hurt" if left else "hidden", left))
        if self.smoke:
            cuts = self.smoke.chance
            rows.append(answer("grenade", "smoke the line", f"{percent(cuts)} to cut", 1 - cuts))
        if way := self.way_out:
            words = "walk clear" if way.walks else "crawl clear" if self.view.stance[self.who].down else "run clear"
            rows.append(answer("go", words, f"{percent(way.hurt)} hurt" if way.hurt else "safe there", way.hurt))
            if way.on_the_way:
                rows.append(row(Span(f"  past a watch: {percent(way.on_the_way)} to hurt", "bad")))
        elif way := self.way_out_once_up:
            rows.append(
                answer("stance", "get up to run", f"{percent(way.hurt)} hurt" if way.hurt else "safe", way.hurt)
            )
        if self.spoiler:
            tell, option = self.spoiler
            chance = percent(answers.spoil_chance(self.view, tell, option))
            rows.append(answer("next", option.name, f"{chance} to {'stop' if tell.act == 'charge' else 'spoil'}"))
        elif held:
            rows += layout.prose("A friend's pin or wound spoils it.", width, "dim")
        return rows or layout.prose("No way to dodge or spoil it.", width, "dim")
