"""A fighter on the side panel: state, gun, recoil gauge and wound boxes; and the squad at a glance."""

from collections.abc import Mapping

from game.explain import describe
from game.explain.text import Row, Span, metres, row
from game.model.components import Location, Track
from game.model.scene import Scene
from game.rules import movement, recoil
from game.ui import layout

_PAIRS: tuple[tuple[Location, Location | None], ...] = (
    ("head", None),
    ("chest", "abdomen"),
    ("left arm", "right arm"),
    ("left leg", "right leg"),
)
_SHORT = {"abdomen": "belly", "right arm": "R arm", "left arm": "L arm", "right leg": "R leg", "left leg": "L leg"}


def tone_of(scene: Scene, who: int, home: str) -> str:
    return "friend" if scene.side_of(who) == home else "foe"


def boxes(track: Track, most: int) -> Row:
    """A row of boxes, or its figures if the row would not fit."""
    if track.boxes > most:
        return row(Span(f"{max(0, track.boxes - track.marked)}/{track.boxes}", "bad" if track.marked else "good"))
    real = min(track.boxes, track.real)
    stun = min(track.boxes - real, track.stun)
    return [
        Span("X" * real, "foe bold"),
        Span("/" * stun, "accent bold"),
        Span("□" * (track.boxes - real - stun), "good"),
    ]


def title(scene: Scene, who: int, home: str, width: int) -> Row:
    states = describe.conditions(scene, who)
    note = row(Span(", ".join(states[:2]), "accent")) if states else row(Span("up", "dim"))
    name = Span(f" {scene.identity[who].name} ", f"ground bold on {tone_of(scene, who, home)}")
    return layout.heading(name, width, layout.clip(note, width - 10))


def gun(scene: Scene, who: int, width: int) -> list[Row]:
    weapon = scene.weapon(who)
    if weapon is None:
        return [row(Span("Unarmed", "dim"))]
    name = row(weapon.name, Span(f" {weapon.damage}", "dim"))
    if not weapon.gun:
        return [layout.clip(name, width)]
    load, kick, held = scene.load(who), scene.trigger[who].recoil, recoil.control(scene, who, weapon)
    spare = "" if load.spare is None else f" +{load.spare}"
    rounds = Span(f"{load.rounds}/{weapon.magazine}{spare}", "bad bold" if load.rounds * 4 <= weapon.magazine else "")
    cells = (width - 17) // 2
    gauge = row(
        *layout.bar(kick, held, cells, "accent"), Span("┃", "dim"), *layout.bar(kick - held, held, cells, "foe")
    )
    figures = Span(f"{kick} of {held}", "bad" if kick > held else "dim")
    return [layout.spread(name, [rounds], width), layout.spread(row(Span("recoil ", "dim"), *gauge), [figures], width)]


def total(scene: Scene, who: int, width: int) -> Row:
    armour = scene.kit[who].armour
    worn = row(Span(f"armour {armour.die}" if armour else "no armour", "dim"))
    return layout.spread(row(Span("HP ", "dim"), *boxes(scene.body[who].total, width - 13)), worn, width)


def wounds(scene: Scene, who: int, width: int) -> list[Row]:
    body, half = scene.body[who], width // 2

    def part(location: Location | None) -> Row:
        if location is None:
            return row(Span("Move  ", "dim"), metres(movement.full_move(scene, who)))
        track = body.part(location)
        return row(
            Span(f"{_SHORT.get(location, location):<6}", "foe" if track.full else "dim"), *boxes(track, half - 7)
        )

    return [
        total(scene, who, width),
        *(layout.spread(part(left), [], half + 1) + part(right) for left, right in _PAIRS),
    ]


def card(scene: Scene, who: int, home: str, width: int, *, brief: bool = False) -> list[Row]:
    return [title(scene, who, home, width), *gun(scene, who, width), *([] if brief else wounds(scene, who, width))]


def squad(scene: Scene, side: str, home: str, width: int, busy: Mapping[int, str] | None = None) -> list[Row]:
    """A row for each of a side's fighters that the scene knows of. `busy` names their standing orders."""
    rows = [layout.heading(side, width)]
    for who in sorted(
        (who for who in scene.body if scene.side_of(who) == side), key=lambda who: (who in scene.out, who)
    ):
        track, out = scene.body[who].total, who in scene.out
        name = Span(layout.fit(scene.identity[who].name, 10), "dim" if out else tone_of(scene, who, home))
        health = layout.bar(0 if out else track.boxes - track.marked, track.boxes, 8, "bad" if track.marked else "good")
        word = next(iter(describe.conditions(scene, who)), (busy or {}).get(who, ""))
        state = Span(word if who in scene.place else "unseen", "accent" if scene.fighting(who) else "dim")
        line = row(Span("▸" if who == scene.clock.actor else " ", "accent"), name, " ", *health, " ", state)
        rows.append(layout.clickable(layout.clip(line, width), f"unit:{who}"))
    return rows
