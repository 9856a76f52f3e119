"""Before a move: how far this second reaches, the cover there, and who could shoot."""

from collections.abc import Collection

from game.analysis import flanking, hush
from game.analysis.journey import Journey
from game.analysis.risks import Risks
from game.analysis.threat import Exposure
from game.explain.describe import known_as
from game.explain.text import Row, Span, count, metres, percent, row
from game.model import term_keys
from game.model.chance import Chance
from game.model.geometry import Cell
from game.model.scene import View
from game.rules.space import movement, paths
from game.ui.fight.alternative_rows import after_walking, doubt_rows, risk_figure, stopped_rows
from game.ui.fight.exposure import exposure_rows
from game.ui.fight.guard_rows import door_rows, shown_stirs, stir_rows
from game.ui.map.cone_marks import watched_cells
from game.ui.map.marks import Mark, Marks, wash
from game.ui.toolkit import layout

SERIOUS = 0.5
"""The chance of a wound at which a move is shown before it is made, if the fighter is safer where it is."""


def reach_marks(view: View, who: int, threatened: Collection[Cell]) -> Marks:
    """Where the fighter can walk and still act, where it can run, and where it would outflank someone.

    The `threatened` cells get no mark, so that arcs and blasts still show.
    """
    walk, costs = movement.walk_left(view, who), paths.Reach(view, who, movement.run_left(view, who)).costs
    costs = {cell: cost for cell, cost in costs.items() if cell not in threatened}
    walking = [cell for cell, cost in costs.items() if 0 < cost <= walk and not view.nerves[who].pinned]
    marks = wash((cell for cell, cost in costs.items() if cost), "friend", 6, "◦") | wash(walking, "friend", 15, "•")
    flanks = flanking.outflanking(view, who, costs)
    return marks | wash(flanks, "good", 6, "∟") | wash(flanks.intersection(walking), "good", 18, "∟•")


def drawn_rows(view: View, words: str, shooters: dict[int, float], width: int) -> list[Row]:
    names = ", ".join(f"{view.identity[enemy].name} ({percent(hurt)} to hurt)" for enemy, hurt in shooters.items())
    return layout.prose(f"{words} {names}", width, "foe bold") if names else []


def _if_there(view: View, enemy: int) -> str:
    return known_as(view, enemy) + ", if still there" * (enemy not in view.sighted)


def _fright(view: View, who: int, enemy: int, test: Chance, steadfast: Collection[str]) -> str:
    fates = zip(("break", "panic"), flanking.frights(view, enemy, test, steadfast), strict=True)
    odds = ", ".join(f"{percent(chance)} to {fate}" for fate, chance in fates if chance) or "no effect"
    if term_keys.RUSHED in test.terms:
        return f"Rushes {_if_there(view, enemy)}: {odds}"
    return f"Outflanks {_if_there(view, enemy)}: {odds}. Its cover faces {flanking.cover_faces(view, who, enemy)}"


class Preview(Journey):
    """Among guards with cones, a move with no way given takes the quietest."""

    def __init__(self, view: View, who: int, goal: Cell, way: hush.Route = (), *, rises: bool = False) -> None:
        self.hushed = hush.is_hushed(view)
        super().__init__(view, who, goal, way or (hush.quiet_way(view, who, goal) if self.hushed else ()), rises=rises)
        self.gait = hush.gait_for(view, who, self.path)
        if self.gait == "walk":
            self.now = self.walked

    @property
    def seconds(self) -> int:
        return len(list(hush.legs(self.view, self.who, self.path, "walk"))) if self.gait == "walk" else super().seconds

    def marks(self) -> Marks:
        later = dict.fromkeys(self.path, Mark("·", "text", "accent", 12, "bold", faint=True))
        if self.view.vigil:
            watched = watched_cells(self.view).intersection(self.path)
            later |= dict.fromkeys(watched, Mark(":", "bad", "bad", 35, "bold", faint=True))
        return later | dict.fromkeys(self.now, Mark("●", "accent", "accent", 25, "bold", faint=True))

    def is_rash(self, exposure: Exposure) -> bool:
        """Whether it takes the fighter into serious danger, or on a long way under the eyes of an enemy."""
        if not self.path or self.hushed:
            return False
        if self.now != self.path and self.view.enemies(self.view.side):
            return True
        there = max(exposure.hurt(self.pose), exposure.hurt(self.pose._replace(at=self.path[-1])))
        risk = 1 - (1 - there) * (1 - self.watched)
        return risk >= SERIOUS and risk > exposure.hurt(exposure.staying)

    def warning(self, width: int) -> list[Row]:
        return [
            *drawn_rows(self.view, "Draws the aimed shot of", self.aimers, width),
            *drawn_rows(self.view, "Draws fire from", self.watchers, width),
        ]

    def rows(self, exposure: Exposure, width: int, steadfast: Collection[str] = ()) -> list[Row]:
        """The `steadfast` sides never break."""
        view, who = self.view, self.who
        if not self.path:
            return [layout.heading("Go", width), row(Span("There is no way there.", "dim"))]
        stance, walks = view.stance[who], self.walks
        gait = "Crawl" if stance.down else "Walk" if walks or self.gait == "walk" else "Run"
        rows = [
            layout.heading(
                Span(f"{gait} {metres(round(self.cost, -1))}", "bold"), width, row(self._outcome(walks=walks))
            )
        ]
        rows += self.warning(width)
        stirs = shown_stirs(view, who, self.path, self.gait)
        rows += stir_rows(view, stirs, width)
        if self.hushed:
            beyond = (
                f"for the {view.rules.stealth.foresight} s foreseen"
                if self.seconds > view.rules.stealth.foresight
                else "by any known guard"
            )
            return (
                rows
                + layout.prose(f"Unnoticed {beyond}.", width, "good") * (not stirs)
                + door_rows(view, self.path, width)
            )
        startled = flanking.startled(view, who, self.now[-1], self.watchers) if self.now else {}
        if flanked := [enemy for enemy in flanking.flanked_from(view, who, self.path[-1]) if enemy not in startled]:
            rows += layout.prose(f"Flanks {', '.join(known_as(view, enemy) for enemy in flanked)}", width, "good")
        risks, title = Risks(exposure), "There" if self.now == self.path else "After 1 s"
        risk = risks.of_move(self)
        rows += stopped_rows(risk, width)
        for enemy, test in startled.items():
            rows += layout.prose(_fright(view, who, enemy, test, steadfast), width, "good")
            eased = risks.of_move(self, {enemy: sum(flanking.frights(view, enemy, test, steadfast))})
            if percent(eased.hurt) != percent(risk.hurt):
                rows.append(layout.spread(row("Risk, as it may panic"), [risk_figure(eased)], width))
                title = "If it holds" if self.now == self.path else title
        if self.now != self.path or self.watchers:
            rows.append(layout.spread(row("Risk of the whole way"), [risk_figure(risk)], width))
        rows += doubt_rows(view, risk.doubt, width)
        return rows + exposure_rows(exposure, self.pose, width, title)

    def _outcome(self, *, walks: bool) -> Span:
        if walks:
            return Span(after_walking(self.view, self.who, self.path[-1]) if not self.hushed else "then act", "good")
        if self.now == self.path:
            return Span("no action", "accent")
        return Span(count(self.seconds, "second"), "accent")
