"""A fighter on the side panel: state, gun, recoil gauge and wound boxes; and the squad at a glance."""

from collections.abc import Mapping, Sequence

from game.analysis.gunners import war_machines
from game.analysis.tells import Tell, against
from game.explain import describe
from game.explain.describe import particulars
from game.explain.names import side_name
from game.explain.roles import role_of
from game.explain.text import Row, Span, count, metres, percent, row
from game.model.components import LOCATIONS, Location, Track
from game.model.scene import Scene, View
from game.rules.core import damage, fallen, rolls
from game.rules.core.fighters import ruled_terms
from game.rules.gunfire import recoil, rotary
from game.rules.net import decking
from game.rules.space import movement
from game.ui.fight.job_rows import carried_rows
from game.ui.map.marks import side_tone
from game.ui.toolkit import layout

_PAIRS: tuple[tuple[Location, Location | None], ...] = (
    ("head", None),
    ("chest", "abdomen"),
    ("left arm", "right arm"),
    ("left leg", "right leg"),
)
_SHORT = {"right arm": "R arm", "left arm": "L arm", "right leg": "R leg", "left leg": "L leg"}


FEW_ROUNDS = 20
"""Fewer spare rounds than this could be taken for a count of magazines."""
CROWD = 12
"""A side with more fighters than this is counted, not listed."""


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


def title(scene: Scene, who: int, home: str, width: int, *, with_health: bool = False) -> Row:
    states = describe.conditions(scene, who)
    usual = "" if with_health else "up" if who in scene.body else "still" if who in scene.chassis else ""
    note = row(Span(", ".join(states[:2]), "accent") if states else Span(usual, "dim"))
    name = Span(f" {scene.identity[who].name} ", f"ground bold on {side_tone(scene, who, home)}")
    left = row(Span(f"{' ' * bool(states)}HP ", "dim"), *boxes(health(scene, who), 0)) if with_health else []
    room = max(width // 3, width - layout.width_of([name]) - 2) - layout.width_of(left)
    return layout.heading(name, width, layout.clip(note, room) + left)


def _belts(scene: Scene, who: int) -> list[int]:
    """Those of a gunner's side who carry a reload for a rotary gun."""
    return [other for other in scene.squads.get(scene.side_of(who), ()) if rotary.RELOAD in scene.kit[other].items]


def gun(scene: Scene, who: int, width: int) -> list[Row]:
    weapon = scene.weapon(who)
    if weapon is None:
        return [row(Span("Unarmed", "dim"))]
    name = row(weapon.name, Span(f" {weapon.damage}{f'{weapon.rating:+}' * bool(weapon.rating)}", "dim"))
    if not weapon.gun:
        return [layout.clip(name, width)]
    load, kick, held = scene.load(who), scene.trigger[who].recoil, recoil.control(scene, who, weapon)
    spare = "" if load.spare is None else f" +{load.spare}"
    if load.spare and load.spare < FEW_ROUNDS:
        spare += " rds"
    if belts := _belts(scene, who) if weapon.rotary and load.spare == 0 else []:
        spare = f" +{count(len(belts), 'belt')}"
    rounds = Span(f"{load.rounds}/{weapon.magazine}{spare}", "bad bold" if load.rounds * 4 <= weapon.magazine else "")
    if weapon.rotary:
        spin = (
            Span(f"spun up: double, or +{scene.rules.tests.step}", "accent")
            if scene.trigger[who].spun
            else Span("spins up in a second", "dim")
        )
        carriers = ", ".join(scene.identity[other].name for other in belts)
        carried = layout.clip(row(Span(f"belt{'s' * (len(belts) > 1)} carried by {carriers}", "dim")), width)
        return [layout.spread(name, [rounds], width), *[carried] * any(other != who for other in belts), [spin]]
    built = row(Span("recoil " if kick > held else f"recoil {kick:<2} ", "dim"))
    control = Span(f" {kick - held} over control", "bad") if kick > held else Span(f" control {held}", "dim")
    cells = width - layout.width_of([*built, control]) - 1
    within, beyond = (
        layout.bar(kick, held, cells - cells // 2, "accent"),
        layout.bar(kick - held, held, cells // 2, "foe"),
    )
    meter = row(*built, *within, Span("│", "dim"), *beyond, control)
    return [layout.spread(name, [rounds], width), layout.clickable(meter, f"recoil:{who}")]


def health(scene: Scene, who: int) -> Track:
    """The hit points of a body or a machine, or the members of a swarm."""
    if hull := scene.hull.get(who):
        return Track(hull.most, hull.most - hull.hp)
    swarm = scene.swarm.get(who)
    return Track(swarm.most, swarm.most - swarm.members) if swarm else scene.body[who].total


def _gauge(label: str, left: int, most: int, note: Row, width: int, tone: str) -> Row:
    right = row(f" {left}/{most}", *note)
    return row(Span(label, "dim"), *layout.bar(left, most, width - len(label) - layout.width_of(right), tone), *right)


def mind(scene: Scene, who: int, width: int) -> list[Row]:
    """A decker's Intellect, and what is on it."""
    if who not in scene.deck or scene.deck[who].form == "controller":
        return []
    avatar, second = decking.avatar_of(scene, who), scene.clock.second
    states = {
        f"ward {avatar.ward}": avatar.ward,
        f"ghost {avatar.ghost - second} s": avatar.ghost > second,
        f"purge {avatar.purge}": avatar.purge,
        "dumped": avatar.dumped,
    }
    rows = [_gauge("Intellect ", avatar.intellect, avatar.most, [], width, "violet")]
    if avatar.infection:
        shakes = percent(rolls.likelihood(scene.rules, decking.defence_chance(scene, who, avatar.infection)) / 10_000)
        rows += layout.prose(f"INFECTED {avatar.infection}: {shakes} to end it", width, "foe bold")
    return rows + layout.listed((state for state, holds in states.items() if holds), width, "good")


def total(scene: Scene, who: int, width: int) -> Row:
    if who in scene.hull or who in scene.swarm:
        track = health(scene, who)
        note = (
            row(Span(f" stops {damage.hull_protection(scene.rules, scene.hull[who])}", "dim"))
            if who in scene.hull
            else []
        )
        return _gauge(
            "HP " if who in scene.hull else "swarm ",
            track.boxes - track.real,
            track.boxes,
            note,
            width,
            "bad" if 2 * track.real > track.boxes else "good",
        )
    armour = scene.kit[who].armour
    worn = row(Span(f"armour {armour.die}" if armour else "no armour", "dim"))
    return layout.spread(row(Span("HP ", "dim"), *boxes(scene.body[who].total, width - 13)), worn, width)


def wounds(scene: Scene, who: int, width: int) -> list[Row]:
    if who in scene.hull or who in scene.swarm:
        return [total(scene, who, width)]
    body, half = scene.body[who], width // 2

    def part(location: Location | None, label: int, most: int) -> Row:
        if location is None:
            return row(Span("Move".ljust(label), "dim"), metres(movement.full_move(scene, who)))
        track = body.part(location)
        name = Span(_SHORT.get(location, location).ljust(label), "foe" if track.full else "dim")
        return row(name, *boxes(track, most))

    return [
        total(scene, who, width),
        *(
            layout.spread(part(left, 6, half - 7), [], half) + part(right, 8, width - half - 8)
            for left, right in _PAIRS
        ),
    ]


def role_rows(scene: Scene, who: int, home: str, width: int) -> list[Row]:
    """An enemy's tell, and its answer."""
    role = role_of(scene, who) if scene.side_of(who) != home and who not in scene.out else None
    if role is None:
        return []
    return layout.wrap(
        row(Span(f"{role.glyph} {role.name}".strip(), "foe bold"), f": {role.tell}. ", Span(role.answer, "good")), width
    )


def hurt_parts(scene: Scene, who: int, width: int) -> list[Row]:
    """The wounds in brief: what is left of each part that is hurt."""
    tracks = zip(LOCATIONS, scene.body[who].parts, strict=False)
    left = (f"{_SHORT.get(part, part)} {max(0, t.boxes - t.marked)}/{t.boxes}" for part, t in tracks if t.marked)
    return layout.listed(left, width, "bad")


def card(scene: Scene, who: int, home: str, width: int, *, brief: bool = False, summed: bool = False) -> list[Row]:
    """The card of a fighter, with any vehicle that it is in or is rigging, or the card of a vehicle alone.

    A `brief` card gives only the hit points left, in its title, unless the wounds are to be `summed` up.
    """
    if who not in scene.body:
        return [title(scene, who, home, width), *([total(scene, who, width)] if who in scene.hull else [])]
    mount = scene.mount(who)
    heading = title(scene, who, home, width, with_health=brief and not (summed or mount))
    rows = [heading, *gun(scene, who, width), *carried_rows(scene, who, width)]
    rows += layout.listed((f"{name} {points:+}" for name, points in ruled_terms(scene, who).items()), width, "violet")
    if mount:
        return [*rows, total(scene, who, width), *card(scene, mount.vehicle, home, width)]
    if brief:
        return [*rows, total(scene, who, width), *hurt_parts(scene, who, width)] if summed else rows
    own = layout.listed(particulars(scene.sheet[who]), width, "violet") if scene.rules.roles.perks else []
    return [*rows, *role_rows(scene, who, home, width), *own, *wounds(scene, who, width), *mind(scene, who, width)]


def _is_out(scene: Scene, who: int) -> bool:
    return who in scene.out or (who in scene.chassis and not scene.hull[who].hp)


def squad(
    scene: Scene,
    side: str,
    home: str,
    width: int,
    busy: Mapping[int, str] | None = None,
    tells: Sequence[Tell] = (),
    *,
    yours: str | None = None,
) -> list[Row]:
    """A row for each of a side's fighters that the scene knows of, and for an enemy's drones and armed vehicles.

    `busy` says what the fighters' plans have them doing.
    One of the home side whom any of `tells` threatens is marked, with the chance that the worst hurts it.
    """
    rows, known = (
        [layout.heading(Span(side_name(scene, side, yours), "dim bold"), width)],
        [who for who in scene.body if scene.side_of(who) == side],
    )
    if len(known) > CROWD:
        gone = sum(who in scene.out for who in known)
        return [
            *rows,
            row(
                Span(f" {len(known) - gone} standing", side_tone(scene, known[0], home)),
                Span(f", {gone} {'seen ' * (isinstance(scene, View) and side != home)}out", "dim"),
            ),
        ]
    known += war_machines(scene, side) if side in scene.foes.get(home, ()) else []
    for who in sorted(known, key=lambda who: (_is_out(scene, who), who)):
        track, out = health(scene, who), _is_out(scene, who)
        name = Span(layout.fit(scene.identity[who].name, 10), "dim" if out else side_tone(scene, who, home))
        left = layout.bar(0 if out else track.boxes - track.marked, track.boxes, 8, "bad" if track.marked else "good")
        states, order = describe.conditions(scene, who), (busy or {}).get(who, "")
        word = order if order == "bot" and not out else next(iter(states), order)
        tone = "bad bold" if fallen.seconds_left(scene, who) else "accent" if who in scene.place and not out else "dim"
        state = Span(word if who in scene.place or out or word == "fleeing" else "unseen", tone)
        if side == home and (threats := against(tells, who)):
            state = Span(f"! {percent(threats[0].victims[who].hurt)}", "ground bold on foe")
        gauge = [] if fallen.seconds_left(scene, who) else row(*left, " ")
        bears = Span("◈" if any(holding.by == who for holding in scene.holdings) else " ", "good")
        line = row(Span("▸" if who == scene.clock.actor else " ", "accent"), name, bears, *gauge, state)
        rows.append(layout.clickable(layout.clip(line, width), f"unit:{who}"))
    return rows
