"""Who could hurt a fighter at a place: guns, spells, charges and armed vehicles."""

from collections.abc import Iterator
from typing import NamedTuple

from game.explain import describe
from game.explain.text import Row, Span, percent, row
from game.model.chance import Chance
from game.model.geometry import distance, within
from game.model.orders import Strike
from game.model.scene import View
from game.model.terrain import Cover
from game.rules import magic, melee, movement, rolls, shooting, sight
from game.rules.cover import altitude, in_hull, shelter_from, shelters
from game.rules.shooting import Pose
from game.rules.threat import threats
from game.ui import layout

MOST_LISTED = 6


class Danger(NamedTuple):
    who: int
    chance: Chance | None
    """None for a vehicle's gunner, whose skill is not known."""
    how: str
    """The cover against it, or the kind of attack that cover does not stop."""
    cover: Cover = Cover.NONE
    badge: str = ""


def _ready(view: View) -> Iterator[int]:
    for enemy in view.enemies(view.side):
        nerves = view.nerves[enemy]
        if not (nerves.fleeing or nerves.absent or nerves.unaware or view.has(enemy, "dummy")):
            yield enemy


def _guns(view: View, who: int, pose: Pose) -> Iterator[Danger]:
    for threat in threats(view, who, pose):
        if in_hull(view, threat.who) and view.seat[threat.who].gun is None:
            continue
        how = "to notice" if threat.unaware else describe.COVER[threat.cover]
        yield Danger(threat.who, threat.chance, how, threat.cover, "*" * threat.watching + "?" * (not threat.in_sight))


def _spells(view: View, who: int, pose: Pose) -> Iterator[Danger]:
    for enemy in _ready(view):
        at = view.at(enemy)
        casts = "bolt" in view.sheet[enemy].spells and within(at, pose.at, magic.RANGE)
        if casts and sight.exposed(view, at, pose.at, b_down=pose.down):
            yield Danger(enemy, shooting.plain_chance(view, enemy, who, magic.bolt(1), Pose(at), pose), "spell")


def _blows(view: View, who: int, pose: Pose) -> Iterator[Danger]:
    """Those without a gun who are near enough, as the crow flies, to strike in their next turn."""
    for enemy in _ready(view):
        weapon, at = view.weapon(enemy), view.at(enemy)
        if (weapon and weapon.gun) or enemy in view.seat or enemy in view.hull:
            continue
        gap = distance(at, pose.at) - movement.DIAGONAL
        if gap <= movement.full_move(view, enemy) and sight.clear(view, at, pose.at):
            charging = gap > movement.walk_limit(view, enemy)
            chance = melee.strike_chance(view, enemy, Strike(who), charging=charging)
            yield Danger(enemy, chance, "charge" if charging else "blow")


def _vehicles(view: View, pose: Pose) -> Iterator[Danger]:
    """Drones and armour: armed vehicles in sight, with no gunner to be seen."""
    for vehicle in sorted(view.chassis.keys() & view.sighted):
        hostile = view.side_of(vehicle) != view.side and view.side_of(vehicle) in view.squads
        unseen_crew = view.chassis[vehicle].receiver or view.chassis[vehicle].cabin == "hull"
        if not (hostile and unseen_crew and view.hull[vehicle].hp and view.kit[vehicle].weapons):
            continue
        at, aloft = view.cells(vehicle)[0], altitude(view, vehicle) > 0
        if sight.under_sky(view, pose.at) if aloft else sight.exposed(view, at, pose.at, b_down=pose.down):
            shelter = None if aloft else shelter_from(view, pose.at, at)
            cover = shelter.cover if shelter else Cover.NONE
            yield Danger(vehicle, None, describe.COVER[cover], cover)


def dangers(view: View, who: int, pose: Pose) -> list[Danger]:
    """The worst first. A caster is listed for its spell, not its pistol."""
    if in_hull(view, who):
        return []
    found = (*_vehicles(view, pose), *_guns(view, who, pose), *_blows(view, who, pose), *_spells(view, who, pose))
    each = {danger.who: danger for danger in found}
    return sorted(each.values(), key=lambda danger: (danger.cover, -danger.chance.total if danger.chance else -100))


def _row(view: View, danger: Danger, width: int) -> Row:
    odds = percent(rolls.likelihood(danger.chance) / 10_000) if danger.chance else ""
    tone = "accent" if danger.how == "to notice" else "good" if danger.cover else "foe bold"
    name = row(Span(view.identity[danger.who].name, "foe"), Span(danger.badge, "accent bold"))
    return layout.clickable(
        layout.spread(name, row(f"{odds} ", Span(f"{danger.how:>10}", tone)), width), f"unit:{danger.who}"
    )


def exposure_rows(view: View, who: int, pose: Pose, width: int) -> list[Row]:
    found = dangers(view, who, pose)
    if len(found) > MOST_LISTED:
        rest = row(Span(f"and {len(found) - MOST_LISTED + 1} more", "foe"))
        return [*(_row(view, danger, width) for danger in found[: MOST_LISTED - 1]), rest]
    if found:
        return [_row(view, danger, width) for danger in found]
    if in_hull(view, who):
        return [row(Span("Safe while the hull lasts.", "good"))]
    cover = max((shelter.cover for shelter in shelters(view, pose.at)), default=Cover.NONE)
    return [
        row(Span("No known enemy has a shot.", "good")),
        *([row(Span(f"Beside {describe.COVER[cover]}.", "dim"))] if cover else []),
    ]
