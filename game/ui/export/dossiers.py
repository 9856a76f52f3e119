"""What is printed on the sheet of a fighter or a vehicle, worked out by the rules in force."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from game.explain import describe
from game.explain.tally import kind_of
from game.explain.text import count, metres
from game.model.components import Identity, Place
from game.model.gear import Weapon
from game.model.ruleset.prose import filled
from game.model.scene import Scene
from game.model.setup import Setup
from game.rules.core import damage, fighters, wounds
from game.rules.core.perks import PERKS
from game.rules.gunfire import recoil, shooting
from game.rules.net.decks import counts_as
from game.rules.space import movement
from game.world import store

RUNGS = 12
ALIKE = 3
"""If at least this many fighters differ only in the numbers after their names, they share a sheet."""


class Boxes(NamedTuple):
    label: str
    boxes: int
    faces: str = ""
    """The faces of the d20 that hit this part."""


class Rung(NamedTuple):
    recoil: int
    penalty: int
    chance: int


class Ladder(NamedTuple):
    """A table of how recoil lowers the chance to hit. Each shot moves one rung down it."""

    control: str
    climb: str
    rungs: tuple[Rung, ...]


class Armed(NamedTuple):
    name: str
    damage: str
    skill: str
    words: str
    ladder: Ladder | None


class Figures(NamedTuple):
    stats: tuple[tuple[str, int], ...]
    vitals: tuple[tuple[str, object], ...]
    tracks: tuple[Boxes, ...]
    weapons: tuple[Armed, ...]
    skills: tuple[tuple[str, int], ...] = ()
    kit: tuple[str, ...] = ()


class Dossier(NamedTuple):
    name: str
    side: str
    members: list[tuple[int, str]]
    """The number and name of each who has these figures. The map shows the numbers."""
    entrance: str
    figures: Figures


def on_parade(setup: Setup, side: str | None) -> Scene:
    """A scene with every fighter and vehicle of a side, or of all, as it will come on."""
    scene = Scene(setup)
    for who, recruit in enumerate(setup.recruits):
        if setup.difficulty in recruit.difficulties and side in (None, recruit.part(Identity).side):
            for part in sorted(
                recruit.parts, key=lambda part: (not isinstance(part, Identity), isinstance(part, Place))
            ):
                store.put(scene, who, part)
    return scene


def numbered(scene: Scene) -> dict[int, int]:
    """Each fighter's and vehicle's number, side by side."""
    sides = [*scene.squads]

    def rank(who: int) -> tuple[int, bool, int]:
        side = scene.side_of(who)
        return sides.index(side) if side in sides else len(sides), who in scene.chassis, who

    return {who: number for number, who in enumerate(sorted({*scene.body, *scene.chassis}, key=rank), 1)}


def _ladder(scene: Scene, who: int, weapon: Weapon, skill: int) -> Ladder | None:
    rules = scene.rules
    modes = {"a shot of a double": "double"} if shooting.fires_twice(weapon) else {}
    modes |= {"a burst": "burst"} if weapon.burst else {}
    kick = recoil.kicks(rules, weapon, "double")[0]
    if not (weapon.gun and kick and modes):
        return None
    held = recoil.control_terms(scene, who, weapon, down=False, moved=False)
    control = sum(held.values())
    penalties = (recoil.penalties(rules, rung * kick, control, weapon, "double")[0] for rung in range(RUNGS))
    rungs = (Rung(rung * kick, penalty, skill + penalty) for rung, penalty in enumerate(penalties, 1))
    climbs = (f"{recoil.kicks(rules, weapon, mode)[0] // kick} for {name}" for name, mode in modes.items())
    sources = ", ".join(f"{name} {points}" for name, points in held.items())
    return Ladder(f"{control} ({sources})", ", ".join(climbs), tuple(rungs))


def _armed(scene: Scene, who: int, weapon: Weapon) -> Armed:
    words = ", ".join(word.replace(" ", "\N{NO-BREAK SPACE}") for word in describe.weapon_words(weapon)[2:])
    dice = f"{weapon.damage}{f'{weapon.rating:+}' * bool(weapon.rating)}"
    if who not in scene.sheet:
        return Armed(weapon.name, dice, weapon.skill, words, None)
    skill = fighters.skill_chance(scene, who, weapon.skill).total
    return Armed(weapon.name, dice, f"{weapon.skill} {skill}", words, _ladder(scene, who, weapon, skill))


def _tracks(scene: Scene, who: int) -> Iterable[Boxes]:
    if who in scene.hull:
        yield Boxes("hit points", scene.hull[who].most)
    elif who in scene.swarm:
        yield Boxes("members", scene.swarm[who].most)
    else:
        for location, run in groupby(range(20, 0, -1), wounds.location_of):
            faces = sorted(run)
            span = "-".join(map(str, dict.fromkeys((faces[0], faces[-1]))))
            yield Boxes(location, scene.body[who].part(location).boxes, span)
        yield Boxes("total", scene.body[who].total.boxes)
    if who in scene.deck and scene.deck[who].form != "controller":
        yield Boxes("Intellect", scene.sheet[who].stats["INT"])


def _fighter(scene: Scene, who: int) -> Figures:
    sheet, kit, deck = scene.sheet[who], scene.kit[who], scene.deck.get(who)
    hull = scene.hull.get(who)
    vitals = (
        ("Move", metres(movement.full_move(scene, who))),
        ("Walk", metres(movement.walk_limit(scene, who))),
        ("Nerve", fighters.stat_chance(scene, who, "POW", name="nerve").total),
        ("Luck", fighters.luck(scene, who).total),
        ("Stops", damage.hull_protection(scene.rules, hull))
        if hull
        else ("Armour", kit.armour.die if kit.armour else "–"),
        ("Blows", f"{fighters.damage_modifier(sheet.stats['STR']):+}"),
    )
    carried = [f"level {sheet.level}", *sheet.traits, *sheet.quirks, *sheet.spells, *kit.items]
    carried += [f"{perk} ({filled(PERKS[perk], scene.rules)})" for perk in sheet.perks if scene.knows(who, perk)]
    if kit.armour:
        carried.append(f"{kit.armour.name} ({', '.join(describe.armour_words(kit.armour))})")
    if deck:
        programs = [
            f"level {counts_as(deck)}",
            *(f"{each.name} {each.tier}" for each in deck.programs),
            *deck.one_shots,
        ]
        carried.append(f"{deck.name} ({', '.join(programs)})")
    return Figures(
        tuple(sheet.stats.items()),
        vitals,
        tuple(_tracks(scene, who)),
        tuple(_armed(scene, who, weapon) for weapon in kit.weapons),
        tuple((skill, fighters.skill_chance(scene, who, skill).total) for skill in fighters.SKILLS),
        tuple(carried),
    )


def _vehicle(scene: Scene, who: int) -> Figures:
    hull, chassis = scene.hull[who], scene.chassis[who]
    stats = {
        "level": chassis.level,
        "Size": hull.size,
        "Armour": hull.armour,
        "Might": chassis.might,
        "Speed": chassis.speed,
    }
    return Figures(
        tuple(stats.items()),
        (("Top", f"{chassis.top} m/s"), ("Stops", damage.hull_protection(scene.rules, hull))),
        tuple(_tracks(scene, who)),
        tuple(_armed(scene, who, weapon) for weapon in scene.kit[who].weapons),
        kit=(chassis.model, chassis.medium, count(chassis.seats, "seat"), *chassis.tags),
    )


def _entrance(setup: Setup, scene: Scene, who: int) -> str:
    recruit, seat = setup.recruits[who], scene.seat.get(who)
    aboard = f"in {scene.identity[seat.vehicle].name}" if seat and seat.vehicle in scene.identity else ""
    late = f"comes {recruit.arrives} s after the alarm" if recruit.alarm else f"comes in second {recruit.arrives}"
    return ", ".join(filter(None, [aboard, late * (recruit.alarm or recruit.arrives > 1)]))


def dossiers(setup: Setup, scene: Scene) -> list[Dossier]:
    kinds: dict[tuple[str, str, Figures], list[Dossier]] = {}
    for who, number in numbered(scene).items():
        name, side = scene.identity[who].name, scene.side_of(who)
        figures = (_vehicle if who in scene.chassis else _fighter)(scene, who)
        alone = Dossier(name, side, [(number, name)], _entrance(setup, scene, who), figures)
        kinds.setdefault((kind_of(name), side, figures), []).append(alone)
    found = []
    for (kind, side, figures), alike in kinds.items():
        members = [(one.members[0][0], f"{one.name}, {one.entrance}".removesuffix(", ")) for one in alike]
        found += [Dossier(f"{len(alike)} × {kind}", side, members, "", figures)] if len(alike) >= ALIKE else alike
    return found
