"""The top bar: the time, the alert, the enemy's morale, the turn queue, and the objective."""

from itertools import islice

from game.explain.text import Row, Span, clock, row
from game.ui.fight import job_rows
from game.ui.fight.morale_rows import morale_row
from game.ui.map.marks import side_tone
from game.ui.map.stage import Stage
from game.ui.toolkit import layout
from game.ui.toolkit.keys import OVERVIEW_KEY

FEWEST_NAMES = 3
"""The bar's other words are shortened to leave room for this many names of the queue."""
TITLE_FROM = 100
"""The width from which the bar begins with the fight's title."""
SHORTEST_OBJECTIVE = 8
"""With less room than this, the objective is left out."""


def _queue(stage: Stage, most: int) -> list[Row]:
    """The names of those whose turns come next, each with the sign that goes before it."""
    scene = stage.scene
    _, order, turn, actor = scene.clock
    start = max(0, turn + (actor is None))
    present = (who for who in (*order[start:], *order[:start]) if who in scene.body or who in scene.place)
    names = list[Row]()
    for who in islice((who for who in present if stage.knows(who) and who not in scene.out), most):
        tone = side_tone(scene, who, stage.home) + " bold underline" * (who == actor)
        names.append(row(Span(" › " if names else " ", "dim"), Span(scene.identity[who].name, tone, f"unit:{who}")))
    return names


def _objective(stage: Stage, room: int) -> Row:
    """If it does not fit, its words are cut. Its count of seconds held, or its ban on killing, is kept."""
    current = stage.scene.objective(stage.home)
    if current is None or room < SHORTEST_OBJECTIVE:
        return []
    index, objective = current
    held = f" {stage.scene.progress[index].held}/{objective.seconds}" * (objective.kind == "hold")
    words = row(Span(f"◇ {objective.text}", "good", "briefing"))
    kept = held + " no deaths" * (objective.bloodless and layout.width_of(words) + len(held) > room)
    return row(*layout.clip(words, room - len(kept)), Span(kept, "good bold", "briefing"))


def top_row(stage: Stage, status: Row, width: int, *, overview: bool) -> Row:
    """A screen's own `status` takes the place of the objective. `overview` adds the button that opens the overview.

    To make room for the queue, the morale first loses its counts, then the button its word, and then the objective
    is cut. A status is never cut for the queue's sake, as it may hold controls or a warning.
    """
    setup, scene, share = stage.header.setup, stage.scene, width * 2 // 5
    title = row(Span(setup.title, "pink bold"), " ") if width >= TITLE_FROM else []
    time = Span(f" {clock(scene.clock.second)} ", "ground bold on accent")
    left, names = row(*title, time, *job_rows.clock_row(setup, scene, stage.home)), _queue(stage, width // 4)
    free = width - layout.width_of(left) - sum(map(layout.width_of, names[:FEWEST_NAMES])) - 2
    wanted = min(share, layout.width_of(status)) if status else layout.width_of(_objective(stage, width))
    morale = morale_row(stage)
    button = row("  ", Span(OVERVIEW_KEY, "accent bold", "overview"), Span(" overview", "dim", "overview")) * overview
    if morale and layout.width_of(morale + button) + wanted > free:
        morale = morale_row(stage, counts=False)
    whole_without_word = not status and layout.width_of(morale + button[:2]) + wanted <= free
    if layout.width_of(morale + button) + (wanted if whole_without_word else min(wanted, share // 2)) > free:
        button = button[:2]
    left += [*morale, *(span for name in names for span in name)]
    spare = width - layout.width_of(left + button) - 2
    if status:
        return layout.spread(left, layout.clip(status, max(share, spare)) + button, width)
    room = max(spare, free - layout.width_of(morale + button))
    return layout.spread(left, _objective(stage, room) + button, width)
