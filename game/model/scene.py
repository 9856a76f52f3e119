"""A scene is a set of component tables on some ground. The whole truth is one, and so is each side's view.

The rules are functions of a scene, so the same code gives a side its odds and gives the engine its roll.
Only `game.world` writes to one.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, get_args

from game.model import components as c
from game.model import net
from game.model.base import Data, replace
from game.model.footprint import footprint
from game.model.gear import Weapon
from game.model.geometry import Area, Cell
from game.model.ruleset import Ruleset
from game.model.setup import BRINGING, Light, Lockdown, Objective, Prize, Setup
from game.model.terrain import Ground
from game.model.words import AlertLevel, Difficulty, Perk, TableName, Trait

ALERT_LEVELS: tuple[AlertLevel, ...] = get_args(AlertLevel)
"""From the lowest."""
TABLES: dict[type[c.Component], TableName] = {kind: kind.__struct_config__.tag for kind in get_args(c.AnyComponent)}
"""The name of the table that holds each kind of component."""


class Clock(NamedTuple):
    second: int = 0
    order: tuple[int, ...] = ()
    turn: int = -1
    """The index in `order` of the turn last begun."""
    actor: int | None = None
    """Whose turn is open."""


class Progress(NamedTuple):
    held: int = 0
    met: bool = False


class Alert(NamedTuple):
    level: AlertLevel = "calm"
    since: int = 0
    """The second in which it came to that level."""


class Holding(NamedTuple):
    """Where a prize lies, or where it was picked up, by whom and for which side."""

    at: Cell
    by: int | None = None
    side: str = ""
    loose: bool = False
    """It has been got out of its place, and takes no more work."""


class Contact(Data, frozen=True):
    """Where an enemy was last seen, or roughly where it was heard."""

    at: Cell
    second: int
    heard: bool = False


@lru_cache(maxsize=1)
def _at_the_start(sides: tuple[str, ...]) -> tuple[Mapping[str, Alert], dict[str, tuple[int, ...]]]:
    """Each side's alert, and its empty squad. They are made once, since every side's view lists every side."""
    return dict.fromkeys(sides, Alert()), dict.fromkeys(sides, ())


@dataclass(slots=True, init=False, repr=False)
class Scene:
    rules: Ruleset
    ground: Ground
    dark: bool
    off_guard: tuple[str, ...]
    watchful: frozenset[str]
    lights: tuple[Light, ...]
    broken: tuple[Cell, ...]
    """The lamps that no switch will light again."""
    dead_zones: tuple[Area, ...]
    objectives: tuple[Objective, ...]
    neutrals: frozenset[str]
    foes: Mapping[str, Collection[str]]
    allies: dict[str, tuple[str, ...]]
    limit: int
    difficulty: Difficulty
    progress: tuple[Progress, ...]
    clock: Clock
    prizes: tuple[Prize, ...]
    lockdowns: tuple[Lockdown, ...]
    holdings: tuple[Holding, ...]
    haste: int
    """The seconds that have been cut from lulls."""
    wanted: dict[tuple[str, int], Cell]
    """Each side with each whom it is to bring out alive, and where that one was as the fight began."""
    alerts: Mapping[str, Alert]
    """Every scene of a fight has the same one, which is replaced whenever an alert changes."""

    identity: dict[int, c.Identity]
    sheet: dict[int, c.Sheet]
    initiative: dict[int, c.Initiative]
    place: dict[int, c.Place]
    body: dict[int, c.Body]
    kit: dict[int, c.Kit]
    arms: dict[int, c.Arms]
    stance: dict[int, c.Stance]
    trigger: dict[int, c.Trigger]
    nerves: dict[int, c.Nerves]
    task: dict[int, c.Task]
    out: dict[int, c.Out]
    bleeding: dict[int, c.Bleeding]
    dragging: dict[int, c.Dragging]
    post: dict[int, c.Post]
    vigil: dict[int, c.Vigil]
    secret: dict[int, c.Secret]
    plan: dict[int, c.Intent]
    swarm: dict[int, c.Swarm]
    hull: dict[int, c.Hull]
    chassis: dict[int, c.Chassis]
    motion: dict[int, c.Motion]
    seat: dict[int, c.Seat]
    link: dict[int, c.Link]
    fuse: dict[int, c.Fuse]
    cloud: dict[int, c.Cloud]
    charm: dict[int, c.Charm]
    modifiers: dict[int, c.Modifiers]
    deck: dict[int, net.Deck]
    avatar: dict[int, net.Avatar]
    node: dict[int, net.Node]
    wire: dict[int, net.Wire]
    ice: dict[int, net.Ice]
    device: dict[int, net.Device]
    lens: dict[int, net.Lens]
    panel: dict[int, net.ControlPanel]

    occupant: dict[Cell, int]
    """The fighter on foot in each cell. Those who are out take up no room."""
    hulls: dict[Cell, int]
    """The vehicle in each cell, moving or not, unless it is in the air."""
    screens: dict[int, frozenset[Cell]]
    """The cells of each thing that blocks sight: smoke, and big vehicles."""
    poised: set[int]
    """Those who aim, watch or point, or have ever held a live grenade, so that no search for them asks everyone."""
    squads: dict[str, tuple[int, ...]]
    """Each side's fighters who are on the map and not out, by id."""
    side_order: Mapping[str, int]
    """Each side's place in the order of appearance."""
    active_sides: tuple[str, ...]
    """The sides whose squads are not empty, in that order."""

    def __init__(self, setup: Setup) -> None:
        self.rules, self.ground = setup.rules, setup.ground
        self.limit, self.difficulty = setup.seconds, setup.difficulty
        self.dark, self.lights, self.broken, self.dead_zones = setup.dark, setup.lights, (), setup.dead_zones
        self.neutrals, self.foes, self.off_guard = setup.neutrals, setup.foes, setup.off_guard
        self.watchful = setup.watchful
        self.allies = {camp.side: camp.allies for camp in setup.camps}
        self.objectives, self.progress = setup.objectives, tuple(Progress() for _ in setup.objectives)
        self.clock, self.haste = Clock(), 0
        self.prizes, self.lockdowns = setup.prizes, setup.lockdowns
        self.holdings = tuple(Holding(prize.at, loose=not prize.seconds) for prize in setup.prizes)
        self.wanted = {
            (objective.side, who): setup.recruits[who].part(c.Place).at
            for objective in setup.objectives
            if objective.kind in BRINGING
            for who in objective.who
        }
        self.alerts, no_squads = _at_the_start(setup.sides)
        for table in TABLES.values():
            setattr(self, table, {})
        self.occupant, self.hulls, self.screens, self.poised = {}, {}, {}, set()
        self.squads, self.side_order, self.active_sides = no_squads.copy(), setup.side_order, ()

    def at(self, who: int) -> Cell:
        return self.place[who].at

    def side_of(self, who: int) -> str:
        return self.identity[who].side

    def owns(self, side: str, who: int) -> bool:
        """It may be asked of what a view has not found, such as the node of a device that was worked by its panel."""
        return who in self.identity and self.identity[who].side == side

    def fighting(self, who: int) -> bool:
        return who in self.place and who in self.body and who not in self.out

    def alive(self, who: int) -> bool:
        """Whether a fighter is on the map and can still be hurt, in the fight or out of it."""
        return who in self.place and who in self.body and (who not in self.out or self.out[who].fate != "dead")

    def has(self, who: int, trait: Trait) -> bool:
        return who in self.sheet and trait in self.sheet[who].traits

    def knows(self, who: int, perk: Perk) -> bool:
        return who in self.sheet and perk in self.sheet[who].perks and self.rules.roles.perks

    def enemies(self, side: str) -> list[int]:
        """The fighters of the sides with which it is at war; in a view, those in sight now."""
        found: list[int] = []
        foes = self.foes.get(side, ())
        for other in self.active_sides:
            if other in foes:
                found += self.squads[other]
        return found

    def enemies_among(self, side: str, entities: Iterable[int]) -> list[int]:
        """Those of these that `enemies` would give, in the same order."""
        found = [who for who in entities if self.hostile(side, who) and self.fighting(who)]
        return self.in_order(found) if len(found) > 1 else found

    def in_order(self, fighters: Iterable[int]) -> list[int]:
        """By side, and then by id."""
        return sorted(fighters, key=lambda who: (self.side_order[self.identity[who].side], who))

    def hostile(self, side: str, who: int) -> bool:
        """Whether an entity belongs to a side with which this one is at war."""
        return self.identity[who].side in self.foes.get(side, ())

    def allied(self, a: int, b: int) -> bool:
        """Whether two entities are of one side, or of two that are allies."""
        one, other = self.identity[a].side, self.identity[b].side
        return one == other or other in self.allies.get(one, ())

    def team(self, side: str) -> list[str]:
        """A side and its allies, in order of appearance."""
        return [other for other in self.squads if other == side or other in self.allies.get(side, ())]

    def spares(self, side: str, who: int) -> bool:
        """Whether a side must mind where its fire goes for an entity's sake: its own, an ally's, a neutral's,
        or one whom it wants alive."""
        return (self.identity[who].side in self.squads and not self.hostile(side, who)) or (side, who) in self.wanted

    def cells(self, who: int) -> list[Cell]:
        """All that an entity fills."""
        if chassis := self.chassis.get(who):
            return footprint(self.place[who].at, chassis.width, chassis.length, self.motion[who].heading)
        return list(self.cloud[who].cells) if who in self.cloud else [self.place[who].at]

    def on_foot_in(self, area: Area) -> list[int]:
        """The fighters who take up a cell of an area, in no particular order."""
        left, top, right, bottom, occupant = area.left, area.top, area.right, area.bottom, self.occupant
        if (right - left + 1) * (bottom - top + 1) < len(occupant) // 2:
            return [occupant[cell] for cell in area.cells() if cell in occupant]
        return [who for (x, y), who in occupant.items() if top <= y <= bottom and left <= x <= right]

    def riders(self, vehicle: int) -> list[int]:
        """Those aboard, the fallen among them, by id."""
        return sorted(who for who, seat in self.seat.items() if seat.vehicle == vehicle and who in self.place)

    def mount(self, who: int) -> c.Link | c.Seat | None:
        """How a fighter has the use of a vehicle: by rig, or else by sitting in it."""
        return self.link.get(who) or self.seat.get(who)

    def vantage(self, who: int) -> int:
        """The entity from which a fighter sees and shoots: itself, or the vehicle that it rigs."""
        return self.link[who].vehicle if who in self.link else who

    def armament(self, who: int) -> tuple[int, int]:
        """Whose kit holds the weapon that a fighter is working, and where in it."""
        mount = self.link.get(who) or self.seat.get(who)
        return (who, self.arms[who].ready) if mount is None or mount.gun is None else (mount.vehicle, mount.gun)

    def weapon(self, who: int) -> Weapon | None:
        """The weapon in hand, or the vehicle's weapon being worked."""
        owner, index = self.armament(who) if self.seat or self.link else (who, self.arms[who].ready)
        weapons = self.kit[owner].weapons
        return weapons[index] if weapons and not (who in self.link and owner == who) else None

    def load(self, who: int) -> c.Load:
        """The state of that weapon, which there must be."""
        owner, index = self.armament(who) if self.seat or self.link else (who, self.arms[who].ready)
        return self.arms[owner].loads[index]

    def objective(self, side: str) -> tuple[int, Objective] | None:
        """The side's first objective not yet met, with its index, as it bears on where to go.

        While something that is to be brought has yet to be picked up, the area is the cell in which that is.
        """
        for index, objective in enumerate(self.objectives):
            if objective.side == side and not self.progress[index].met:
                if objective.kind == "fetch" or objective.kind in BRINGING:
                    at = self.pick_up(objective)
                    return index, replace(objective, who=(), area=Area(*at, *at) if at else objective.area)
                return index, objective
        return None

    def destination(self, side: str) -> Area | None:
        """Where that objective takes the side, if anywhere."""
        current = self.objective(side)
        return current[1].area if current else None

    def pick_up(self, objective: Objective) -> Cell | None:
        """Where the next thing or person that an objective wants brought is taken to be; None once all are in hand."""
        if objective.prize is not None:
            holding = self.holdings[objective.prize]
            if holding.side == objective.side:
                return None
            return holding.at if holding.by is None else self.placed(holding.by) or holding.at
        who = next(iter(self.to_collect(objective)), None)
        return None if who is None else self.placed(who) or self.wanted[objective.side, who]

    def to_collect(self, objective: Objective) -> list[int]:
        """Those whom an objective wants brought, and who are neither held, aboard, nor there already."""

        def is_in_hand(who: int) -> bool:
            if who not in self.out or who not in self.place:
                return False
            carrier = self.identity.get(self.seat[who].vehicle) if who in self.seat else None
            if carrier and carrier.side == objective.side:
                return True
            held = any(hold.who == who for hold in self.dragging.values())
            return held or objective.area is None or self.at(who) in objective.area

        return [who for who in objective.who if not is_in_hand(who)] if objective.kind in BRINGING else []

    def placed(self, who: int) -> Cell | None:
        """Where an entity is; in a view, where it was last known to be."""
        return self.place[who].at if who in self.place else None


@dataclass(slots=True, init=False, repr=False)
class View(Scene):
    """What one side knows: its own entities, those in its sight, and its memories of the rest.

    An enemy fighter out of sight keeps the components it was last seen with, but has a contact instead of a place.
    The ground is the floor plan, with doors and cover as the side last saw them. `clock.actor` is None during the
    turn of anyone out of sight, and `clock.order` holds those whom the side believes to be in the fight.
    """

    side: str
    sighted: set[int]
    """Entities of other sides that are in sight now."""
    contacts: dict[int, Contact]

    def __init__(self, setup: Setup, side: str) -> None:
        Scene.__init__(self, setup)  # A dataclass with slots cannot use super().
        self.side, self.sighted, self.contacts = side, set(), {}

    def perceives(self, who: int) -> bool:
        return who in self.sighted or (who in self.identity and self.identity[who].side == self.side)

    def placed(self, who: int) -> Cell | None:
        return self.contacts[who].at if who in self.contacts else Scene.placed(self, who)
