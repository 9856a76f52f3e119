"""The forms for a thing on the map, and for the scenario itself."""

import re
from collections.abc import Callable
from functools import partial
from typing import get_args

from game.content.catalogue import machine, on_offer
from game.content.document import KINDS, Document, Thing, Toml
from game.content.entry import Entry, Problems, plain, printable
from game.content.ground import SIGN_COLOURS
from game.content.house_rules import read_rules, restated
from game.content.objectives import FUSE, LONGEST_WORK, MOST_VALUE, PLANTING, REQUIRED
from game.content.stealth import MOST_LEVEL
from game.explain import house_rules
from game.explain.text import Row, Span, row
from game.model.errors import BadInput
from game.model.geometry import COMPASS
from game.model.net import IceKind
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled
from game.model.setup import BRINGING, DEFAULT_SECONDS, DIFFICULTIES, MOST_CELLS_A_SIDE, MOST_SECONDS, MOST_UNITS
from game.rules.core.fighters import TRAITS
from game.rules.core.perks import PERKS
from game.rules.magic.spells import SPELLS
from game.ui.house_rules import SavedRulesPage
from game.ui.toolkit import layout
from game.ui.toolkit.forms import Field, Form, turned
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.picker import Option
from game.ui.toolkit.prompt import Prompt
from game.ui.workshop import rulesets, shelves, stamps
from game.ui.workshop.clerk import Clerk
from game.ui.workshop.figures import heading_of
from game.ui.workshop.outfitting import Outfitter

_KIT = ("weapon", "weapons", "armour", "items", "gear", "deck")


def parse_size(text: str) -> tuple[int, int] | None:
    found = re.fullmatch(r"(\d{1,9})\s*(?:[x×, ]|by)\s*(\d{1,9})", text.lower())
    fits = found and all(1 <= int(number) <= MOST_CELLS_A_SIDE for number in found.groups())
    return (int(found[1]), int(found[2])) if found and fits else None


def _facing(clerk: Clerk) -> Item:
    note = "The ways that its cone points in turn, while it is unaware. With none, it faces the open ground."
    return clerk.words("facing", note, dict.fromkeys(COMPASS, ""))


def _hidden(clerk: Clerk, thing: Thing) -> list[Field]:
    level = clerk.number("level", "Each takes a metre off the distance at which Spot finds it.", 0, MOST_LEVEL, 1)
    weapon = (
        [clerk.pick("weapon", "What is there.", partial(shelves.wares, "weapon"))] if "weapon" in thing.table else []
    )
    return [level, *weapon]


def _unit(clerk: Clerk, _: Thing) -> list[Field]:
    clerk.covered.update(_KIT)
    side = clerk.text("side", "Left and right go through the sides. Enter names a new one.")
    return [
        clerk.text("name"),
        side._replace(turn=clerk.word("side", "", clerk.document.sides or ["crew"]).turn),
        clerk.pick("type", "The stats, skills and kit to start from.", shelves.fighter_types),
        *Outfitter(clerk.form, lambda: clerk.table, partial(clerk.document.set, clerk.table)).items(),
        clerk.words(
            "traits",
            "These replace its type's.",
            {trait: filled(text, clerk.form.game.rules_in_force) for trait, text in TRAITS.items()},
        ),
        clerk.words(
            "perks",
            "Each bends a rule, or gives an action.",
            {perk: filled(text, clerk.form.game.rules_in_force) for perk, text in PERKS.items()},
        ),
        clerk.words("spells", "A caster needs the skill 'sorcery' too.", dict.fromkeys(SPELLS, "")),
        clerk.number("count", "So many alike, spread round this cell.", 1, MOST_UNITS, 1),
        *clerk.arrival(),
        clerk.words("difficulty", "It comes only at these; with none, at all.", dict.fromkeys(DIFFICULTIES, "")),
        _facing(clerk),
        *map(clerk.written, ("stats", "skills", "patrol", "script")),
    ]


def _fittings(clerk: Clerk) -> list[Field]:
    """What only some types of vehicle have."""
    try:
        (weapons, room), flies = on_offer(clerk.table), machine(clerk.table).chassis.medium == "rotor"
    except BadInput:
        return []
    options = [Option(arm.name, ", ".join((f"{arm.damage}{arm.rating:+}", *arm.tags))) for arm in weapons]
    return [
        *clerk.slots("options", "Option", f"A weapon that its type offers; it has room for {room}.", options, room),
        *([clerk.flag("aloft", "Whether it starts in the air.")] if flies else []),
    ]


def _safe(clerk: Clerk) -> Item:
    """A safe is a kind of panel, so data that has no panel is given one on its own cell."""
    table, locked = clerk.table, clerk.table.get("safe") is True
    values: Toml = {"safe": None} if locked else {"safe": True, "panel": table.get("panel", table.get("at"))}
    clerk.covered.add("safe")
    note = "Its panel is a safe, which takes Larceny in place of Electronics."
    return dial("Safe", note, "yes" if locked else "no", lambda _: clerk.document.set(table, values))


def _vehicle(clerk: Clerk, thing: Thing) -> list[Field]:
    return [
        clerk.text("name"),
        clerk.pick("type", "The vehicle to start from.", partial(shelves.wares, "vehicle"), "options", "aloft"),
        *_fittings(clerk),
        clerk.word("heading", "Where its nose points.", COMPASS, COMPASS[heading_of(thing.table)]),
        clerk.word(
            "side",
            "Who has the keys. With none it is its riders', or must be hot-wired.",
            [None, *clerk.document.sides],
        ),
        clerk.number("speed", "Metres a second at the start.", 0, 450, 0),
        *clerk.arrival(),
    ]


def _objective(clerk: Clerk, thing: Thing) -> list[Field]:
    kind, sides = plain(str(thing.table.get("kind"))), clerk.document.sides or ["crew"]
    clerk.covered.add("kind")
    return [
        clerk.word(
            "side",
            "Whose it is. A side meets its objectives in the order they were added.",
            sides,
            thing.table.get("side", sides[0]),
        ),
        clerk.text("text", "What the player is told.", 80),
        *_of_its_kind(clerk, kind),
        clerk.flag("required", "Beating the enemy does not win while it is still to do.", usual=kind in REQUIRED),
        clerk.flag("alarm", "Meeting it raises the enemy's alarm."),
        clerk.flag("bloodless", "It fails if anyone dies first."),
    ]


def _of_its_kind(clerk: Clerk, kind: str) -> list[Field]:
    if kind == "hold":
        return [
            clerk.number("seconds", "How long to hold.", 1, MOST_SECONDS, 20, 5),
            clerk.amount("lull", "With no enemy standing, the longest wait for the next wave. 0 is no limit.", 60),
        ]
    if kind == "fetch":
        return _prize(clerk)
    if kind == "sabotage":
        return [
            clerk.number("seconds", "How long the charge takes to plant.", 1, LONGEST_WORK, PLANTING),
            clerk.number("fuse", "The seconds until it goes off.", 2, MOST_SECONDS, FUSE, 5),
        ]
    if kind in BRINGING:
        return [clerk.words("who", "Those to bring out alive.", clerk.names("unit"))]
    whom = clerk.names("device") if kind == "steal" else clerk.names("unit", "vehicle")
    return [clerk.words("who", "With none it means everyone; to reach, anyone.", whom)]


def _prize(clerk: Clerk) -> list[Field]:
    return [
        clerk.text("name", "It should read well after 'the'."),
        clerk.amount("value", "What it is worth, in dollars.", MOST_VALUE, 500),
        clerk.amount("seconds", "The work of getting it out. With 0 it is picked up in passing.", LONGEST_WORK),
        clerk.flag("tracked", "It gives its bearer away while the alarm is up."),
    ]


def _standings(document: Document) -> list[Field]:
    def turn(side: str, by: int) -> None:
        choices = ["enemy", "neutral", *(f"ally of {other}" for other in document.sides if other != side)]
        document.set_standing(side, turned(choices, document.standing(side), by))

    note = "No bot attacks a neutral. Allies win together."
    return [
        dial(f"Side: {side}"[:24], note, printable(document.standing(side)), partial(turn, side))
        for side in document.sides[1:]
    ]


def _device(clerk: Clerk, thing: Thing) -> list[Field]:
    document, wired = clerk.document, thing.nature.wired if thing.nature else None

    def rehouse(node: Toml | None) -> None:
        with document.change():
            thing.holder["device"] = [other for other in thing.holder["device"] if other is not thing.table]
            thing.holder = stamps.new_node(document) if node is None else node
            thing.holder["device"].append(thing.table)

    def turn(by: int) -> None:
        nodes = document.table["node"]
        rehouse(nodes[(next(index for index, node in enumerate(nodes) if node is thing.holder) + by) % len(nodes)])

    node, level = Thing("node", thing.holder, document.table), thing.holder.get("level")
    clerk.covered.add("kind")
    fields: list[Field] = [
        clerk.text("name"),
        Item(
            "Node",
            "Left and right move it to another. Enter opens the node, with its ICE and links.",
            lambda: clerk.form.app.push_screen(thing_form(document, node, lasting=True)),
            node.name,
            turn,
        ),
        Item("Move it to a new node", "One that is linked to the last.", partial(rehouse, None)),
        clerk.number("level", "How hard it is to take.", 1, 10, level if type(level) is int else 3),
        clerk.written("panel"),
    ]
    if wired == "lens":
        fields += [clerk.number("range", "How far it sees, in metres.", 1, 60, 15), _facing(clerk)]
    elif wired == "files":
        fields += [clerk.number("work", "The successes needed to copy it.", 1, 60, 1), _safe(clerk)]
    elif wired in ("unit", "vehicle"):
        fields.append(clerk.word("unit", "What it runs.", [None, *clerk.names(wired)]))
    return fields


def _node(clerk: Clerk, thing: Thing) -> list[Field]:
    nodes = clerk.document.table["node"]
    first = thing.table is nodes[0] and not any("entry" in node for node in nodes)
    return [
        clerk.text("name"),
        clerk.number("level", "The level of its ICE and devices, unless they state their own.", 1, 10, 3),
        clerk.flag("entry", "Whether an intruder can jack in here.", usual=first),
        clerk.words("links", "One end of a link is enough.", clerk.names("node")),
        clerk.words("ice", "What guards it.", dict.fromkeys(get_args(IceKind), "")),
    ]


_FIELDS: dict[str, Callable[[Clerk, Thing], list[Field]]] = {
    "unit": _unit,
    "vehicle": _vehicle,
    "objective": _objective,
    "device": _device,
    "node": _node,
    "light": lambda clerk, _: [clerk.number("radius", "Metres. Walls cast shadows.", 1, 30, 5)],
    "sign": lambda clerk, thing: [
        clerk.text("text", "Its letters show where they fall on a wall."),
        clerk.word("colour", "", SIGN_COLOURS, thing.table.get("colour", "pink")),
    ],
    "loot": lambda clerk, _: _prize(clerk),
    "lockdown": lambda clerk, _: [clerk.number("after", "The seconds from the alarm.", 1, MOST_SECONDS, 10)],
    "hidden": _hidden,
    "dead-zone": lambda clerk, _: [],
    "side": lambda clerk, _: [],
}


def _faults(document: Document, table: Toml | None, width: int) -> list[Row]:
    texts = (mistake.text for mistake in document.mistakes if (mistake.thing and mistake.thing.table) is table)
    return [line for text in texts for line in layout.wrap(row(Span(f"× {text}", "bad")), width, 2)]


def thing_form(document: Document, thing: Thing, *, lasting: bool = False) -> Form:
    """A `lasting` thing cannot be deleted here, as another form is open on something that it holds."""

    def items(form: Form) -> list[Field]:
        def delete() -> None:
            form.close()
            document.remove(thing)

        clerk = Clerk(form, document, thing.table)
        fields = [*_FIELDS[thing.kind](clerk, thing), *clerk.rest("device")]
        return fields + [Item("Delete it", "Undo brings it back.", delete)] * (not lasting)

    title = " ".join(
        printable(str(word)) for word in (thing.table.get("kind", ""), thing.kind.replace("-", " ")) if word
    )
    return Form(title.capitalize(), items, partial(_faults, document, thing.table))


def size_prompt(document: Document) -> Prompt:
    hint = f"Width x height in metres, up to {MOST_CELLS_A_SIDE} each way. The top left corner stays put, "
    hint += "and every row is cut or filled to the width."
    size = f"{document.ground.width} x {document.ground.height}"
    return Prompt(
        "The map's size",
        size,
        lambda text: document.resize(*parse_size(text) or ()),
        hint=hint,
        check=lambda text: None if parse_size(text) else hint,
    )


def _house_rules(clerk: Clerk) -> list[Field]:
    """The fields for house rules.

    If their table has a mistake there are none, and the table is shown as text to be mended.
    """
    document = clerk.document
    top = Entry(Problems(""), "", {"rules": document.table.get("rules", {})})
    before = read_rules(top)
    if top.problems.found:
        return []

    def keep(rules: Ruleset) -> None:
        document.set(document.table, {"rules": restated(document.table.get("rules", {}), before, rules) or None})

    def open_page() -> None:
        clerk.form.app.push_screen(SavedRulesPage(f"House rules: {document.title}", before, keep))

    clerk.covered.add("rules")
    return [
        Item("House rules", "The rules under which it is played and tried.", open_page, house_rules.name(before)),
        Item(
            "Copy a ruleset",
            "Replaces the house rules with one of your rulesets, or a shipped one.",
            lambda: clerk.form.app.push_screen(rulesets.picker(keep)),
        ),
    ]


def scenario_form(document: Document) -> Form:
    def items(form: Form) -> list[Field]:
        clerk, ground = Clerk(form, document, document.table), document.ground
        return [
            clerk.text("title", most=60),
            clerk.text("briefing", "Shown beside the map as the fight begins.", 4000),
            Item(
                "Size",
                "Width and height, in metres.",
                lambda: form.app.push_screen(size_prompt(document)),
                f"{ground.width} x {ground.height}",
            ),
            clerk.number("seconds", "The time limit.", 1, MOST_SECONDS, DEFAULT_SECONDS, 30),
            clerk.flag("dark", "At night sight is short, except by lamplight."),
            dial(
                "You command",
                "The other sides go to bots.",
                next(iter(document.sides), "no one"),
                lambda _: document.change_sides(),
            ),
            *_standings(document),
            *_house_rules(clerk),
            *clerk.rest("map", *KINDS),
        ]

    return Form("The scenario", items, partial(_faults, document, None))
