"""The job on the top bar and the side panel: the alert level, what is coming, and what is carried."""

from game.explain.names import bare
from game.explain.phrases import ALERTS
from game.explain.text import Row, Span, row
from game.model.components import Identity, Nerves
from game.model.geometry import Cell
from game.model.scene import ALERT_LEVELS, Scene
from game.model.setup import Setup
from game.model.words import AlertLevel
from game.rules.jobs import prizes
from game.rules.jobs.response import Coming, timetable
from game.ui.toolkit import layout

_CHIPS: dict[AlertLevel, str] = {"calm": "good", "suspicious": "wood", "searching": "pink", "alarm": "foe"}
SOON = 5
"""The seconds within which what is coming is shown as urgent."""


def alert_level(setup: Setup, scene: Scene, home: str) -> AlertLevel | None:
    """The highest alert among a side's enemies. It is None if no one is off guard and no alarm calls anyone."""
    foes = scene.foes[home]
    level = ALERT_LEVELS[max((ALERT_LEVELS.index(scene.alerts[side].level) for side in foes), default=0)]
    theirs = (recruit for recruit in setup.recruits if recruit.has(Nerves) and recruit.part(Identity).side in foes)
    matters = scene.lockdowns or any(recruit.alarm or recruit.part(Nerves).unaware for recruit in theirs)
    return level if matters else None


def _tone(coming: Coming) -> str:
    return "dim" if coming.waiting else "foe bold" if coming.seconds <= SOON else "accent"


def _named(coming: Coming) -> str:
    return coming.name + f" ({coming.fighters})" * bool(coming.fighters)


def clock_row(setup: Setup, scene: Scene, home: str) -> Row:
    """The alert level, and the next thing that is on its way."""
    level, found = alert_level(setup, scene, home), row()
    if level:
        found += row(Span(f" {ALERTS[level][0].upper()} ", f"ground bold on {_CHIPS[level]}", "briefing"))
    for coming in [each for each in timetable(setup, scene, home) if not each.waiting][:1]:
        name = layout.fit(coming.name, 14).rstrip()
        found += row(Span(f" {name} in {coming.seconds} s ", _tone(coming), "briefing"))
    return found


def coming_rows(setup: Setup, scene: Scene, home: str, width: int) -> list[Row]:
    """All that is on its way, or that an alarm would bring."""
    table = timetable(setup, scene, home)
    heading = "After an alarm" if all(coming.waiting for coming in table) else "Coming"
    rows = [
        layout.spread(
            layout.clip(row(Span(f" {_named(coming)}", _tone(coming))), width - 7),
            row(Span(f"{'+' * coming.waiting}{coming.seconds} s", _tone(coming))),
            width,
        )
        for coming in table
    ]
    return [layout.heading(Span(heading, "dim bold"), width), *rows] if rows else []


def loot_rows(scene: Scene, home: str, width: int) -> list[Row]:
    """For the briefing: what is there to be had, besides the job."""
    rows = []
    for index, (prize, holding) in enumerate(zip(scene.prizes, scene.holdings, strict=True)):
        if home in prize.takers and prizes.is_loot(scene, index):
            work = f", {prize.seconds} s of work" * (not holding.loose)
            worth = f", ${prize.value:,}" * bool(prize.value)
            text = f"{'✓' if holding.side == home else '$'} Optional: {prize.name}{worth}{work}"
            rows += layout.wrap(row(Span(text, "accent")), width, 2)
    return rows


def carried_rows(scene: Scene, who: int, width: int) -> list[Row]:
    names = [scene.prizes[prize].name for prize in prizes.carried_by(scene, who)]
    return layout.prose(f"◈ Has: {', '.join(names)}", width, "good") if names else []


def lying_rows(scene: Scene, cell: Cell, width: int) -> list[Row]:
    """What there is to take in a cell."""
    rows = []
    for prize, holding in zip(scene.prizes, scene.holdings, strict=True):
        if holding.at == cell and holding.by is None:
            worth = f", worth ${prize.value:,}" * bool(prize.value)
            how = "Walk over it to take it." if holding.loose else f"It takes {prize.seconds} s to get out."
            rows += layout.prose(f"The {bare(prize.name)}{worth}. {how}", width, "accent")
    return rows
