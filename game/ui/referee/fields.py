"""What can be changed on a unit, as fields of a form, and the draft that they change."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from game.content.fighters import MOST_WEAPONS
from game.content.stock import stock
from game.model import components as c
from game.model.gear import Armour, Weapon
from game.model.rulings import Amend
from game.model.scene import Scene
from game.model.setup import NOBODY
from game.rules import fighters, gear, wounds
from game.ui.keys import Action
from game.world import store

T = TypeVar("T")
UNLIMITED = -1
_catalogue = cache(stock)


class Dial(NamedTuple):
    """A number between two ends; or, with `words`, one of a ring of choices."""

    label: str
    value: int
    least: int
    most: int
    set: Callable[[int], object]
    words: Sequence[str] = ()

    @property
    def shown(self) -> str:
        return self.words[self.value] if self.words else "no end" if self.value == UNLIMITED else str(self.value)

    def turn(self, by: int) -> None:
        wanted = self.value + by
        self.set(wanted % len(self.words) if self.words else max(self.least, min(self.most, wanted)))


class Button(NamedTuple):
    """It does its one thing, or offers a list of them."""

    label: str
    shown: str
    choices: Callable[[], list[Action]]


class Name(NamedTuple):
    label: str
    shown: str
    set: Callable[[str], object]


Field = Dial | Button | Name


def _ring(label: str, value: T, choices: dict[T, str], put: Callable[[T], object]) -> Dial:
    values = list(choices)
    return Dial(label, values.index(value), 0, len(values) - 1, lambda index: put(values[index]), [*choices.values()])


class Draft:
    """A unit being edited, in a scene of its own."""

    def __init__(self, scene: Scene, who: int) -> None:
        self._before, self.scene, self.who = scene, store.clone(scene), who
        self._first_facts, self._first_gear = self._facts(), self._gear_names()

    def sections(self) -> dict[str, list[Field]]:
        scene, who = self.scene, self.who
        if who in scene.chassis:
            return {"State": [*self._identity(), *self._vehicle(), *self._wounds()], "Gear": [*self._ammunition()]}
        return {
            "State": [*self._identity(), *self._state()],
            "Stats": [Dial(stat, scene.sheet[who].stats[stat], 1, 30, partial(self._stat, stat)) for stat in c.STATS],
            "Skills": [self._skill(skill) for skill in fighters.SKILLS],
            "Wounds": [*self._wounds()],
            "Gear": [*self._gear(), *self._ammunition()],
        }

    def changes(self) -> list[str]:
        facts, carried = self._facts(), self._gear_names()
        return [
            *(f"gains {name}" for name in (carried - self._first_gear).elements()),
            *(f"loses {name}" for name in (self._first_gear - carried).elements()),
            *(
                f"{name} {was} → {facts[name]}"
                for name, was in self._first_facts.items()
                if facts.get(name, was) != was
            ),
        ]

    def ruling(self) -> Amend | None:
        before = store.components(self._before, self.who)
        parts: list[Any] = [part for part in store.components(self.scene, self.who) if part not in before]
        return Amend(self.who, tuple(parts), ", ".join(self.changes()) or "refitted") if parts else None

    def _facts(self) -> dict[str, str]:
        fields = (field for section in self.sections().values() for field in section)
        return {field.label: field.shown for field in fields}

    def _gear_names(self) -> Counter[str]:
        kit = self.scene.kit[self.who]
        return Counter([*(weapon.name for weapon in kit.weapons), *kit.items])

    def _change(self, table: dict[int, Any], **fields: object) -> None:
        store.put(self.scene, self.who, replace(table[self.who], **fields))

    def _setter(self, table: dict[int, Any], field: str) -> Callable[[object], None]:
        return lambda value: self._change(table, **{field: value})

    def _number(self, label: str, table: dict[int, Any], field: str, least: int, most: int) -> Dial:
        return Dial(label, getattr(table[self.who], field), least, most, self._setter(table, field))

    def _flag(self, label: str, table: dict[int, Any], field: str, no: str = "no", yes: str = "yes") -> Dial:
        return _ring(label, bool(getattr(table[self.who], field)), {False: no, True: yes}, self._setter(table, field))

    # State

    def _identity(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        sides = {side: side for side in scene.squads} | ({NOBODY: "none"} if who in scene.chassis else {})
        yield Name("name", scene.identity[who].name, self._setter(scene.identity, "name"))
        if who not in scene.seat and not scene.riders(who):
            yield _ring("side", scene.side_of(who), sides, self._setter(scene.identity, "side"))

    def _state(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        if who not in scene.seat and who not in scene.out and not wounds.crawling(scene.body[who]):
            yield self._flag("stance", scene.stance, "down", "up", "down")
        yield Dial("recoil", scene.trigger[who].recoil, 0, 999, self._recoil)
        yield self._flag("pinned", scene.nerves, "pinned")
        yield self._flag("unaware", scene.nerves, "unaware")
        yield self._flag("fleeing", scene.nerves, "fleeing")
        yield self._number("turns stunned", scene.nerves, "stunned", 0, 9)
        yield self._number("level", scene.sheet, "level", 0, 20)
        for trait in ("fearless", "night sight"):
            yield _ring(trait, scene.has(who, trait), {False: "no", True: "yes"}, partial(self._trait, trait))

    def _recoil(self, points: int) -> None:
        """Out of its own turn it must count as having fired, or the recoil would clear as that turn began."""
        fired = self._before.trigger[self.who].fired or (points > 0 and self.scene.clock.actor != self.who)
        self._change(self.scene.trigger, recoil=points, fired=fired)

    def _trait(self, trait: str, has: bool) -> None:
        others = tuple(other for other in self.scene.sheet[self.who].traits if other != trait)
        self._change(self.scene.sheet, traits=others + (trait,) * has)

    def _vehicle(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        holders = {side: side for side in scene.squads} | {NOBODY: "no one"}
        yield _ring("keys", scene.motion[who].keys, holders, self._setter(scene.motion, "keys"))
        yield Dial(
            "speed", max(0, scene.motion[who].speed), 0, scene.chassis[who].top, self._setter(scene.motion, "speed")
        )
        yield self._number("Armour", scene.hull, "armour", 0, 10)

    # Stats and skills

    def _stat(self, stat: str, value: int) -> None:
        """Hit points follow CON and SIZ, and the order of turns DEX. A skill is a final figure, and stays."""
        scene, who = self.scene, self.who
        stats = scene.sheet[who].stats | {stat: value}
        self._change(scene.sheet, stats=stats)
        if stat == "DEX":
            self._change(scene.initiative, rank=value)
        elif stat in ("CON", "SIZ"):
            store.put(scene, who, wounds.resized(scene.body[who], stats["CON"], stats["SIZ"]))

    def _skill(self, skill: str) -> Dial:
        sheets, skills = self.scene.sheet, self.scene.sheet[self.who].skills
        return Dial(skill, skills[skill], 0, 200, lambda value: self._change(sheets, skills=skills | {skill: value}))

    # Wounds

    def _wounds(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        if hull := scene.hull.get(who):
            yield Dial("hit points", hull.hp, 0, hull.most, lambda hp: self._change(scene.hull, hp=hp, fuse=0))
        elif swarm := scene.swarm.get(who):
            yield self._number("members", scene.swarm, "members", 0, swarm.most)
        else:
            yield Button("heal every wound", "", lambda: [Action("", "", self._heal)])
            for mark, word in (("real", "wounds"), ("stun", "stun")):
                for location in reversed(c.LOCATIONS):
                    track = scene.body[who].part(location)
                    put = partial(self._mark, location, mark)
                    yield Dial(f"{location} {word}", getattr(track, mark), 0, 2 * track.boxes, put)

    def _mark(self, location: c.Location, mark: str, boxes: int) -> None:
        """The total goes up or down by as much."""
        body = self.scene.body[self.who]
        total = max(0, getattr(body.total, mark) + boxes - getattr(body.part(location), mark))
        rows = zip(c.LOCATIONS, body.parts, strict=True)
        parts = tuple(replace(track, **{mark: boxes}) if name == location else track for name, track in rows)
        self._change(self.scene.body, total=replace(body.total, **{mark: total}), parts=parts)

    def _heal(self) -> None:
        body = self.scene.body[self.who]
        store.put(self.scene, self.who, c.Body(c.Track(body.total.boxes), tuple(c.Track(p.boxes) for p in body.parts)))

    # Gear

    def _gear(self) -> Iterator[Field]:
        scene, kit = self.scene, self.scene.kit[self.who]
        yield Button("give a weapon or item", "", self._offers)
        if kit.weapons or kit.items:
            yield Button("take one away", "", self._carried)
        yield Button("armour", kit.armour.name if kit.armour else "none", self._wardrobe)
        if kit.weapons:
            names = {index: weapon.name for index, weapon in enumerate(kit.weapons)}
            yield _ring("in hand", scene.arms[self.who].ready, names, self._setter(scene.arms, "ready"))

    def _offers(self) -> list[Action]:
        kit = self.scene.kit[self.who]
        weapons = [thing for thing in _catalogue() if isinstance(thing, Weapon) and len(kit.weapons) < MOST_WEAPONS]
        return [
            *(Action("", f"{arm.name}\t{arm.damage}, {arm.skill}", partial(self._give, arm)) for arm in weapons),
            *(
                Action("", f"{item}\t{note}", partial(self._change, self.scene.kit, items=(*kit.items, item)))
                for item, note in gear.ITEMS.items()
                if item not in kit.items
            ),
        ]

    def _carried(self) -> list[Action]:
        kit = self.scene.kit[self.who]
        return [
            *(Action("", weapon.name, partial(self._take, index)) for index, weapon in enumerate(kit.weapons)),
            *(
                Action("", item, partial(self._change, self.scene.kit, items=_without(kit.items, index)))
                for index, item in enumerate(kit.items)
            ),
        ]

    def _wardrobe(self) -> list[Action]:
        wear = self._setter(self.scene.kit, "armour")
        suits = (thing for thing in _catalogue() if isinstance(thing, Armour))
        return [
            Action("", "none", partial(wear, None)),
            *(Action("", f"{suit.name}\t{suit.die}, {suit.material}", partial(wear, suit)) for suit in suits),
        ]

    def _give(self, weapon: Weapon) -> None:
        """Loaded, and in hand unless it is a grenade."""
        scene, weapons, arms = self.scene, self.scene.kit[self.who].weapons, self.scene.arms[self.who]
        ready = arms.ready if "grenade" in weapon.tags else len(weapons)
        self._change(scene.kit, weapons=(*weapons, weapon))
        self._change(scene.arms, loads=(*arms.loads, c.Load(weapon.magazine, weapon.spare)), ready=ready)

    def _take(self, index: int) -> None:
        scene, arms = self.scene, self.scene.arms[self.who]
        self._change(scene.kit, weapons=_without(scene.kit[self.who].weapons, index))
        self._change(scene.arms, loads=_without(arms.loads, index), ready=max(0, arms.ready - (index <= arms.ready)))

    def _ammunition(self) -> Iterator[Field]:
        held = zip(self.scene.kit[self.who].weapons, self.scene.arms[self.who].loads, strict=True)
        for index, (weapon, load) in enumerate(held):
            if weapon.magazine:
                yield Dial(
                    f"{weapon.name} rounds", load.rounds, 0, weapon.magazine, partial(self._load, index, "rounds")
                )
            if weapon.gun:
                spare, jam = UNLIMITED if load.spare is None else load.spare, partial(self._load, index, "jammed")
                yield Dial(f"{weapon.name} spare", spare, UNLIMITED, 9999, partial(self._load, index, "spare"))
                yield _ring(f"{weapon.name} jammed", load.jammed, {False: "no", True: "yes"}, jam)

    def _load(self, index: int, field: str, value: int) -> None:
        loads = list(self.scene.arms[self.who].loads)
        loads[index] = replace(loads[index], **{field: None if value == UNLIMITED else value})
        self._change(self.scene.arms, loads=tuple(loads))


def _without(things: tuple[T, ...], index: int) -> tuple[T, ...]:
    return things[:index] + things[index + 1 :]
