"""What a referee can bring on: units from the catalogue, a squad, and ICE."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from game.content.catalogue import fighter, machine
from game.content.fighters import full_arms
from game.content.net import ice_parts, usual_ice_name
from game.content.scenario import from_table
from game.content.shipped import shelf
from game.content.squads import Squad, lined_up
from game.model import components as c
from game.model.base import replace
from game.model.geometry import Cell
from game.model.naming import numbered
from game.model.net import Deck, IceKind
from game.model.ruleset import Ruleset
from game.model.rulings import Enlist
from game.model.setup import Recruit
from game.rules.net import decks
from game.rules.space import paths
from game.world.state import World


class Pattern:
    """A fighter type or a vehicle: everything but a name, a side and a place."""

    def __init__(self, kind: str, name: str) -> None:
        self.name = name
        if kind == "vehicle":
            hull, chassis, kit = machine({"type": name}, name)
            self.unit = Recruit((hull, chassis, kit, full_arms(kit)))
        else:
            self.unit = Recruit(fighter({"type": name}))

    @property
    def summary(self) -> str:
        unit, kit = self.unit, self.unit.part(c.Kit)
        facts = [f"vehicle, {unit.part(c.Hull).most} HP"] if unit.has(c.Chassis) else []
        return ", ".join([*facts, *dict.fromkeys(thing.name for thing in (*kit.weapons, kit.armour) if thing)])

    def enlist(self, world: World, side: str, at: Cell, heading: int) -> Enlist:
        motion = (c.Motion(heading, keys=side),) if self.unit.has(c.Chassis) else ()
        return _enlisting(world, side, [(self.name, (*self.unit.parts, *motion, c.Place(at)))])


class Contingent:
    """The members of a squad, with no side or places."""

    def __init__(self, squad: Squad, rules: Ruleset) -> None:
        self.name = squad.name
        recruits = from_table(lined_up(squad), squad.name, squad.name, rules).recruits
        self.members = [
            (one.part(c.Identity).name, tuple(part for part in one.parts if not isinstance(part, c.Identity | c.Place)))
            for one in recruits
            if one.has(c.Body)
        ]

    def enlist(self, world: World, side: str, at: Cell) -> Enlist:
        """Place the members on the free cells nearest to `at`.

        Any who find no room are put on `at` itself, so that the ruling is refused.
        """
        scene = world.truth
        near = () if scene.ground[at].solid else paths.outwards(scene.ground, at)
        cells = chain((cell for cell in near if paths.first_free(scene, [cell])), repeat(at))
        return _enlisting(world, side, [(name, (*parts, c.Place(next(cells)))) for name, parts in self.members])


def new_ice(world: World, node: int, kind: IceKind) -> Enlist:
    """The ruling that adds ICE to a node. The ICE has the node's level and side."""
    parts = ice_parts(kind, world.truth.node[node].level, node)
    return _enlisting(world, world.truth.side_of(node), [(usual_ice_name(kind), parts)])


def _enlisting(world: World, side: str, newcomers: Iterable[tuple[str, tuple[c.AnyComponent, ...]]]) -> Enlist:
    """Each takes the next free id and a name that is not in use. A decker's avatar comes just after it."""
    scene = world.truth
    first = max(len(world.setup.recruits), max(scene.identity, default=0) + 1)
    named = (*scene.identity.values(), *(recruit.part(c.Identity) for recruit in world.setup.recruits))
    taken = {identity.name.casefold() for identity in named}
    recruits: list[Recruit] = []
    for wanted, parts in newcomers:
        who, identity = (
            first + len(recruits),
            c.Identity(next(n for n in numbered(wanted) if n.casefold() not in taken), side),
        )
        taken.add(identity.name.casefold())
        unit = Recruit(
            (identity, *(replace(part, avatar=who + 1) if isinstance(part, Deck) else part for part in parts))
        )
        recruits.append(unit)
        if unit.has(Deck):
            recruits.append(
                Recruit((identity, decks.avatar_for(who, unit.part(Deck), unit.part(c.Sheet), unit.part(c.Kit))))
            )
    return Enlist(first, tuple(recruits))


def patterns() -> Iterator[Pattern]:
    return (Pattern(kind, name) for kind in ("fighter", "vehicle") for name in shelf(kind))
