"""What can be changed on a unit, as fields of a form, and the draft that they change."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, Literal, TypeVar

from game.content.entry import LONGEST_NAME
from game.content.fighters import MOST_WEAPONS
from game.content.stock import stock
from game.model import components as c
from game.model.base import replace
from game.model.gear import Armour, Weapon
from game.model.geometry import COMPASS
from game.model.ruleset.prose import filled
from game.model.rulings import Amend
from game.model.scene import Scene
from game.model.setup import NOBODY
from game.model.words import Skill, Stat, Trait
from game.rules.core import fallen, fighters, gear, wounds
from game.rules.stealth import cones
from game.ui.referee.draft import EntityDraft
from game.ui.toolkit.forms import Field, Number
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.page import Page
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt

T = TypeVar("T")
UNLIMITED = -1
_catalogue = cache(stock)


def _one_of(label: str, value: T, choices: dict[T, str], put: Callable[[T], object]) -> Item:
    values = list(choices)
    return dial(label, "", choices[value], lambda by: put(values[(values.index(value) + by) % len(values)]))


def _number(label: str, value: int, least: int, most: int, put: Callable[[int], object]) -> Number:
    note = f"Type a number up to {most}." + " Below 0 there is no end to them." * (least == UNLIMITED)
    return Number(label, note, value, least, most, put, word="no end" * (value == UNLIMITED))


def _do(option: Option) -> None:
    assert callable(option.value)
    option.value()


class UnitDraft(EntityDraft):
    """A unit being edited, in a scene of its own."""

    def __init__(self, scene: Scene, who: int, show: Callable[[Page], object]) -> None:
        """`show` opens a box that a field needs."""
        self._show = show
        super().__init__(scene, who)
        self._first_facts, self._first_gear = self._facts(), self._gear_names()

    def sections(self) -> dict[str, list[Field]]:
        scene, who = self.scene, self.who
        if who in scene.chassis:
            return {"State": [*self._identity(), *self._vehicle(), *self._wounds()], "Gear": [*self._ammunition()]}
        return {
            "State": [*self._identity(), *self._state()],
            "Stats": [
                _number(stat, scene.sheet[who].stats[stat], 1, 30, partial(self._stat, stat)) for stat in c.STATS
            ],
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
        return self._amendment(", ".join(self.changes()) or "refitted")

    def _facts(self) -> dict[str, str]:
        fields = (field for section in self.sections().values() for field in section)
        return {field.label: field.value for field in fields}

    def _gear_names(self) -> Counter[str]:
        kit = self.scene.kit[self.who]
        return Counter([*(weapon.name for weapon in kit.weapons), *kit.items])

    def _figure(self, label: str, table: dict[int, Any], field: str, least: int, most: int) -> Number:
        return _number(label, getattr(table[self.who], field), least, most, self._setter(table, field))

    def _flag(self, label: str, table: dict[int, Any], field: str, no: str = "no", yes: str = "yes") -> Item:
        return _one_of(label, bool(getattr(table[self.who], field)), {False: no, True: yes}, self._setter(table, field))

    def _list(self, label: str, options: Callable[[], list[Option]], value: str = "") -> Item:
        return Item(label, "", lambda: self._show(Picker(label.capitalize(), options(), _do)), value)

    # State

    def _rename(self) -> None:
        scene = self.scene
        others = [scene.identity[who].name for who in scene.place if who != self.who]

        def check(name: str) -> str | None:
            return "A unit needs a name." if not name else "Another unit has that name." if name in others else None

        name, put = scene.identity[self.who].name, self._setter(scene.identity, "name")
        self._show(Prompt("Name", name, put, most=LONGEST_NAME, check=check))

    def _identity(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        sides = {side: side for side in scene.squads} | ({NOBODY: "none"} if who in scene.chassis else {})
        yield Item("name", "", self._rename, scene.identity[who].name)
        if who not in scene.seat and not scene.riders(who):
            yield _one_of("side", scene.side_of(who), sides, self._setter(scene.identity, "side"))

    def _state(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        if who not in scene.seat and who not in scene.out and not wounds.crawling(scene.body[who]):
            yield self._flag("stance", scene.stance, "down", "up", "down")
        if fallen.is_out(scene, who):
            left = scene.bleeding[who].until - scene.clock.second + 1 if who in scene.bleeding else 0
            yield Number("bleeds to death in", "Type the seconds, or 0 for no bleeding.", left, 0, 120, self._bleed)
        yield _number("recoil", scene.trigger[who].recoil, 0, 999, self._recoil)
        yield self._flag("pinned", scene.nerves, "pinned")
        yield self._flag("unaware", scene.nerves, "unaware")
        if cones.is_posted(scene, who):
            yield _one_of("facing", scene.vigil[who].facing, dict(enumerate(COMPASS)), self._face)
            yield self._figure("suspicion", scene.vigil, "suspicion", 0, 99)
        yield self._flag("fleeing", scene.nerves, "fleeing")
        yield self._figure("turns stunned", scene.nerves, "stunned", 0, 9)
        yield self._figure("level", scene.sheet, "level", 0, 20)
        for trait in ("fearless", "night sight"):
            yield _one_of(trait, scene.has(who, trait), {False: "no", True: "yes"}, partial(self._trait, trait))

    def _face(self, facing: int) -> None:
        """Turn a guard. It then faces that way whenever it stands still."""
        self._put(replace(self.scene.vigil[self.who], facing=facing, ahead=()))
        self._put(replace(self.scene.post[self.who], looks=(facing,)))

    def _bleed(self, seconds: int) -> None:
        self._put(c.Bleeding(self.scene.clock.second + seconds - 1))

    def _recoil(self, points: int) -> None:
        """Outside its turn the fighter must count as having fired, or the recoil would clear when its turn began."""
        fired = self._before.trigger[self.who].fired or (points > 0 and self.scene.clock.actor != self.who)
        self._put(replace(self.scene.trigger[self.who], recoil=points, fired=fired))

    def _trait(self, trait: Trait, has: bool) -> None:
        others = tuple(other for other in self.scene.sheet[self.who].traits if other != trait)
        self._put(replace(self.scene.sheet[self.who], traits=others + (trait,) * has))

    def _vehicle(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        holders = {side: side for side in scene.squads} | {NOBODY: "no one"}
        yield _one_of("keys", scene.motion[who].keys, holders, self._setter(scene.motion, "keys"))
        yield _number(
            "speed", max(0, scene.motion[who].speed), 0, scene.chassis[who].top, self._setter(scene.motion, "speed")
        )
        yield self._figure("Armour", scene.hull, "armour", 0, 10)

    # Stats and skills

    def _stat(self, stat: Stat, value: int) -> None:
        """Hit points follow CON and SIZ, and the order of turns DEX. A skill is a final figure, and stays."""
        scene, who = self.scene, self.who
        stats = scene.sheet[who].stats | {stat: value}
        self._put(replace(scene.sheet[self.who], stats=stats))
        if stat == "DEX":
            self._put(replace(scene.initiative[self.who], rank=value))
        elif stat in ("CON", "SIZ"):
            self._put(wounds.resized(scene.body[who], stats["CON"], stats["SIZ"]))

    def _skill(self, skill: Skill) -> Number:
        sheets, skills = self.scene.sheet, self.scene.sheet[self.who].skills
        return _number(
            skill,
            skills[skill],
            0,
            200,
            lambda value: self._put(replace(sheets[self.who], skills=skills | {skill: value})),
        )

    # Wounds

    def _wounds(self) -> Iterator[Field]:
        scene, who = self.scene, self.who
        if hull := scene.hull.get(who):
            yield _number(
                "hit points", hull.hp, 0, hull.most, lambda hp: self._put(replace(scene.hull[self.who], hp=hp, fuse=0))
            )
        elif swarm := scene.swarm.get(who):
            yield self._figure("members", scene.swarm, "members", 0, swarm.most)
        else:
            yield Item("heal every wound", "", self._heal)
            for mark, word in (("real", "wounds"), ("stun", "stun")):
                for location in reversed(c.LOCATIONS):
                    track = scene.body[who].part(location)
                    put = partial(self._mark, location, mark)
                    yield _number(f"{location} {word}", getattr(track, mark), 0, 2 * track.boxes, put)

    def _mark(self, location: c.Location, mark: str, boxes: int) -> None:
        """Set the damage to one part, and change the total by the same amount."""
        body = self.scene.body[self.who]
        total = max(0, getattr(body.total, mark) + boxes - getattr(body.part(location), mark))
        rows = zip(c.LOCATIONS, body.parts, strict=True)
        parts = tuple(replace(track, **{mark: boxes}) if name == location else track for name, track in rows)
        self._put(replace(self.scene.body[self.who], total=replace(body.total, **{mark: total}), parts=parts))

    def _heal(self) -> None:
        body = self.scene.body[self.who]
        self._put(c.Body(c.Track(body.total.boxes), tuple(c.Track(p.boxes) for p in body.parts)))

    # Gear

    def _gear(self) -> Iterator[Field]:
        scene, kit = self.scene, self.scene.kit[self.who]
        yield self._list("give a weapon or item", self._offers)
        if kit.weapons or kit.items:
            yield self._list("take one away", self._carried)
        yield self._list("armour", self._wardrobe, kit.armour.name if kit.armour else "none")
        if kit.weapons:
            names = {index: weapon.name for index, weapon in enumerate(kit.weapons)}
            yield _one_of("in hand", scene.arms[self.who].ready, names, self._setter(scene.arms, "ready"))

    def _offers(self) -> list[Option]:
        kit = self.scene.kit[self.who]
        weapons = [thing for thing in _catalogue() if isinstance(thing, Weapon) and len(kit.weapons) < MOST_WEAPONS]
        return [
            *(Option(arm.name, f"{arm.damage}, {arm.skill}", partial(self._give, arm)) for arm in weapons),
            *(
                Option(item, filled(note, self.scene.rules), partial(self._put, replace(kit, items=(*kit.items, item))))
                for item, note in gear.ITEMS.items()
                if item not in kit.items
            ),
        ]

    def _carried(self) -> list[Option]:
        kit = self.scene.kit[self.who]
        return [
            *(Option(weapon.name, "", partial(self._take, index)) for index, weapon in enumerate(kit.weapons)),
            *(
                Option(item, "", partial(self._put, replace(kit, items=_without(tuple(kit.items), index))))
                for index, item in enumerate(kit.items)
            ),
        ]

    def _wardrobe(self) -> list[Option]:
        wear = self._setter(self.scene.kit, "armour")
        suits = (thing for thing in _catalogue() if isinstance(thing, Armour))
        return [
            Option("none", "", partial(wear, None)),
            *(Option(suit.name, f"{suit.die}, {suit.material}", partial(wear, suit)) for suit in suits),
        ]

    def _give(self, weapon: Weapon) -> None:
        """Give a loaded weapon. It is put in the fighter's hand, unless it is a grenade."""
        scene, weapons, arms = self.scene, self.scene.kit[self.who].weapons, self.scene.arms[self.who]
        ready = arms.ready if "grenade" in weapon.tags else len(weapons)
        self._put(replace(scene.kit[self.who], weapons=(*weapons, weapon)))
        self._put(
            replace(scene.arms[self.who], loads=(*arms.loads, c.Load(weapon.magazine, weapon.spare)), ready=ready)
        )

    def _take(self, index: int) -> None:
        scene, arms = self.scene, self.scene.arms[self.who]
        self._put(replace(scene.kit[self.who], weapons=_without(scene.kit[self.who].weapons, index)))
        self._put(
            replace(
                scene.arms[self.who],
                loads=_without(arms.loads, index),
                ready=max(0, arms.ready - (index <= arms.ready)),
            )
        )

    def _ammunition(self) -> Iterator[Field]:
        held = zip(self.scene.kit[self.who].weapons, self.scene.arms[self.who].loads, strict=True)
        for index, (weapon, load) in enumerate(held):
            if weapon.magazine:
                yield _number(
                    f"{weapon.name} rounds", load.rounds, 0, weapon.magazine, partial(self._load, index, "rounds")
                )
            if weapon.gun:
                spare, jam = UNLIMITED if load.spare is None else load.spare, partial(self._load, index, "jammed")
                yield _number(f"{weapon.name} spare", spare, UNLIMITED, 9999, partial(self._load, index, "spare"))
                yield _one_of(f"{weapon.name} jammed", load.jammed, {False: "no", True: "yes"}, jam)

    def _load(self, index: int, field: Literal["rounds", "spare", "jammed"], value: int) -> None:
        loads = list(self.scene.arms[self.who].loads)
        change: dict[str, Any] = {field: None if value == UNLIMITED else value}
        loads[index] = replace(loads[index], **change)
        self._put(replace(self.scene.arms[self.who], loads=tuple(loads)))


def _without(things: tuple[T, ...], index: int) -> tuple[T, ...]:
    return things[:index] + things[index + 1 :]
