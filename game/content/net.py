"""A scenario's net: nodes with their links, ICE and devices."""

from typing import cast, get_args

from game.content.entry import Entry, match, unknown
from game.content.ground import on_map, read_area
from game.content.stealth import read_post
from game.content.units import ReadUnit, Roster
from game.model import components as c
from game.model import net as n
from game.model.base import replace
from game.model.devices import KINDS
from game.model.geometry import Area, Cell
from game.model.setup import NOBODY, Light
from game.rules.net import decks

MOST_NODES = 40
MOST_IN_A_NODE = 12
USUAL_WORTH, MOST_WORTH = 1000, 1_000_000
ICE_DEX = 8
"""ICE acts as if its DEX were this and its level."""


def add_avatars(roster: Roster) -> None:
    """Give each fighter with a deck an entity for its mind."""
    for who, draft in list(enumerate(roster.drafts)):
        deck, sheet, kit = draft.part(n.Deck), draft.part(c.Sheet), draft.part(c.Kit)
        if deck and sheet and kit:
            avatar = decks.avatar_for(who, deck, sheet, kit)
            mind = roster.add_unnamed(
                ReadUnit(draft.entry, draft.identity, None, (avatar,), draft.arrives, alarm=draft.alarm)
            )
            draft.parts = tuple(replace(deck, avatar=mind) if part is deck else part for part in draft.parts)


def read_dead_zones(top: Entry, roster: Roster) -> tuple[Area, ...]:
    zones = []
    for entry in top.entries("dead zone"):
        entry.require("area")
        zones.append(read_area(entry, roster.ground))
        entry.finish()
    return tuple(zone for zone in zones if zone)


def usual_name(kind: str) -> str:
    """Of a device that states none."""
    return kind.capitalize() + " control" * KINDS[kind].machine


def usual_ice_name(kind: str) -> str:
    return "Black ICE" if kind == "black" else kind.capitalize()


def ice_parts(kind: n.IceKind, level: int, node: int, dex: int | None = None) -> tuple[c.AnyComponent, ...]:
    """At full health. A barrier takes no turn."""
    ice = n.Ice(kind, level, 2 * level, node)
    return (ice,) if kind == "barrier" else (ice, c.Initiative(dex or ICE_DEX + level))


class NetReader:
    def __init__(self, top: Entry, roster: Roster, lights: tuple[Light, ...]) -> None:
        self.top, self.roster, self.lights = top, roster, lights
        sides = list(roster.sides.values()) or [NOBODY]
        self.side = top.word("net side", sides, sides[min(1, len(sides) - 1)])
        self.nodes: dict[str, int] = {}

    def read(self) -> None:
        entries = self.top.entries("node")
        if len(entries) > MOST_NODES:
            self.top.complain("node", f"a net may have at most {MOST_NODES} nodes")
            return
        marked = any("entry" in entry for entry in entries)
        nodes = [self._node(entry, usual=not marked and not index) for index, entry in enumerate(entries)]
        wires: set[tuple[int, int]] = set()
        for entry, who in zip(entries, nodes, strict=True):
            for other in entry.words("links", self.nodes, "node"):
                if self.nodes[other] == who:
                    entry.complain("links", "a node cannot link to itself")
                wires.add((min(who, self.nodes[other]), max(who, self.nodes[other])))
            self._contents(entry, who)
        for ends in sorted(wires):
            self.roster.add_unnamed(ReadUnit(entries[0], c.Identity("link", self.side), None, (n.Wire(ends),)))
        self._check_joined(entries, nodes, wires)

    def _add(self, entry: Entry, name: str, *parts: c.AnyComponent, at: Cell | None = None) -> int:
        self.roster.add(ReadUnit(entry, c.Identity(name, self.side), at, parts))
        return len(self.roster.drafts) - 1

    def _node(self, entry: Entry, *, usual: bool) -> int:
        entry.require("name")
        name = entry.text("name")
        level, trace = entry.number("level", 1, 10, 3), entry.number("trace", 0, 90, 0)
        self.nodes[name] = self._add(entry, name, n.Node(level, entry.flag("entry", default=usual), trace))
        return self.nodes[name]

    def _check_joined(self, entries: list[Entry], nodes: list[int], wires: set[tuple[int, int]]) -> None:
        reached = [who for who in nodes if (node := self.roster.drafts[who].part(n.Node)) and node.entry]
        for here in reached:
            reached += [there for ends in sorted(wires) if here in ends and (there := sum(ends) - here) not in reached]
        for entry, who in zip(entries, nodes, strict=True):
            if who not in reached:
                entry.complain("links", "no link leads here from a node with 'entry = true'")

    def _contents(self, entry: Entry, who: int) -> None:
        draft = self.roster.drafts[who]
        node = draft.part(n.Node)
        assert node is not None
        guards, devices = entry.listed("ice"), entry.entries("device")
        if len(guards) + len(devices) > MOST_IN_A_NODE:
            entry.complain("", f"a node may hold at most {MOST_IN_A_NODE} devices and ICE")
            return
        for number, value in enumerate(guards, 1):
            if guard := entry.as_entry("ice", {"kind": value} if isinstance(value, str) else value, number):
                guard.require("kind")
                kind = cast(n.IceKind, guard.word("kind", get_args(n.IceKind), "barrier"))
                level = guard.number("level", 1, 10, node.level)
                name = guard.text("name") or self.roster.spare_name(usual_ice_name(kind))
                self._add(guard, name, *ice_parts(kind, level, who, guard.number("DEX", 1, 30)))
        for device in devices:
            self._device(device, who, node.level)

    def _device(self, entry: Entry, node: int, level: int) -> None:
        entry.require("kind")
        kind = entry.word("kind", KINDS)
        if not kind:
            return
        name = entry.text("name") or self.roster.spare_name(usual_name(kind))
        device = self._wired(entry, name, n.Device(kind, node, entry.number("level", 1, 10, level)))
        panel = on_map(entry, "panel", entry.cell("panel"), self.roster.ground)
        if device.nature.by_hand:
            if not ("panel" in entry or "at" in entry):
                entry.complain("", f"a {kind} is worked by hand, so it needs 'at' or 'panel'")
            panel = panel or next(iter(device.cells), None)
            device = replace(device, cells=(panel,) if panel else ())
        who = self._add(entry, name, device)
        safe = device.nature.wired == "files" and entry.flag("safe")
        if safe:
            entry.require("panel")
        if panel:
            identity = c.Identity(f"{name} {'safe' if safe else 'panel'}", NOBODY)
            self.roster.add_unnamed(ReadUnit(entry, identity, panel, (n.ControlPanel(who, kind, device.level, safe),)))

    def _wired(self, entry: Entry, name: str, device: n.Device) -> n.Device:
        """The device with whatever it runs on the map."""
        ground = self.roster.ground
        match device.nature.wired:
            case "doors":
                area = read_area(entry, ground, standing=False)
                cells = (
                    tuple(cell for cell in area.cells() if ground[cell].opens_to or ground[cell].shuts_to)
                    if area
                    else ()
                )
                if not cells:
                    entry.complain("", "there is no door at its 'at' or in its 'area'")
                return replace(device, cells=cells, on=any(ground[cell].locked for cell in cells))
            case "lamps":
                area = read_area(entry, ground)
                cells = tuple(light.at for light in self.lights if area is None or light.at in area)
                if not cells or not self.top.flag("dark"):
                    entry.complain("", "lights need 'dark = true', and a [[light]] in their 'area'")
                return replace(device, cells=cells, on=True)
            case "lens":
                entry.require("at")
                at, lens = (
                    on_map(entry, "at", entry.cell("at"), ground, standing=True),
                    n.Lens(entry.number("range", 1, 60, 15)),
                )
                unit = self.roster.add_unnamed(
                    ReadUnit(entry, c.Identity(name, self.side), at, (lens, *read_post(entry, ground, at, walks=False)))
                )
                return replace(device, cells=(at,) if at else (), unit=unit)
            case "unit" | "vehicle":
                return self._machine(entry, device)
        at = on_map(entry, "at", entry.cell("at"), ground)
        work = entry.number("work", 1, 60, 1) if device.nature.wired == "files" else 1
        worth = entry.number("worth", 1, MOST_WORTH, USUAL_WORTH) if device.kind == "paydata" else 0
        return replace(device, cells=(at,) if at else (), work=work, worth=worth)

    def _machine(self, entry: Entry, device: n.Device) -> n.Device:
        entry.require("unit")
        drafts, wanted = self.roster.drafts, entry.text("unit")
        fitting = {
            name: who
            for name, who in self.roster.ids.items()
            if drafts[who].part(c.Hull) and (drafts[who].part(c.Chassis) is None) == (device.nature.wired == "unit")
        }
        name = match(wanted, fitting)
        if name is None:
            if wanted:
                entry.complain("unit", unknown(device.kind, wanted, fitting))
            return device
        if absences := drafts[fitting[name]].absences:
            entry.complain("unit", f"{name} is not there on {absences}; name a unit that always is")
        at = drafts[fitting[name]].at
        return replace(device, cells=(at,) if at else (), unit=fitting[name])
